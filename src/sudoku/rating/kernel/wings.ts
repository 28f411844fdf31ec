// A *pivot* cell has two *pincers* among its peers, with the candidates xz and yz. The pivot has xy in an XY-wing, and
// xyz in an XYZ-wing. One of the pattern's cells takes z, so z leaves the common peers of those that have it.
import { Board } from './board';
import { CELLS, CellSet } from './cell-set';
import { Mask, updateMasks } from './masks';

export function applyWings(pivotDigitCount: i32): bool {
  updateMasks();
  let bivalueCells = i32x4.splat(0);
  for (let cell = 0; cell < CELLS; cell++) {
    if (Mask.countBits(Mask.getCellDigits(cell)) === 2) bivalueCells = v128.or(bivalueCells, CellSet.fromCell(cell));
  }
  let hasProgress = false;
  for (let pivot = 0; pivot < CELLS; pivot++) {
    if (Mask.countBits(Mask.getCellDigits(pivot)) !== pivotDigitCount) continue;
    for (let pincers = v128.and(bivalueCells, CellSet.getPeers(pivot)); !CellSet.isEmpty(pincers); ) {
      const first = CellSet.getLastCell(pincers);
      pincers = v128.xor(pincers, CellSet.fromCell(first));
      if (Mask.countBits(Mask.getCellDigits(first) | Mask.getCellDigits(pivot)) !== 3) continue;
      if (completeWings(pivot, first, pincers)) hasProgress = true;
    }
  }
  return hasProgress;
}

/** Tries each of `pincers` as the second pincer. */
function completeWings(pivot: i32, first: i32, pincers: v128): bool {
  const pivotDigits = Mask.getCellDigits(pivot);
  const firstDigits = Mask.getCellDigits(first);
  let hasProgress = false;
  for (let remaining = pincers; !CellSet.isEmpty(remaining); ) {
    const second = CellSet.getLastCell(remaining);
    remaining = v128.xor(remaining, CellSet.fromCell(second));
    const sharedDigit = firstDigits & Mask.getCellDigits(second);
    if ((firstDigits ^ Mask.getCellDigits(second)) !== (pivotDigits & ~sharedDigit)) continue;
    if (Mask.countBits(sharedDigit) !== 1) continue;
    let cells = v128.and(CellSet.getPeers(first), CellSet.getPeers(second));
    if (pivotDigits & sharedDigit) cells = v128.and(cells, CellSet.getPeers(pivot));
    if (Board.eliminateDigit(Mask.getHighestBit(sharedDigit), cells)) hasProgress = true;
  }
  return hasProgress;
}
