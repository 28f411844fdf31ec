// The grid as vectors, and the operations on them that both minlex searches use.
//
// A *line* is a row of the grid (0 to 8) or of its transpose (9 to 17). A *column order* is a vector of column indices,
// with the leftmost column of the output in the highest lane and an index above 15 in each unused lane. *Labels* map
// each digit to its output digit, shifted left by LABEL_SHIFT. A *key* packs a relabelled line into four bits per
// lane, so that integer comparison is lexicographic comparison.

export const VECTOR = 16;
export const FIRST_TRANSPOSED_LINE = 9;
export const LABEL_SHIFT = 2;
export const LABEL_STEP = 1 << LABEL_SHIFT;
/** The lowest bit of each lane of a key. */
const KEY_LANE_BITS: u64 = 0x111111111111;

/** A vector for each line. Lanes beyond the grid's size are unspecified. */
export const LINES = memory.data(18 * VECTOR, VECTOR);
export const LANE_INDICES = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
/** A digit that has not occurred yet has the label 60. That is 15 in a key, above every assigned label. */
export const INITIAL_LABELS = memory.data<u8>([0, 60, 60, 60, 60, 60, 60, 60, 60, 60, 0, 0, 0, 0, 0, 0]);

/** Fills LINES from the grid at `grid`. */
export function loadLines(grid: usize, size: i32): void {
  const rows01 = Lines.copyRowPair(grid, size, 0);
  const rows23 = Lines.copyRowPair(grid, size, 2);
  const rows45 = Lines.copyRowPair(grid, size, 4);
  const rows67 = Lines.copyRowPair(grid, size, 6);
  Lines.storeColumns(Lines.interleaveLow(rows01, rows23), Lines.interleaveLow(rows45, rows67), 0);
  Lines.storeColumns(Lines.interleaveHigh(rows01, rows23), Lines.interleaveHigh(rows45, rows67), 4);
  if (size < 9) return;
  v128.store(LINES + 8 * VECTOR, v128.load(grid, 72));
  Lines.copyBorderCells(grid, 0);
  Lines.copyBorderCells(grid, 3);
  Lines.copyBorderCells(grid, 6);
}

// biome-ignore format: a shuffle reads best on one line
export class Lines {
  @inline static getLine(line: i32): v128 {
    return v128.load(usize(line) * VECTOR, LINES);
  }

  @inline static relabelLine(line: i32, columnOrder: v128, labels: v128): v128 {
    return i8x16.swizzle(labels, i8x16.swizzle(Lines.getLine(line), columnOrder));
  }

  @inline static getHighestBit(mask: i32): i32 {
    return 31 ^ clz(mask);
  }

  @inline static packKey(labelled: v128): u64 {
    const pairs = v128.or(i16x8.shr_u(labelled, LABEL_SHIFT), i16x8.shr_u(labelled, 4 + LABEL_SHIFT));
    // With two distinct operands, this shuffle is one instruction.
    return i64x2.extract_lane(i8x16.shuffle(pairs, labelled, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30), 0);
  }

  /** Returns the KEY_LANE_BITS of the lanes that hold 15. No label from 0 to 9 has both of the two high bits. */
  @inline static findUnlabelledLanes(key: u64): u64 {
    return (key >> 3) & (key >> 2) & KEY_LANE_BITS;
  }

  /** Returns `labels` with `label` assigned to the unlabelled digit in `lane` of `digits`. */
  @inline static assignLabel(labels: v128, digits: v128, lane: i32, label: i32): v128 {
    const isDigit = i8x16.eq(v128.load(LANE_INDICES), i8x16.swizzle(digits, i8x16.splat(i8(lane))));
    return v128.bitselect(i8x16.splat(i8(label)), labels, isDigit);
  }

  /** Copies two rows to LINES, and returns their first eight cells, interleaved. */
  @inline static copyRowPair(grid: usize, size: i32, row: i32): v128 {
    const first = v128.load(grid + row * size);
    const second = v128.load(grid + row * size + size);
    v128.store(LINES + row * VECTOR, first);
    v128.store(LINES + row * VECTOR + VECTOR, second);
    return i8x16.shuffle(first, second, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  }

  /** Stores four columns, given their cells in rows 0 to 3 (`top`) and in rows 4 to 7 (`bottom`). */
  @inline static storeColumns(top: v128, bottom: v128, column: i32): void {
    const address = LINES + (FIRST_TRANSPOSED_LINE + column) * VECTOR;
    const left = v128.shuffle<u32>(top, bottom, 0, 4, 1, 5);
    const right = v128.shuffle<u32>(top, bottom, 2, 6, 3, 7);
    v128.store(address, left);
    v128.store(address + VECTOR, v128.shuffle<u32>(left, left, 2, 3, 0, 1));
    v128.store(address + 2 * VECTOR, right);
    v128.store(address + 3 * VECTOR, v128.shuffle<u32>(right, right, 2, 3, 0, 1));
  }

  /** Transposes three cells of the ninth row and three of the ninth column. */
  @inline static copyBorderCells(grid: usize, first: i32): void {
    Lines.copyBorderPair(grid, first);
    Lines.copyBorderPair(grid, first + 1);
    Lines.copyBorderPair(grid, first + 2);
  }

  @inline static copyBorderPair(grid: usize, index: i32): void {
    store<u8>(LINES + (FIRST_TRANSPOSED_LINE + index) * VECTOR + 8, load<u8>(grid + 72 + index));
    store<u8>(LINES + (FIRST_TRANSPOSED_LINE + 8) * VECTOR + index, load<u8>(grid + 9 * index + 8));
  }

  @inline static interleaveLow(first: v128, second: v128): v128 {
    return v128.shuffle<u16>(first, second, 0, 8, 1, 9, 2, 10, 3, 11);
  }

  @inline static interleaveHigh(first: v128, second: v128): v128 {
    return v128.shuffle<u16>(first, second, 4, 12, 5, 13, 6, 14, 7, 15);
  }
}
