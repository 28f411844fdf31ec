// The job that runs only a transform's expensive step: packed grids in, an unverified result out.
import type { JobPlan } from '../../execution/dispatcher.ts';
import type { Job } from '../../execution/executor.ts';
import type { Batch } from '../../sudoku/strategy.ts';
import type { JobContext, WorkerReply } from '../job-handler.ts';
import type { BatchRequest, BatchResponse, BatchTransform, TransformTypes } from './transform.ts';

export type BatchJob<Types extends TransformTypes> = Job & BatchRequest<Types>;

export function createBatchJob<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
  request: BatchRequest<Types>,
): BatchJob<Types> {
  return { kind: `${transform.name}-batch`, ...request };
}

export function handleBatchJob<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
  job: BatchJob<Types>,
  context: JobContext,
): WorkerReply<BatchJob<Types>, BatchResponse<Types>> {
  const { batch } = job;
  const response = transform.computeBatch(job, context);
  const { finishedCount, continuation } = response;
  const result = transform.copyResult(response.result, batch);
  return {
    value: { ...response, result },
    remainingJob:
      finishedCount < batch.count ? { ...job, batch: sliceBatch(batch, finishedCount), continuation } : undefined,
    releasableBuffer: batch.cells,
    transfer: [transform.getResultBytes(result).buffer as ArrayBuffer],
  };
}

/** Each value covers the grids that follow those of the previous value. */
export function createBatchPlan<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
  jobs: AsyncIterable<BatchJob<Types>> | Iterable<BatchJob<Types>>,
): JobPlan<BatchJob<Types>, BatchResponse<Types>> {
  return {
    jobs,
    splitJob(job) {
      const middle = job.batch.count >> 1;
      if (middle === 0) return [job];
      return [
        { ...job, batch: sliceBatch(job.batch, 0, middle) },
        { ...job, batch: sliceBatch(job.batch, middle), continuation: undefined },
      ];
    },
    handleCrash: (job, cause) => ({ result: transform.createCrashResult(job.batch, cause), finishedCount: 1 }),
    // The grids of a finished job are held too.
    getByteCount: ({ result }) => 2 * transform.getResultBytes(result).length,
  };
}

/** Returns a copy, since sending a view would send all of its buffer. */
export function sliceBatch({ box, count, cells }: Batch, from: number, to = count): Batch {
  const cellCount = (box[0] * box[1]) ** 2;
  return { box, count: to - from, cells: new Uint8Array(cells.subarray(from * cellCount, to * cellCount)) };
}
