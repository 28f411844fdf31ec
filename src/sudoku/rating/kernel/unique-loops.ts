// A *loop* is an even number of cells that share two candidates, with two cells or none in each unit. If it held only
// those two digits they could be swapped, so in a puzzle with one solution some cell takes an *extra* candidate.
// A loop of four cells is a rectangle. This file finds the loops, and loop-types.ts their eliminations.
import { Board } from './board';
import { CELLS, CellSet } from './cell-set';
import { applyEasiestEliminations, Loop, resetEliminations } from './loop-types';
import { Mask, Unit, updateMasks } from './masks';

/** Longer loops are rated 5.0. */
const MAX_LOOP_LENGTH = 8;

/** Applies the loops with the lowest rating. Returns their rank, or -1 if there are none. */
export function applyUniqueLoops(): i32 {
  updateMasks();
  resetEliminations();
  for (let cell = 0; cell < CELLS; cell++) {
    const digits = Mask.getCellDigits(cell);
    if (Mask.countBits(digits) !== 2) continue;
    Loop.digits = digits;
    const cells = v128.and(
      Board.getCandidates(Mask.getHighestBit(digits)),
      Board.getCandidates(Mask.getHighestBit(digits & -digits)),
    );
    const units = Unit.getCellUnits(cell);
    extendLoop(v128.xor(cells, CellSet.fromCell(cell)), 1, units, 0, i32x4.splat(0), 0, 0);
  }
  return applyEasiestEliminations();
}

/**
 * The cells alternate between the two digits: `evenUnits` and `oddUnits` are the units that contain each digit.
 * A unit that contains only one of them needs another of `freeCells`, and the loop is closed when there is none.
 */
function extendLoop(
  freeCells: v128,
  length: i32,
  evenUnits: i32,
  oddUnits: i32,
  extraCells: v128,
  extraCellCount: i32,
  extraDigits: i32,
): void {
  if (evenUnits === oddUnits) {
    Loop.collectEliminations(length, extraCells, extraCellCount, extraDigits);
    return;
  }
  if (length === MAX_LOOP_LENGTH) return;
  const unit = Mask.getHighestBit(evenUnits ^ oddUnits);
  const isOdd = (evenUnits & (1 << unit)) !== 0;
  for (let remaining = v128.and(freeCells, Unit.getCells(unit)); !CellSet.isEmpty(remaining); ) {
    const cell = CellSet.getLastCell(remaining);
    remaining = v128.xor(remaining, CellSet.fromCell(cell));
    const units = Unit.getCellUnits(cell);
    if (units & (isOdd ? oddUnits : evenUnits)) continue;
    const extras = Mask.getCellDigits(cell) ^ Loop.digits;
    const nextCount = extraCellCount + i32(extras !== 0);
    if (nextCount > 2 && Mask.countBits(extraDigits | extras) > 1) continue;
    extendLoop(
      v128.xor(freeCells, CellSet.fromCell(cell)),
      length + 1,
      isOdd ? evenUnits : evenUnits | units,
      isOdd ? oddUnits | units : oddUnits,
      extras !== 0 ? v128.or(extraCells, CellSet.fromCell(cell)) : extraCells,
      nextCount,
      extraDigits | extras,
    );
  }
}
