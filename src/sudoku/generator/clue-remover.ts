import { getLowestBit } from '../../util/bits.ts';
import type { Orbit } from '../clue-symmetry.ts';
import type { Geometry } from '../geometry.ts';
import { UnitMasks } from '../unit-masks.ts';

/** Removes the clues of a solved grid one orbit at a time. Without a symmetry, an orbit is one cell. */
export class ClueRemover {
  readonly solution: Uint8Array;
  readonly cells: Uint8Array;
  clueCount: number;
  /** Removal stops at or below this count. */
  targetClueCount = 0;
  /** An orbit is skipped if its removal would leave fewer clues. */
  minClueCount = 0;

  readonly #geometry: Geometry;
  readonly #masks: UnitMasks;
  readonly #orbits: readonly Orbit[];
  #cursor = 0;

  /** `orbits` is in the order of removal. */
  constructor(geometry: Geometry, solution: Uint8Array, orbits: readonly Orbit[]) {
    this.solution = solution;
    this.cells = solution.slice();
    this.clueCount = geometry.cellCount;
    this.#geometry = geometry;
    this.#masks = new UnitMasks({ ...geometry, cells: solution });
    this.#orbits = orbits;
  }

  /**
   * Removes orbits up to and including the next one whose removal needs a uniqueness test. Returns false if every orbit
   * has been visited or `targetClueCount` is reached.
   */
  removeNextClues(): boolean {
    while (this.#cursor < this.#orbits.length && this.clueCount > this.targetClueCount) {
      const orbit = this.#orbits[this.#cursor++];
      if (this.cells[orbit[0]] === 0 || this.clueCount - orbit.length < this.minClueCount) continue;
      if (!this.removeOrbit(orbit)) return true;
    }
    return false;
  }

  /** Returns whether the remaining clues imply the removed ones as singles. */
  removeOrbit(orbit: Orbit): boolean {
    let isImplied = true;
    for (let index = 0; index < orbit.length; index++) {
      const cell = orbit[index];
      const bit = 1 << (this.cells[cell] - 1);
      this.cells[cell] = 0;
      this.#masks.toggleDigit(cell, bit);
      isImplied &&= this.#isSingle(cell, bit);
    }
    this.clueCount -= orbit.length;
    return isImplied;
  }

  /** By default, restores the orbit at which `removeNextClues` stopped. */
  restoreOrbit(orbit = this.#orbits[this.#cursor - 1]): void {
    for (let index = 0; index < orbit.length; index++) {
      const cell = orbit[index];
      this.cells[cell] = this.solution[cell];
      this.#masks.toggleDigit(cell, 1 << (this.cells[cell] - 1));
    }
    this.clueCount += orbit.length;
  }

  /** The last removed comes first. */
  getRemovedOrbits(): Orbit[] {
    return this.#orbits.filter((orbit) => this.cells[orbit[0]] === 0).reverse();
  }

  /** Returns one puzzle for each incorrect candidate in the last removed orbit. */
  getAlternativePuzzles(): Uint8Array[] {
    const puzzles: Uint8Array[] = [];
    for (const cell of this.#orbits[this.#cursor - 1]) {
      const alternatives = this.#masks.getCandidates(cell) ^ (1 << (this.solution[cell] - 1));
      for (let remaining = alternatives; remaining !== 0; remaining &= remaining - 1)
        puzzles.push(this.cells.with(cell, getLowestBit(remaining) + 1));
    }
    return puzzles;
  }

  /** Restarts the iteration, so that restored clues are tested again. */
  resetCursor(): void {
    this.#cursor = 0;
  }

  /** A clue that the other clues imply as a naked or hidden single is redundant. */
  #isSingle(cell: number, bit: number): boolean {
    const { size, rowOf, columnOf, boxOf } = this.#geometry;
    return (
      this.#masks.getCandidates(cell) === bit ||
      this.#isHiddenSingle(2 * size + boxOf[cell], cell, bit) ||
      this.#isHiddenSingle(rowOf[cell], cell, bit) ||
      this.#isHiddenSingle(size + columnOf[cell], cell, bit)
    );
  }

  #isHiddenSingle(unit: number, cell: number, bit: number): boolean {
    const { size, unitCells } = this.#geometry;
    for (let offset = unit * size; offset < (unit + 1) * size; offset++) {
      const other = unitCells[offset];
      if (this.cells[other] === 0 && other !== cell && (this.#masks.getCandidates(other) & bit) !== 0) return false;
    }
    return true;
  }
}
