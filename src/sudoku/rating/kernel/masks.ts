// A snapshot of the board as 9-bit masks, for the techniques that compare cells or digits with each other.
// Units are numbered as in `Geometry.unitCells`, and a *position* is the index of a cell in its unit.
import { Board } from './board';
import { CELLS, CellSet, VECTOR } from './cell-set';

export const UNITS = 27;
export const FULL_MASK = 0x1ff;

/** The caller copies `Geometry.unitCells` here. */
export const UNIT_CELLS = memory.data(UNITS * 9 * 2, 2);
const UNIT_SETS = memory.data(UNITS * VECTOR, VECTOR);
const UNITS_BY_CELL = memory.data(CELLS * 4, 4);

/** A *matrix* is nine 16-bit masks. */
export const MATRIX_BYTES = 32;
const DIGITS_BY_POSITION = memory.data(UNITS * MATRIX_BYTES, VECTOR);
const POSITIONS_BY_DIGIT = memory.data(UNITS * MATRIX_BYTES, VECTOR);
const BLANK_COUNTS = memory.data(UNITS);
const DIGITS_BY_CELL = memory.data(CELLS * 2, 2);
const LANE_BITS = memory.data<u16>([1, 2, 4, 8, 16, 32, 64, 128], VECTOR);

/** On Arm, a scalar `popcnt` goes through a vector register. */
const BIT_COUNTS = memory.data(FULL_MASK + 1);
for (let mask = 0; mask <= FULL_MASK; mask++) store<u8>(BIT_COUNTS + mask, popcnt(mask));

export class Mask {
  @inline static countBits(mask: i32): i32 {
    return load<u8>(mask, BIT_COUNTS);
  }

  @inline static getHighestBit(mask: i32): i32 {
    return 31 - clz(mask);
  }

  @inline static clearHighestBit(mask: i32): i32 {
    return mask ^ (1 << Mask.getHighestBit(mask));
  }

  @inline static getEntry(matrix: usize, index: i32): i32 {
    return load<u16>(matrix + 2 * index);
  }

  @inline static setEntry(matrix: usize, index: i32, mask: i32): void {
    store<u16>(matrix + 2 * index, mask);
  }

  @inline static getCellDigits(cell: i32): i32 {
    return load<u16>(2 * cell, DIGITS_BY_CELL);
  }
}

export class Unit {
  @inline static getCell(unit: i32, position: i32): i32 {
    return load<u16>(2 * (9 * unit + position), UNIT_CELLS);
  }

  @inline static getCells(unit: i32): v128 {
    return v128.load(unit * VECTOR, UNIT_SETS);
  }

  /** A bit for each of the three units of `cell`. */
  @inline static getCellUnits(cell: i32): i32 {
    return load<i32>(4 * cell, UNITS_BY_CELL);
  }

  /** `unit` must contain `cell`. */
  static getPositionBit(unit: i32, cell: i32): i32 {
    let position = 0;
    while (Unit.getCell(unit, position) !== cell) position++;
    return 1 << position;
  }

  /** The matrix of each position's candidates. */
  @inline static getDigitMatrix(unit: i32): usize {
    return DIGITS_BY_POSITION + unit * MATRIX_BYTES;
  }

  /** The matrix of each digit's possible positions. */
  @inline static getPositionMatrix(unit: i32): usize {
    return POSITIONS_BY_DIGIT + unit * MATRIX_BYTES;
  }

  @inline static countBlanks(unit: i32): i32 {
    return load<u8>(unit, BLANK_COUNTS);
  }
}

/** Call this once, after filling `UNIT_CELLS`. */
export function indexUnits(): void {
  for (let unit = 0; unit < UNITS; unit++) {
    v128.store(unit * VECTOR, getUnitCells(unit, FULL_MASK), UNIT_SETS);
    for (let position = 0; position < 9; position++) {
      const cell = Unit.getCell(unit, position);
      store<i32>(4 * cell, Unit.getCellUnits(cell) | (1 << unit), UNITS_BY_CELL);
    }
  }
}

export function getUnitCells(unit: i32, positions: i32): v128 {
  let cells = i32x4.splat(0);
  for (let remaining = positions; remaining !== 0; remaining = Mask.clearHighestBit(remaining)) {
    cells = v128.or(cells, CellSet.fromCell(Unit.getCell(unit, Mask.getHighestBit(remaining))));
  }
  return cells;
}

let isSnapshotCurrent = false;

export function invalidateMasks(): void {
  isSnapshotCurrent = false;
}

export function updateMasks(): void {
  if (isSnapshotCurrent) return;
  isSnapshotCurrent = true;
  updateCellMasks();
  for (let unit = 0; unit < UNITS; unit++) updateUnitMasks(unit);
}

function updateCellMasks(): void {
  memory.fill(DIGITS_BY_CELL, 0, CELLS * 2);
  for (let digit = 0; digit < 9; digit++) {
    const candidates = Board.getCandidates(digit);
    addBandDigit(0, i32x4.extract_lane(candidates, 0), digit);
    addBandDigit(27, i32x4.extract_lane(candidates, 1), digit);
    addBandDigit(54, i32x4.extract_lane(candidates, 2), digit);
  }
}

function addBandDigit(firstCell: i32, cells: i32, digit: i32): void {
  for (let remaining = cells; remaining !== 0; remaining = Mask.clearHighestBit(remaining)) {
    const cell = firstCell + Mask.getHighestBit(remaining);
    store<u16>(2 * cell, Mask.getCellDigits(cell) | (1 << digit), DIGITS_BY_CELL);
  }
}

/** Transposes the digit matrix while it is gathered: a lane for each of eight digits, and a scalar for the ninth. */
function updateUnitMasks(unit: i32): void {
  const laneBits = v128.load(LANE_BITS);
  let positions = i16x8.splat(0);
  let lastDigitPositions = 0;
  let missingDigits = 0;
  for (let position = 8; position >= 0; position--) {
    const digits = Mask.getCellDigits(Unit.getCell(unit, position));
    Mask.setEntry(Unit.getDigitMatrix(unit), position, digits);
    const isCandidate = i16x8.eq(v128.and(i16x8.splat(i16(digits)), laneBits), laneBits);
    positions = i16x8.sub(i16x8.add(positions, positions), isCandidate);
    lastDigitPositions = 2 * lastDigitPositions + (digits >> 8);
    missingDigits |= digits;
  }
  v128.store(Unit.getPositionMatrix(unit), positions);
  Mask.setEntry(Unit.getPositionMatrix(unit), 8, lastDigitPositions);
  store<u8>(unit, Mask.countBits(missingDigits), BLANK_COUNTS);
}
