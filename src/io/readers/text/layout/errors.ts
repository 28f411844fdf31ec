// Errors for unsupported inputs. Each identifies the input's format and suggests a fix.
import { getDefaultBox } from '../../../../sudoku/geometry.ts';
import { type MessageTemplate, UsageError } from '../../../../util/errors.ts';
import type { ReadOptions } from '../../../types.ts';
import { createRoundingError, isRoundedGrid } from '../../records/rounding.ts';
import { rejectTokenArrays } from '../../records/token-arrays.ts';
import { BLANKS, getCandidateAlphabets, getSymbolTable } from '../alphabet.ts';
import { getParseError, tokenizeText } from '../cells.ts';
import { createRecordSizeError } from '../chunker.ts';
import { isSeparatorLine, PENCIL_MARKS_MESSAGE } from '../lines.ts';
import type { InputSample } from './input-sample.ts';
import { inferGridSize } from './shape.ts';

const NEEDS_PATH = 'which cannot be read from a pipe or from inside another file; pass its own path';
const SAVE_AS_CSV = 'save the sheet as CSV, with the grids formatted as text';

/** File signatures, decoded as Latin-1. The first match applies. */
const FILE_SIGNATURES: [start: string, marker: string, description: string][] = [
  ['version https://git-lfs', '', 'a Git LFS pointer, not the data; fetch that with `git lfs pull`'],
  ['PK\x03\x04', 'word/', 'a Word document; copy the grids into a text file'],
  ['PK\x03\x04', 'opendocument', `an OpenDocument file (ods); ${SAVE_AS_CSV}`],
  ['PK\x03\x04', '', `a zip archive or a workbook, ${NEEDS_PATH}`],
  ['\xd0\xcf\x11\xe0', '', `an Excel workbook (xls); ${SAVE_AS_CSV}`],
  ['PAR1', '', `a Parquet file, ${NEEDS_PATH}`],
  ['ARROW1', '', 'an Arrow file; export it as Parquet or CSV'],
  ['\x93NUMPY', '', `a NumPy array, ${NEEDS_PATH}`],
  ['SQLite format 3', '', 'an SQLite database; export the table with sqlite3 -csv -header'],
  ['BZh', '1AY&SY', 'compressed with bzip2; pipe it in: bzip2 -dc FILE | backtrack solve -'],
  ['\xfd7zXZ', '', 'compressed with xz; pipe it in: xz -dc FILE | backtrack solve -'],
  ['7z\xbc\xaf', '', 'a 7z archive; unpack it first'],
  ['%PDF-', '', 'a PDF; copy the grids into a text file'],
  ['', '\0ustar', 'a tar archive; unpack it first'],
];

export function rejectUnsupportedFormat(name: string, bytes: Buffer): void {
  const prefix = bytes.toString('latin1', 0, 4096);
  const signature = FILE_SIGNATURES.find(([start, marker]) => prefix.startsWith(start) && prefix.includes(marker));
  if (signature) throw new UsageError(`${name} is ${signature[2]}`, { code: 'invalid-input' });
}

/** Nine characters for each cell, or cells that list several rising digits. */
function isPencilMarks(text: string): boolean {
  const tokens = tokenizeText(text);
  const lists = tokens.filter((token) => token.length > 1 && /^1?2?3?4?5?6?7?8?9?$/.test(token));
  return (
    tokens.some((token) => /^[\d.]{729}$/.test(token)) ||
    (tokens.length % 9 === 0 && lists.length * 3 >= tokens.length && lists.length > 0)
  );
}

/** Describes why `token`, the closest match to a grid, is invalid. */
function describeParseError(token: string, options: ReadOptions): MessageTemplate {
  const side = Math.sqrt(token.length);
  if (Number.isInteger(side) && !getDefaultBox(side))
    return () => `a ${side}x${side} grid, but sizes range from 4x4 to 25x25, with no prime sizes`;
  const size = options.size ?? (getDefaultBox(side) ? side : inferGridSize(token));
  const error = getParseError([token], size * size, getSymbolTable(getCandidateAlphabets(size, options.symbols)[0]));
  const symbols = new Set(Array.from(token).filter((symbol) => !BLANKS.includes(symbol)));
  const hasCustomSymbols = token.length === size * size && symbols.size <= size && !options.symbols;
  return (nameOption) =>
    hasCustomSymbols ? `${error}; if the file uses custom symbols, list them with ${nameOption('symbols')}` : error;
}

/** Creates an error with the most likely reason why `sample` contains no puzzle. */
export function createNoPuzzlesError(sample: InputSample, options: ReadOptions): UsageError {
  const { name, lines } = sample;
  if (sample.endsAtOversizedLine) return createRecordSizeError(name, lines.length + 1, false, sample.maxRecordBytes);
  const content = sample.contentLines.filter(({ text }) => !isSeparatorLine(text)).slice(0, 100);
  if (content.some(({ text }) => text.includes('\0'))) {
    return new UsageError(`${name} is not text, or is UTF-16 with no byte-order mark; save it as UTF-8`, {
      code: 'invalid-input',
    });
  }
  if (/^\s*<(!doctype|html|\?xml)/i.test(content[0]?.text ?? '')) {
    return new UsageError(`${name} is a web page or XML; download the raw file, or export it as CSV`, {
      code: 'invalid-input',
    });
  }
  for (const { line, text } of content) {
    const number = [...text.split(/[;\t"]/), ...tokenizeText(text)].find(isRoundedGrid);
    if (number) return createRoundingError(name, line, number);
  }
  if (options.offset === undefined)
    rejectTokenArrays(
      name,
      content.map(({ text }) => text).filter((text) => !/\p{L}/u.test(text)),
    );
  const pencilMarkLines = content.filter(({ text }) => isPencilMarks(text));
  if (pencilMarkLines.length * 2 > content.length) {
    return new UsageError(`${name}, line ${pencilMarkLines[0].line}: ${PENCIL_MARKS_MESSAGE}`, {
      code: 'invalid-input',
    });
  }
  for (const { line, text } of content) {
    const token = tokenizeText(text).find((candidate) => candidate.length >= 15 && /[\d.]{3}|\.\w*\./.test(candidate));
    if (token)
      return new UsageError(
        (nameOption) =>
          `${name} contains no puzzles; the closest match is line ${line}: ${describeParseError(token, options)(nameOption)}`,
        { code: 'invalid-input' },
      );
  }
  const sizeSuffix = options.size ? ` of size ${options.size}x${options.size}` : '';
  return new UsageError(`${name} contains no puzzles${sizeSuffix}${lines.length === 0 ? ': it is empty' : ''}`, {
    code: 'invalid-input',
  });
}
