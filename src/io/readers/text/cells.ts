// Splits the text of a grid into tokens, and converts the tokens to one character per cell.
import { DEFAULT_SYMBOLS } from '../../../sudoku/symbols.ts';
import { escapeControlCharacters } from '../../../util/escape.ts';
import { formatCount } from '../../../util/format.ts';

export const SEPARATORS = ' \t\r\n,;:|!/[](){}"\'`';
/** Exceeds the length of a 25x25 grid in any supported notation. */
const MAX_GRID_TEXT_LENGTH = 20_000;
const INVALID_CELL = '\ufffd';
const BLANK_TOKEN = /^(|null|none|nil|nan|na|-1|\.+|_+|-+)$/i;
const INTEGER_TOKEN = /^\d+(\.0*)?$|^\d(\.\d+)?e\+0[01]$/i;
const SEPARATOR_LINES = /^(?=.*[-=_~]{2})[-=_~+*|:. \t]*[+=][-=_~+*|:. \t]*$|^[ \t|]*-{3}[- \t|]*$/gm;

const isSeparator = new Uint8Array(128);
for (const separator of SEPARATORS) isSeparator[separator.charCodeAt(0)] = 1;

/** Replaces Unicode box-drawing characters, quotes, spaces and blank markers with ASCII. */
export function normalizeToAscii(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/[\s\u200b‘’“”]/g, (space) => (space < '\x80' ? space : ' '))
    .replace(/[│┃║┆┊]/g, '|')
    .replace(/[\u2500-\u257f]/g, '=')
    .replace(/[·•□]/g, '.')
    .replace(/[–—]/g, '-');
}

/** Splits `text` at separators. An empty field between two occurrences of `delimiter` yields an empty token. */
export function tokenizeText(text: string, delimiter?: string): string[] {
  const delimiterCode = delimiter === undefined || delimiter === ' ' ? -1 : delimiter.charCodeAt(0);
  const tokens: string[] = [];
  let start = 0;
  let previousTokenCount = 0;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : delimiterCode;
    if (code >= 128 || (code >= 0 && !isSeparator[code])) continue;
    if (index > start) tokens.push(text.slice(start, index));
    start = index + 1;
    if (code === delimiterCode && code >= 0) {
      if (tokens.length === previousTokenCount) tokens.push('');
      previousTokenCount = tokens.length;
    }
  }
  return tokens;
}

/** Removes source code around an array: `grid = np.array(`, `"board":`, `dtype=int`, a comment. */
export function stripCodeSyntax(text: string): string {
  if (!/[[\]{}(=#/]/.test(text)) return text;
  return text
    .replace(/\s(#|\/\/).*/g, '')
    .replace(/\bdtype=[\w.]{1,20}|"[a-z_]{1,40}"\s?:/gi, '')
    .replace(/^\s*[a-z_][^=\n]{0,80}=(?=\s?[\w.! ]{0,40}[[({"'])/i, '')
    .replace(/\b[a-z_][\w.]{2,40}!?(?=[([])/gi, '');
}

/** Subtracts `offset` from each number of a grid whose cells are delimited. */
export function subtractOffset(text: string, offset = 0): string {
  if (offset === 0) return text;
  return text.replace(/(?<![\w.-])\d{1,3}(\.0+)?(?![\w.])/g, (number) => String(Number(number) - offset));
}

/** Converts a token such as `12`, `5.0` or `null` to the character for its cell. */
export function parseCellToken(token: string): string {
  if (token.length === 1) return token;
  if (token === '' || BLANK_TOKEN.test(token)) return '.';
  return (INTEGER_TOKEN.test(token) && `0${DEFAULT_SYMBOLS}`[Number(token)]) || INVALID_CELL;
}

/** Returns `count` cells: one per token, or one per character if the tokens are groups of equal length. */
export function parseCellTokens(tokens: readonly string[], count: number, size: number): string | undefined {
  if (tokens.length === count) return tokens.map(parseCellToken).join('');
  const width = count / tokens.length;
  const isGrouped = (tokens.length === 1 || width <= size) && tokens.every((token) => token.length === width);
  return isGrouped && tokens.length > 0 ? tokens.join('') : undefined;
}

/** Whether the total cell count is correct although the rows differ in length. */
export function hasUnequalRows(text: string, size: number): boolean {
  const rows = text.split(/[\]}\n/]/);
  if (rows.length < size) return false;
  const lengths = rows.map((row) => tokenizeText(row).length).filter(Boolean);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  return lengths.length === size && total === size * size && lengths.some((length) => length !== size);
}

/** Yields candidate tokenizations of a grid's text, most likely first. */
export function* generateTokenizations(text: string, delimiter?: string): Generator<string[]> {
  const tokens = tokenizeText(text, delimiter);
  yield tokens;
  if (delimiter || text.length > MAX_GRID_TEXT_LENGTH) return;
  if (/^\d+\.0+$/.test(text)) yield [text.replace(/\..*/, '')];
  const normalizedText = stripCodeSyntax(normalizeToAscii(text)).replaceAll('\\n', '\n');
  if (normalizedText !== text) yield tokenizeText(normalizedText);
  if (normalizedText.includes('\n')) yield tokenizeText(normalizedText.replace(SEPARATOR_LINES, ''));
  if (!normalizedText.includes(',') || /[[{(]/.test(normalizedText)) return;
  const rows = normalizedText.split(/\r?\n/).filter((row) => row.trim() !== '');
  const fields = rows.map((row) => tokenizeText(row, ','));
  if (fields.every((row) => row.length === fields[0].length)) yield fields.flat();
}

export function quoteExcerpt(text: string): string {
  return `'${escapeControlCharacters(text.length > 24 ? `${text.slice(0, 21)}...` : text)}'`;
}

/** Returns the reason why `tokens` are not `count` cells of the alphabet. */
export function getParseError(tokens: readonly string[], count: number, table: Uint8Array): string {
  const characters = tokens.join('');
  if (characters === '') return 'the puzzle is empty';
  const isTokenPerCell = tokens.length === count || tokens.length * 2 > characters.length;
  const cells = isTokenPerCell ? tokens : Array.from(characters);
  const invalidIndex = cells.findIndex((cell) => !table[parseCellToken(cell).charCodeAt(0)]);
  if (invalidIndex >= 0 && cells.length * 2 < count) return `${quoteExcerpt(tokens.join(' ').trim())} is not a grid`;
  if (invalidIndex >= 0)
    return `cell ${invalidIndex + 1} is ${quoteExcerpt(cells[invalidIndex])}: neither a value nor a blank`;
  if (cells.length === count) return 'its cells are in groups of unequal length';
  return `${formatCount(cells.length, 'cell')} instead of ${count}`;
}

function writeCellValues(cells: string | undefined, table: Uint8Array, target: Uint8Array, offset: number): boolean {
  if (cells === undefined) return false;
  for (let cell = 0; cell < cells.length; cell++) {
    const entry = table[cells.charCodeAt(cell)];
    if (!entry) return false;
    target[offset + cell] = entry - 1;
  }
  return true;
}

/** Parses grids of one size and alphabet into a cell array. */
export class GridReader {
  readonly size: number;
  readonly cellCount: number;
  readonly table: Uint8Array;

  constructor(size: number, table: Uint8Array) {
    this.size = size;
    this.cellCount = size * size;
    this.table = table;
  }

  /** Returns an error message if `text` is not a grid. Pass `delimiter` for a grid with one field per cell. */
  parseGrid(text: string, grids: Uint8Array, index: number, delimiter?: string): string | undefined {
    const { size, cellCount, table } = this;
    if (text.length === cellCount && writeCellValues(text, table, grids, index * cellCount)) return undefined;
    if (hasUnequalRows(text, size)) return 'its rows are of unequal length';
    let firstTokenization: string[] | undefined;
    for (const tokens of generateTokenizations(text, delimiter)) {
      if (writeCellValues(parseCellTokens(tokens, cellCount, size), table, grids, index * cellCount)) return undefined;
      firstTokenization ??= tokens;
    }
    grids.fill(0, index * cellCount, (index + 1) * cellCount);
    return getParseError(firstTokenization ?? [], cellCount, table);
  }
}
