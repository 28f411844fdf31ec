// Local search based on Sosic and Gu. The columns are always a permutation, so only diagonals can conflict. A greedy
// phase places almost every row, and a repair phase swaps the columns of the remaining rows with those of other rows.
import type { Random } from '../util/random.ts';
import type { FixedQueen } from './fixed.ts';

const MAX_SAMPLES_PER_ROW = 128;
/** A row samples only this many of the following shuffled rows, for cache locality. */
const SAMPLE_WINDOW_SIZE = 1 << 14;
const MAX_REPAIRS_PER_ROW = 200;
/** Total steps after which restarts end. A small or highly constrained board may need many restarts. */
const getRestartStepLimit = (n: number): number => Math.min(4_000_000, 100 * n ** 3);
const YIELD_INTERVAL_STEPS = 1 << 16;

export class SwapSearch {
  /** The 0-based column of each row. */
  readonly columns: Uint32Array;
  /** Number of placements, excluding the fixed queens. */
  nodes = 0;

  readonly #n: number;
  readonly #random: Random;
  /** Bit set of the falling diagonals, then the rising diagonals. */
  readonly #occupiedDiagonals: Int32Array;
  /** Maps each fixed queen's row to its column, both 0-based. */
  readonly #fixedColumns: Map<number, number>;
  #stepCount = 0;

  constructor(n: number, fixed: readonly FixedQueen[], random: Random) {
    this.columns = new Uint32Array(n);
    this.#n = n;
    this.#random = random;
    this.#occupiedDiagonals = new Int32Array(Math.ceil((4 * n) / 32));
    this.#fixedColumns = new Map(fixed.map(([row, column]) => [row - 1, column - 1]));
  }

  /** Yields periodically so that the caller can abort. Returns true on success; false does not prove unsolvability. */
  *runSearch(): Generator<void, boolean> {
    do {
      const unplacedRows: number[] = [];
      yield* this.#resetBoard();
      yield* this.#processChunks((from, to) => this.#shuffleRows(from, to));
      yield* this.#processChunks((from, to) => this.#placeRows(from, to, unplacedRows));
      for (
        let remainingRepairs = MAX_REPAIRS_PER_ROW * this.#n;
        remainingRepairs > 0 && unplacedRows.length > 0;
        remainingRepairs--
      ) {
        this.#repairRow(unplacedRows);
        if (++this.#stepCount % YIELD_INTERVAL_STEPS === 0) yield;
      }
      if (unplacedRows.length === 0) return true;
    } while (this.#stepCount < getRestartStepLimit(this.#n));
    return false;
  }

  *#processChunks(processRows: (from: number, to: number) => void): Generator<void> {
    for (let row = 0; row < this.#n; row += YIELD_INTERVAL_STEPS) {
      processRows(row, Math.min(this.#n, row + YIELD_INTERVAL_STEPS));
      yield;
    }
  }

  *#resetBoard(): Generator<void> {
    const usedColumns = new Set(this.#fixedColumns.values());
    let nextColumn = 0;
    yield* this.#processChunks((from, to) => {
      for (let row = from; row < to; row++) {
        while (usedColumns.has(nextColumn)) nextColumn++;
        this.columns[row] = this.#fixedColumns.get(row) ?? nextColumn++;
      }
    });
    this.#occupiedDiagonals.fill(0);
    for (const [row, column] of this.#fixedColumns) this.#toggleDiagonals(row, column);
  }

  #shuffleRows(from: number, to: number): void {
    const hasFixed = this.#fixedColumns.size > 0;
    for (let row = from; row < to; row++) {
      const other = row + this.#random.nextInteger(this.#n - row);
      if (!(hasFixed && (this.#fixedColumns.has(row) || this.#fixedColumns.has(other)))) this.#swapColumns(row, other);
    }
  }

  /** For each row, samples the following rows' columns until one is safe. Appends failed rows to `unplacedRows`. */
  #placeRows(from: number, to: number, unplacedRows: number[]): void {
    for (let row = from; row < to; row++) {
      if (this.#fixedColumns.has(row)) continue;
      let isPlaced = false;
      for (let sampleCount = 0; sampleCount < MAX_SAMPLES_PER_ROW && !isPlaced; sampleCount++, this.#stepCount++) {
        const other = row + this.#random.nextInteger(Math.min(SAMPLE_WINDOW_SIZE, this.#n - row));
        if (this.#fixedColumns.has(other)) continue;
        this.#swapColumns(row, other);
        isPlaced = this.#placeQueen(row);
      }
      if (!isPlaced) unplacedRows.push(row);
    }
  }

  /** Swaps an unplaced row's column with a random row's, and reverts the swap if more rows become unplaced. */
  #repairRow(unplacedRows: number[]): void {
    const index = this.#random.nextInteger(unplacedRows.length);
    const row = unplacedRows[index];
    const other = this.#random.nextInteger(this.#n);
    if (this.#fixedColumns.has(other)) return;
    if (unplacedRows.includes(other)) {
      this.#swapColumns(row, other);
      if (this.#placeQueen(row)) unplacedRows.splice(index, 1);
      return;
    }
    this.#toggleDiagonals(other, this.columns[other]);
    this.#swapColumns(row, other);
    const rowPlaced = this.#placeQueen(row);
    const otherPlaced = this.#placeQueen(other);
    if (rowPlaced && otherPlaced) unplacedRows.splice(index, 1);
    else if (rowPlaced) unplacedRows[index] = other;
    else if (!otherPlaced) {
      this.#swapColumns(row, other);
      this.#toggleDiagonals(other, this.columns[other]);
    }
  }

  #swapColumns(row: number, other: number): void {
    const column = this.columns[row];
    this.columns[row] = this.columns[other];
    this.columns[other] = column;
  }

  /** Places the queen of `row` in its current column. Returns false on a conflict. */
  #placeQueen(row: number): boolean {
    const column = this.columns[row];
    const falling = this.#n + row - column;
    const rising = 2 * this.#n + row + column;
    if (((this.#occupiedDiagonals[falling >>> 5] >>> falling) | (this.#occupiedDiagonals[rising >>> 5] >>> rising)) & 1)
      return false;
    this.#toggleDiagonals(row, column);
    this.nodes++;
    return true;
  }

  #toggleDiagonals(row: number, column: number): void {
    const falling = this.#n + row - column;
    const rising = 2 * this.#n + row + column;
    this.#occupiedDiagonals[falling >>> 5] ^= 1 << falling;
    this.#occupiedDiagonals[rising >>> 5] ^= 1 << rising;
  }
}
