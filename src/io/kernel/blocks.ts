// Parses drawn grids whose every line is simple. For any other text the caller uses its own parser, which
// defines the result: this one accepts only what that one reads in the same way.
import { SYMBOL_TABLE } from './parse-grid';
import { findByteOrLineEnd, HASH, LF, loadByte, SPACE, skipLineEnd } from './scan';

const ZERO: u8 = 48;
const DASH: u8 = 45;
const PLUS: u8 = 43;
const COMMA: u8 = 44;
const EQUALS: u8 = 61;
const BAR: u8 = 124;
const ZERO_BLANK = 1;
const OTHER_BLANK = 2;

/** The kinds of blank in the current grid. Both together mean that 0 may be a value. */
let blankKinds = 0;
let lastBoundaryLine = 0;

/** The index of the line after the last one that definitely ends a sequence of rows. */
export function getLastBoundaryLine(): i32 {
  return lastBoundaryLine;
}

function getEntry(byte: u8): i32 {
  return byte < 0x80 ? i32(loadByte(SYMBOL_TABLE + byte)) : 0;
}

/** Cells in groups of equal length, which spaces, commas or bars delimit. */
function parseGroupedRow(start: i32, end: i32, size: i32, target: i32): bool {
  let cellCount = 0;
  let groupLength = 0;
  let groupStart = 0;
  let zeroCount = 0;
  let blankCount = 0;
  for (let address = start; address <= end; address++) {
    const byte = address < end ? loadByte(address) : SPACE;
    const entry = getEntry(byte);
    if (entry != 0) {
      if (cellCount == size) return false;
      store<u8>(target + cellCount++, entry - 1);
      blankCount += i32(entry == 1);
      zeroCount += i32(entry == 1) & i32(byte == ZERO);
    } else if (byte != SPACE && byte != BAR && byte != COMMA) return false;
    else if (cellCount > groupStart) {
      if (groupLength != 0 && cellCount - groupStart != groupLength) return false;
      groupLength = cellCount - groupStart;
      groupStart = cellCount;
    }
  }
  blankKinds |= (zeroCount > 0 ? ZERO_BLANK : 0) | (blankCount > zeroCount ? OTHER_BLANK : 0);
  return cellCount == size;
}

/** A field for each cell, of which at least one is not empty. */
function parseDelimitedRow(start: i32, end: i32, size: i32, delimiter: u8, target: i32): bool {
  let address = start;
  for (let cell = 0; cell < size; cell++) {
    const byte = address < end ? loadByte(address) : delimiter;
    const entry = byte == delimiter ? 1 : getEntry(byte);
    if (entry == 0) return false;
    if (entry == 1) blankKinds |= byte == ZERO ? ZERO_BLANK : OTHER_BLANK;
    store<u8>(target + cell, entry - 1);
    address += i32(byte != delimiter);
    if (cell < size - 1 && (address >= end || loadByte(address++) != delimiter)) return false;
  }
  return address == end && end - start >= size;
}

/** `---+---`, `=====`, or `-----` unless a dash is a blank. */
function isSeparatorLine(start: i32, end: i32): bool {
  let hasRule = false;
  for (let address = start; address < end; address++) {
    const byte = loadByte(address);
    if (byte != DASH && byte != PLUS && byte != EQUALS && byte != BAR && byte != SPACE) return false;
    const nextByte = loadByte(address + 1);
    if (
      byte == DASH
        ? nextByte == PLUS || (nextByte == DASH && getEntry(DASH) == 0)
        : byte == EQUALS && nextByte == EQUALS
    )
      hasRule = true;
  }
  return hasRule;
}

/** A word and a number, as in `Grid 01`. */
function isLabelLine(start: i32, end: i32): bool {
  let address = start;
  while (address < end && <u8>((loadByte(address) | 0x20) - 97) < 26) address++;
  if (address - start < 4 || address - start > 20 || loadByte(address) != SPACE) return false;
  const digitCount = end - ++address;
  while (address < end && <u8>(loadByte(address) - ZERO) < 10) address++;
  return address == end && digitCount > 0 && digitCount <= 7;
}

/**
 * Stores each grid at `cells`, and the index of its first line, as an i32, at `lines`. Returns the number of rows,
 * or -1 if a line is not simple or a grid is interrupted.
 */
export function readBlocks(
  start: i32,
  end: i32,
  size: i32,
  delimiter: u8,
  maxBlankLines: i32,
  lines: i32,
  cells: i32,
): i32 {
  let rowCount = 0;
  let rowInGrid = 0;
  let blankLineCount = 0;
  let isRuled = false;
  let followsSeparator = false;
  lastBoundaryLine = 0;
  for (let address = start, line = 0; address < end; line++) {
    const lineEnd = findByteOrLineEnd(address, end, LF);
    const target = cells + rowCount * size;
    if (rowInGrid == 0) {
      blankKinds = 0;
      isRuled = false;
    }
    let isBoundary = false;
    if (lineEnd == address || (loadByte(address) == HASH && loadByte(address + 1) == SPACE)) {
      isBoundary = ++blankLineCount > maxBlankLines;
    } else if (
      delimiter == 0
        ? parseGroupedRow(address, lineEnd, size, target)
        : parseDelimitedRow(address, lineEnd, size, delimiter, target)
    ) {
      if (blankKinds == (ZERO_BLANK | OTHER_BLANK)) return -1;
      if (rowInGrid == 0) store<i32>(lines + 4 * (rowCount / size), line);
      rowCount++;
      rowInGrid = rowInGrid + 1 == size ? 0 : rowInGrid + 1;
      blankLineCount = 0;
      followsSeparator = false;
    } else if (isSeparatorLine(address, lineEnd)) {
      if (rowInGrid > 0 && (followsSeparator || !(isRuled || 2 * rowInGrid <= size))) return -1;
      isRuled = true;
      followsSeparator = true;
      blankLineCount = 0;
    } else if (isLabelLine(address, lineEnd)) isBoundary = true;
    else return -1;
    if (isBoundary && rowInGrid > 0) return -1;
    if (isBoundary) lastBoundaryLine = line + 1;
    address = skipLineEnd(lineEnd, end);
  }
  return rowCount;
}
