// Classifies the lines of a file that has one grid row per line.

import { getDefaultBox } from '../../../sudoku/geometry.ts';
import type { BlockFormat, InputLayout } from '../../types.ts';
import { getCandidateAlphabets, getSymbolTable, matchesAlphabet } from './alphabet.ts';
import {
  type GridReader,
  getParseError,
  normalizeToAscii,
  parseCellToken,
  parseCellTokens,
  stripCodeSyntax,
  tokenizeText,
} from './cells.ts';
import { detectGrid } from './layout/shape.ts';
import { isComment, isEmpty, isLabel, isSeparatorLine } from './lines.ts';
import { getGridReader } from './rows.ts';

export interface GridRow {
  line: number;
  /** One character per cell; empty for a malformed row. A row of another width has an `error` too. */
  cells: string;
  error?: string;
  /** A row of blanks inside a grid, and a separator outside one. */
  hasOnlyEmptyFields?: boolean;
  /** The line is short enough to be a count or an id when it occurs outside a grid. */
  isFragment?: boolean;
  /** The line is meant as a whole puzzle. */
  isWholeGrid?: boolean;
  label?: string;
}

export type BlockLine = GridRow | 'blank' | 'separator' | 'label';

function getLabelOrdinal(label: string): number {
  return Number(/\d+(\.0+)?$/.exec(label)?.[0] ?? Number.parseInt(label, 36) - 9);
}

/** Whether these are 0, 1, 2, ... or 1, 2, 3, ... or A, B, C, ..., perhaps after a prefix as in r1, r2, r3. */
export function isConsecutiveSequence(labels: readonly string[]): boolean {
  const first = getLabelOrdinal(labels[0] ?? '');
  return first <= 1 && labels.every((label, index) => getLabelOrdinal(label) === first + index);
}

/** Whether these are the labels of a grid's columns, of which one in a long row may be mistyped. */
function isColumnHeader(labels: readonly string[], size: number): boolean {
  if (isConsecutiveSequence(labels.filter(Boolean))) return true;
  const countMismatches = (first: number): number =>
    labels.filter((label, index) => getLabelOrdinal(label) !== first + index).length;
  return size >= 8 && labels.length === size && Math.min(countMismatches(0), countMismatches(1)) === 1;
}

export function tokenizeRow(text: string, delimiter: string | undefined): string[] {
  const normalizedText = stripCodeSyntax(normalizeToAscii(text));
  return tokenizeText(delimiter === '|' ? normalizedText.trim().replace(/^\||\|$/g, '') : normalizedText, delimiter);
}

function classifyInvalidLine(
  text: string,
  tokens: string[],
  line: number,
  error: string,
  reader: GridReader,
): BlockLine {
  const characters = Array.from(tokens.join(''));
  if (isSeparatorLine(text) || characters.length === 0) return 'separator';
  const longToken = tokens.find((token) => token.length > 2 * reader.size && /[\d._]{16}/.test(token));
  if (longToken && longToken.length * 2 > reader.cellCount) return { line, cells: longToken, isWholeGrid: true };
  // A row in an unknown alphabet.
  if (/^[A-Z\d]*[._][A-Z\d._]*$/.test(characters.join('')) && characters.length === reader.size)
    return { line, cells: '', error };
  const validTokens = tokens.filter((token) => reader.table[parseCellToken(token).charCodeAt(0)]);
  if (validTokens.length >= reader.size - 2 && validTokens.filter(Boolean).length > 1 && tokens.length >= reader.size) {
    return { line, cells: '', error };
  }
  const invalidCharacterCount = characters.filter((character) => !reader.table[character.charCodeAt(0)]).length;
  const hasFewCells = (characters.length - invalidCharacterCount) * 2 <= reader.size;
  if (
    invalidCharacterCount > 2 ||
    (invalidCharacterCount > 0 && hasFewCells && (/\p{L}{2}/u.test(text) || tokens.length * 2 <= reader.size))
  )
    return 'label';
  return { line, cells: '', error, isFragment: hasFewCells && tokens.length * 2 <= reader.size };
}

/** Returns the cells of a row in which they have fixed positions and a space is a blank, as in `|   3 7 | 6     |`. */
export function parseSpacedRow(text: string, size: number): string | undefined {
  const line = normalizeToAscii(text);
  if (/[^ |1-9A-Z]/.test(line)) return undefined;
  const hasBorders = /^ *\|.*\| *$/.test(line);
  const boxes = (hasBorders ? line.trim().slice(1, -1) : line).split('|');
  const boxWidth = size / boxes.length;
  if (!Number.isInteger(boxWidth)) return undefined;
  const cells = Array(boxWidth).fill('([^|])');
  for (const [separator, padding] of [
    [' ', ' '],
    ['  ', ' '],
    ['', ''],
    ['', ' '],
    [' ', ''],
  ]) {
    const body = Array(boxes.length).fill(cells.join(separator)).join(`${padding}\\|${padding}`);
    // Editors trim the spaces at the end of a line, which only a bar makes safe to restore.
    const match = hasBorders
      ? new RegExp(`^${padding}${body}${padding}$`).exec(boxes.join('|'))
      : new RegExp(boxes.length > 1 ? `^ *?${body} *$` : `^${body}$`).exec(
          boxes.length > 1 ? line + ' '.repeat(3 * boxWidth) : line,
        );
    if (match) return match.slice(1).join('').replaceAll(' ', '.');
  }
  return undefined;
}

/** Returns the cells of a row of any supported size and alphabet. */
function parseOtherRow(tokens: string[], { options = {}, blanks }: InputLayout): string | undefined {
  for (const size of [tokens.length, tokens.join('').length]) {
    const cells = getDefaultBox(size) && size === (options.size ?? size) && parseCellTokens(tokens, size, size);
    const isValid = (symbols: string): boolean =>
      matchesAlphabet(cells || ' ', getSymbolTable({ symbols, blanks: `${blanks}0` }));
    if (cells && getCandidateAlphabets(size, options.symbols).some(({ symbols }) => isValid(symbols))) return cells;
  }
  return undefined;
}

export function parseBlockLine(text: string, line: number, format: BlockFormat, layout: InputLayout): BlockLine {
  const reader = getGridReader(layout);
  const { size, cellCount, table } = reader;
  const { margin } = format;
  const delimiter = format.delimiter === ' ' ? undefined : format.delimiter;
  if (text.length === size && margin === 'none' && matchesAlphabet(text, table)) return { line, cells: text };
  if (text.length === cellCount && size > 4 && matchesAlphabet(text, table))
    return { line, cells: text, isWholeGrid: true };
  const spacedCells = format.delimiter === ' ' ? parseSpacedRow(text, size) : undefined;
  if (spacedCells) return { line, cells: spacedCells };
  if (text === '' || isComment(text)) return 'blank';
  if (text.includes('-+') && isSeparatorLine(text)) return 'separator';
  const lineTokens = tokenizeRow(text, delimiter);
  if (lineTokens.every((token) => token === '')) {
    if (delimiter && lineTokens.length === format.fieldCount)
      return { line, cells: '.'.repeat(size), hasOnlyEmptyFields: true };
    if (delimiter && delimiter !== '|' && text.includes(delimiter))
      return {
        line,
        cells: '',
        error: `${lineTokens.length} fields instead of ${format.fieldCount}`,
        hasOnlyEmptyFields: true,
      };
    return isEmpty(text) ? 'blank' : 'separator';
  }
  if (margin === 'label' && (lineTokens.length === size || lineTokens[0] === '')) {
    if (isColumnHeader(lineTokens.length === size ? lineTokens : lineTokens.slice(1), size)) return 'label';
  }
  const first = margin === 'none' ? 0 : 1;
  const tokens = first === 0 && !delimiter ? lineTokens : lineTokens.slice(first, delimiter ? first + size : undefined);
  const classifyLine = (cellTokens: string[], error: string): BlockLine => {
    const row = classifyInvalidLine(text, lineTokens, line, error, reader);
    if (row === 'separator' || (typeof row === 'object' && row.isWholeGrid)) return row;
    if (isLabel(text)) return 'label';
    // A count or an id has no delimiter.
    if (typeof row === 'object' && delimiter && text.includes(delimiter)) row.isFragment = false;
    const cells = parseOtherRow(cellTokens, layout);
    if (!cells) return text.length > 2 * size && detectGrid(text, {}) ? { line, cells: text, isWholeGrid: true } : row;
    const isFragment = cells.length !== size && (typeof row === 'string' || row.isFragment);
    return { line, cells, error, isFragment, label: margin === 'label' ? lineTokens[0] : undefined };
  };
  if (delimiter) {
    if (lineTokens.length !== format.fieldCount) {
      const cellTokens = format.fieldCount === size && lineTokens.length !== size ? lineTokens : [];
      return classifyLine(cellTokens, `${lineTokens.length} fields instead of ${format.fieldCount}`);
    }
    const hasValueOutsideGrid = (margin === 'empty' && lineTokens[0]) || lineTokens.slice(first + size).some(Boolean);
    if (hasValueOutsideGrid) return classifyLine([], 'a value outside the grid');
  }
  const cells = parseCellTokens(tokens, size, size);
  // Markdown's `|---|---|` also has one token per column.
  if (
    cells !== undefined &&
    matchesAlphabet(cells, table) &&
    !(tokens[0].includes('--') && tokens.length === size && isSeparatorLine(text))
  ) {
    return { line, cells, label: margin === 'label' ? lineTokens[0] : undefined };
  }
  return classifyLine(tokens, getParseError(tokens, size, table));
}
