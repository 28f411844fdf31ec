// Decodes a table. The kernel parses simple records, and this module parses the remainder.
import { MIN_SIZE } from '../../../sudoku/geometry.ts';
import type { Chunk, InputLayout, Rows, TableFormat } from '../../types.ts';
import { RowDecoder } from '../records/row-decoder.ts';
import { BLANKS } from './alphabet.ts';
import { type GridReader, tokenizeText } from './cells.ts';
import { getGridText, splitRecords } from './fields.ts';
import { detectGrid } from './layout/shape.ts';
import {
  hasCandidateEliminations,
  isComment,
  isEmpty,
  isLabel,
  isSeparatorLine,
  PENCIL_MARKS_MESSAGE,
  wrapInBuffer,
} from './lines.ts';
import { RecordsKernel } from './records-kernel.ts';
import { getGridReader } from './rows.ts';

const UNPARSED_RECORD_WORDS = 8;
/** Small enough that a batch's objects are collected in V8's young generation. */
const UNPARSED_BATCH_SIZE = 256;
const NEEDS_CSV_PARSER = -1;

/** A record that the kernel could not parse. */
interface UnparsedRecord {
  row: number;
  record: string;
  fieldCount: number;
  puzzle: string;
  answer: string;
  /** Set if the record had to be split again in JavaScript. */
  fields?: string[];
}

let kernel: RecordsKernel | undefined;

function runKernel(chunk: Chunk, layout: InputLayout, format: TableFormat): { rows: Rows; descriptors: Int32Array } {
  kernel ??= new RecordsKernel();
  const { cellCount, table } = getGridReader(layout);
  const maxRowCount = chunk.endLine - chunk.firstLine;
  const fieldLimit = Math.max(format.puzzle, format.answers ?? 0, ...format.kept) + format.gridFieldCount;
  let heapEnd = kernel.heapStart;
  const allocateBytes = (length: number): number => {
    const start = heapEnd;
    heapEnd += 16 * Math.ceil(length / 16);
    return start;
  };
  const text = allocateBytes(chunk.bytes.length);
  // In the order of the kernel's Task.
  const addresses = {
    text,
    textEnd: text + chunk.bytes.length,
    columns: allocateBytes(4 * format.kept.length),
    fields: allocateBytes(8 * fieldLimit),
    lines: allocateBytes(8 * maxRowCount),
    puzzles: allocateBytes(cellCount * maxRowCount),
    answers: allocateBytes(layout.hasAnswers ? cellCount * maxRowCount : 0),
    states: allocateBytes(maxRowCount),
    kept: allocateBytes(8 * format.kept.length * maxRowCount),
    unparsedRecords: allocateBytes(4 * UNPARSED_RECORD_WORDS * maxRowCount),
  };
  const { buffer } = kernel.memory.reserveBytes(heapEnd);
  const columns = [format.puzzle, format.answers ?? -1, format.kept.length, fieldLimit];
  const settings = [
    format.delimiter.charCodeAt(0),
    cellCount,
    format.gridFieldCount,
    format.fieldCount,
    ...columns,
    ...Object.values(addresses),
  ];
  const task = new Int32Array(buffer, kernel.exports.TASK.value, settings.length + 1);
  task.set(settings);
  new Int32Array(buffer, addresses.columns).set(format.kept);
  kernel.memory.bytes.set(chunk.bytes, text);
  // The kernel cannot subtract an offset, and an empty table makes it leave every record unparsed.
  kernel.setSymbols(layout.options?.offset ? new Uint8Array(table.length) : table);

  const count = kernel.exports.readTable(chunk.firstLine);
  const getGridView = (start: number): Uint8Array => new Uint8Array(buffer, start, count * cellCount);
  const rows: Rows = {
    batch: { box: layout.box, count, cells: getGridView(addresses.puzzles) },
    symbols: layout.symbols,
    lines: new Float64Array(buffer, addresses.lines, count),
    unreadable: new Map(),
  };
  if (layout.hasAnswers)
    rows.answers = { states: new Uint8Array(buffer, addresses.states, count), cells: getGridView(addresses.answers) };
  if (format.kept.length > 0) {
    rows.kept = { bytes: chunk.bytes, spans: new Int32Array(buffer, addresses.kept, 2 * count * format.kept.length) };
  }
  return {
    rows,
    descriptors: new Int32Array(buffer, addresses.unparsedRecords, UNPARSED_RECORD_WORDS * task[settings.length]),
  };
}

function readUnparsedRecords(bytes: Buffer, descriptors: Int32Array, format: TableFormat): UnparsedRecord[] {
  const unparsedRecords: UnparsedRecord[] = [];
  const readText = (offset: number): string => bytes.toString('utf8', descriptors[offset], descriptors[offset + 1]);
  for (let offset = 0; offset < descriptors.length; offset += UNPARSED_RECORD_WORDS) {
    const answer = format.answers === undefined ? '' : readText(offset + 6);
    unparsedRecords.push({
      row: descriptors[offset],
      record: readText(offset + 1),
      fieldCount: descriptors[offset + 3],
      puzzle: readText(offset + 4),
      answer,
    });
  }
  const { delimiter, gridFieldCount } = format;
  const unsplitRecords = unparsedRecords.filter(({ fieldCount }) => fieldCount === NEEDS_CSV_PARSER);
  const records = unsplitRecords.map(({ record }) => record);
  const setFields = (unparsedRecord: UnparsedRecord, fields: string[]): void => {
    const puzzle = getGridText(fields, format.puzzle, gridFieldCount, delimiter);
    const answer = getGridText(fields, format.answers ?? 0, gridFieldCount, delimiter);
    Object.assign(unparsedRecord, { fields, fieldCount: fields.length, puzzle, answer });
  };
  for (const [index, fields] of splitRecords(records, delimiter).entries()) setFields(unsplitRecords[index], fields);
  if (delimiter !== ' ' && delimiter !== '\t') return unparsedRecords;
  // A row with too few fields may mix tabs and spaces as delimiters.
  const expectedFieldCount = getExpectedFieldCount(format);
  for (const unparsedRecord of unparsedRecords) {
    if (unparsedRecord.fieldCount >= expectedFieldCount || unparsedRecord.record.includes('"')) continue;
    const fields = unparsedRecord.record.trim().split(/[ \t]+/);
    const mayContainGrid = (column: number): boolean => gridFieldCount > 1 || fields[column].length >= MIN_SIZE ** 2;
    if (
      fields.length === expectedFieldCount &&
      [format.puzzle, format.answers ?? format.puzzle].every(mayContainGrid)
    ) {
      setFields(unparsedRecord, fields);
    }
  }
  return unparsedRecords;
}

function* iterateUnparsedRecords(
  bytes: Buffer,
  descriptors: Int32Array,
  format: TableFormat,
): Generator<UnparsedRecord> {
  const wordCount = UNPARSED_BATCH_SIZE * UNPARSED_RECORD_WORDS;
  for (let offset = 0; offset < descriptors.length; offset += wordCount) {
    yield* readUnparsedRecords(bytes, descriptors.subarray(offset, offset + wordCount), format);
  }
}

function getExpectedFieldCount({ fieldCount, puzzle, answers = 0 }: TableFormat): number {
  return Math.max(fieldCount, puzzle + 1, answers + 1);
}

/** Returns the reason why a record with a valid grid in the puzzle's column cannot be trusted. */
function findRecordError(
  { record, puzzle, answer, fieldCount }: UnparsedRecord,
  format: TableFormat,
  reader: GridReader,
): string | undefined {
  if (hasCandidateEliminations(record)) return PENCIL_MARKS_MESSAGE;
  const expectedFieldCount = getExpectedFieldCount(format);
  const fieldCountError = `${fieldCount} fields instead of ${expectedFieldCount}`;
  const isPuzzle = (text: string): boolean => detectGrid(text, {})?.hasBlanks === true;
  if (fieldCount > expectedFieldCount) {
    // Where a line end is missing, the next row starts in this row's last field.
    const extraFields = splitRecords([record], format.delimiter)[0].slice(
      Math.max(expectedFieldCount - 1, format.puzzle + 1),
    );
    const endsInPuzzle = (field: string): boolean => isPuzzle(field) || isPuzzle(field.slice(-reader.cellCount));
    if (extraFields.some(endsInPuzzle)) return fieldCountError;
  }
  if (format.answers === undefined || /[._]|0.*0/.test(puzzle) || isPuzzle(puzzle)) return undefined;
  if (fieldCount !== expectedFieldCount) return tokenizeText(record).some(isPuzzle) ? fieldCountError : undefined;
  return isPuzzle(answer) ? 'the puzzle is complete and the answer has blanks, so the columns are swapped' : undefined;
}

/** Without a header, a name of several words may push the puzzle out of its column. */
function findMisalignedPuzzle(
  { record, puzzle }: UnparsedRecord,
  format: TableFormat,
  reader: GridReader,
): string | undefined {
  if (format.header.length > 1 || format.answers !== undefined || format.kept.length > 0) return undefined;
  if (/[\r\n]/.test(record)) return undefined;
  const longTokens = tokenizeText(record).filter((token) => token.length * 2 > reader.cellCount);
  if (longTokens.length !== 1 || longTokens[0] === puzzle) return undefined;
  return Array.from(BLANKS).some((blank) => longTokens[0].includes(blank)) ? longTokens[0] : undefined;
}

function parsePuzzle(
  unparsedRecord: UnparsedRecord,
  format: TableFormat,
  reader: GridReader,
  decoder: RowDecoder,
): string | undefined {
  const { row, puzzle, fieldCount } = unparsedRecord;
  if (format.gridFieldCount > 1) {
    if (fieldCount !== format.fieldCount) return `${fieldCount} fields instead of ${format.fieldCount}`;
    return decoder.decodePuzzle(row, puzzle, format.delimiter);
  }
  const error = decoder.decodePuzzle(row, puzzle);
  if (error === undefined) return findRecordError(unparsedRecord, format, reader);
  const misalignedPuzzle = findMisalignedPuzzle(unparsedRecord, format, reader);
  if (
    misalignedPuzzle &&
    !isComment(unparsedRecord.record) &&
    decoder.decodePuzzle(row, misalignedPuzzle) === undefined
  )
    return undefined;
  return fieldCount <= format.puzzle ? `the row ends before column ${format.puzzle + 1}` : error;
}

function isNonDataRecord({ record, puzzle }: UnparsedRecord, format: TableFormat, isReadable: boolean): boolean {
  // In `#12,53..7` the first field is a name.
  if (isComment(record))
    return !(format.puzzle > 0 && /^"?#\S/.test(record) && (isReadable || /^[\d.]{12}/.test(puzzle)));
  if (isEmpty(record)) return true;
  if (isReadable) return /^-+$/.test(record);
  if (isSeparatorLine(record) || isLabel(record)) return true;
  const normalizeNames = (text: string): string => tokenizeText(text.replace('\ufeff', '')).join().toLowerCase();
  return format.header.length > 0 && normalizeNames(record) === normalizeNames(format.header.join());
}

/** Adds the kept values that csv-parse unquoted after the chunk's own bytes. */
function appendParsedKeptValues(
  kept: NonNullable<Rows['kept']>,
  unparsedRecords: UnparsedRecord[],
  columns: number[],
): void {
  const values: string[] = [];
  let end = kept.bytes.length;
  for (const { row, fields } of unparsedRecords) {
    if (!fields) continue;
    columns.forEach((column, index) => {
      const span = 2 * (row * columns.length + index);
      values.push(fields[column] ?? '');
      kept.spans[span] = end;
      end += Buffer.byteLength(fields[column] ?? '');
      kept.spans[span + 1] = end;
    });
  }
  if (values.length > 0) kept.bytes = Buffer.concat([kept.bytes, Buffer.from(values.join(''))]);
}

/** Removes rows in place. `dropped` contains their indices in ascending order. */
function dropRows(rows: Rows, dropped: number[]): void {
  const { count } = rows.batch;
  const removeDroppedRows = <List extends Uint8Array | Int32Array | Float64Array>(list: List): List => {
    const stride = list.length / count;
    dropped.forEach((row, droppedCount) => {
      list.copyWithin((row - droppedCount) * stride, (row + 1) * stride, (dropped[droppedCount + 1] ?? count) * stride);
    });
    return list.subarray(0, (count - dropped.length) * stride) as List;
  };
  rows.batch = { ...rows.batch, count: count - dropped.length, cells: removeDroppedRows(rows.batch.cells) };
  rows.lines = removeDroppedRows(rows.lines);
  if (rows.answers)
    rows.answers = { states: removeDroppedRows(rows.answers.states), cells: removeDroppedRows(rows.answers.cells) };
  if (rows.kept) rows.kept.spans = removeDroppedRows(rows.kept.spans);
}

export function decodeTable(chunk: Chunk, layout: InputLayout, format: TableFormat): Rows[] {
  const { rows, descriptors } = runKernel(chunk, layout, format);
  const reader = getGridReader(layout);
  const decoder = new RowDecoder(rows, layout);
  const reparsedRecords: UnparsedRecord[] = [];
  const cellDelimiter = format.gridFieldCount > 1 ? format.delimiter : undefined;
  const dropped: number[] = [];
  for (const unparsedRecord of iterateUnparsedRecords(wrapInBuffer(chunk.bytes), descriptors, format)) {
    const { row, answer } = unparsedRecord;
    if (rows.kept && unparsedRecord.fields) reparsedRecords.push(unparsedRecord);
    const error = parsePuzzle(unparsedRecord, format, reader, decoder);
    if (isNonDataRecord(unparsedRecord, format, error === undefined)) dropped.push(row);
    else if (error !== undefined) rows.unreadable.set(row - dropped.length, error);
    decoder.decodeAnswer(row, answer, cellDelimiter);
  }
  if (rows.kept) appendParsedKeptValues(rows.kept, reparsedRecords, format.kept);
  if (dropped.length > 0) dropRows(rows, dropped);
  return decoder.splitRuns();
}
