// Converts a table's values to the escaped form that the columns kernel copies into text rows.
import type { CellValue, ColumnValues, Utf8Values } from '../table.ts';
import { createDictionarySpans, type KernelValues, type TextSpans } from './columns-kernel.ts';

/** How a text format writes a value. */
export interface TextEncoding {
  encodeValue(value: CellValue): string;
  /** Whether strings are enclosed in double quotes. The caller adds those of `utf8` values, and a list's brackets. */
  usesQuotes: boolean;
  listSeparator: string;
}

const ASCII_ZERO = 48;
/** Lookup tables: bytes that no format escapes, and the subset that cannot start a spreadsheet formula. */
const IS_PLAIN_BYTE = Uint8Array.from(
  { length: 256 },
  (_, byte) => +/[ !#-+\--:<-[\]-~]/.test(String.fromCharCode(byte)),
);
const IS_PLAIN_FIRST_BYTE = IS_PLAIN_BYTE.map(
  (isPlain, byte) => isPlain & +!' =+-@'.includes(String.fromCharCode(byte)),
);

export function encodeValues(values: ColumnValues, rowCount: number, encoding: TextEncoding): KernelValues {
  switch (values.type) {
    case 'integer':
      return values;
    case 'integerList':
      return formatIntegers(values.items, values.length, encoding.listSeparator);
    case 'grid':
      return { ...values, isQuoted: encoding.usesQuotes };
    case 'dictionary':
      return createDictionarySpans(values.dictionary.map(encoding.encodeValue), values.indices);
    case 'utf8':
      return escapeUtf8Values(values, rowCount, encoding);
  }
}

/** Writes `separator` after every item. Each span covers `listLength` items, without the last separator. */
export function formatIntegers(items: Uint8Array | Uint32Array, listLength: number, separator: string): TextSpans {
  const separatorByte = separator.charCodeAt(0);
  const bytes = new Uint8Array(items.length * (items instanceof Uint8Array ? 4 : 11));
  const spanIndices = new Int32Array(items.length / listLength);
  const spans = new Int32Array(2 * spanIndices.length);
  let offset = 0;
  for (let row = 0, index = 0; row < spanIndices.length; row++) {
    spanIndices[row] = row;
    spans[2 * row] = offset;
    for (const rowEnd = index + listLength; index < rowEnd; index++) {
      let remaining = items[index] | 0;
      const firstDigitOffset = offset++;
      for (let power = 10; power <= remaining; power *= 10) offset++;
      for (let digitOffset = offset - 1; digitOffset >= firstDigitOffset; remaining = (remaining / 10) | 0) {
        bytes[digitOffset--] = ASCII_ZERO + (remaining % 10);
      }
      bytes[offset++] = separatorByte;
    }
    spans[2 * row + 1] = offset - 1;
  }
  return { type: 'spans', spanIndices, spans, bytes: bytes.subarray(0, offset) };
}

/** Plain values are referenced in their buffer. Only values that need escaping are decoded to strings. */
function escapeUtf8Values(values: Utf8Values, rowCount: number, { encodeValue, usesQuotes }: TextEncoding): TextSpans {
  const source = Buffer.from(values.bytes.buffer, values.bytes.byteOffset, values.bytes.length);
  const spanIndices = new Int32Array(rowCount);
  const spans = new Int32Array(2 * rowCount);
  const escapedTexts: string[] = [];
  let escapedEnd = source.length;
  for (let row = 0; row < rowCount; row++) {
    let start = values.spans[row * values.stride];
    let end = values.spans[row * values.stride + 1];
    let isPlain = start === end ? 1 : IS_PLAIN_FIRST_BYTE[source[start]];
    for (let offset = start + 1; offset < end; offset++) isPlain &= IS_PLAIN_BYTE[source[offset]];
    if (!isPlain) {
      const encoded = encodeValue(source.toString('utf8', start, end));
      escapedTexts.push(usesQuotes ? encoded.slice(1, -1) : encoded);
      start = escapedEnd;
      escapedEnd += Buffer.byteLength(escapedTexts[escapedTexts.length - 1]);
      end = escapedEnd;
    }
    spanIndices[row] = row;
    spans[2 * row] = start;
    spans[2 * row + 1] = end;
  }
  const bytes = escapedTexts.length > 0 ? Buffer.concat([source, Buffer.from(escapedTexts.join(''))]) : source;
  return { type: 'spans', spanIndices, spans, bytes };
}
