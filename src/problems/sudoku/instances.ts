import { getGeometry } from '../../sudoku/geometry.ts';
import type { Batch } from '../../sudoku/strategy.ts';
import type { InstanceSet } from '../definition.ts';

export interface SudokuInstances extends InstanceSet {
  batch: Batch;
}

export function getGrid({ box, cells }: Batch, index: number): Uint8Array {
  const { cellCount } = getGeometry(box);
  return cells.subarray(index * cellCount, (index + 1) * cellCount);
}

export function packBatch(box: Batch['box'], grids: readonly Uint8Array[]): Batch {
  const { cellCount } = getGeometry(box);
  const cells = new Uint8Array(grids.length * cellCount);
  for (const [index, grid] of grids.entries()) cells.set(grid, index * cellCount);
  return { box, count: grids.length, cells };
}

/** A batch of one full, valid grid. */
export function createPatternGrid(box: Batch['box']): Batch {
  const { size, rowOf, columnOf } = getGeometry(box);
  const cells = rowOf.map((row, cell) => ((row * box[1] + Math.floor(row / box[0]) + columnOf[cell]) % size) + 1);
  return { box, count: 1, cells };
}

/** A batch of one grid with several solutions: swapping its two missing digits gives another. */
export function createAmbiguousGrid(box: Batch['box']): Batch {
  const fullGrid = createPatternGrid(box);
  return { ...fullGrid, cells: fullGrid.cells.map((digit) => (digit > 2 ? digit : 0)) };
}

export function repeatBatch(batch: Batch, copyCount: number): Batch {
  const cells = new Uint8Array(batch.cells.length * copyCount);
  for (let start = 0; start < cells.length; start += batch.cells.length) cells.set(batch.cells, start);
  return { box: batch.box, count: batch.count * copyCount, cells };
}
