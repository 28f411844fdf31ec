import { createKernelLoader } from '../../util/wasm.ts';
import { countBatch } from '../counting/count-batch.ts';
import type { Answers, Batch, BatchLimits, SudokuStrategy } from '../strategy.ts';

interface SimdKernel {
  getHeapBase(): number;
  setLimits(solutions: number, nodes: number, keep: number): void;
  setPuzzles(cells: number, count: number): void;
  setAnswers(grids: number, counters: number, step: number): void;
  advanceSearch(ms: number, timeoutMs: number): number;
  truncateBatch(): number;
}

const CELLS = 81;
const LANES = 8;
const getKernel = createKernelLoader<SimdKernel>('simd');

function solveBatch({ count, cells }: Batch, limits: BatchLimits): Answers {
  const { kernel, memory } = getKernel();
  const { keep = 1, sliceEnd = Infinity } = limits;
  const step = count * Float64Array.BYTES_PER_ELEMENT;
  const countersAddress = Math.ceil(kernel.getHeapBase() / 8) * 8;
  const gridsAddress = countersAddress + 4 * step;
  const cellsAddress = gridsAddress + count * keep * CELLS;
  const bytes = memory.reserveBytes(cellsAddress + (count + LANES) * CELLS);
  bytes.set(cells.subarray(0, count * CELLS), cellsAddress);
  kernel.setLimits(limits.solutions, limits.nodes, keep);
  kernel.setPuzzles(cellsAddress, count);
  kernel.setAnswers(gridsAddress, countersAddress, step);
  let done = count;
  for (let now = performance.now(); kernel.advanceSearch(now, limits.ms); ) {
    now = performance.now();
    if (now >= sliceEnd) done = kernel.truncateBatch();
  }
  const { buffer } = bytes;
  return {
    done,
    grids: new Uint8Array(buffer, gridsAddress, count * keep * CELLS),
    found: new Float64Array(buffer, countersAddress, count),
    nodes: new Float64Array(buffer, countersAddress + step, count),
    guesses: new Float64Array(buffer, countersAddress + 2 * step, count),
    gaveUp: new Uint8Array(buffer, countersAddress + 3 * step, count),
  };
}

export const simd: SudokuStrategy = {
  name: 'simd',
  summary: 'Eight puzzles at once in WebAssembly vectors, propagating over box-line triads',
  nodeUnit: 'sweeps',
  onlySize: 9,
  solve: (batch, limits) =>
    (limits.keep ?? 1) === 1 ? countBatch(solveBatch, batch, limits).answers : solveBatch(batch, limits),
  count: (batch, limits, options) => countBatch(solveBatch, batch, limits, options),
};
