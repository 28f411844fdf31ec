// Finds where records end, as csv-parse does with `ltrim` and `relax_quotes`: a quote opens only at the start of
// a field, and the first quote that is not doubled closes it. In a # comment, quotes have no effect.
import { CR, findByteOrLineEnd, HASH, LF, loadByte, QUOTE, SPACE, skipLineEnd, TAB } from './scan';

/** Additional results of the most recent scan. */
@unmanaged
class ScanResult {
  /** The number of line terminators inside the record's quotes. */
  embeddedLineCount: i32;
  /** Whether the text ended inside quotes. */
  hasUnclosedQuote: i32;
  /** The number of lines that `scanRecords` skipped. */
  lines: i32;
}

export const SCAN_RESULT: i32 = <i32>memory.data(offsetof<ScanResult>(), 4);

/** Small enough that the line feed count of each 8-bit lane cannot overflow. */
const BLOCK_BYTES = 2048;
const SPECIAL_BYTES = memory.data<u8>([LF, CR, QUOTE]);

export function getScanResult(): ScanResult {
  return changetype<ScanResult>(SCAN_RESULT);
}

/** The byte length of the UTF-8 whitespace character at `address` that `ltrim` removes, or 0 if there is none. */
export function getPaddingLength(address: i32, end: i32, delimiter: u8): i32 {
  const byte = loadByte(address);
  if (byte <= SPACE) return i32((byte == SPACE || byte == TAB || byte == 0x0b || byte == 0x0c) && byte != delimiter);
  if (byte < 0xc2 || address + 2 > end) return 0;
  if (byte == 0xc2) return loadByte(address + 1) == 0xa0 ? 2 : 0;
  if (address + 3 > end) return 0;
  const sequence = (i32(byte) << 16) | (i32(loadByte(address + 1)) << 8) | i32(loadByte(address + 2));
  // U+2000 to U+200A
  if (sequence >= 0xe28080 && sequence <= 0xe2808a) return 3;
  // U+2028, U+2029, U+202F, U+205F
  if (sequence == 0xe280a8 || sequence == 0xe280a9 || sequence == 0xe280af || sequence == 0xe2819f) return 3;
  // U+1680, U+3000, U+FEFF
  return sequence == 0xe19a80 || sequence == 0xe38080 || sequence == 0xefbbbf ? 3 : 0;
}

function isAtFieldStart(quote: i32, start: i32, delimiter: u8): bool {
  let address = quote;
  for (let length = 1; length <= 3 && address - length >= start; length++) {
    if (getPaddingLength(address - length, address, delimiter) != length) continue;
    address -= length;
    length = 0;
  }
  return address == start || loadByte(address - 1) == delimiter;
}

/** A line that starts with # is a row if its first field is an id such as `#12` and a digit precedes any quote. */
function isHashComment(start: i32, end: i32, delimiter: u8): bool {
  if (loadByte(start) != HASH) return false;
  const quote = findByteOrLineEnd(start, end, QUOTE);
  const idEnd = findByteOrLineEnd(start, quote, delimiter);
  if (idEnd == start + 1) return true;
  let hasDigit = false;
  for (let address = start; address < quote; address++) {
    if (address < idEnd && getPaddingLength(address, idEnd, delimiter) > 0) return true;
    if (loadByte(address) >= 0x30 && loadByte(address) <= 0x39) hasDigit = true;
  }
  return !hasDigit;
}

function skipQuotedField(start: i32, end: i32): i32 {
  let address = findByteOrLineEnd(start, end, QUOTE);
  while (address < end) {
    if (loadByte(address) != QUOTE) {
      getScanResult().embeddedLineCount++;
      address = skipLineEnd(address, end);
    } else if (address + 1 < end && loadByte(address + 1) == QUOTE) address += 2;
    else return address + 1;
    address = findByteOrLineEnd(address, end, QUOTE);
  }
  getScanResult().hasUnclosedQuote = 1;
  return end;
}

/** Returns the address of the terminator of the record at `start`, or `end`. A `delimiter` of 0 disables quoting. */
export function findRecordEnd(start: i32, end: i32, delimiter: u8): i32 {
  getScanResult().embeddedLineCount = 0;
  getScanResult().hasUnclosedQuote = 0;
  if (delimiter == 0 || isHashComment(start, end, delimiter)) return findByteOrLineEnd(start, end, LF);
  let address = findByteOrLineEnd(start, end, QUOTE);
  while (address < end && loadByte(address) == QUOTE) {
    address = findByteOrLineEnd(
      isAtFieldStart(address, start, delimiter) ? skipQuotedField(address + 1, end) : address + 1,
      end,
      QUOTE,
    );
  }
  return address;
}

/** Fast path: skips lines one block at a time, until a block contains a quote or a CR. */
function skipSimpleLines(start: i32, end: i32, maxLines: i32): i32 {
  const lineFeeds = v128.load8_splat(SPECIAL_BYTES);
  const carriageReturns = v128.load8_splat(SPECIAL_BYTES, 1);
  const quotes = v128.load8_splat(SPECIAL_BYTES, 2);
  let address = start;
  let lines = 0;
  for (; address + BLOCK_BYTES <= end; address += BLOCK_BYTES) {
    let counts = i8x16.splat(0);
    let specialMask = counts;
    for (let vector = address; vector < address + BLOCK_BYTES; vector += 16) {
      const text = v128.load(vector);
      counts = i8x16.sub(counts, i8x16.eq(text, lineFeeds));
      specialMask = v128.or(specialMask, v128.or(i8x16.eq(text, carriageReturns), i8x16.eq(text, quotes)));
    }
    const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(counts));
    const count =
      i32x4.extract_lane(sums, 0) +
      i32x4.extract_lane(sums, 1) +
      i32x4.extract_lane(sums, 2) +
      i32x4.extract_lane(sums, 3);
    // A block with no line end may be part of a record that is too long.
    if (v128.any_true(specialMask) || count == 0 || lines + count > maxLines) break;
    lines += count;
  }
  while (address > start && loadByte(address - 1) != LF) address--;
  getScanResult().lines = lines;
  return address;
}

/**
 * Skips complete records, up to `maxLines` lines, and returns the next address. Stops before a record that is
 * incomplete or longer than `maxBytes`, and before a multiline record longer than `maxMultilineBytes`.
 */
export function scanRecords(
  start: i32,
  end: i32,
  delimiter: u8,
  maxLines: i32,
  maxBytes: i32,
  maxMultilineBytes: i32,
): i32 {
  let address = skipSimpleLines(start, end, maxLines);
  let lines = getScanResult().lines;
  while (address < end && lines < maxLines) {
    const recordEnd = findRecordEnd(address, end, delimiter);
    const isIncomplete = recordEnd == end || (recordEnd == end - 1 && loadByte(recordEnd) == CR);
    if (isIncomplete || recordEnd - address > (getScanResult().embeddedLineCount > 0 ? maxMultilineBytes : maxBytes))
      break;
    lines += 1 + getScanResult().embeddedLineCount;
    address = skipLineEnd(recordEnd, end);
  }
  getScanResult().lines = lines;
  return address;
}
