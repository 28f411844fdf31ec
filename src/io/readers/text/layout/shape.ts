// Detects a grid from its cell count, and a file's alphabet from its grids.
import { type Box, getDefaultBox } from '../../../../sudoku/geometry.ts';
import { DEFAULT_SYMBOLS } from '../../../../sudoku/symbols.ts';
import { UsageError } from '../../../../util/errors.ts';
import type { InputLayout, ReadOptions } from '../../../types.ts';
import {
  BLANKS,
  countOccurrences,
  getCandidateAlphabets,
  getSymbolTable,
  LETTERS,
  matchesAlphabet,
} from '../alphabet.ts';
import { generateTokenizations, hasUnequalRows, parseCellTokens, subtractOffset, tokenizeText } from '../cells.ts';
import { rejectTransposedBoxes } from './box-orientation.ts';

export interface DetectedGrid {
  size: number;
  cells: string;
  /** Whether it has a blank, as a puzzle does and a solution does not. */
  hasBlanks: boolean;
}

export function findMostFrequent<Value>(values: readonly Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function hasBlankCells(cells: string, size: number, table: Uint8Array): boolean {
  let blanks = '';
  for (let cell = 0; cell < cells.length && blanks.length <= size; cell++) {
    if (table[cells.charCodeAt(cell)] === 1) blanks += cells[cell];
  }
  const usesZeroSymbol = size > 9 && blanks === '0'.repeat(size);
  return blanks.length > 0 && !(usesZeroSymbol && !cells.toUpperCase().includes(DEFAULT_SYMBOLS[size - 1]));
}

/** Returns the grid in `text`, or undefined if it is not a grid. */
export function detectGrid(text: string, options: ReadOptions, delimiter?: string): DetectedGrid | undefined {
  if (text.length < 15 || /^-+$/.test(text)) return undefined;
  for (const tokens of generateTokenizations(subtractOffset(text, options.offset), delimiter)) {
    for (const count of [tokens.length, tokens.length * (tokens[0]?.length ?? 0)]) {
      const size = Math.sqrt(count);
      const cells = getDefaultBox(size) && size === (options.size ?? size) && parseCellTokens(tokens, count, size);
      if (!cells) continue;
      if (tokens.length > 1 && hasUnequalRows(text, size)) return undefined;
      const tables = getCandidateAlphabets(size, options.symbols).map(getSymbolTable);
      const table = tables.find((candidate) => matchesAlphabet(cells, candidate));
      if (table) return { size, cells, hasBlanks: hasBlankCells(cells, size, table) };
    }
  }
  return undefined;
}

/** Estimates the intended size of a malformed grid, for its error message. */
export function inferGridSize(text: string): number {
  const tokens = tokenizeText(text);
  const nearest = [tokens.length, tokens.join('').length]
    .map((count) => ({ count, size: Math.round(Math.sqrt(count)) }))
    .find(({ count, size }) => getDefaultBox(size) && Math.abs(count - size * size) <= size / 2);
  return nearest && (nearest.size > 8 || !/9/.test(text)) ? nearest.size : 9;
}

/** Whether 0 is the first symbol, as in 0-F, instead of a blank. Undefined if there is no evidence. */
function isZeroSymbol(
  name: string,
  size: number,
  grids: readonly string[],
  seenSymbols: Set<string>,
): boolean | undefined {
  const used = Array.from(DEFAULT_SYMBOLS.slice(0, size), (symbol) => seenSymbols.has(symbol));
  if (used[size - 1]) return false;
  if (!seenSymbols.has('0')) return size > 9 ? undefined : false;
  const hasBlankMarker = (cells: string): boolean => /[._\-x*?]/i.test(cells);
  const isFull = (cells: string): boolean => countOccurrences(cells, '0') === size && new Set(cells).size === size;
  const hasMixedBlanks = grids.some((cells) => hasBlankMarker(cells) && cells.includes('0'));
  if (
    size <= 9 ? !hasMixedBlanks || used.indexOf(false) < size - 1 : !grids.some(hasBlankMarker) && !grids.some(isFull)
  )
    return false;
  if (size > 9 && grids.every((cells) => countOccurrences(cells, '0') <= size)) return true;
  const [fromZero, fromOne] = [`0${DEFAULT_SYMBOLS.slice(0, size - 1)}`, DEFAULT_SYMBOLS.slice(0, size)];
  throw new UsageError(
    (nameOption) =>
      `in ${name}, 0 could be a value or a blank; set ${nameOption('symbols')} to ${fromZero} or ${fromOne}`,
    { code: 'invalid-input' },
  );
}

/** The layout of a file's most frequent size. */
export function inferFileLayout(
  name: string,
  puzzles: readonly DetectedGrid[],
  answers: readonly DetectedGrid[],
  options: ReadOptions,
): InputLayout {
  const sizes = (puzzles.length > 0 ? puzzles : answers).map((grid) => grid.size).sort((a, b) => b - a);
  const size = options.size ?? findMostFrequent(sizes) ?? 9;
  const grids = [...puzzles, ...answers].filter((grid) => grid.size === size).map(({ cells }) => cells);
  if (!options.box) rejectTransposedBoxes(name, puzzles, options.symbols);
  return {
    ...inferLayout(name, size, grids, options),
    options: { size: options.size, symbols: options.symbols, offset: options.offset },
    sampledSizes: [...new Set([size, ...sizes])],
    trustedSizes: [...new Set([size, ...sizes.filter((other, index) => other === sizes[index + 1])])],
  };
}

/** The box and the alphabet of these grids. */
export function inferLayout(name: string, size: number, grids: readonly string[], options: ReadOptions): InputLayout {
  const box = options.box ?? (getDefaultBox(size) as Box);
  const layout = { box, symbols: DEFAULT_SYMBOLS.slice(0, size), blanks: BLANKS, hasAnswers: false, kept: [] };
  if (options.symbols) return { ...layout, symbols: options.symbols };
  const table = getSymbolTable(layout);
  const letterGrids = grids.filter((cells) => !/[1-9]/.test(cells) && /[a-wy]/i.test(cells));
  const digitGrids = grids.filter((cells) => /[1-9]/.test(cells) && matchesAlphabet(cells, table));
  if (letterGrids.length > digitGrids.length) return { ...layout, symbols: LETTERS.slice(0, size) };
  const usesZeroSymbol = isZeroSymbol(name, size, digitGrids, new Set(digitGrids.join('').toUpperCase()));
  if (usesZeroSymbol) return { ...layout, symbols: `0${layout.symbols.slice(0, -1)}` };
  // A later 0 is ambiguous, so it makes its row unreadable.
  return usesZeroSymbol === undefined && digitGrids.length > 0
    ? { ...layout, blanks: BLANKS.replace('0', '') }
    : layout;
}
