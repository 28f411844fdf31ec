// Decodes typed records into rows.
import { DEFAULT_SYMBOLS } from '../../../sudoku/symbols.ts';
import { ANSWER_GRID, type FieldReference, type InputLayout, type RecordSelection, type Rows } from '../../types.ts';
import { getGridReader, parsePlainGrids } from '../text/rows.ts';
import { RowDecoder } from './row-decoder.ts';
import { getNestedValue, isList, stringifyGrid, stringifyValue, Utf8Text } from './values.ts';

export interface RecordBatch {
  /** The line of each record, in ascending order. */
  lines: ArrayLike<number>;
  /** Indexed as the sample's fields. Only the selection's `fieldIndices` are read. */
  records: readonly ArrayLike<unknown>[];
  /** The reasons why records could not be parsed, by index. */
  errors?: ReadonlyMap<number, string>;
}

export function getGridValue(record: ArrayLike<unknown>, { index, path }: FieldReference, fieldCount: number): unknown {
  if (fieldCount > 1) return Array.prototype.slice.call(record, index, index + fieldCount);
  return path.length === 0 ? record[index] : getNestedValue(record[index], path);
}

function getFieldValues({ records }: RecordBatch, field: FieldReference, fieldCount = 1): unknown[] {
  return records.map((record) => getGridValue(record, field, fieldCount));
}

/** Fast path for `count` integers from 0 to `size`, after subtracting `offset`. */
function copyNumbers(
  list: unknown,
  count: number,
  { size, offset }: { size: number; offset: number },
  target: Uint8Array,
  start: number,
): boolean {
  if (!isList(list) || list.length !== count) return false;
  for (let cell = 0; cell < count; cell++) {
    const item = list[cell];
    const value = (typeof item === 'number' ? item : typeof item === 'bigint' ? Number(item) : Number.NaN) - offset;
    target[start + cell] = value;
    if (target[start + cell] !== value || value > size) return false;
  }
  return true;
}

/** Parses the values that are plain text or plain numbers into `cells`, and returns the indices of the others. */
function parsePlainValues(values: unknown[], layout: InputLayout, cells: Uint8Array): number[] {
  const reader = getGridReader(layout);
  const { size, cellCount } = reader;
  const range = { size, offset: layout.options?.offset ?? 0 };
  const getText = (value: unknown): string | Uint8Array =>
    typeof value === 'string' ? value : value instanceof Utf8Text ? value.bytes : '';
  const unparsedRows = isList(values[0])
    ? [...values.keys()]
    : [...parsePlainGrids(values.map(getText), reader, cells)];
  if (!DEFAULT_SYMBOLS.startsWith(layout.symbols)) return unparsedRows;
  return unparsedRows.filter((row) => {
    const value = values[row];
    if (!Array.isArray(value) || value.length !== size)
      return !copyNumbers(value, cellCount, range, cells, row * cellCount);
    return !value.every((list, index) => copyNumbers(list, size, range, cells, row * cellCount + index * size));
  });
}

function packKeptValues(batch: RecordBatch, fields: FieldReference[]): Rows['kept'] {
  const columns = fields.map((field) => getFieldValues(batch, field));
  const texts = batch.records.flatMap((_, row) => columns.map((values) => stringifyValue(values[row]).toWellFormed()));
  const spans = new Int32Array(2 * texts.length);
  let end = 0;
  texts.forEach((text, index) => {
    spans[2 * index] = end;
    end += Buffer.byteLength(text);
    spans[2 * index + 1] = end;
  });
  return { bytes: Buffer.from(texts.join('')), spans };
}

/** Returns a row for every record, in runs of one size and alphabet. */
export function decodeRecords(batch: RecordBatch, layout: InputLayout, selection: RecordSelection): Rows[] {
  const count = batch.records.length;
  const { cellCount } = getGridReader(layout);
  const cells = new Uint8Array(count * cellCount);
  const rows: Rows = {
    batch: { box: layout.box, count, cells },
    symbols: layout.symbols,
    lines: new Float64Array(batch.lines),
    unreadable: new Map(),
    answers: selection.answers && {
      states: new Uint8Array(count).fill(ANSWER_GRID),
      cells: new Uint8Array(cells.length),
    },
    kept: selection.kept.length > 0 ? packKeptValues(batch, selection.kept) : undefined,
  };
  const decoder = new RowDecoder(rows, layout);
  const puzzles = getFieldValues(batch, selection.puzzle, selection.gridFieldCount);
  if (layout.isAnswerFile) return [{ ...rows, answerTexts: puzzles.map(stringifyGrid) }];
  const unparsedRows = parsePlainValues(puzzles, layout, cells);
  for (const row of unparsedRows) {
    const error = batch.errors?.get(row) ?? decoder.decodePuzzle(row, stringifyGrid(puzzles[row]));
    if (error !== undefined) rows.unreadable.set(row, error);
  }
  if (selection.answers && rows.answers) {
    const answers = getFieldValues(batch, selection.answers, selection.gridFieldCount);
    for (const row of new Set([...unparsedRows, ...parsePlainValues(answers, layout, rows.answers.cells)]))
      decoder.decodeAnswer(row, stringifyGrid(answers[row]));
  }
  return decoder.splitRuns();
}
