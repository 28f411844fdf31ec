import { setImmediate } from 'node:timers/promises';
import type { Executor, Job, JobReply } from '../execution/executor.ts';
import { BUILT_IN_STRATEGIES } from '../problems/strategy-registry.ts';
import { type JobHandler, SLICE_MS } from './job-handler.ts';

/** Runs short jobs of the built-in strategies on this thread. Signals are handled between time slices. */
export function createInlineExecutor<J extends Job, Value>(handleJob: JobHandler<J, Value>): Executor {
  const runJob = async (job: J): Promise<JobReply<J, Value>> => {
    await setImmediate();
    return handleJob(job, { registry: BUILT_IN_STRATEGIES, sliceEnd: performance.now() + SLICE_MS });
  };
  const close = async (): Promise<void> => {};
  return { concurrency: 1, runJob: runJob as unknown as Executor['runJob'], close, [Symbol.asyncDispose]: close };
}
