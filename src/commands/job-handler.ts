import type { Job, JobReply } from '../execution/executor.ts';
import type { StrategyRegistry } from '../problems/strategy-registry.ts';

/** Short enough to balance the workers and to keep progress moving, long enough to hide the cost of a job. */
export const SLICE_MS = 50;

export interface JobContext {
  registry: StrategyRegistry;
  /** After this `performance.now()` the job should return its partial value and a `remainingJob`. */
  sliceEnd: number;
  /** The value of `job.dependency`. */
  dependencyValue?: unknown;
}

export interface WorkerReply<J, Value> extends JobReply<J, Value> {
  /** Buffers of the value to transfer without a copy. */
  transfer?: ArrayBuffer[];
  /** The job's own large buffer, which a worker frees at once. The reply must not use it. */
  releasableBuffer?: ArrayBufferView;
}

/** What a worker runs for one kind of job. */
export type JobHandler<J extends Job, Value> = (
  job: J,
  context: JobContext,
) => WorkerReply<J, Value> | Promise<WorkerReply<J, Value>>;
