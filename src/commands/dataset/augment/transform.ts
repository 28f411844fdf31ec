// `augment` as a transform of the pipeline.
import { sliceRows } from '../../../io/rows.ts';
import type { Table } from '../../../io/table.ts';
import { ANSWER_MISSING, type Rows } from '../../../io/types.ts';
import type { Limits } from '../../../search/limits.ts';
import { EquivalentSampler } from '../../../sudoku/equivalents.ts';
import { getGeometry } from '../../../sudoku/geometry.ts';
import { hasSolution, STATUS_CODE, STATUSES } from '../../../sudoku/status.ts';
import { formatInteger } from '../../../util/format.ts';
import { Random } from '../../../util/random.ts';
import {
  appendKeptColumns,
  createPositionColumns,
  getOutputSymbols,
  type InputSchema,
} from '../../pipeline/input-columns.ts';
import { MAX_NOTICE_COUNT } from '../record-reporter.ts';
import { defineRowTransform } from '../row-transform.ts';
import { findSolutions } from './solutions.ts';

interface AugmentTask {
  count: number;
  seed: number;
  inputIndex: number;
  limits: Limits;
}

/** The totals that `augmentFiles` sums over batches. */
export interface AugmentCounts {
  /** The number of input records, unreadable ones included. */
  puzzles: number;
  /** The number of rows written. */
  rows: number;
  /** The puzzles that have fewer than `count` equivalents, all of which were written. */
  exhausted: number;
  /** The puzzles whose supplied solution was wrong or malformed, and was not used. */
  wrongSolutions: number;
  /** The puzzles that are invalid or unsolvable. Their rows have an empty `solution`. */
  unsolvable: number;
  /** The puzzles whose search reached a limit. Their rows have an empty `solution`. */
  gaveUp: number;
  /** The records that have no rows: unreadable ones, and grids too large for `count`. */
  skipped: number;
}

interface AugmentedRows {
  /** The input rows. */
  rows: Rows;
  sampler: EquivalentSampler;
  /** The number of output rows of each input row. */
  sampleSizes: Int32Array;
  /** 1 for each input row that has a solution. */
  solvedMask: Uint8Array;
  summary: AugmentTypes['summary'];
}

export interface AugmentTypes {
  task: AugmentTask;
  continuation: unknown;
  result: AugmentedRows;
  output: AugmentedRows;
  summary: { recordCount: number; counts: AugmentCounts; notices: [line: number, message: string][] };
  schema: InputSchema;
}

/** Bounds the output of a job, unless one puzzle's equivalents exceed it. */
const CELLS_PER_JOB = 81 * 16_384;
/** One puzzle's equivalents are held in memory together. */
const MAX_CELLS_PER_PUZZLE = 81 * 1_000_000;

export const augmentTransform = defineRowTransform<AugmentTypes>({
  name: 'augment',
  processRows: augmentRows,
  summarizeOutput: ({ summary }) => summary,
  createTable: createAugmentTable,
});

/** Returns the constraint that `count` violates for grids of side `size`, if any. */
export function describeCountLimit(count: number, size: number): string | undefined {
  const maxCount = Math.floor(MAX_CELLS_PER_PUZZLE / Math.max(9, size) ** 2);
  return count > maxCount
    ? `must be at most ${formatInteger(maxCount)} for ${size}x${size} grids; received ${count}`
    : undefined;
}

export function createEmptyCounts(): AugmentCounts {
  return { puzzles: 0, rows: 0, exhausted: 0, wrongSolutions: 0, unsolvable: 0, gaveUp: 0, skipped: 0 };
}

function augmentRows(
  allRows: Rows,
  task: AugmentTask,
  sliceEnd: number,
): { result: AugmentedRows; finishedCount: number } {
  const { box } = allRows.batch;
  const { size, cellCount } = getGeometry(box);
  const maxPuzzleCount = Math.min(allRows.batch.count, Math.ceil(CELLS_PER_JOB / (cellCount * task.count)));
  const { solutions, codes, isSuppliedValid } = findSolutions(
    sliceRows(allRows, 0, maxPuzzleCount),
    task.limits,
    sliceEnd,
  );
  const rows = sliceRows(allRows, 0, codes.length);
  const countLimit = describeCountLimit(task.count, size);
  const sampler = new EquivalentSampler(box, task.count, countLimit ? 0 : codes.length);
  const source = { puzzles: rows.batch.cells, solutions };
  const sampleSizes = new Int32Array(codes.length);
  const counts = { ...createEmptyCounts(), puzzles: codes.length };
  const notices: [number, string][] = [];
  const countRecord = (name: keyof AugmentCounts, row: number, message: string): void => {
    counts[name]++;
    if (notices.length <= MAX_NOTICE_COUNT) notices.push([rows.lines[row], message]);
  };
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === STATUS_CODE.unreadable || countLimit) {
      countRecord('skipped', row, `skipped: ${rows.unreadable.get(row) ?? `the count ${countLimit}`}`);
      continue;
    }
    if (!isSuppliedValid[row] && rows.answers && rows.answers.states[row] !== ANSWER_MISSING) counts.wrongSolutions++;
    if (!hasSolution(codes[row])) {
      const name = codes[row] === STATUS_CODE['gave-up'] ? 'gaveUp' : 'unsolvable';
      countRecord(name, row, `written without a solution: ${STATUSES[codes[row]]}`);
    }
    // Each record has its own stream, so that the result does not depend on how the input is split into jobs.
    const random = new Random(task.seed, (rows.lines[row] + Math.imul(task.inputIndex, 0x9e3779b1)) | 0);
    sampleSizes[row] = sampler.appendSample(source, row, random);
    if (sampleSizes[row] < task.count) counts.exhausted++;
  }
  counts.rows = sampler.rowCount;
  const summary = { recordCount: codes.length, counts, notices };
  const solvedMask = codes.map((code) => +hasSolution(code));
  return { result: { rows, sampler, sampleSizes, solvedMask, summary }, finishedCount: codes.length };
}

function createAugmentTable({ rows, sampler, sampleSizes, solvedMask }: AugmentedRows, schema: InputSchema): Table {
  const { rowCount, puzzles, solutions } = sampler;
  const lines = new Float64Array(rowCount);
  const hasSolutions = new Uint8Array(rowCount);
  const spanCount = (rows.kept?.spans.length ?? 0) / rows.batch.count;
  const kept = rows.kept && { bytes: rows.kept.bytes, spans: new Int32Array(rowCount * spanCount) };
  for (let inputRow = 0, row = 0; inputRow < sampleSizes.length; inputRow++) {
    for (const end = row + sampleSizes[inputRow]; row < end; row++) {
      lines[row] = rows.lines[inputRow];
      hasSolutions[row] = solvedMask[inputRow];
      for (let span = 0; kept && rows.kept && span < spanCount; span++) {
        kept.spans[row * spanCount + span] = rows.kept.spans[inputRow * spanCount + span];
      }
    }
  }
  const grid = { type: 'grid', box: rows.batch.box, symbols: getOutputSymbols(rows.symbols, schema) } as const;
  const columns: Table['columns'] = [
    ...createPositionColumns(lines, schema),
    { name: 'puzzle', values: { ...grid, cells: puzzles, presenceMask: new Uint8Array(rowCount).fill(1) } },
    { name: 'solution', values: { ...grid, cells: solutions, presenceMask: hasSolutions } },
  ];
  appendKeptColumns({ rowCount, columns }, kept, schema);
  return { rowCount, columns };
}
