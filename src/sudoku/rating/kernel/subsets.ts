// Pairs and triples. A naked subset and the hidden subset of the unit's other blank cells make the same eliminations,
// so each technique skips the units in which an easier one has already made them.
import { Board } from './board';
import { CellSet, COLUMN, ROW } from './cell-set';
import { FULL_MASK, getUnitCells, MATRIX_BYTES, Mask, UNITS, Unit, updateMasks } from './masks';
import { findSubsets, Subset } from './subset-search';

function eliminateDigits(digits: i32, cells: v128): bool {
  let hasProgress = false;
  for (let remaining = digits; remaining !== 0; remaining = Mask.clearHighestBit(remaining)) {
    if (Board.eliminateDigit(Mask.getHighestBit(remaining), cells)) hasProgress = true;
  }
  return hasProgress;
}

/** `size` cells of a unit have only `size` candidates, which leave the unit's other cells. */
export function applyNakedSubsets(size: i32): bool {
  updateMasks();
  let hasProgress = false;
  for (let unit = 0; unit < UNITS; unit++) {
    if (Unit.countBlanks(unit) < 2 * size) continue;
    for (let index = findSubsets(Unit.getDigitMatrix(unit), size) - 1; index >= 0; index--) {
      const otherCells = getUnitCells(unit, FULL_MASK ^ Subset.getMembers(index));
      if (eliminateDigits(Subset.getUnion(index), otherCells)) hasProgress = true;
    }
  }
  return hasProgress;
}

/** `size` digits have only `size` possible cells in a unit, which lose their other candidates. */
export function applyHiddenSubsets(size: i32): bool {
  updateMasks();
  let hasProgress = false;
  for (let unit = 0; unit < UNITS; unit++) {
    if (Unit.countBlanks(unit) <= 2 * size) continue;
    for (let index = findSubsets(Unit.getPositionMatrix(unit), size) - 1; index >= 0; index--) {
      const cells = getUnitCells(unit, Subset.getUnion(index));
      if (eliminateDigits(FULL_MASK ^ Subset.getMembers(index), cells)) hasProgress = true;
    }
  }
  return hasProgress;
}

/** A hidden subset leaves one cell of its unit for another digit, which is placed. The elimination is not kept. */
export function applyDirectHiddenSubsets(size: i32): bool {
  updateMasks();
  let hasProgress = false;
  for (let unit = 0; unit < UNITS; unit++) {
    if (Unit.countBlanks(unit) <= size) continue;
    const matrix = Unit.getPositionMatrix(unit);
    for (let index = findSubsets(matrix, size) - 1; index >= 0; index--) {
      for (let digit = 0; digit < 9; digit++) {
        const positions = Mask.getEntry(matrix, digit) & ~Subset.getUnion(index);
        if (Mask.countBits(positions) !== 1) continue;
        const cell = Unit.getCell(unit, Mask.getHighestBit(positions));
        if (Board.placeDigit(digit, CellSet.fromCell(cell))) hasProgress = true;
      }
    }
  }
  return hasProgress;
}

const POSITIONS_BY_LINE = memory.data(MATRIX_BYTES, 16);

/** In `size` parallel lines, a digit has only `size` crossing lines, and leaves the rest of those. */
export function applyFish(size: i32): bool {
  updateMasks();
  let hasProgress = false;
  for (let digit = 0; digit < 9; digit++) {
    if (CellSet.isEmpty(Board.getCandidates(digit))) continue;
    for (let kind = ROW; kind <= COLUMN; kind++) {
      for (let line = 0; line < 9; line++) {
        Mask.setEntry(POSITIONS_BY_LINE, line, Mask.getEntry(Unit.getPositionMatrix(9 * kind + line), digit));
      }
      for (let index = findSubsets(POSITIONS_BY_LINE, size) - 1; index >= 0; index--) {
        for (let line = 0; line < 9; line++) {
          const positions = Mask.getEntry(POSITIONS_BY_LINE, line) & Subset.getUnion(index);
          if (positions === 0 || Subset.getMembers(index) & (1 << line)) continue;
          if (Board.eliminateDigit(digit, getUnitCells(9 * kind + line, positions))) hasProgress = true;
        }
      }
    }
  }
  return hasProgress;
}
