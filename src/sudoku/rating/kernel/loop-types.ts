// The four types of elimination from a unique loop. Other eliminations can destroy a loop, so the result would depend
// on the order of the cells if loops were applied as they are found. Those of the lowest rank, and within
// it of the lowest type, are collected and applied together.
//
// A *rank* is twice the tenths by which the rating exceeds 4.5, plus 1 if the loop is longer than a rectangle.
import { Board } from './board';
import { CellSet, VECTOR } from './cell-set';
import { FULL_MASK, getUnitCells, MATRIX_BYTES, Mask, Unit } from './masks';
import { findSubsets, Subset } from './subset-search';

/** The number of ranks that are rated below 5.0. */
export const RANK_COUNT = 10;
const ELIMINATIONS = memory.data(9 * VECTOR, VECTOR);
const MERGED_MATRIX = memory.data(MATRIX_BYTES, VECTOR);
let lowestRank = RANK_COUNT;
let lowestType = 0;

export class Loop {
  /** The mask of the two digits that the cells share. */
  static digits: i32 = 0;

  static collectEliminations(length: i32, extraCells: v128, extraCellCount: i32, extraDigits: i32): void {
    const rank = length - 4 + i32(length > 4);
    if (rank > lowestRank) return;
    // Type 1: the only cell with extra candidates takes one of them.
    if (extraCellCount === 1) addEliminations(1, rank, Loop.digits, extraCells);
    if (extraCellCount < 2) return;
    if (Mask.countBits(extraDigits) === 1) addType2(rank, extraCells, extraDigits);
    if (extraCellCount > 2) return;
    const first = CellSet.getLastCell(extraCells);
    const second = CellSet.getLastCell(v128.xor(extraCells, CellSet.fromCell(first)));
    for (
      let units = Unit.getCellUnits(first) & Unit.getCellUnits(second);
      units !== 0;
      units = Mask.clearHighestBit(units)
    ) {
      const unit = Mask.getHighestBit(units);
      const positions = Unit.getPositionBit(unit, first) | Unit.getPositionBit(unit, second);
      addType4(rank, unit, positions);
      if (Mask.countBits(extraDigits) === 1) continue;
      addNakedType3(rank, unit, positions, extraDigits);
      addHiddenType3(rank, unit, positions, extraDigits);
    }
  }
}

export function resetEliminations(): void {
  lowestRank = RANK_COUNT;
  lowestType = 0;
}

export function applyEasiestEliminations(): i32 {
  if (lowestRank === RANK_COUNT) return -1;
  for (let digit = 0; digit < 9; digit++) Board.eliminateDigit(digit, v128.load(digit * VECTOR, ELIMINATIONS));
  return lowestRank;
}

function addEliminations(type: i32, rank: i32, digits: i32, cells: v128): void {
  if (rank > lowestRank || (rank === lowestRank && type > lowestType)) return;
  for (let remaining = digits; remaining !== 0; remaining = Mask.clearHighestBit(remaining)) {
    const digit = Mask.getHighestBit(remaining);
    if (CellSet.isEmpty(v128.and(cells, Board.getCandidates(digit)))) continue;
    if (rank < lowestRank || type < lowestType) memory.fill(ELIMINATIONS, 0, 9 * VECTOR);
    lowestRank = rank;
    lowestType = type;
    v128.store(digit * VECTOR, v128.or(v128.load(digit * VECTOR, ELIMINATIONS), cells), ELIMINATIONS);
  }
}

/** Type 2: there is one extra digit. One of its cells takes it, so it leaves their common peers. */
function addType2(rank: i32, extraCells: v128, extraDigit: i32): void {
  let peers = CellSet.getAll();
  for (let remaining = extraCells; !CellSet.isEmpty(remaining); ) {
    const cell = CellSet.getLastCell(remaining);
    remaining = v128.xor(remaining, CellSet.fromCell(cell));
    peers = v128.and(peers, CellSet.getPeers(cell));
  }
  addEliminations(2, rank, extraDigit, peers);
}

/** Type 3: the two cells at `positions` act as one cell of their extra digits in a naked subset. */
function addNakedType3(rank: i32, unit: i32, positions: i32, extraDigits: i32): void {
  const merged = Mask.getHighestBit(positions);
  memory.copy(MERGED_MATRIX, Unit.getDigitMatrix(unit), MATRIX_BYTES);
  Mask.setEntry(MERGED_MATRIX, merged, extraDigits);
  Mask.setEntry(MERGED_MATRIX, Mask.getHighestBit(positions & -positions), 0);
  for (let size = 2; 2 * size <= Unit.countBlanks(unit); size++) {
    for (let index = findSubsets(MERGED_MATRIX, size) - 1; index >= 0; index--) {
      const members = Subset.getMembers(index);
      if (!(members & positions)) continue;
      const otherCells = getUnitCells(unit, FULL_MASK & ~(members | positions));
      addEliminations(3, rank + 2 * (size - 1), Subset.getUnion(index), otherCells);
    }
  }
}

/** Type 3: at most one of the two cells takes a loop digit, so they act as one cell in a hidden subset of both. */
function addHiddenType3(rank: i32, unit: i32, positions: i32, extraDigits: i32): void {
  for (let digit = 0; digit < 9; digit++) {
    const digitPositions = Mask.getEntry(Unit.getPositionMatrix(unit), digit) & ~(positions & -positions);
    Mask.setEntry(MERGED_MATRIX, digit, extraDigits & (1 << digit) ? 0 : digitPositions);
  }
  for (let size = 2; 2 * size < Unit.countBlanks(unit); size++) {
    for (let index = findSubsets(MERGED_MATRIX, size) - 1; index >= 0; index--) {
      const members = Subset.getMembers(index);
      if ((members & Loop.digits) !== Loop.digits) continue;
      const cells = getUnitCells(unit, Subset.getUnion(index) & ~positions);
      addEliminations(3, rank + 2 * (size - 2), FULL_MASK ^ members, cells);
    }
  }
}

/** Type 4: in `unit`, one loop digit has only the two cells at `positions`, so the other digit leaves them. */
function addType4(rank: i32, unit: i32, positions: i32): void {
  for (let digits = Loop.digits; digits !== 0; digits = Mask.clearHighestBit(digits)) {
    const digit = Mask.getHighestBit(digits);
    if (Mask.getEntry(Unit.getPositionMatrix(unit), digit) !== positions) continue;
    addEliminations(4, rank, Loop.digits ^ (1 << digit), getUnitCells(unit, positions));
  }
}
