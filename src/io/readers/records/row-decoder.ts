// Parses the puzzles and answers that the kernel's fast path leaves, each in its own size and alphabet.
import { findConflict } from '../../../sudoku/conflict.ts';
import { type Box, getDefaultBox, getGeometry } from '../../../sudoku/geometry.ts';
import { sliceRows } from '../../rows.ts';
import { ANSWER_GRID, ANSWER_MALFORMED, ANSWER_MISSING, type InputLayout, type Rows } from '../../types.ts';
import { BLANKS, getSymbolTable, inferSymbols } from '../text/alphabet.ts';
import { GridReader, subtractOffset } from '../text/cells.ts';
import { hasUniqueSolution } from '../text/layout/box-orientation.ts';
import { type DetectedGrid, detectGrid } from '../text/layout/shape.ts';
import { getGridReader } from '../text/rows.ts';
import { findAnswerBlock, findGrids, findPuzzles } from './free-text.ts';
import { isRoundedGrid, ROUNDED_GRID_MESSAGE } from './rounding.ts';

const NO_ANSWER = /^([\s,;"]*|null|none|nan|n\/?a)$/i;

/** A row whose size or alphabet differs from the layout's. */
interface VariantRow {
  box: Box;
  symbols: string;
  reader: GridReader;
  cells: Uint8Array;
  answerCells: Uint8Array;
}

/** Completes `rows`, which have the layout's size, and then splits them into runs. */
export class RowDecoder {
  readonly #rows: Rows;
  readonly #layout: InputLayout;
  readonly #reader: GridReader;
  /** By line, since the caller may drop rows. */
  readonly #variantRows = new Map<number, VariantRow>();

  constructor(rows: Rows, layout: InputLayout) {
    this.#rows = rows;
    this.#layout = layout;
    this.#reader = getGridReader(layout);
  }

  /** Returns an error message if `text` is not a puzzle. Pass `delimiter` for a grid with one field per cell. */
  decodePuzzle(row: number, text: string, delimiter?: string): string | undefined {
    const { options = {} } = this.#layout;
    if (isRoundedGrid(text)) return ROUNDED_GRID_MESSAGE;
    const grid = detectGrid(text, options, delimiter);
    if (grid && this.#storePuzzle(row, grid)) return undefined;
    const puzzles = grid || delimiter ? [] : findPuzzles(text, options);
    if (puzzles.length > 1) return `the text contains ${puzzles.length} puzzles`;
    if (puzzles.length === 1 && this.#storePuzzle(row, puzzles[0])) return undefined;
    if (grid && !inferSymbols(grid.cells)) return '0 could be a value or a blank; set the symbols option';
    return this.#reader.parseGrid(subtractOffset(text, options.offset), this.#rows.batch.cells, row, delimiter);
  }

  /** From free text, the answer is the last `<answer>` block, or else the last complete grid. */
  decodeAnswer(row: number, text: string, delimiter?: string): void {
    const { answers, lines } = this.#rows;
    if (!answers) return;
    const variantRow = this.#variantRows.get(lines[row]);
    const reader = variantRow?.reader ?? this.#reader;
    const { options = {} } = this.#layout;
    const [target, index] = variantRow ? [variantRow.answerCells, 0] : [answers.cells, row];
    const parseAnswer = (candidate: string, offset?: number): boolean =>
      reader.parseGrid(subtractOffset(candidate, offset), target, index, delimiter) === undefined;
    const parseFreeText = (): boolean => {
      const block = findAnswerBlock(text);
      if (block !== undefined && parseAnswer(block)) return true;
      const grids = findGrids(block ?? text, { size: reader.size, symbols: options.symbols });
      const grid = grids.findLast(({ hasBlanks }) => !hasBlanks);
      return grid !== undefined && parseAnswer(grid.cells);
    };
    if (NO_ANSWER.test(text.trim())) answers.states[row] = ANSWER_MISSING;
    else answers.states[row] = parseAnswer(text, options.offset) || parseFreeText() ? ANSWER_GRID : ANSWER_MALFORMED;
  }

  /** Returns the runs of consecutive rows that have one size and alphabet. */
  splitRuns(): Rows[] {
    const rows = this.#rows;
    const { count } = rows.batch;
    if (this.#variantRows.size === 0) return count > 0 ? [rows] : [];
    const variantRows = Array.from(rows.lines, (line) => this.#variantRows.get(line));
    const readableRows = { ...rows, unreadable: new Map() };
    const runs: Rows[] = [];
    for (let from = 0, to = 0; from < count; from = to) {
      const first = variantRows[from];
      const unreadable = new Map<number, string>();
      for (; to < count && variantRows[to]?.symbols === first?.symbols; to++) {
        const note = rows.unreadable.get(to);
        if (note !== undefined) unreadable.set(to - from, note);
      }
      const run = { ...sliceRows(readableRows, from, to), unreadable };
      runs.push(first ? replaceGrids(run, variantRows.slice(from, to) as VariantRow[]) : run);
    }
    return runs;
  }

  #storePuzzle(row: number, { size, cells: text }: DetectedGrid): boolean {
    const layout = this.#layout;
    const symbols = layout.options?.symbols ?? inferSymbols(text, layout.symbols);
    if (!symbols) return false;
    const reader = new GridReader(size, getSymbolTable({ symbols, blanks: BLANKS }));
    if (symbols === layout.symbols) return reader.parseGrid(text, this.#rows.batch.cells, row) === undefined;
    const box = size === layout.symbols.length ? layout.box : (getDefaultBox(size) as Box);
    const cells = new Uint8Array(text.length);
    if (reader.parseGrid(text, cells, 0) !== undefined) return false;
    if (layout.trustedSizes?.includes(size) === false && mayBeTruncated(box, cells, layout)) return false;
    const answerCells = new Uint8Array(layout.hasAnswers ? text.length : 0);
    this.#variantRows.set(this.#rows.lines[row], { box, symbols, reader, cells, answerCells });
    return true;
  }
}

/** Whether `cells` could be the start of a larger grid, and are not a puzzle with one solution. */
function mayBeTruncated(box: Box, cells: Uint8Array, layout: InputLayout): boolean {
  const geometry = getGeometry(layout.symbols.length > 9 ? layout.box : [3, 3]);
  if (cells.length >= geometry.cellCount) return false;
  const paddedCells = new Uint8Array(geometry.cellCount);
  paddedCells.set(cells);
  return !findConflict(geometry, paddedCells) && !hasUniqueSolution(box, cells);
}

function replaceGrids(run: Rows, variantRows: VariantRow[]): Rows {
  const [{ box, symbols }] = variantRows;
  const concatenateGrids = (key: 'cells' | 'answerCells'): Uint8Array => {
    const cells = new Uint8Array(variantRows.length * symbols.length ** 2);
    for (const [row, variantRow] of variantRows.entries()) cells.set(variantRow[key], row * symbols.length ** 2);
    return cells;
  };
  return {
    ...run,
    symbols,
    batch: { box, count: variantRows.length, cells: concatenateGrids('cells') },
    answers: run.answers && { states: run.answers.states, cells: concatenateGrids('answerCells') },
  };
}
