// Batches the grids that a program passes to the library.
import { setImmediate } from 'node:timers/promises';
import { type Grid, packGrids } from '../../io/readers/grids.ts';
import { maskUnreadableRows } from '../../io/rows.ts';
import type { InputLayout, ReadOptions } from '../../io/types.ts';
import { GRIDS_PER_OBJECT_JOB } from './map-batches.ts';
import type { InputSegment } from './steps.ts';

export type GridIterable = Iterable<Grid> | AsyncIterable<Grid>;

/** A row's `line` is its position in `grids`, from 1. */
export async function* packGridSegments(
  grids: GridIterable,
  options: ReadOptions,
): AsyncGenerator<InputSegment<never>, undefined> {
  let layout: InputLayout | undefined;
  let nextLine = 1;
  for await (const group of Symbol.asyncIterator in grids ? batchAsyncGrids(grids) : batchGrids(grids)) {
    const packed = packGrids(group, options, layout);
    const rows = maskUnreadableRows(packed.rows);
    for (let row = 0; row < group.length; row++) rows.lines[row] = nextLine++;
    layout = packed.layout;
    yield { records: [rows], layout, endLine: nextLine };
  }
}

/** A generator may yield the same array repeatedly, and mutate it in between. */
function cloneGrid<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(cloneGrid) as Value;
  return (ArrayBuffer.isView(value) ? Array.from(value as unknown as ArrayLike<number>) : value) as Value;
}

function* batchGrids(grids: Iterable<Grid>): Generator<Grid[]> {
  let group: Grid[] = [];
  try {
    for (const grid of grids) {
      if (group.push(Array.isArray(grids) ? grid : cloneGrid(grid)) < GRIDS_PER_OBJECT_JOB) continue;
      yield group;
      group = [];
    }
  } catch (error) {
    // The puzzles before the error still get their results.
    if (group.length > 0) yield group;
    throw error;
  }
  if (group.length > 0) yield group;
}

/** A group ends when the next grid is not ready, so that no puzzle waits for a later one. */
async function* batchAsyncGrids(grids: AsyncIterable<Grid>): AsyncGenerator<Grid[]> {
  const iterator = grids[Symbol.asyncIterator]();
  let nextItem = iterator.next();
  try {
    while (!(await nextItem).done) {
      const group: Grid[] = [];
      const nextTurn = setImmediate();
      while (group.length < GRIDS_PER_OBJECT_JOB) {
        const item = await Promise.race([nextItem.catch(() => undefined), nextTurn]);
        if (!item || item.done) break;
        group.push(cloneGrid(item.value));
        nextItem = iterator.next();
      }
      nextItem.catch(() => {});
      yield group;
    }
  } finally {
    iterator.return?.().catch(() => {});
  }
}
