import { getOrbits, SYMMETRIES } from './clue-symmetry.ts';
import { getGeometry } from './geometry.ts';
import { memoizeByGeometry } from './memoize.ts';
import type { Batch } from './strategy.ts';

/** For each of `SYMMETRIES`, the pairs of cells that must both be clues or both be blank. */
const getCellPairs = memoizeByGeometry(({ size }) =>
  SYMMETRIES.map((symmetry) =>
    Uint16Array.from(
      getOrbits(size, symmetry).flatMap(([first, ...others]) => others.flatMap((cell) => [first, cell])),
    ),
  ),
);

/** Returns, for each puzzle, the index of the first of `SYMMETRIES` after `none` that its clues have, or else 0. */
export function findSymmetries(batch: Batch): Uint8Array {
  const { cells, count } = batch;
  const { cellCount } = getGeometry(batch.box);
  const pairsBySymmetry = getCellPairs(batch);
  const hasSymmetry = (start: number, pairs: Uint16Array): boolean => {
    for (let index = 0; index < pairs.length; index += 2) {
      if ((cells[start + pairs[index]] === 0) !== (cells[start + pairs[index + 1]] === 0)) return false;
    }
    return true;
  };
  const indices = new Uint8Array(count);
  for (let row = 0; row < count; row++) {
    for (let index = 1; index < SYMMETRIES.length && indices[row] === 0; index++) {
      if (hasSymmetry(row * cellCount, pairsBySymmetry[index])) indices[row] = index;
    }
  }
  return indices;
}
