import type { Rows } from '../../io/types.ts';
import type { BatchTransform, TransformTypes } from '../pipeline/transform.ts';

interface RowTransform<Types extends TransformTypes>
  extends Pick<BatchTransform<Types>, 'name' | 'summarizeOutput' | 'createTable'> {
  /** Processes the first `finishedCount` of `rows`: at least one, and no more once `sliceEnd` has passed. */
  processRows(rows: Rows, task: Types['task'], sliceEnd: number): { result: Types['output']; finishedCount: number };
}

/** Defines a transform that needs whole records, so that it runs only with a file writer, where they are decoded. */
export function defineRowTransform<Types extends TransformTypes & { result: Types['output'] }>({
  processRows,
  ...transform
}: RowTransform<Types>): BatchTransform<Types> {
  const rejectBatchJob = (): never => {
    throw new Error(`the transform ${transform.name} runs only in file jobs`);
  };
  return {
    ...transform,
    computeBatch: ({ rows, task }, { sliceEnd }) => (rows ? processRows(rows, task, sliceEnd) : rejectBatchJob()),
    copyResult: rejectBatchJob,
    getResultBytes: rejectBatchJob,
    createCrashResult: throwWorkerError,
    verifyResult: (_, output) => output,
  };
}

/** No user code runs in a dataset command, so a crash is not a property of one puzzle. */
export function throwWorkerError(_: unknown, cause: string): never {
  throw new Error(`a worker failed: ${cause}`);
}
