import type { Job } from '../../execution/executor.ts';
import type { JobHandler } from '../job-handler.ts';
import { type BatchJob, handleBatchJob } from './batch-job.ts';
import { type FileJob, handleFileJob } from './file-job.ts';
import type { BatchTransform, TransformTypes } from './transform.ts';

/** Handles both kinds of job that `mapBatches` creates for `transform`. */
export function createJobHandler<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
): JobHandler<Job, unknown> {
  return (job, context) =>
    job.kind === `${transform.name}-file`
      ? handleFileJob(transform, job as FileJob<Types>, context)
      : handleBatchJob(transform, job as BatchJob<Types>, context);
}
