import { createKernelLoader } from '../../util/wasm.ts';
import { type Box, getGeometry } from '../geometry.ts';
import { LEVELS } from './levels.ts';

interface RatingKernel {
  getGridAddress(): number;
  getUnitCellsAddress(): number;
  indexUnits(): void;
  computeLevel(maxLevel: number): number;
}

const loadKernel = createKernelLoader<RatingKernel>('rating');
let loaded: { kernel: RatingKernel; grid: Uint8Array } | undefined;

/** `grid` is the kernel's input. Its memory never grows, so the view stays valid. */
export function getRatingKernel(): { kernel: RatingKernel; grid: Uint8Array } {
  if (loaded) return loaded;
  const { kernel, memory } = loadKernel();
  const { unitCells, cellCount } = getGeometry([3, 3]);
  new Uint16Array(memory.bytes.buffer, kernel.getUnitCellsAddress()).set(unitCells);
  kernel.indexUnits();
  loaded = { kernel, grid: new Uint8Array(memory.bytes.buffer, kernel.getGridAddress(), cellCount) };
  return loaded;
}

export function canRateBox(box: Box): boolean {
  return box[0] === 3 && box[1] === 3;
}

/**
 * Returns the level of a 9x9 puzzle, which must have exactly one solution.
 * A lower `maxLevel` is faster, and a result above it means only that the puzzle is harder.
 */
export function computeLevel(cells: Uint8Array, maxLevel = LEVELS.length - 1): number {
  const { kernel, grid } = getRatingKernel();
  grid.set(cells);
  return kernel.computeLevel(maxLevel);
}
