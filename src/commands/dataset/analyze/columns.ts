// The optional columns of `analyze`. To add one, add its entry here and its name to column-names.ts.
import type { CellType, CellValue, ColumnValues } from '../../../io/table.ts';
import type { Rows } from '../../../io/types.ts';
import type { Limits } from '../../../search/limits.ts';
import { canonicalizeBatch, MAX_CANONICAL_SIZE } from '../../../sudoku/canonical/minlex.ts';
import { countClues } from '../../../sudoku/checker.ts';
import { SYMMETRIES } from '../../../sudoku/clue-symmetry.ts';
import { findSymmetries } from '../../../sudoku/find-symmetry.ts';
import type { Box } from '../../../sudoku/geometry.ts';
import { checkMinimality, MINIMALITY } from '../../../sudoku/minimality.ts';
import { computeLevels, getUnratedNote } from '../../../sudoku/rating/batch.ts';
import { LEVELS, type Level } from '../../../sudoku/rating/levels.ts';
import { type Outcomes, STATUS_CODE, type Status } from '../../../sudoku/status.ts';
import type { Batch } from '../../../sudoku/strategy.ts';
import { DEFAULT_SYMBOLS } from '../../../sudoku/symbols.ts';
import { maskIntegers } from '../../pipeline/status-masks.ts';
import type { AnalysisColumn } from './column-names.ts';

/** Consecutive puzzles with their statuses. Every column receives the same object, so it can key shared results. */
export interface PuzzleBlock extends Outcomes {
  batch: Batch;
  limits: Limits;
}

export type ColumnData = Uint8Array | Float64Array;

export interface ColumnDefinition {
  /** Above this size the column is empty, with a note. */
  maxSize?: number;
  /** Explains a value that is empty by definition, unlike one that a limit left empty. */
  getNote?(box: Box, status: Status): string | undefined;
  /** Returns a new array with a fixed number of elements per puzzle. It may add to `block.notes`. */
  computeData(block: PuzzleBlock): ColumnData;
  /** `data` joins the blocks of `rows`. A row whose entry in `presenceMask` is 0 must have no value. */
  createValues(data: ColumnData, presenceMask: Uint8Array, rows: Rows): ColumnValues;
}

export const ANALYSIS_COLUMNS: Record<AnalysisColumn, ColumnDefinition> = {
  clues: {
    computeData: ({ batch }) => countClues(batch).clueCounts.slice(),
    createValues: (data, presenceMask) => ({
      type: 'integer',
      integers: maskIntegers(data as Float64Array, presenceMask),
    }),
  },
  minimal: defineDictionaryColumn([false, true, null], 'boolean', computeMinimality),
  symmetry: defineDictionaryColumn(SYMMETRIES, 'string', ({ batch }) => findSymmetries(batch)),
  difficulty: defineRatingColumn('difficulty', 'string'),
  rating: defineRatingColumn('rating', 'float'),
  technique: defineRatingColumn('technique', 'string'),
  canonical: {
    maxSize: MAX_CANONICAL_SIZE,
    computeData: ({ batch }) => canonicalizeBatch(batch),
    createValues: (data, presenceMask, { batch }) => ({
      type: 'grid',
      box: batch.box,
      cells: data as Uint8Array,
      presenceMask,
      symbols: `.${DEFAULT_SYMBOLS}`,
    }),
  },
};

/** `computeIndices` returns an index of `dictionary` for each puzzle. */
function defineDictionaryColumn(
  dictionary: readonly CellValue[],
  cellType: CellType,
  computeIndices: (block: PuzzleBlock) => Uint8Array,
): ColumnDefinition {
  return {
    computeData: computeIndices,
    createValues: (data, presenceMask) => ({
      type: 'dictionary',
      cellType,
      dictionary: [...dictionary, null],
      indices: presenceMask.map((isPresent, row) => (isPresent ? data[row] : dictionary.length)),
    }),
  };
}

/** The data of these columns are the puzzles' levels. */
export const RATING_COLUMN_NAMES: readonly string[] = ['difficulty', 'rating', 'technique'];
const levelsByBlock = new WeakMap<PuzzleBlock, Uint8Array>();

function defineRatingColumn(key: keyof Level, cellType: CellType): ColumnDefinition {
  const dictionary = [...LEVELS.map((level) => level[key] ?? null), null];
  return { ...defineDictionaryColumn(dictionary, cellType, getLevels), getNote: getUnratedNote };
}

function getLevels(block: PuzzleBlock): Uint8Array {
  const levels =
    levelsByBlock.get(block) ?? computeLevels(block.batch, (row) => block.codes[row] === STATUS_CODE.unique);
  levelsByBlock.set(block, levels);
  return levels;
}

function computeMinimality({ batch, codes, notes, limits }: PuzzleBlock): Uint8Array {
  const results = checkMinimality(batch, codes, limits);
  for (let row = 0; row < results.length; row++) {
    if (results[row] === MINIMALITY.unknown && !notes.has(row)) notes.set(row, 'the minimality check reached a limit');
  }
  return results;
}
