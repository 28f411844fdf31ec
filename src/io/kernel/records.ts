// Splits the records of a table into fields, and parses the grids of simple records.
//
// The caller allocates these arrays above HEAP_START, and stores their addresses in the Task:
//
//   text      the chunk
//   columns   the kept columns' indices                                     i32 each
//   fields    scratch: the start and end of the current record's fields     2 i32 each
//   lines     for each row, its line                                        f64
//   puzzles   for each row, a grid                                          a byte a cell
//   answers   the same, with a byte for each row in `states`
//   kept      for each row and kept column, a start and an end in `text`    2 i32
//   unparsedRecords  the rows that the caller must parse                    an UnparsedRecord each

import { parseGrid, SYMBOL_TABLE } from './parse-grid';
import { findRecordEnd, getPaddingLength, getScanResult } from './record-boundaries';
import { findByteOrLineEnd, HASH, isLineEnd, loadByte, QUOTE, SPACE, skipLineEnd } from './scan';

export { getLastBoundaryLine, readBlocks } from './blocks';
export { parseGrids, SYMBOL_TABLE } from './parse-grid';
export { findRecordEnd, SCAN_RESULT, scanRecords } from './record-boundaries';

const ANSWER_MISSING: u8 = 0;
const ANSWER_GRID: u8 = 2;
const NEEDS_CSV_PARSER = -1;
const ZERO: u8 = 48;
const DASH: u8 = 45;
const SLASH: u8 = 47;
const PERCENT: u8 = 37;
const COLON: u8 = 58;

@unmanaged
class Task {
  delimiter: i32;
  cellCount: i32;
  gridFieldCount: i32;
  /** The usual field count of a row. */
  rowFieldCount: i32;
  puzzleColumn: i32;
  /** Negative for none. */
  answerColumn: i32;
  keptCount: i32;
  /** Fields from this one on are counted, not stored. */
  fieldLimit: i32;
  text: i32;
  textEnd: i32;
  columns: i32;
  fields: i32;
  lines: i32;
  puzzles: i32;
  answers: i32;
  states: i32;
  kept: i32;
  unparsedRecords: i32;
  unparsedRecordCount: i32;
}

/** Offsets are relative to `Task.text`. */
@unmanaged
class UnparsedRecord {
  row: i32;
  start: i32;
  end: i32;
  /** If NEEDS_CSV_PARSER, the spans below are unspecified. */
  fieldCount: i32;
  puzzleStart: i32;
  puzzleEnd: i32;
  answerStart: i32;
  answerEnd: i32;
}

export const TASK: i32 = <i32>memory.data(offsetof<Task>(), 4);
export const HEAP_START: i32 = 4096;

let fieldCount = 0;

function getTask(): Task {
  return changetype<Task>(TASK);
}

function getFieldStart(field: i32): i32 {
  return field < fieldCount ? load<i32>(getTask().fields + 8 * field) : getTask().text;
}

function getFieldEnd(field: i32): i32 {
  return field < fieldCount ? load<i32>(getTask().fields + 8 * field, 4) : getTask().text;
}

/** Returns the address of the next quote on the line, or NEEDS_CSV_PARSER if there is none. */
function findClosingQuote(start: i32, end: i32): i32 {
  const address = findByteOrLineEnd(start, end, QUOTE);
  return address < end && loadByte(address) == QUOTE ? address : NEEDS_CSV_PARSER;
}

function skipPadding(start: i32, end: i32, delimiter: u8): i32 {
  let address = start;
  // The signed comparison excludes printable ASCII, which starts most fields.
  while (address < end && <i8>loadByte(address) <= <i8>SPACE) {
    const paddingLength = loadByte(address) == SPACE ? 1 : getPaddingLength(address, end, delimiter);
    if (paddingLength == 0) return address;
    address += paddingLength;
  }
  return address;
}

/** Stores the field spans of a single-line record. Returns its end address, or NEEDS_CSV_PARSER. */
function splitFields(start: i32, end: i32): i32 {
  const delimiter = <u8>getTask().delimiter;
  let address = start;
  fieldCount = 0;
  while (true) {
    address = skipPadding(address, end, delimiter);
    let first = address;
    let last: i32;
    if (address < end && loadByte(address) == QUOTE) {
      first++;
      last = findClosingQuote(first, end);
      address = last + 1;
      if (
        last == NEEDS_CSV_PARSER ||
        (address < end && loadByte(address) != delimiter && !isLineEnd(loadByte(address)))
      )
        return NEEDS_CSV_PARSER;
    } else {
      // Skip the vector search for one-character fields, which are common with one cell per field.
      address =
        address + 1 < end &&
        loadByte(address + 1) == delimiter &&
        loadByte(address) > SPACE &&
        loadByte(address) != delimiter
          ? address + 1
          : findByteOrLineEnd(address, end, delimiter);
      last = address;
    }
    if (delimiter != SPACE || last > first) {
      if (fieldCount < getTask().fieldLimit) {
        store<i32>(getTask().fields + 8 * fieldCount, first);
        store<i32>(getTask().fields + 8 * fieldCount, last, 4);
      }
      fieldCount++;
    }
    if (address >= end || loadByte(address) != delimiter) return address;
    address++;
  }
}

function parseGridField(field: i32, target: i32): bool {
  const cellCount = getTask().cellCount;
  const start = getFieldStart(field);
  let end = getFieldEnd(field);
  while (end - start > cellCount && loadByte(end - 1) == SPACE) end--;
  return end - start == cellCount && parseGrid(start, target, cellCount);
}

/** Parses a grid whose fields are each one symbol or empty. Returns false if all are empty. */
function parseCellFields(firstField: i32, target: i32): bool {
  let characters = 0;
  for (let cell = 0; cell < getTask().cellCount; cell++) {
    const start = getFieldStart(firstField + cell);
    const length = getFieldEnd(firstField + cell) - start;
    const entry =
      length == 0 ? 1 : length == 1 && loadByte(start) < 0x80 ? i32(loadByte(SYMBOL_TABLE + loadByte(start))) : 0;
    if (entry == 0) return false;
    store<u8>(target + cell, entry - 1);
    characters += length;
  }
  return characters > 0;
}

/** Whether the last 16 cells are zeros or dashes, as in a rounded number or a separator line. */
function endsInZerosOrDashes(): bool {
  const tail = v128.load(getFieldStart(getTask().puzzleColumn) + getTask().cellCount - 16);
  return i8x16.all_true(v128.or(i8x16.eq(tail, i8x16.splat(ZERO)), i8x16.eq(tail, i8x16.splat(DASH))));
}

function hasBlank(grid: i32): bool {
  for (let cell = 0; cell < getTask().cellCount; cell += 16) {
    if (!i8x16.all_true(v128.load(grid + min(cell, getTask().cellCount - 16)))) return true;
  }
  return false;
}

function parseRow(row: i32, recordEnd: i32): bool {
  const offset = row * getTask().cellCount;
  const firstByte = loadByte(getFieldStart(0));
  if (firstByte == HASH || firstByte == SLASH || firstByte == PERCENT || firstByte == COLON) return false;
  const column = getTask().answerColumn;
  if (getTask().gridFieldCount > 1) {
    store<u8>(getTask().states + row, ANSWER_GRID);
    if (fieldCount != getTask().rowFieldCount || !parseCellFields(getTask().puzzleColumn, getTask().puzzles + offset))
      return false;
    return column < 0 || parseCellFields(column, getTask().answers + offset);
  }
  if (!parseGridField(getTask().puzzleColumn, getTask().puzzles + offset) || endsInZerosOrDashes()) return false;
  // Long extra fields may be the next row.
  if (fieldCount > getTask().rowFieldCount && recordEnd - getFieldEnd(getTask().puzzleColumn) > 16) return false;
  if (column < 0) return true;
  // A complete puzzle may be an answer in the wrong column.
  if (!hasBlank(getTask().puzzles + offset)) return false;
  const isMissing = getFieldStart(column) == getFieldEnd(column);
  store<u8>(getTask().states + row, isMissing ? ANSWER_MISSING : ANSWER_GRID);
  // A row that ends early may have lost a field before the puzzle.
  return isMissing ? column < fieldCount : parseGridField(column, getTask().answers + offset);
}

function storeKeptSpans(row: i32): void {
  for (let index = 0; index < getTask().keptCount; index++) {
    const field = load<i32>(getTask().columns + 4 * index);
    const span = getTask().kept + 8 * (row * getTask().keptCount + index);
    store<i32>(span, getFieldStart(field) - getTask().text);
    store<i32>(span, getFieldEnd(field) - getTask().text, 4);
  }
}

function appendUnparsedRecord(row: i32, start: i32, end: i32, isSplit: bool): void {
  const text = getTask().text;
  const answerColumn = max(getTask().answerColumn, 0);
  const unparsedRecord = changetype<UnparsedRecord>(
    getTask().unparsedRecords + offsetof<UnparsedRecord>() * getTask().unparsedRecordCount++,
  );
  unparsedRecord.row = row;
  unparsedRecord.start = start - text;
  unparsedRecord.end = end - text;
  unparsedRecord.fieldCount = isSplit ? fieldCount : NEEDS_CSV_PARSER;
  unparsedRecord.puzzleStart = getFieldStart(getTask().puzzleColumn) - text;
  unparsedRecord.puzzleEnd = getFieldEnd(getTask().puzzleColumn + getTask().gridFieldCount - 1) - text;
  unparsedRecord.answerStart = getFieldStart(answerColumn) - text;
  unparsedRecord.answerEnd = getFieldEnd(answerColumn + getTask().gridFieldCount - 1) - text;
}

/** Creates a row for each record except empty lines, and returns the row count. */
export function readTable(firstLine: f64): i32 {
  const end = getTask().textEnd;
  let line = firstLine;
  let row = 0;
  let address = getTask().text;
  getTask().unparsedRecordCount = 0;
  while (address < end) {
    let recordEnd = address;
    if (!isLineEnd(loadByte(address))) {
      store<f64>(getTask().lines + 8 * row, line);
      recordEnd = splitFields(address, end);
      if (recordEnd == NEEDS_CSV_PARSER) {
        recordEnd = findRecordEnd(address, end, <u8>getTask().delimiter);
        line += getScanResult().embeddedLineCount;
        appendUnparsedRecord(row, address, recordEnd, false);
      } else {
        storeKeptSpans(row);
        if (!parseRow(row, recordEnd)) appendUnparsedRecord(row, address, recordEnd, true);
      }
      row++;
    }
    line++;
    address = skipLineEnd(recordEnd, end);
  }
  return row;
}
