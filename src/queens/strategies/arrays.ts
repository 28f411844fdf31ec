import type { Meter } from '../../search/meter.ts';
import type { Board, QueensStrategy } from '../strategy.ts';

/** Flags for the columns and diagonals that contain a queen. */
class OccupiedLines {
  readonly #n: number;
  readonly #column: Uint8Array;
  readonly #falling: Uint8Array;
  readonly #rising: Uint8Array;

  constructor(n: number) {
    this.#n = n;
    this.#column = new Uint8Array(n);
    this.#falling = new Uint8Array(2 * n);
    this.#rising = new Uint8Array(2 * n);
  }

  /** Returns the first safe column in `allowed` that is at least `from`, or n if there is none. */
  findSafeColumn(row: number, allowed: number, from: number): number {
    const n = this.#n;
    for (let column = from; column < n; column++) {
      const isOccupied = this.#column[column] | this.#falling[n + row - column] | this.#rising[row + column];
      if ((allowed >>> column) & ~isOccupied & 1) return column;
    }
    return n;
  }

  setOccupied(row: number, column: number, isOccupied: 0 | 1): void {
    this.#column[column] = isOccupied;
    this.#falling[this.#n + row - column] = isOccupied;
    this.#rising[row + column] = isOccupied;
  }
}

function searchRow(board: Board, meter: Meter, lines: OccupiedLines, columns: Uint8Array, row: number): boolean {
  const { n, allowed } = board;
  if (row === n) return meter.solution(columns);
  meter.visit(row);
  for (let column = lines.findSafeColumn(row, allowed[row], 0); column < n; ) {
    const next = lines.findSafeColumn(row, allowed[row], column + 1);
    if (!meter.place(row, column, next < n)) return false;
    columns[row] = column;
    lines.setOccupied(row, column, 1);
    if (!searchRow(board, meter, lines, columns, row + 1)) return false;
    lines.setOccupied(row, column, 0);
    meter.undo(row);
    column = next;
  }
  return true;
}

export const arrays = {
  name: 'arrays',
  summary: 'The order of naive, with a boolean array for the columns and for each diagonal direction',
  search: (board, meter) => void searchRow(board, meter, new OccupiedLines(board.n), new Uint8Array(board.n), 0),
  isTraceable: true,
  sizeCountedPerMinute: 15.8,
} satisfies QueensStrategy;
