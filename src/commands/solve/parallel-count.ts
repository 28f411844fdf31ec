// Distributes the count of one puzzle over the workers.
import { dispatchJobs, type JobPlan } from '../../execution/dispatcher.ts';
import type { Executor, Job, JobReply } from '../../execution/executor.ts';
import type { Limits } from '../../search/limits.ts';
import {
  addVisit,
  type CountState,
  type CountTotals,
  hasReachedLimit,
  visitSubproblem,
} from '../../sudoku/counting/subproblems.ts';
import type { JobHandler } from '../job-handler.ts';
import type { SudokuTask } from './transform.ts';

interface CountJob extends Job {
  subproblems: number[][];
  maxSolutions: number;
}

/** Returns the visits in preorder. */
export const handleCountJob: JobHandler<CountJob, CountTotals[]> = (job, { sliceEnd }) => {
  const subproblems = [...job.subproblems];
  const visits: CountTotals[] = [];
  do visits.push(visitSubproblem(subproblems, job.maxSolutions));
  while (subproblems.length > 0 && performance.now() < sliceEnd);
  return { value: visits, remainingJob: subproblems.length > 0 ? { ...job, subproblems } : undefined };
};

/** Returns an executor that completes a job's suspended count on all workers before it runs the job. */
export function addParallelCounting(executor: Executor, task: SudokuTask, signal?: AbortSignal): Executor {
  if (!task.count) return executor;
  return {
    get concurrency() {
      return executor.concurrency;
    },
    async runJob<J extends Job, Value>(job: J & { continuation?: CountState }): Promise<JobReply<J, Value>> {
      if (!job.continuation) return await executor.runJob<J, Value>(job);
      const continuation = await completeCount(job.continuation, task.limits, executor, signal);
      return await executor.runJob<J, Value>({ ...job, continuation });
    },
    close: () => executor.close(),
    [Symbol.asyncDispose]: () => executor[Symbol.asyncDispose](),
  };
}

async function completeCount(
  suspended: CountState,
  limits: Limits,
  executor: Executor,
  signal?: AbortSignal,
): Promise<CountState> {
  if (hasReachedLimit(suspended, limits)) return suspended;
  const splitJob = (job: CountJob): CountJob[] =>
    job.subproblems.toReversed().map((grid) => ({ ...job, subproblems: [grid] }));
  const plan: JobPlan<CountJob, CountTotals[]> = {
    jobs: splitJob({ kind: 'sudoku-count', subproblems: suspended.subproblems, maxSolutions: limits.solutions }),
    splitJob,
    handleCrash(_job, cause) {
      throw new Error(`a worker failed: ${cause}`);
    },
  };
  const state = { ...suspended };
  for await (const { value: visits } of dispatchJobs(plan, executor, signal)) {
    for (const visit of visits) {
      // `subproblems` is stale here, but is not visited after a limit: it only marks the count as incomplete.
      if (hasReachedLimit(state, limits)) return state;
      addVisit(state, visit, limits);
    }
  }
  return { ...state, subproblems: [] };
}
