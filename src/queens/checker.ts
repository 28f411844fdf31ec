/** Verifies solutions against the rules. It shares no code with any strategy. */
export class Checker {
  readonly #n: number;
  /** Bit set of the columns, then the falling diagonals, then the rising diagonals. */
  readonly #occupiedLines: Int32Array;

  constructor(n: number) {
    this.#n = n;
    this.#occupiedLines = new Int32Array(Math.ceil((5 * n) / 32));
  }

  /** Whether `columns` holds a 0-based column for each row, with no two queens attacking each other. */
  isSolution(columns: ArrayLike<number>): boolean {
    if (columns?.length !== this.#n) return false;
    this.#occupiedLines.fill(0);
    return this.checkRows(columns, 0);
  }

  /** Incremental check for large boards: `columns` starts at `firstRow`, and the state persists between calls. */
  checkRows(columns: ArrayLike<number>, firstRow: number): boolean {
    const n = this.#n;
    for (let row = firstRow; row < firstRow + columns.length; row++) {
      const column = columns[row - firstRow];
      if (!Number.isInteger(column) || column < 0 || column >= n) return false;
      if (
        !this.#occupyLine(column) ||
        !this.#occupyLine(2 * n + row - column) ||
        !this.#occupyLine(3 * n + row + column)
      )
        return false;
    }
    return true;
  }

  #occupyLine(line: number): boolean {
    const bit = 1 << (line & 31);
    const previousWord = this.#occupiedLines[line >>> 5];
    this.#occupiedLines[line >>> 5] = previousWord | bit;
    return (previousWord & bit) === 0;
  }
}

/** Returns a function that throws unless `columns` is a solution that uses only `allowed` squares. */
export function createSolutionValidator(n: number): (columns: ArrayLike<number>, allowed: Uint32Array) => void {
  const checker = new Checker(n);
  return (columns, allowed) => {
    if (!checker.isSolution(columns)) throw new Error('its solution failed the checker');
    for (let row = 0; row < n; row++) {
      if ((allowed[row] >>> columns[row]) & 1) continue;
      throw new Error(`its solution has a queen on a square that allowed[${row}] rules out`);
    }
  };
}
