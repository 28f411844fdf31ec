import { createKernelLoader } from '../util/wasm.ts';
import { getGeometry } from './geometry.ts';
import type { Batch } from './strategy.ts';

interface CheckerKernel {
  getHeapBase(): number;
  countClues(cells: number, count: number, puzzles: number, clues: number): number;
  checkGrids(size: number, units: number, count: number, puzzles: number, grids: number, verdicts: number): void;
}

const GRIDS_PER_VECTOR = 16;
const getKernel = createKernelLoader<CheckerKernel>('checker');

/** Returns, for each puzzle, 1 if its grid in `grids` is a valid solution that matches the givens, else 0. */
export function checkSolutions({ box, count, cells }: Batch, grids: Uint8Array): Uint8Array {
  const { kernel, memory } = getKernel();
  const { size, cellCount, unitCells } = getGeometry(box);
  const length = count * cellCount;
  if (cells.length < length || grids.length < length)
    throw new Error(`cells and grids must each contain at least ${count} grids`);
  const unitsAddress = kernel.getHeapBase();
  const puzzlesAddress = unitsAddress + unitCells.byteLength;
  const gridsAddress = puzzlesAddress + length;
  const verdictsAddress = gridsAddress + length + GRIDS_PER_VECTOR * cellCount;
  const bytes = memory.reserveBytes(verdictsAddress + count);
  bytes.set(new Uint8Array(unitCells.buffer), unitsAddress);
  bytes.set(cells.subarray(0, length), puzzlesAddress);
  bytes.set(grids.subarray(0, length), gridsAddress);
  kernel.checkGrids(size, unitsAddress, count, puzzlesAddress, gridsAddress, verdictsAddress);
  return new Uint8Array(bytes.subarray(verdictsAddress, verdictsAddress + count));
}

/** Returns the clue count of each puzzle (a view that the next checker call overwrites) and the total. */
export function countClues({ box, count, cells }: Batch): { clueCounts: Float64Array; totalClueCount: number } {
  const { kernel, memory } = getKernel();
  const { cellCount } = getGeometry(box);
  const cluesAddress = Math.ceil(kernel.getHeapBase() / 8) * 8;
  const puzzlesAddress = cluesAddress + 8 * count;
  const bytes = memory.reserveBytes(puzzlesAddress + count * cellCount);
  bytes.set(cells.subarray(0, count * cellCount), puzzlesAddress);
  const totalClueCount = kernel.countClues(cellCount, count, puzzlesAddress, cluesAddress);
  return { clueCounts: new Float64Array(bytes.buffer, cluesAddress, count), totalClueCount };
}
