// Converts grids of digits to triads, and solved triads to grids.
import { Transpose } from './frames';
import { Address, ALL_DIGITS, CELLS, VECTOR } from './layout';

/** A vector for each cell, rounded up to whole transposed blocks. */
const CELL_MASKS = memory.data(96 * VECTOR, VECTOR);
/** A vector for each two neighbouring cells, with their digits side by side in each lane. */
const CELL_PAIRS = memory.data(48 * VECTOR, VECTOR);

/** The two bytes of each digit's mask. */
const LOW_BYTE = memory.data<u8>([0, 128, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
const HIGH_BYTE = memory.data<u8>([0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0]);

/** For the 27 cells of three rows: which of the band's nine triads across, and which of the nine down, meet there. */
const ACROSS_OF_CELL = memory.data<u8>([
  0, 0, 0, 3, 3, 3, 6, 6, 6, 1, 1, 1, 4, 4, 4, 7, 7, 7, 2, 2, 2, 5, 5, 5, 8, 8, 8,
]);
const DOWN_OF_CELL = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 1, 2, 3, 4, 5, 6, 7, 8]);

// biome-ignore format: a shuffle reads best on one line
class Bytes {
  @inline static interleaveEven(low: v128, high: v128): v128 {
    return i8x16.shuffle(low, high, 0, 16, 2, 18, 4, 20, 6, 22, 8, 24, 10, 26, 12, 28, 14, 30);
  }

  @inline static interleaveOdd(low: v128, high: v128): v128 {
    return i8x16.shuffle(low, high, 1, 17, 3, 19, 5, 21, 7, 23, 9, 25, 11, 27, 13, 29, 15, 31);
  }

  /** The high bytes of the first three masks at each of three addresses. */
  @inline static gatherHighBytes(first: usize, step: usize): v128 {
    const six = i8x16.shuffle(v128.load(first), v128.load(first + step), 1, 3, 5, 17, 19, 21, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    return i8x16.shuffle(six, v128.load(first + 2 * step), 0, 1, 2, 3, 4, 5, 17, 19, 21, 0, 0, 0, 0, 0, 0, 0);
  }
}

class Grid {
  /** Each triad gets its own givens, and every digit that the box was not given. */
  @inline static loadBox(row: i32, column: i32): void {
    const corner = CELL_MASKS + (27 * row + 3 * column) * VECTOR;
    const a0 = Grid.sumGivens(corner, 1);
    const a1 = Grid.sumGivens(corner + 9 * VECTOR, 1);
    const a2 = Grid.sumGivens(corner + 18 * VECTOR, 1);
    const given = i16x8.add_sat_u(i16x8.add_sat_u(a0, a1), a2);
    // A digit given twice makes the sum differ from the union. Emptying a triad makes that a contradiction.
    const union = v128.or(
      v128.or(Grid.getUnion(corner), Grid.getUnion(corner + 9 * VECTOR)),
      Grid.getUnion(corner + 18 * VECTOR),
    );
    const free = v128.andnot(i16x8.splat(ALL_DIGITS), union);
    const isConsistent = i16x8.eq(given, union);
    const across = Address.getTriads(row, column);
    v128.store(across, v128.and(v128.or(a0, free), isConsistent));
    v128.store(across + VECTOR, v128.or(a1, free));
    v128.store(across + 2 * VECTOR, v128.or(a2, free));
    const down = Address.getTriads(3 + column, row);
    v128.store(down, v128.or(Grid.sumGivens(corner, 9), free));
    v128.store(down + VECTOR, v128.or(Grid.sumGivens(corner + VECTOR, 9), free));
    v128.store(down + 2 * VECTOR, v128.or(Grid.sumGivens(corner + 2 * VECTOR, 9), free));
  }

  @inline static sumGivens(first: usize, step: usize): v128 {
    const two = i16x8.add_sat_u(v128.load(first), v128.load(first + step * VECTOR));
    return i16x8.add_sat_u(two, v128.load(first + 2 * step * VECTOR));
  }

  @inline static getUnion(first: usize): v128 {
    return v128.or(v128.or(v128.load(first), v128.load(first + VECTOR)), v128.load(first + 2 * VECTOR));
  }

  /** Writes sixteen of a band's cells. A mask's high byte is empty for 1, and has bit d - 2 for any other digit d. */
  @inline static writeCells(cells: usize, first: usize, across: v128, down: v128): void {
    const bit = v128.and(
      i8x16.swizzle(across, v128.load(ACROSS_OF_CELL + first)),
      i8x16.swizzle(down, v128.load(DOWN_OF_CELL + first)),
    );
    const one = i8x16.splat(1);
    v128.store(cells + first, i8x16.add(i8x16.popcnt(v128.or(bit, i8x16.sub_sat_u(bit, one))), one));
  }
}

/** Loads eight consecutive grids into the lanes. It reads 15 bytes past the last. */
export function loadGrids(grids: usize): void {
  for (let cell = 0; cell < CELLS; cell += VECTOR) {
    Transpose.transposeBlock(grids + cell, CELLS, CELL_PAIRS + (cell / 2) * VECTOR, VECTOR);
  }
  const lowByte = v128.load(LOW_BYTE);
  const highByte = v128.load(HIGH_BYTE);
  for (let offset = 0; 2 * offset < CELLS * VECTOR; offset += VECTOR) {
    const digits = v128.load(offset, CELL_PAIRS);
    const low = i8x16.swizzle(lowByte, digits);
    const high = i8x16.swizzle(highByte, digits);
    v128.store(2 * offset, Bytes.interleaveEven(low, high), CELL_MASKS);
    v128.store(2 * offset, Bytes.interleaveOdd(low, high), CELL_MASKS + VECTOR);
  }
  for (let row = 0; row < 3; row++) {
    Grid.loadBox(row, 0);
    Grid.loadBox(row, 1);
    Grid.loadBox(row, 2);
  }
}

/** Writes the 81 digits of a solved frame. */
export function writeGrid(frame: usize, grid: usize): void {
  for (let band: usize = 0; band < 3; band++) {
    const across = Bytes.gatherHighBytes(frame + 18 * band, 6);
    const down = Bytes.gatherHighBytes(frame + 54 + 6 * band, 18);
    Grid.writeCells(grid + 27 * band, 0, across, down);
    Grid.writeCells(grid + 27 * band, 27 - VECTOR, across, down);
  }
}
