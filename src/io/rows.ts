// Slices and copies of decoded rows.

import { getGeometry } from '../sudoku/geometry.ts';
import type { Rows } from './types.ts';

/** Gives each unreadable row a grid with conflicting givens, which every strategy rejects immediately. */
export function maskUnreadableRows(rows: Rows): Rows {
  const { cellCount } = getGeometry(rows.batch.box);
  for (const row of rows.unreadable.keys()) rows.batch.cells.fill(1, row * cellCount, (row + 1) * cellCount);
  return rows;
}

/** Views of the rows from `from` up to `to`. */
export function sliceRows(rows: Rows, from: number, to = rows.batch.count): Rows {
  if (from === 0 && to === rows.batch.count) return rows;
  const unreadable = new Map<number, string>();
  rows.unreadable.forEach((note, row) => {
    if (row >= from && row < to) unreadable.set(row - from, note);
  });
  return {
    ...mapRows(rows, to - from, (values, width) => values.subarray(from * width, to * width) as typeof values),
    unreadable,
  };
}

export function countRows(runs: readonly Rows[]): number {
  return runs.reduce((count, { batch }) => count + batch.count, 0);
}

/** Copies the rows from `from` up to `to`, counted over all runs. */
export function copyRuns(runs: readonly Rows[], from: number, to = Infinity): Rows[] {
  let runEnd = 0;
  return runs.flatMap((rows) => {
    const runStart = runEnd;
    runEnd += rows.batch.count;
    if (runEnd <= from || runStart >= to) return [];
    return copyRows(sliceRows(rows, Math.max(from, runStart) - runStart, Math.min(to, runEnd) - runStart));
  });
}

/** Copies the rows at `rowIndices`, which may repeat. */
export function selectRows(rows: Rows, rowIndices: readonly number[]): Rows {
  const unreadable = new Map<number, string>();
  for (const [index, row] of rowIndices.entries()) {
    const note = rows.unreadable.get(row);
    if (note !== undefined) unreadable.set(index, note);
  }
  const selected = mapRows(rows, rowIndices.length, (values, width) => {
    const result = new (getArrayConstructor(values))(rowIndices.length * width) as typeof values;
    for (const [index, row] of rowIndices.entries())
      result.set(values.subarray(row * width, (row + 1) * width), index * width);
    return result;
  });
  return { ...selected, unreadable };
}

/** Rows with buffers of their own, which the next decoding does not overwrite. */
export function copyRows(rows: Rows): Rows {
  const { count } = rows.batch;
  const copied = mapRows(rows, count, (values) => new (getArrayConstructor(values))(values) as typeof values);
  return { ...copied, kept: copied.kept && compactKeptValues(copied.kept) };
}

/** Copies only the bytes that the spans cover. An empty span may point anywhere. */
function compactKeptValues({ bytes, spans }: NonNullable<Rows['kept']>): Rows['kept'] {
  let [minOffset, maxOffset] = [bytes.length, 0];
  for (let index = 0; index < spans.length; index += 2) {
    if (spans[index] === spans[index + 1]) continue;
    minOffset = Math.min(minOffset, spans[index]);
    maxOffset = Math.max(maxOffset, spans[index + 1]);
  }
  return {
    bytes: new Uint8Array(bytes.subarray(minOffset, maxOffset)),
    spans: spans.map((offset) => offset - minOffset),
  };
}

type ColumnArray = Uint8Array | Int32Array | Float64Array;

/** Not `constructor`, which may be Buffer. */
function getArrayConstructor(values: ColumnArray): new (source: number | ArrayLike<number>) => ColumnArray {
  return (values instanceof Uint8Array ? Uint8Array : values.constructor) as ReturnType<typeof getArrayConstructor>;
}

/** Applies `mapArray` to every array that has `width` values for each row. */
function mapRows(
  rows: Rows,
  count: number,
  mapArray: <Values extends ColumnArray>(values: Values, width: number) => Values,
): Rows {
  const { batch, symbols, lines, unreadable, answers, kept } = rows;
  const { cellCount } = getGeometry(batch.box);
  return {
    batch: { box: batch.box, count, cells: mapArray(batch.cells, cellCount) },
    symbols,
    lines: mapArray(lines, 1),
    unreadable,
    answers: answers && { states: mapArray(answers.states, 1), cells: mapArray(answers.cells, cellCount) },
    kept: kept && { bytes: kept.bytes, spans: mapArray(kept.spans, kept.spans.length / (batch.count || 1)) },
  };
}
