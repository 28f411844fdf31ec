// `solve` with totals for each group of the option `by`.
import { createColumnKeyGetter, createComputedKeyGetter } from '../../../problems/sudoku/group-keys.ts';
import { countClues } from '../../../sudoku/checker.ts';
import { NO_VERDICT, VERDICT } from '../../../sudoku/results.ts';
import { hasSolution, STATUS_CODE } from '../../../sudoku/status.ts';
import type { BatchTransform } from '../../pipeline/transform.ts';
import { countMatchingBlanks, createEmptyCounts, type SolveCounts, summarizeResults } from '../counts.ts';
import { type SolveTypes, type SudokuTask, solveTransform } from '../transform.ts';
import { type VerifiedResults, verifyResults } from '../verify.ts';

/** A computed property of the puzzles, or an index among the `keptCount` kept columns. */
export type Grouping = { property: 'clues' | 'difficulty' } | { keptIndex: number; keptCount: number };

export interface GroupedTypes extends SolveTypes {
  task: SudokuTask & { grouping?: Grouping };
  output: VerifiedResults & { grouping?: Grouping };
}

function createKeyGetter({ puzzles, codes, kept }: VerifiedResults, grouping: Grouping): (row: number) => string {
  if (!('property' in grouping)) return createColumnKeyGetter(kept, grouping.keptIndex, grouping.keptCount);
  const getKey = createComputedKeyGetter(puzzles, grouping.property);
  return (row) => (codes[row] === STATUS_CODE.unreadable ? 'unreadable' : getKey(row));
}

function countGroups(results: VerifiedResults, grouping: Grouping): Map<string, SolveCounts> {
  const { puzzles, codes, verdicts } = results;
  const getKey = createKeyGetter(results, grouping);
  const cellCount = (puzzles.box[0] * puzzles.box[1]) ** 2;
  const { clueCounts } = countClues(puzzles);
  const groups = new Map<string, SolveCounts>();
  for (let row = 0; row < codes.length; row++) {
    const key = getKey(row);
    let counts = groups.get(key);
    if (!counts) {
      counts = createEmptyCounts();
      groups.set(key, counts);
    }
    counts.statuses[codes[row]]++;
    // A later row of a listed puzzle replaces the puzzle's status, which was `multiple`.
    if (results.batchResult.continuationFlags?.[row]) {
      counts.statuses[STATUS_CODE.multiple]--;
      continue;
    }
    counts.puzzles++;
    if (!verdicts || verdicts[row] === NO_VERDICT) continue;
    counts.verdicts[verdicts[row]]++;
    const blankCount = cellCount - clueCounts[row];
    if (verdicts[row] === VERDICT.correct) counts.blanksRight += blankCount;
    else if (!hasSolution(codes[row])) continue;
    counts.blanks += blankCount;
    if (verdicts[row] === VERDICT.wrong) counts.blanksRight += countMatchingBlanks(results, row);
  }
  return groups;
}

export const groupedTransform: BatchTransform<GroupedTypes> = {
  ...solveTransform,
  name: 'grouped-sudoku',
  verifyResult(rows, result, task) {
    // Rating runs the default strategy again, which overwrites the kernel memory that `result` may view.
    const ownResult = solveTransform.copyResult(result, rows.batch);
    return { ...verifyResults(rows, ownResult, task), grouping: task.grouping };
  },
  summarizeOutput: (output) => ({
    ...summarizeResults(output),
    groups: output.grouping && countGroups(output, output.grouping),
  }),
};
