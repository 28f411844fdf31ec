import { countClues } from '../../sudoku/checker.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import { NO_VERDICT, VERDICT, VERDICTS } from '../../sudoku/results.ts';
import { hasSolution, STATUS_CODE, STATUSES } from '../../sudoku/status.ts';
import type { VerifiedResults } from './verify.ts';

/** Sums over puzzles, for the summary and the results file. Plain JSON. */
export interface SolveCounts {
  puzzles: number;
  rows: number;
  /** In the order of `STATUSES`, and of `VERDICTS`. */
  statuses: number[];
  verdicts: number[];
  /** The blank cells of solvable puzzles in an input with answers, and how many of them the answers filled correctly. */
  blanks: number;
  blanksRight: number;
  nodes: number;
  guesses: number;
}

export interface BatchSummary {
  counts: SolveCounts;
  /** The line and note of the first row with status `error`. */
  firstError?: string;
  /** With the option `by`, the counts for each of its values. */
  groups?: Map<string, SolveCounts>;
}

export function createEmptyCounts(): SolveCounts {
  const [statuses, verdicts] = [STATUSES.map(() => 0), VERDICTS.map(() => 0)];
  return { puzzles: 0, rows: 0, statuses, verdicts, blanks: 0, blanksRight: 0, nodes: 0, guesses: 0 };
}

export function addCounts(first: SolveCounts, second: SolveCounts): SolveCounts {
  const addValues = (left: number | number[], right: number | number[]): number | number[] =>
    Array.isArray(left) ? left.map((value, index) => value + (right as number[])[index]) : left + (right as number);
  const names = Object.keys(first) as (keyof SolveCounts)[];
  return Object.fromEntries(
    names.map((name) => [name, addValues(first[name], second[name])]),
  ) as unknown as SolveCounts;
}

export function summarizeResults(results: VerifiedResults): BatchSummary {
  const errorRow = results.codes.indexOf(STATUS_CODE.error);
  const firstError = errorRow < 0 ? undefined : `line ${results.lines[errorRow]}: ${results.notes.get(errorRow)}`;
  return { counts: countResults(results), firstError };
}

function countResults(results: VerifiedResults): SolveCounts {
  const { codes, answers } = results;
  const { continuationFlags, nodes, guesses } = results.batchResult;
  const statuses = computeHistogram(codes, STATUSES.length);
  // A later row of a listed puzzle replaces the puzzle's status, which was `multiple`.
  const repeatCount = continuationFlags?.filter(Boolean).length ?? 0;
  statuses[STATUS_CODE.multiple] -= repeatCount;
  return {
    ...createEmptyCounts(),
    puzzles: codes.length - repeatCount,
    rows: codes.length,
    statuses,
    ...scoreAnswers(results, continuationFlags),
    nodes: nodes ?? sumReadableRows(answers.nodes, codes),
    guesses: guesses ?? sumReadableRows(answers.guesses, codes),
  };
}

export function computeHistogram(codes: Uint8Array, length: number): number[] {
  const counts = new Int32Array(length + 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return [...counts.subarray(0, length)];
}

function sumReadableRows(values: Float64Array, codes: Uint8Array): number {
  let sum = 0;
  for (let row = 0; row < codes.length; row++) if (codes[row] !== STATUS_CODE.unreadable) sum += values[row];
  return sum;
}

/** A correct answer scores every blank. A wrong one is compared with the reported solution. */
function scoreAnswers(results: VerifiedResults, repeats?: number[]): Partial<SolveCounts> {
  const { puzzles, codes, suppliedAnswers } = results;
  const verdicts = repeats
    ? results.verdicts?.map((code, row) => (repeats[row] ? NO_VERDICT : code))
    : results.verdicts;
  if (!verdicts || !suppliedAnswers) return {};
  const { cellCount } = getGeometry(puzzles.box);
  const counts = computeHistogram(verdicts, VERDICTS.length);
  const { clueCounts, totalClueCount } = countClues(puzzles);
  let blanks = puzzles.cells.length - totalClueCount;
  let blanksRight = blanks;
  for (let row = 0; counts[VERDICT.correct] < codes.length && row < codes.length; row++) {
    if (verdicts[row] === VERDICT.correct) continue;
    const isScored = verdicts[row] !== NO_VERDICT && hasSolution(codes[row]);
    const blankCount = cellCount - clueCounts[row];
    if (!isScored) blanks -= blankCount;
    blanksRight -= blankCount - (isScored && verdicts[row] === VERDICT.wrong ? countMatchingBlanks(results, row) : 0);
  }
  return { verdicts: counts, blanks, blanksRight };
}

/** Counts the blanks of `row` in which the supplied answer equals the reported solution. */
export function countMatchingBlanks({ puzzles, answers, suppliedAnswers }: VerifiedResults, row: number): number {
  const cellCount = (puzzles.box[0] * puzzles.box[1]) ** 2;
  let count = 0;
  for (let cell = row * cellCount; cell < (row + 1) * cellCount; cell++) {
    count += +(puzzles.cells[cell] === 0) & +(suppliedAnswers?.cells[cell] === answers.grids[cell]);
  }
  return count;
}
