import type { Puzzle } from './strategy.ts';

/** The digits that each row, column and box holds. */
export class UnitMasks {
  readonly #puzzle: Puzzle;
  readonly #rows: number[];
  readonly #columns: number[];
  readonly #boxes: number[];

  constructor(puzzle: Puzzle) {
    this.#puzzle = puzzle;
    this.#rows = new Array(puzzle.size).fill(0);
    this.#columns = this.#rows.slice();
    this.#boxes = this.#rows.slice();
    for (let cell = 0; cell < puzzle.cellCount; cell++) this.toggleDigit(cell, (1 << puzzle.cells[cell]) >> 1);
  }

  getCandidates(cell: number): number {
    const { rowOf, columnOf, boxOf, allDigits } = this.#puzzle;
    return allDigits & ~(this.#rows[rowOf[cell]] | this.#columns[columnOf[cell]] | this.#boxes[boxOf[cell]]);
  }

  /** Toggles the digit mask `bit` in the row, column and box of `cell`. */
  toggleDigit(cell: number, bit: number): void {
    const { rowOf, columnOf, boxOf } = this.#puzzle;
    this.#rows[rowOf[cell]] ^= bit;
    this.#columns[columnOf[cell]] ^= bit;
    this.#boxes[boxOf[cell]] ^= bit;
  }
}
