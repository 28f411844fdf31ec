import { type Difficulty, getLevelRange } from '../rating/levels.ts';
import { computeLevel } from '../rating/rater.ts';
import type { ClueRemover } from './clue-remover.ts';

/** Compares 9x9 puzzles that have one solution with a requested difficulty. */
export class DifficultyTarget {
  readonly #minLevel: number;
  readonly #maxLevel: number;

  constructor(difficulty: Difficulty) {
    [this.#minLevel, this.#maxLevel] = getLevelRange(difficulty);
  }

  /** Returns 0 for a match, 1 if the puzzle is harder, and minus the number of missing levels if it is easier. */
  comparePuzzle(cells: Uint8Array): number {
    const level = computeLevel(cells, this.#maxLevel);
    return level > this.#maxLevel ? 1 : Math.min(0, level - this.#minLevel);
  }

  /**
   * While the puzzle is too hard, restores removed clues, except those that make it too easy or exceed `maxClueCount`.
   * Returns the final result of `comparePuzzle`.
   */
  adjustPuzzle(remover: ClueRemover, maxClueCount: number): number {
    const initialComparison = this.comparePuzzle(remover.cells);
    if (initialComparison <= 0) return initialComparison;
    for (const orbit of remover.getRemovedOrbits()) {
      if (remover.clueCount + orbit.length > maxClueCount) continue;
      remover.restoreOrbit(orbit);
      const comparison = this.comparePuzzle(remover.cells);
      if (comparison === 0) return 0;
      if (comparison < 0) remover.removeOrbit(orbit);
    }
    return initialComparison;
  }
}
