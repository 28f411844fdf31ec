import { DEFAULT_SYMBOLS } from '../../../sudoku/symbols.ts';

export const BLANKS = '.0_-xX*?';
export const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXY';

/** A character in both `symbols` and `blanks` is a symbol. */
export interface Alphabet {
  symbols: string;
  blanks: string;
}

const symbolTableCache = new Map<string, Uint8Array>();

/** For each ASCII character: 1 for a blank, its digit + 1 for a symbol, and 0 for anything else. */
export function getSymbolTable({ symbols, blanks }: Alphabet): Uint8Array {
  const key = `${symbols} ${blanks}`;
  let table = symbolTableCache.get(key);
  if (!table) {
    table = new Uint8Array(128);
    for (const blank of blanks) table[blank.charCodeAt(0)] = 1;
    // The original case is written last, so it takes precedence if the alphabet has both cases of a letter.
    for (const caseVariant of [symbols.toLowerCase(), symbols.toUpperCase(), symbols]) {
      for (let index = 0; index < caseVariant.length; index++) table[caseVariant.charCodeAt(index)] = index + 2;
    }
    symbolTableCache.set(key, table);
  }
  return table;
}

/** Returns candidate alphabets, most likely first. The first also accepts every character of 0-F. */
export function getCandidateAlphabets(size: number, customSymbols?: string): Alphabet[] {
  return (customSymbols ? [customSymbols] : [DEFAULT_SYMBOLS, LETTERS]).map((symbols) => ({
    symbols: symbols.slice(0, size),
    blanks: BLANKS,
  }));
}

export function matchesAlphabet(cells: string, table: Uint8Array): boolean {
  for (let cell = 0; cell < cells.length; cell++) if (!table[cells.charCodeAt(cell)]) return false;
  return true;
}

/** The alphabet of one grid, which is `preferredSymbols` if they fit. Undefined if 0 could be a value or a blank. */
export function inferSymbols(cells: string, preferredSymbols = ''): string | undefined {
  const size = Math.sqrt(cells.length);
  const symbols = DEFAULT_SYMBOLS.slice(0, size);
  const zeroCount = countOccurrences(cells, '0');
  const hasOtherBlank = /[._*?x-]/i.test(cells);
  if (preferredSymbols.length === size && (preferredSymbols[0] === '0' ? zeroCount <= size : zeroCount === 0)) {
    if (matchesAlphabet(cells, getSymbolTable({ symbols: preferredSymbols, blanks: BLANKS }))) return preferredSymbols;
  }
  if (!/[1-9]/.test(cells) && /[a-wy]/i.test(cells)) return LETTERS.slice(0, size);
  if (zeroCount === 0 || cells.toUpperCase().includes(symbols[size - 1])) return symbols;
  if (size <= 9) {
    const usesEverySymbol = Array.from(symbols.slice(0, -1)).every((symbol) => cells.includes(symbol));
    return hasOtherBlank && usesEverySymbol && zeroCount <= size ? undefined : symbols;
  }
  if (zeroCount > size) return hasOtherBlank ? undefined : symbols;
  return hasOtherBlank || zeroCount === size ? `0${symbols.slice(0, -1)}` : symbols;
}

export function countOccurrences(cells: string, character: string): number {
  let count = 0;
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === character) count++;
  return count;
}
