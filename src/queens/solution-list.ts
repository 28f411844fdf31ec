/** Compares two boards of `n` bytes lexicographically, as `sort` expects. */
export function compareBoards(
  n: number,
  left: Uint8Array,
  leftOffset: number,
  right: Uint8Array,
  rightOffset: number,
): number {
  let difference = 0;
  for (let row = 0; row < n && difference === 0; row++) difference = left[leftOffset + row] - right[rightOffset + row];
  return difference;
}

/** Concatenated solutions, with one byte per row. */
export class SolutionList {
  byteCount = 0;
  readonly #n: number;
  #boards = new Uint8Array(1024);
  #isSorted = true;

  constructor(n: number) {
    this.#n = n;
  }

  addSolution(columns: ArrayLike<number>): void {
    const [n, offset] = [this.#n, this.byteCount];
    if (offset + n > this.#boards.length) this.#boards = new Uint8Array(this.#boards.buffer.transfer(2 * (offset + n)));
    this.#boards.set(columns, offset);
    this.#isSorted &&= offset === 0 || compareBoards(n, this.#boards, offset - n, this.#boards, offset) < 0;
    this.byteCount += n;
  }

  /** Returns a copy in lexicographic order. */
  toSortedBytes(): Uint8Array {
    const [n, boards] = [this.#n, this.#boards];
    const toSortedBytes = boards.slice(0, this.byteCount);
    if (this.#isSorted) return toSortedBytes;
    const starts = Array.from({ length: this.byteCount / n }, (_, index) => index * n);
    starts.sort((left, right) => compareBoards(n, boards, left, boards, right));
    for (const [index, start] of starts.entries()) toSortedBytes.set(boards.subarray(start, start + n), index * n);
    return toSortedBytes;
  }
}
