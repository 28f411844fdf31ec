// The throughput of the worker pool, through the same plans that `solve` and `queens` use.

import { dispatchJobs } from '../../../execution/dispatcher.ts';
import type { Executor } from '../../../execution/executor.ts';
import type { TimingOptions, VerifiableTask } from '../../../problems/harness.ts';
import { createSearchLimits } from '../../../problems/harness.ts';
import type { QueensInstance } from '../../../problems/queens/instance.ts';
import { BUILT_IN_STRATEGIES } from '../../../problems/strategy-registry.ts';
import { createInstanceResults } from '../../../problems/sudoku/harness.ts';
import type { SudokuInstances } from '../../../problems/sudoku/instances.ts';
import { repeatBatch } from '../../../problems/sudoku/instances.ts';
import { createInstanceResult } from '../../../problems/user/harness.ts';
import type { UserInstances } from '../../../problems/user/instances.ts';
import { createEmptyBoard } from '../../../queens/board.ts';
import { getSubproblemCount, type PartialCount } from '../../../queens/count.ts';
import type { Answers, Batch } from '../../../sudoku/strategy.ts';
import { splitRange } from '../../../util/range.ts';
import { openPool } from '../../local-pool.ts';
import { createBatchJob, createBatchPlan, sliceBatch } from '../../pipeline/batch-job.ts';
import { createQueensPlan, type QueensJob } from '../../queens/plan.ts';
import { dispatchInstances } from '../../run/dispatch.ts';
import { type SudokuTask, solveTransform } from '../../solve/transform.ts';
import type { RunnerPlugin, RunnerRequest } from './protocol.ts';

/** Longer than for one thread: a pass must outweigh the cost of job dispatch, and every worker must warm up. */
const POOL_TIMING_OPTIONS: TimingOptions = { passMs: 50, warmUpMs: 200, timedMs: 120 };
const MAX_PUZZLES_PER_JOB = 4096;
/** Enough jobs that no worker waits long for the last one. */
const JOBS_PER_SLOT = 8;

/** The job plans belong to the commands, which a problem definition cannot import. Any other problem is a file, as in `run`. */
const POOL_TASK_FACTORIES: Record<string, (strategy: string, work: never, pool: Executor) => VerifiableTask> = {
  sudoku: (strategy, work: SudokuInstances, pool) =>
    createSudokuPoolTask({ strategy, limits: createSearchLimits(work) }, work.batch, pool),
  queens: (strategy, { n }: QueensInstance, pool) => createQueensPoolTask(strategy, n, pool),
};

export function createPoolTask(
  { strategy, work }: RunnerRequest,
  workers: number,
  plugins: RunnerPlugin[],
): VerifiableTask {
  const createTask = POOL_TASK_FACTORIES[work.problem] ?? createUserPoolTask;
  return createTask(strategy, work as never, openPool(workers, plugins));
}

function createUserPoolTask(strategy: string, work: UserInstances, pool: Executor): VerifiableTask {
  const task = { problem: work.problem, strategy, limits: createSearchLimits(work) };
  let answers: string[] = [];
  return {
    timingOptions: POOL_TIMING_OPTIONS,
    preparePass(copies) {
      const instances: UserInstances['instances'] = Array(copies).fill(work.instances).flat();
      return {
        instances: instances.length,
        async run() {
          const results = (await Array.fromAsync(dispatchInstances([instances], task, pool))).flat();
          answers = results
            .slice(0, work.instances.length)
            .map(([, outcome]) => createInstanceResult(work, outcome).answer);
        },
      };
    },
    getAnswers: () => answers,
  };
}

function createSudokuPoolTask(task: SudokuTask, batch: Batch, pool: Executor): VerifiableTask {
  /** The latest pass's first replies, which cover one copy of the batch. */
  let replies: { batch: Batch; answers: Answers }[] = [];
  return {
    timingOptions: POOL_TIMING_OPTIONS,
    preparePass(copies) {
      const repeatedBatch = repeatBatch(batch, copies);
      const length = Math.min(MAX_PUZZLES_PER_JOB, Math.ceil(repeatedBatch.count / (JOBS_PER_SLOT * pool.concurrency)));
      const jobs = Array.from(splitRange({ from: 0, to: repeatedBatch.count }, length), ({ from, to }) =>
        createBatchJob(solveTransform, { task, batch: sliceBatch(repeatedBatch, from, to) }),
      );
      return {
        instances: repeatedBatch.count,
        async run() {
          replies = [];
          let completedCount = 0;
          for await (const { job, value } of dispatchJobs(createBatchPlan(solveTransform, jobs), pool)) {
            if (completedCount < batch.count) replies.push({ batch: job.batch, answers: value.result.answers });
            completedCount += value.finishedCount;
          }
        },
      };
    },
    getAnswers: () =>
      replies.flatMap((reply) =>
        createInstanceResults(reply.batch, reply.answers, task.limits, 0).map(({ answer }) => answer),
      ),
  };
}

function createQueensPoolTask(strategy: string, n: number, pool: Executor): VerifiableTask {
  const builtIn = BUILT_IN_STRATEGIES.queens.find(({ name }) => name === strategy);
  const wholeBoardJob: QueensJob = {
    kind: 'queens',
    mode: 'count',
    strategy,
    board: createEmptyBoard(n),
    limits: { nodes: Infinity, ms: Infinity },
    from: 0n,
    to: getSubproblemCount(builtIn ?? { name: strategy, summary: '' }, n),
  };
  let tripledSolutionCount = 0n;
  let nextSerial = 0;
  async function countSolutions(): Promise<void> {
    // A pool keeps its latest table; a new serial number makes each count build its own, as a real one does.
    const dependency = builtIn?.counter && { kind: 'queens-table', strategy, n, serial: nextSerial++ };
    tripledSolutionCount = 0n;
    for await (const { value } of dispatchJobs(
      createQueensPlan<PartialCount>({ ...wholeBoardJob, dependency }),
      pool,
    )) {
      if ('error' in value) throw new Error(value.error);
      tripledSolutionCount += value.tripledSolutionCount;
    }
  }
  return {
    timingOptions: POOL_TIMING_OPTIONS,
    preparePass: (copies) => ({
      instances: copies,
      async run() {
        for (let copy = 0; copy < copies; copy++) await countSolutions();
      },
    }),
    getAnswers: () => [String(tripledSolutionCount / 3n)],
  };
}
