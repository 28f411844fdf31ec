import type { RunLine } from '../../results/format.ts';
import { VERDICT, VERDICTS, type Verdict } from '../../sudoku/results.ts';
import { STATUS_CODE, STATUSES, type Status } from '../../sudoku/status.ts';
import type { SolveCounts } from './counts.ts';

/** Totals over a set of puzzles. */
export interface Scores {
  /** The number of input records, unreadable ones included. */
  puzzles: number;
  /** The number of puzzles with each status. */
  statuses: Record<Status, number>;
  /** If an input has answers: their verdicts, the number of blank cells, and how many they filled correctly. */
  answers?: Record<Verdict, number> & { blanks: number; blanksRight: number };
  /** The share of the answers that are correct, from 0 to 1. Undefined if no answer was scored. */
  accuracy?: number;
  /** `blanksRight / blanks`. Undefined if no blank cell was scored. */
  cellAccuracy?: number;
}

/** The totals of the puzzles that have one value of the option `by`. */
export interface SolveGroup extends Scores {
  /** The column's text, the clue count or the difficulty. */
  value: string;
}

/** The totals of a run of `solveFiles`. */
export interface SolveSummary extends Scores {
  /** The number of output rows, which under `all` may exceed `puzzles`. */
  rows: number;
  /** With `by`, the totals for each of its values, in ascending order. */
  groups?: SolveGroup[];
  /** The name of the column that was scored; several are separated by commas. */
  answerColumn?: string;
  /** The input, line and note of the first row with status `error`. */
  firstError?: string;
  /** The number of puzzles that an interrupted run had already finished. */
  resumed: number;
  /** The duration of this run. */
  ms: number;
  /** The path of the results file, if one was written. */
  resultsFile?: string;
}

export function labelCounts<Name extends string>(names: readonly Name[], counts: number[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, index) => [name, Math.max(0, counts[index])])) as Record<Name, number>;
}

export function getScores(counts: SolveCounts, hasAnswers: boolean): Scores {
  const { puzzles, verdicts, blanks, blanksRight } = counts;
  const statuses = labelCounts(STATUSES, counts.statuses);
  if (!hasAnswers) return { puzzles, statuses, answers: undefined };
  const scoredCount = verdicts.reduce((sum, count) => sum + count);
  return {
    puzzles,
    statuses,
    answers: { ...labelCounts(VERDICTS, verdicts), blanks, blanksRight },
    accuracy: scoredCount > 0 ? verdicts[VERDICT.correct] / scoredCount : undefined,
    cellAccuracy: blanks > 0 ? blanksRight / blanks : undefined,
  };
}

type RunLineCounts = Pick<RunLine, 'instances' | 'solved' | 'gaveUp' | 'statuses' | 'nodes' | 'guesses'>;

export function getRunLineCounts({ puzzles, statuses, nodes, guesses }: SolveCounts): RunLineCounts {
  return {
    instances: puzzles,
    solved: statuses.slice(0, STATUS_CODE['gave-up']).reduce((sum, count) => sum + count),
    gaveUp: statuses[STATUS_CODE['gave-up']],
    statuses: Object.fromEntries(Object.entries(labelCounts(STATUSES, statuses)).filter(([, count]) => count > 0)),
    nodes,
    guesses,
  };
}
