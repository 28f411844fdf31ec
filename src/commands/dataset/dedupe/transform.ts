// The parallel part of `dedupe`: the canonical form of each puzzle.
import { sliceRows } from '../../../io/rows.ts';
import type { Rows } from '../../../io/types.ts';
import { canonicalizeBatch, MAX_CANONICAL_SIZE } from '../../../sudoku/canonical/minlex.ts';
import { getGeometry } from '../../../sudoku/geometry.ts';
import type { JobContext } from '../../job-handler.ts';
import type { BatchRequest, BatchResponse, BatchTransform } from '../../pipeline/transform.ts';
import { throwWorkerError } from '../row-transform.ts';

export interface CanonicalRows {
  rows: Rows;
  /** A grid for each row, which is meaningless if the row is unreadable or its size is unsupported. */
  forms: Uint8Array;
}

export interface CanonicalTypes {
  task: undefined;
  continuation: unknown;
  result: Uint8Array;
  output: CanonicalRows;
  summary: { recordCount: number };
  schema: never;
}

/** The time slice is checked between blocks. */
const GRIDS_PER_BLOCK = 256;

export const canonicalTransform: BatchTransform<CanonicalTypes> = {
  name: 'dedupe',
  computeBatch: computeForms,
  copyResult: (forms) => forms,
  getResultBytes: (forms) => forms,
  createCrashResult: throwWorkerError,
  verifyResult: (rows, forms) => ({
    rows: sliceRows(rows, 0, forms.length / getGeometry(rows.batch.box).cellCount),
    forms,
  }),
  summarizeOutput: ({ rows }) => ({ recordCount: rows.batch.count }),
  createTable() {
    throw new Error('the rows of dedupe depend on all earlier rows, so a worker cannot encode them');
  },
};

function computeForms(
  { batch }: BatchRequest<CanonicalTypes>,
  { sliceEnd }: JobContext,
): BatchResponse<CanonicalTypes> {
  const { box, count, cells } = batch;
  const { size, cellCount } = getGeometry(box);
  const forms = new Uint8Array(count * cellCount);
  if (size > MAX_CANONICAL_SIZE) return { result: forms, finishedCount: count };
  let finishedCount = 0;
  do {
    const start = finishedCount * cellCount;
    const block = { box, count: Math.min(GRIDS_PER_BLOCK, count - finishedCount), cells: cells.subarray(start) };
    canonicalizeBatch(block, forms.subarray(start));
    finishedCount += block.count;
  } while (finishedCount < count && performance.now() < sliceEnd);
  return { result: forms.subarray(0, finishedCount * cellCount), finishedCount };
}
