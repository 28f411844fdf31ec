// The checker verifies each board. If the boards are also distinct, and their count equals that of a built-in search of
// the same subproblems, the list is complete.
import { searchBoard, searchSlice, type WorkSlice } from './count.ts';
import { selectListStrategy } from './registry.ts';
import { mrv } from './strategies/mrv.ts';

/** The solutions that a plugin reports in one job. */
export class ClaimedSolutions {
  readonly #keys = new Set<string>();

  /** Throws if `columns` was added before. */
  addSolution(columns: ArrayLike<number>): void {
    const key = Array.prototype.join.call(columns);
    if (this.#keys.has(key)) throw new Error('it reported a solution twice');
    this.#keys.add(key);
  }

  /** Throws if `slice` has a solution that was not added. Returns false if a limit prevents a decision. */
  confirmComplete(slice: WorkSlice): boolean {
    const claimedCount = this.#keys.size;
    let referenceCount = 0;
    const shouldPause = (): boolean => referenceCount > claimedCount;
    const { gaveUp } = searchSlice(selectListStrategy(), { ...slice, shouldPause }, () => referenceCount++);
    if (referenceCount > claimedCount) throw new Error('it missed a solution that the built-in solver found');
    return !gaveUp;
  }
}

/** Throws if `board` has a solution. Returns false if a limit prevents a decision. */
export function confirmUnsolvable({ board, limits }: WorkSlice): boolean {
  return !searchBoard(mrv, board, { ...limits, solutions: 1 }, () => {
    throw new Error('it found no solution, and this board has one');
  }).gaveUp;
}
