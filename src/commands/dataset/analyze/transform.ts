// `analyze` as a transform of the pipeline.
import { sliceRows } from '../../../io/rows.ts';
import { type ColumnValues, createSparseValues, type GridValues, type Table } from '../../../io/table.ts';
import type { Rows } from '../../../io/types.ts';
import type { Limits } from '../../../search/limits.ts';
import { getGeometry } from '../../../sudoku/geometry.ts';
import { DIFFICULTIES, LEVELS } from '../../../sudoku/rating/levels.ts';
import { type Outcomes, STATUSES } from '../../../sudoku/status.ts';
import { formatGrid } from '../../../sudoku/symbols.ts';
import {
  appendKeptColumns,
  createPositionColumns,
  getOutputSymbols,
  type InputSchema,
} from '../../pipeline/input-columns.ts';
import { createPresenceMask, isReadable } from '../../pipeline/status-masks.ts';
import { computeHistogram } from '../../solve/counts.ts';
import { defineRowTransform } from '../row-transform.ts';
import { solveRows } from '../solve-rows.ts';
import type { AnalysisColumn } from './column-names.ts';
import { ANALYSIS_COLUMNS, type ColumnData, RATING_COLUMN_NAMES } from './columns.ts';

interface AnalysisTask {
  columns: readonly AnalysisColumn[];
  limits: Limits;
}

interface AnalyzedRows extends Outcomes {
  rows: Rows;
  columns: Table['columns'];
  /** The number of rows that have a status, but lack a value because its search reached a limit. */
  incompleteCount: number;
  /** In the order of `DIFFICULTIES`. All are 0 unless a column needs ratings. */
  difficultyCounts: number[];
}

export interface AnalysisTypes {
  task: AnalysisTask;
  continuation: unknown;
  result: AnalyzedRows;
  output: AnalyzedRows;
  summary: { recordCount: number; statusCounts: number[]; incompleteCount: number; difficultyCounts: number[] };
  /** `drawsPuzzles` is set for the format `grid`, which draws the last grid of a row and omits the others. */
  schema: InputSchema & { drawsPuzzles: boolean };
}

/** The time slice is checked between blocks, and above 9x9 a single puzzle may exceed it. */
const PUZZLES_PER_BLOCK = 256;

export const analysisTransform = defineRowTransform<AnalysisTypes>({
  name: 'analyze',
  processRows: analyzeRows,
  summarizeOutput: ({ codes, incompleteCount, difficultyCounts }) => ({
    recordCount: codes.length,
    statusCounts: computeHistogram(codes, STATUSES.length),
    incompleteCount,
    difficultyCounts,
  }),
  createTable: createAnalysisTable,
});

function analyzeRows(
  allRows: Rows,
  { columns: names, limits }: AnalysisTask,
  sliceEnd: number,
): { result: AnalyzedRows; finishedCount: number } {
  const { count, box } = allRows.batch;
  const { size } = getGeometry(box);
  const supportedNames = names.filter((name) => size <= (ANALYSIS_COLUMNS[name].maxSize ?? size));
  const sizeNote = names
    .filter((name) => !supportedNames.includes(name))
    .map((name) => `${name} is unsupported for ${size}x${size}`)
    .join('; ');
  const dataBlocks = new Map(supportedNames.map((name) => [name, [] as ColumnData[]]));
  const allCodes = new Uint8Array(count);
  const notes = new Map<number, string>();
  let finishedCount = 0;
  let incompleteCount = 0;
  do {
    const blockEnd = Math.min(count, finishedCount + (size > 9 ? 1 : PUZZLES_PER_BLOCK));
    const { rows, codes, notes: blockNotes } = solveRows(sliceRows(allRows, finishedCount, blockEnd), limits);
    const statusNoteCount = blockNotes.size;
    const block = { batch: rows.batch, codes, notes: blockNotes, limits };
    for (const [name, blocks] of dataBlocks) blocks.push(ANALYSIS_COLUMNS[name].computeData(block));
    incompleteCount += blockNotes.size - statusNoteCount;
    for (const [row, note] of blockNotes) notes.set(finishedCount + row, note);
    allCodes.set(codes, finishedCount);
    finishedCount = blockEnd;
  } while (finishedCount < count && performance.now() < sliceEnd);

  const rows = sliceRows(allRows, 0, finishedCount);
  const codes = allCodes.subarray(0, finishedCount);
  const columnNotes = STATUSES.map((status, code) => {
    const texts = new Set(names.map((name) => ANALYSIS_COLUMNS[name].getNote?.(box, status)));
    return isReadable(code) ? [sizeNote, ...texts].filter(Boolean).join('; ') : '';
  });
  for (let row = 0; row < finishedCount; row++) {
    const note = columnNotes[codes[row]];
    if (note) notes.set(row, notes.has(row) ? `${notes.get(row)}; ${note}` : note);
  }
  const presenceMask = createPresenceMask(codes, isReadable);
  const columns = names.map((name) => {
    const { createValues } = ANALYSIS_COLUMNS[name];
    const blocks = dataBlocks.get(name);
    // The values of an unsupported column are masked, but its type must not depend on the size.
    const values = blocks
      ? createValues(concatenateBlocks(blocks), presenceMask, rows)
      : createValues(rows.batch.cells, new Uint8Array(finishedCount), rows);
    return { name, values };
  });
  const levelBlocks = [...dataBlocks].find(([name]) => RATING_COLUMN_NAMES.includes(name))?.[1] ?? [];
  const difficultyCounts = countDifficulties(concatenateBlocks(levelBlocks) as Uint8Array);
  return { result: { rows, codes, notes, columns, incompleteCount, difficultyCounts }, finishedCount };
}

function countDifficulties(levels: Uint8Array): number[] {
  const levelCounts = computeHistogram(levels, LEVELS.length + 1);
  return DIFFICULTIES.map((name) =>
    LEVELS.reduce((sum, { difficulty }, level) => sum + (difficulty === name ? levelCounts[level] : 0), 0),
  );
}

function concatenateBlocks(blocks: readonly ColumnData[]): ColumnData {
  const length = blocks.reduce((sum, block) => sum + block.length, 0);
  const data = blocks[0] instanceof Float64Array ? new Float64Array(length) : new Uint8Array(length);
  let offset = 0;
  for (const block of blocks) {
    data.set(block, offset);
    offset += block.length;
  }
  return data;
}

function createAnalysisTable(output: AnalyzedRows, schema: AnalysisTypes['schema']): Table {
  const { rows, codes, notes } = output;
  const { box, count: rowCount, cells } = rows.batch;
  const presenceMask = createPresenceMask(codes, isReadable);
  const symbols = getOutputSymbols(rows.symbols, schema);
  const columns: Table['columns'] = [
    ...createPositionColumns(rows.lines, schema),
    { name: 'puzzle', values: { type: 'grid', box, cells, presenceMask, symbols } },
    { name: 'status', values: { type: 'dictionary', dictionary: STATUSES, indices: codes } },
    ...output.columns.map(({ name, values }) => ({
      name,
      values: schema.drawsPuzzles && values.type === 'grid' ? convertGridsToText(values) : values,
    })),
  ];
  appendKeptColumns({ rowCount, columns }, rows.kept, schema);
  columns.push({ name: 'note', values: createSparseValues(notes, rowCount) });
  return { rowCount, columns };
}

function convertGridsToText({ box, cells, presenceMask, symbols }: GridValues): ColumnValues {
  const { cellCount } = getGeometry(box);
  const dictionary = Array.from(presenceMask, (isPresent, row) =>
    isPresent ? formatGrid(cells.subarray(row * cellCount, (row + 1) * cellCount), symbols.slice(1)) : null,
  );
  return { type: 'dictionary', dictionary, indices: [...dictionary.keys()] };
}
