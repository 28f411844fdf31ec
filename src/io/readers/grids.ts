// Converts grids passed to the library into batches.
import { DEFAULT_SYMBOLS } from '../../sudoku/symbols.ts';
import { formatCount } from '../../util/format.ts';
import type { InputLayout, ReadOptions, Rows } from '../types.ts';
import { isList } from './records/values.ts';
import { BLANKS } from './text/alphabet.ts';
import { subtractOffset } from './text/cells.ts';
import { resolveReadOptions } from './text/layout/options.ts';
import { detectGrid, findMostFrequent, inferGridSize, inferLayout } from './text/layout/shape.ts';
import { parseGridTexts } from './text/rows.ts';

/** A grid as text, as a flat list of numbers, or as a list of rows. 0 and null are blanks. */
export type Grid = string | ArrayLike<number | null> | readonly ArrayLike<number | null>[];

const SAMPLE_GRID_COUNT = 64;
const DEFAULT_9X9_LAYOUT: InputLayout = {
  box: [3, 3],
  symbols: '123456789',
  blanks: BLANKS,
  hasAnswers: false,
  kept: [],
};

/** Returns one character per cell, or an error if `grid` is malformed. */
function convertGridToText(grid: unknown, symbols: string, offset = 0): string | { error: string } {
  if (typeof grid === 'string') return subtractOffset(grid, offset);
  if (!isList(grid)) return { error: `a grid is text or an array, not ${grid === null ? 'null' : typeof grid}` };
  const isNested = isList(grid[0]) || (typeof grid[0] === 'string' && grid[0].length > 2);
  const rows = (isNested ? Array.from(grid) : [grid]) as ArrayLike<unknown>[];
  let cells = '';
  for (const [index, row] of rows.entries()) {
    if (isNested && row?.length !== rows.length) {
      return {
        error: `row ${index + 1} has ${formatCount(row?.length ?? 0, 'cell')}, in a grid of ${rows.length} rows`,
      };
    }
    for (let column = 0; column < row.length; column++) {
      const item = row[column];
      const value = typeof item === 'number' ? item - offset : (item ?? 0);
      const cell = value === 0 || value === '' ? '.' : typeof value === 'number' ? symbols[value - 1] : value;
      if (typeof cell !== 'string' || cell.length !== 1) {
        return {
          error: `cell ${cells.length + 1} is ${Object(value) === value ? 'an object' : String(value)}: neither a value nor a blank`,
        };
      }
      cells += cell;
    }
  }
  return cells;
}

/** Fast path: a 9x9 grid of digits needs no layout detection. */
function isPlain9x9Grid(grid: unknown): boolean {
  if (typeof grid === 'string') return grid.length === 81 && /^[1-9.]+$|^\d+$/.test(grid);
  if (!isList(grid)) return false;
  const first = grid[0];
  return isList(first)
    ? grid.length === 9 && typeof first[0] === 'number'
    : grid.length === 81 && typeof first === 'number';
}

function detectGridLayout(grids: readonly Grid[], rawOptions: ReadOptions): InputLayout {
  if (
    rawOptions.box === undefined &&
    rawOptions.symbols === undefined &&
    (rawOptions.size ?? 9) === 9 &&
    isPlain9x9Grid(grids[0])
  )
    return DEFAULT_9X9_LAYOUT;
  const options = resolveReadOptions(rawOptions);
  const texts = grids
    .slice(0, SAMPLE_GRID_COUNT)
    .map((grid) => convertGridToText(grid, options.symbols ?? DEFAULT_SYMBOLS, options.offset))
    .filter((text) => typeof text === 'string');
  const detectedGrids = texts.flatMap((text) => detectGrid(text, options) ?? []);
  const size =
    options.size ?? findMostFrequent(detectedGrids.map((grid) => grid.size)) ?? inferGridSize(texts[0] ?? '');
  const matchingGrids = detectedGrids.filter((grid) => grid.size === size).map((grid) => grid.cells);
  return inferLayout('the puzzles', size, matchingGrids, options);
}

/** Packs grids of one size into a batch. Pass the returned `layout` to later calls to reuse its size and alphabet. */
export function packGrids(
  grids: readonly Grid[],
  options: ReadOptions,
  layout: InputLayout = detectGridLayout(grids, options),
): { rows: Rows; layout: InputLayout } {
  const convertedGrids = grids.map((grid) => convertGridToText(grid, layout.symbols, options.offset));
  const texts = convertedGrids.map((text) => (typeof text === 'string' ? text : ''));
  const { cells, errors } = parseGridTexts(texts, layout);
  for (const row of errors.keys()) {
    const text = convertedGrids[row];
    if (typeof text === 'object') errors.set(row, text.error);
  }
  const lines = new Float64Array(grids.length);
  for (let row = 0; row < lines.length; row++) lines[row] = row + 1;
  return {
    rows: {
      batch: { box: layout.box, count: grids.length, cells },
      symbols: layout.symbols,
      lines,
      unreadable: errors,
    },
    layout,
  };
}
