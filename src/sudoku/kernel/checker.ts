// Checks solutions of any size against the rules and the givens. It shares no code with any strategy.
// Sixteen grids are checked at once: each cell becomes a vector with one byte for each grid.

const GRIDS_PER_VECTOR = 16;
const VECTOR = 16;
const MAX_CELL_COUNT = 640;

const DIGITS = memory.data(MAX_CELL_COUNT * VECTOR, VECTOR);
const LOW_BITS = memory.data(MAX_CELL_COUNT * VECTOR, VECTOR);
const HIGH_BITS = memory.data(MAX_CELL_COUNT * VECTOR, VECTOR);
const SCRATCH = memory.data(GRIDS_PER_VECTOR * VECTOR, VECTOR);
const BIT_OF_INDEX = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
const LANE_NUMBERS = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

export function getHeapBase(): usize {
  return __heap_base;
}

/**
 * Writes a byte for each grid to `verdicts`: 1 if it solves its puzzle, else 0. `units` lists the cells of every unit.
 * Memory must be reserved for `count` rounded up to a multiple of 16.
 */
export function checkGrids(size: i32, units: usize, count: i32, puzzles: usize, grids: usize, verdicts: usize): void {
  const cells = size * size;
  for (let first = 0; first < count; first += GRIDS_PER_VECTOR) {
    transposeCells(grids + first * cells, cells);
    let valid = i8x16.splat(1);
    for (let digit = 1; digit <= size; digit += 16) valid = v128.and(valid, checkUnits(digit, size, units));
    v128.store(verdicts + first, valid);
  }
  for (let index = 0; index < count; index++) {
    if (!matchesGivens(puzzles + index * cells, grids + index * cells, cells)) store<u8>(verdicts + index, 0);
  }
}

/** Writes each puzzle's number of givens to `clues`, as an f64, and returns their sum. */
export function countClues(cells: i32, count: i32, puzzles: usize, clues: usize): f64 {
  const one = i8x16.splat(1);
  const tailMask = i8x16.lt_u(v128.load(LANE_NUMBERS), i8x16.splat(i8(cells % VECTOR)));
  let totalClueCount: f64 = 0;
  for (let index = 0; index < count; index++) {
    let offset = puzzles + index * cells;
    let byteCounts = i8x16.splat(0);
    for (const tail = offset + (cells & -VECTOR); offset < tail; offset += VECTOR) {
      byteCounts = i8x16.add(byteCounts, i8x16.min_u(v128.load(offset), one));
    }
    byteCounts = i8x16.add(byteCounts, i8x16.min_u(v128.and(v128.load(offset), tailMask), one));
    const pairs = i16x8.extadd_pairwise_i8x16_u(byteCounts);
    // The product's top sixteen bits are the sum of four 16-bit counts.
    const sum = f64((u64(i64x2.extract_lane(pairs, 0) + i64x2.extract_lane(pairs, 1)) * 0x0001000100010001) >> 48);
    store<f64>(clues + 8 * index, sum);
    totalClueCount += sum;
  }
  return totalClueCount;
}

/** Tests that every unit contains the 16 digits from `firstDigit`. A unit with all digits has no duplicate. */
function checkUnits(firstDigit: i32, size: i32, units: usize): v128 {
  const lowBit = v128.load(BIT_OF_INDEX, 8);
  const highBit = v128.load(BIT_OF_INDEX);
  const first = i8x16.splat(i8(firstDigit));
  for (let offset = 0; offset < size * size * VECTOR; offset += VECTOR) {
    const index = i8x16.sub(v128.load(offset, DIGITS), first);
    v128.store(offset, i8x16.swizzle(lowBit, index), LOW_BITS);
    v128.store(offset, i8x16.swizzle(highBit, index), HIGH_BITS);
  }
  const expected = (1 << min(16, size - firstDigit + 1)) - 1;
  const expectedLow = i8x16.splat(i8(expected));
  const expectedHigh = i8x16.splat(i8(expected >> 8));
  let missing = i8x16.splat(0);
  for (let unit = units; unit < units + 6 * size * size; unit += 2 * size) {
    let low = expectedLow;
    let high = expectedHigh;
    for (let cell = unit; cell < unit + 2 * size; cell += 2) {
      const offset = usize(load<u16>(cell)) * VECTOR;
      low = v128.andnot(low, v128.load(offset, LOW_BITS));
      high = v128.andnot(high, v128.load(offset, HIGH_BITS));
    }
    missing = v128.or(missing, v128.or(low, high));
  }
  return i8x16.eq(missing, i8x16.splat(0));
}

function matchesGivens(puzzle: usize, grid: usize, cells: i32): bool {
  let changed = i8x16.splat(0);
  for (let cell = 0; cell < cells; cell += VECTOR) {
    const offset = min(cell, cells - VECTOR);
    const givens = v128.load(puzzle + offset);
    changed = v128.or(changed, v128.andnot(givens, i8x16.eq(givens, v128.load(grid + offset))));
  }
  return !v128.any_true(changed);
}

/** Fills DIGITS from sixteen consecutive grids, by transposing blocks of 16 by 16 bytes. */
function transposeCells(grids: usize, cells: i32): void {
  for (let cell = 0; cell < cells; cell += VECTOR) {
    for (let row = 0; row < 4; row++)
      Zip.interleaveFour(grids + cell + row * cells, 4 * cells, SCRATCH + 4 * row * VECTOR);
    for (let row = 0; row < 4; row++)
      Zip.interleaveFour(SCRATCH + row * VECTOR, 4 * VECTOR, DIGITS + (cell + 4 * row) * VECTOR);
  }
}

// biome-ignore format: a shuffle reads best on one line
class Zip {
  /** Interleaves the bytes of four vectors, `step` apart, into four consecutive ones: a0 b0 c0 d0 a1 b1 ... */
  @inline static interleaveFour(from: usize, step: usize, to: usize): void {
    const a = v128.load(from);
    const b = v128.load(from + step);
    const c = v128.load(from + 2 * step);
    const d = v128.load(from + 3 * step);
    Zip.interleaveTwo(Zip.interleaveLow(a, c), Zip.interleaveLow(b, d), to);
    Zip.interleaveTwo(Zip.interleaveHigh(a, c), Zip.interleaveHigh(b, d), to + 2 * VECTOR);
  }

  @inline static interleaveTwo(first: v128, second: v128, to: usize): void {
    v128.store(to, Zip.interleaveLow(first, second));
    v128.store(to, Zip.interleaveHigh(first, second), VECTOR);
  }

  @inline static interleaveLow(first: v128, second: v128): v128 {
    return i8x16.shuffle(first, second, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  }

  @inline static interleaveHigh(first: v128, second: v128): v128 {
    return i8x16.shuffle(first, second, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  }
}
