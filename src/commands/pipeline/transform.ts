import type { Table } from '../../io/table.ts';
import type { Rows } from '../../io/types.ts';
import type { Batch } from '../../sudoku/strategy.ts';
import type { JobContext } from '../job-handler.ts';

/** The types that one transform passes between its steps. All but `output` must survive structured cloning. */
export interface TransformTypes {
  /** The settings of `computeBatch`. */
  task: unknown;
  /** The state of a grid that needs several jobs. */
  continuation: unknown;
  /** Unverified, since it may come from a plugin or from another machine. */
  result: unknown;
  /** Verified rows. */
  output: unknown;
  /** Totals over one batch. */
  summary: unknown;
  /** The settings of `createTable`. */
  schema: unknown;
}

/** Grids to transform. `continuation` belongs to the first. */
export interface BatchRequest<Types extends TransformTypes> {
  task: Types['task'];
  batch: Batch;
  /** The records of `batch`. Only a job that decodes its own input has them. */
  rows?: Rows;
  continuation?: Types['continuation'];
}

export interface BatchResponse<Types extends TransformTypes> {
  result: Types['result'];
  /** How many of the batch's first grids are finished. A job may stop early, at `context.sliceEnd`. */
  finishedCount: number;
  /** The state of the next grid, if `result` covers a part of it. */
  continuation?: Types['continuation'];
}

/** What a command does to each batch of puzzles. Register it in src/worker.ts under its `name`. */
export interface BatchTransform<Types extends TransformTypes> {
  name: string;
  /** The expensive step, and the only one that may run on a cluster. `result` may be a view of kernel memory. */
  computeBatch(request: BatchRequest<Types>, context: JobContext): BatchResponse<Types>;
  /** A copy that can leave the thread. */
  copyResult(result: Types['result'], batch: Batch): Types['result'];
  /** The largest buffer of a copied result, which is transferred. */
  getResultBytes(result: Types['result']): Uint8Array;
  /** Stands in for the result of one grid that crashed its worker. */
  createCrashResult(batch: Batch, cause: string): Types['result'];
  /** `rows` starts with the grids that `result` covers. */
  verifyResult(rows: Rows, result: Types['result'], task: Types['task']): Types['output'];
  summarizeOutput(output: Types['output']): Types['summary'];
  createTable(output: Types['output'], schema: Types['schema']): Table;
}
