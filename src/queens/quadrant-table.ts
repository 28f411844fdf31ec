import { getLowestBit } from '../util/bits.ts';

/**
 * Every pattern of 0 to h queens on an h x h quadrant, sorted by column mask and then by row mask. Rows and columns are
 * indexed from the board's center, so one table serves all four quadrants. kernel/lines.ts documents the bit layout.
 */
export interface QuadrantTable {
  /** Two elements per pattern, in shared memory. */
  patterns: Uint32Array;
  /** Start index of each column mask's patterns, followed by the total pattern count. */
  starts: Uint32Array;
}

const ROWS_SHIFT = 16;

export function buildQuadrantTable(n: number): QuadrantTable {
  const h = n >> 1;
  const fullMask = (1 << h) - 1;
  // On an odd board, the middle row and column increase each corner line's distance by 1.
  const ownShift = n % 2;
  const ownLines = n % 2 === 1 ? fullMask : fullMask >> 1;
  const cursors = new Uint32Array(4 ** h + 1);
  let patterns: Uint32Array | undefined;

  /**
   * Visits a pattern and its extensions with queens in rows `firstRow` and later. `bucket` is (column mask << h) | row
   * mask. For each queen, `sums` has bit row + column and `differences` has bit h + column - row.
   */
  function visitPattern(firstRow: number, bucket: number, sums: number, differences: number, sideLines: number): void {
    const index = cursors[bucket]++;
    if (patterns) {
      patterns[2 * index] = ((sums << ownShift) & ownLines) | (sideLines << h);
      patterns[2 * index + 1] = (differences >> h) | ((bucket & fullMask) << ROWS_SHIFT);
    }
    for (let row = firstRow; row < h; row++) {
      for (let free = fullMask & ~((bucket >> h) | (sums >> row) | (differences >> (h - row))); free !== 0; ) {
        const bit = free & -free;
        free ^= bit;
        const sideLine = ((1 << row) >> getLowestBit(bit)) >> 1;
        const next = bucket | (bit << h) | (1 << row);
        visitPattern(row + 1, next, sums | (bit << row), differences | (bit << (h - row)), sideLines | sideLine);
      }
    }
  }

  // Counting sort: the first traversal computes the bucket sizes, and the second fills the buckets.
  visitPattern(0, 0, 0, 0, 0);
  let total = 0;
  for (let bucket = 0; bucket < cursors.length; bucket++) {
    const size = cursors[bucket];
    cursors[bucket] = total;
    total += size;
  }
  const starts = new Uint32Array(new SharedArrayBuffer(4 * (fullMask + 2)));
  for (let columns = 0; columns <= fullMask + 1; columns++) starts[columns] = cursors[columns << h];
  patterns = new Uint32Array(new SharedArrayBuffer(8 * total));
  visitPattern(0, 0, 0, 0, 0);
  return { patterns, starts };
}
