// Splits a sequence of rows into grids. A stack is several grids with nothing between them.
import { findConflict } from '../../../sudoku/conflict.ts';
import { type Box, getDefaultBox, getGeometry } from '../../../sudoku/geometry.ts';
import { formatCount, formatInteger } from '../../../util/format.ts';
import type { InputLayout } from '../../types.ts';
import { BLANKS } from './alphabet.ts';
import { type GridRow, isConsecutiveSequence } from './block-rows.ts';

/** The most empty rows between the grids of a spreadsheet that count as a regular gap. */
const MAX_SHEET_GAP = 3;
const MAX_CHECKED_GRID_COUNT = 32;

export interface GridBlock {
  line: number;
  /** Empty if there is an `error`. */
  cells: string;
  error?: string;
  isStacked?: boolean;
  /** Set for a stack whose row count is not a multiple of its size: where the fault probably is. */
  likelyLines?: string;
}

function createBlock(rows: GridRow[], size: number): GridBlock {
  const { line } = rows[0];
  const invalidRow = rows.find(({ cells }) => cells.length !== size);
  const createError = (message: string, errorLine = line): GridBlock => ({
    line,
    cells: '',
    error: `line ${errorLine}: ${message}`,
  });
  if (invalidRow) return createError(invalidRow.error ?? 'the row has another size', invalidRow.line);
  if (rows.length !== size) return createError(`a grid of ${formatCount(rows.length, 'row')} instead of ${size}`);
  if (rows[0].label !== undefined && !isConsecutiveSequence(rows.map((row) => row.label ?? '')))
    return createError("the rows' labels are out of order");
  return { line, cells: rows.map(({ cells }) => cells).join('') };
}

function splitEvenly(rows: GridRow[], size: number): GridRow[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, grid) => rows.slice(grid * size, (grid + 1) * size));
}

/** A repeated value suggests that the rows are not those of one grid. */
function hasConflict(rows: GridRow[], box: Box): boolean {
  const text = rows.map(({ cells }) => cells).join('');
  const symbols = [...new Set(text)].filter((symbol) => !BLANKS.includes(symbol));
  const grid = Uint8Array.from(text, (symbol) => symbols.indexOf(symbol) + 1);
  return findConflict(getGeometry(box), grid) !== undefined;
}

function isRepeatedRow({ cells }: GridRow, index: number, rows: GridRow[]): boolean {
  return /[1-9A-W]/i.test(cells) && cells === rows[index - 1]?.cells;
}

/** Locates the first sign of a missing or extra row in a stack. */
export function findLikelyLines(rows: GridRow[], box: Box): string | undefined {
  const size = box[0] * box[1];
  const conflictIndex = splitEvenly(rows, size).findIndex((grid) => grid.length === size && hasConflict(grid, box));
  const leadingRows = conflictIndex < 0 ? rows : rows.slice(0, (conflictIndex + 1) * size);
  const faultyRow =
    leadingRows.find(({ cells }) => cells.length !== size) ??
    (rows.length % size === 1 ? leadingRows.findLast(isRepeatedRow) : undefined);
  if (faultyRow) return `line ${faultyRow.line}`;
  if (conflictIndex < 0) return undefined;
  return `lines ${rows[conflictIndex * size].line} to ${leadingRows.at(-1)?.line}, or just above`;
}

function splitStack(rows: GridRow[], box: Box, isTruncated: boolean): GridBlock[] {
  const size = box[0] * box[1];
  const [{ line, cells }] = rows;
  if (rows.length === size + 1 && cells && isConsecutiveSequence([...cells])) return [createBlock(rows.slice(1), size)];
  if (rows.length % size === 0 || (isTruncated && rows.length > size + 1))
    return splitEvenly(rows, size).map((grid) => ({ ...createBlock(grid, size), isStacked: rows.length > size }));
  if (rows.length < 2 * size - 1) return [createBlock(rows, size)];
  const lastLine = rows[rows.length - 1].line;
  const likelyLines = findLikelyLines(rows, box) ?? `line ${lastLine}, or just above`;
  const error = `line ${line}: a stack of ${formatInteger(rows.length)} rows instead of a multiple of ${size}`;
  return [{ line, cells: '', error, likelyLines }];
}

function hasOnlyEmptyFields(row: GridRow): boolean {
  return row.hasOnlyEmptyFields === true;
}

/** Returns the grids if they start at `start`, `gap` empty rows separate them, and every other row is empty. */
function splitRegularSheet(rows: GridRow[], size: number, start: number, gap: number): GridRow[][] | undefined {
  const grids: GridRow[][] = [];
  const end = rows.findLastIndex((row) => !hasOnlyEmptyFields(row)) + 1;
  for (let from = start; from < end; from += size + gap) {
    const grid = rows.slice(from, from + size);
    const gapRows = rows.slice(from + size, from + size + gap);
    if (!gapRows.every(hasOnlyEmptyFields) || grid.every(hasOnlyEmptyFields)) return undefined;
    grids.push(grid);
  }
  return grids;
}

/** Without regular gaps, only a grid whose first and last rows have values is unambiguous. */
function splitIrregularSheet(rows: GridRow[], box: Box): GridBlock[] {
  const size = box[0] * box[1];
  const isFilled = (index: number): boolean => index < rows.length && !hasOnlyEmptyFields(rows[index]);
  const blocks: GridBlock[] = [];
  for (let from = 0, to = 1; from < rows.length; from = to++) {
    if (!isFilled(from)) continue;
    if (isFilled(from + size - 1) && !isFilled(from + size)) to = from + size;
    while (isFilled(to)) to++;
    const run = rows.slice(from, to);
    const { line } = run[0];
    if (run.some(isRepeatedRow)) blocks.push({ line, cells: '', error: `line ${line}: the grid repeats a row` });
    else for (const block of splitStack(run, box, false)) blocks.push(block);
  }
  return blocks;
}

/** In a spreadsheet, a row of empty fields is either a row of blanks or the gap between two grids. */
function splitSheet(rows: GridRow[], box: Box, isTruncated: boolean): GridBlock[] {
  const size = box[0] * box[1];
  const pattern = rows.map((row) => (hasOnlyEmptyFields(row) ? ' ' : '#')).join('');
  const firstFilled = pattern.indexOf('#');
  if (firstFilled < 0) return [];
  const splits = new Map<string, GridRow[][]>();
  for (let gap = 0; gap <= MAX_SHEET_GAP; gap++) {
    for (let start = Math.max(0, firstFilled - size + 1); start <= firstFilled; start++) {
      const grids = splitRegularSheet(rows, size, start, gap);
      if (!grids || (!isTruncated && grids[grids.length - 1].length < size)) continue;
      // Padding around a stack that has rows of blanks would hide a missing or extra row.
      const isPadded = start > 0 || (!isTruncated && grids.length * size < rows.length);
      if (gap === 0 && grids.length > 1 && isPadded && pattern.trim().includes(' ')) continue;
      // So would padding above a grid that could also start a row earlier.
      if (grids.length > 1 && start > 0 && hasOnlyEmptyFields(grids[0][size - 1])) continue;
      splits.set(`${start} ${grids[1]?.[0].line}`, grids);
    }
  }
  // An incorrect split causes conflicts, and any row count fits a stack by chance.
  const stackedCount = pattern.split(' ').reduce((sum, run) => sum + (run.length > size + 1 ? run.length : 0), 0);
  const isStack = stackedCount * 3 > rows.length;
  const isGapless = ([first, second]: GridRow[][]): boolean => second?.[0] === rows[rows.indexOf(first[0]) + size];
  const [grids, ...otherSplits] = [...splits.values()].filter(
    (split) =>
      (splits.size === 1 && (isStack || split.length === 1 || (split[0][0] === rows[0] && !isGapless(split)))) ||
      !split.slice(0, MAX_CHECKED_GRID_COUNT).some((grid) => grid.length === size && hasConflict(grid, box)),
  );
  if (grids && otherSplits.length === 0)
    return grids.map((grid) => ({ ...createBlock(grid, size), isStacked: grids.length > 1 && isGapless(grids) }));
  const { line } = rows[firstFilled];
  if (grids)
    return [{ line, cells: '', error: `line ${line}: it is unclear which of the empty rows belong to the grids` }];
  const blocks = splitIrregularSheet(rows, box);
  const isMostlyInvalid = blocks.filter(({ error }) => error).length * 2 >= blocks.length;
  const isMisalignedStack = (isStack || isMostlyInvalid) && rows.length % size !== 0 && rows.length >= 2 * size - 1;
  return isMisalignedStack ? splitStack(rows, box, false) : blocks;
}

/** Enough consecutive rows of another width are grids of that size. Fewer are malformed rows. */
export function splitSequence(rows: GridRow[], layout: InputLayout, isTruncated: boolean): GridBlock[] {
  const size = layout.symbols.length;
  const runs: { box: Box; rows: GridRow[] }[] = [];
  for (let from = 0, to = 0; from < rows.length; from = to) {
    const width = rows[from].cells.length;
    while (to < rows.length && rows[to].cells.length === width) to++;
    const box = (width !== size && to - from >= width - 1 && getDefaultBox(width)) || layout.box;
    if (runs.at(-1)?.box !== box) runs.push({ box, rows: [] });
    const run = runs[runs.length - 1];
    // A count or an id before a grid may have the width of a small row.
    if (to - from === 1 && rows[from].isFragment && run.rows.length % size === 0) continue;
    for (let index = from; index < to; index++) run.rows.push(rows[index]);
  }
  return runs
    .filter((run) => run.rows.length > 0)
    .flatMap((run) => {
      const splitRun = run.rows.some(hasOnlyEmptyFields) ? splitSheet : splitStack;
      return splitRun(run.rows, run.box, isTruncated && run === runs.at(-1));
    });
}
