// Computes the row-minlex form of grids up to 9x9: the lexicographically smallest grid that relabelling digits,
// transposing, and permuting bands, stacks, rows and columns can produce. A blank is 0.
import { searchExhaustively } from './minlex-exhaustive';
import { loadLines } from './minlex-lines';
import { refineRows } from './minlex-refinement';
import { STATE_LISTS_END } from './minlex-states';

export function getHeapBase(): usize {
  return STATE_LISTS_END;
}

/** Writes the forms of `count` grids to `forms`. Both arrays need 16 bytes of padding, and they must not overlap. */
export function canonicalizeGrids(boxRows: i32, boxColumns: i32, count: i32, grids: usize, forms: usize): void {
  const size = boxRows * boxColumns;
  for (let offset = 0; offset < count * size * size; offset += size * size) {
    loadLines(grids + offset, size);
    if (size != 9 || !refineRows(forms + offset)) searchExhaustively(boxRows, boxColumns, forms + offset);
  }
}
