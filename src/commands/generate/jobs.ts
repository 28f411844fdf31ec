import type { Job } from '../../execution/executor.ts';
import { type Attempt, type GeneratorOptions, runAttempts } from '../../sudoku/generator/attempts.ts';
import { formatGrid } from '../../sudoku/symbols.ts';
import type { Range } from '../../util/range.ts';
import type { JobHandler } from '../job-handler.ts';

/** A range of attempts. */
export interface GenerateJob extends Job, Range {
  kind: 'generate';
  generatorOptions: GeneratorOptions;
  /** The timeout for each attempt. */
  timeoutMs: number;
}

/** A puzzle with exactly one solution. */
export interface GeneratedPuzzle {
  /** The cells in reading order: `.` for a blank, then `1-9` and `A-P`. */
  puzzle: string;
  /** In the same notation as `puzzle`. */
  solution: string;
}

export interface GenerateJobResult {
  puzzles: GeneratedPuzzle[];
  minClueCount: number;
  /** Of the puzzles that missed a requested difficulty or its clue range. */
  nearest?: Attempt['rejected'];
  /** The job's duration. */
  ms: number;
}

export function selectNearest(first: Attempt['rejected'], second: Attempt['rejected']): Attempt['rejected'] {
  return first && (!second || first.distance <= second.distance) ? first : second;
}

export const handleGenerateJob: JobHandler<GenerateJob, GenerateJobResult> = ({
  generatorOptions,
  from,
  to,
  timeoutMs,
}) => {
  const startTime = performance.now();
  const attempts = runAttempts(generatorOptions, from, to, timeoutMs * (to - from));
  const puzzles = attempts.flatMap(({ generated }) =>
    generated ? { puzzle: formatGrid(generated.puzzle), solution: formatGrid(generated.solution) } : [],
  );
  const minClueCount = Math.min(...attempts.map((attempt) => attempt.clueCount));
  const nearest = attempts.map((attempt) => attempt.rejected).reduce(selectNearest);
  return { value: { puzzles, minClueCount, nearest, ms: performance.now() - startTime } };
};
