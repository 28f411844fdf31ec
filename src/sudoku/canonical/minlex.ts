import { createKernelLoader } from '../../util/wasm.ts';
import { getGeometry } from '../geometry.ts';
import type { Batch } from '../strategy.ts';

interface MinlexKernel {
  getHeapBase(): number;
  canonicalizeGrids(boxRows: number, boxColumns: number, count: number, grids: number, forms: number): void;
}

export const MAX_CANONICAL_SIZE = 9;
/** Keeps the kernel's input and output in the L1 cache. */
const GRIDS_PER_CALL = 128;

const getKernel = createKernelLoader<MinlexKernel>('minlex');

/**
 * Returns the row-minlex form of each grid: the lexicographically smallest equivalent grid, with 0 for a blank. It is
 * exact for any cell values, conflicts included. `forms` receives the result, and may be `cells`.
 */
export function canonicalizeBatch(
  { box, count, cells }: Batch,
  forms: Uint8Array = new Uint8Array(count * getGeometry(box).cellCount),
): Uint8Array {
  const { size, cellCount } = getGeometry(box);
  if (size > MAX_CANONICAL_SIZE) throw new RangeError(`size must be at most ${MAX_CANONICAL_SIZE}; received ${size}`);
  const { kernel, memory } = getKernel();
  const gridsAddress = kernel.getHeapBase();
  const formsAddress = gridsAddress + (GRIDS_PER_CALL + 1) * cellCount;
  const bytes = memory.reserveBytes(formsAddress + GRIDS_PER_CALL * cellCount);
  for (let first = 0; first < count; first += GRIDS_PER_CALL) {
    const gridCount = Math.min(GRIDS_PER_CALL, count - first);
    bytes.set(cells.subarray(first * cellCount, (first + gridCount) * cellCount), gridsAddress);
    kernel.canonicalizeGrids(box[0], box[1], gridCount, gridsAddress, formsAddress);
    forms.set(new Uint8Array(bytes.buffer, formsAddress, gridCount * cellCount), first * cellCount);
  }
  return forms;
}
