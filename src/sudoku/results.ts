import type { Outcomes } from './status.ts';
import type { Answers, Batch } from './strategy.ts';

/** The verdict on a supplied answer. A row stores the code, or `NOT_JUDGED` if its puzzle is unreadable. */
export const VERDICT = { correct: 0, wrong: 1, malformed: 2, missing: 3 } as const;
export type Verdict = keyof typeof VERDICT;
export const VERDICTS = Object.keys(VERDICT) as Verdict[];
export const NO_VERDICT = VERDICTS.length;

/** Checked output rows, as columns. Under `--all` a puzzle has a row for each solution. */
export interface Results extends Outcomes {
  puzzles: Batch;
  lines: Float64Array;
  answers: Answers;
  verdicts?: Uint8Array;
  /** The start and end offsets in `bytes` of each pass-through column of each row. */
  kept?: { bytes: Uint8Array; spans: Int32Array };
}
