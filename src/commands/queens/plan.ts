import type { JobPlan } from '../../execution/dispatcher.ts';
import type { Job } from '../../execution/executor.ts';
import type { SearchCounters } from '../../queens/count.ts';
import type { Board } from '../../queens/strategy.ts';
import type { SubproblemRange } from '../../queens/subproblems.ts';

export interface QueensJob extends Job, SubproblemRange {
  kind: 'queens';
  mode: 'count' | 'all' | 'fundamental' | 'first';
  strategy: string;
  board: Board;
  /** The limits of the whole board, which also bound each job. */
  limits: { nodes: number; ms: number };
}

export interface TableJob extends Job {
  kind: 'queens-table';
  strategy: string;
  n: number;
}

/** The value of a job whose strategy crashed or gave a wrong answer. */
export interface JobFailure {
  error: string;
}

export interface FoundBoards extends SearchCounters {
  /** Concatenated solutions, with one byte per row. */
  boards: Uint8Array;
  /** Index of the first subproblem that is not included. */
  next: bigint;
}

/** Enough jobs to saturate a cluster from the start. A job that exceeds its time slice is split again. */
const INITIAL_JOB_COUNT = 256n;

export function createQueensPlan<Value extends object>(fullJob: QueensJob): JobPlan<QueensJob, Value | JobFailure> {
  const { from, to } = fullJob;
  function* generateJobs(): Generator<QueensJob> {
    const length = (to - from + INITIAL_JOB_COUNT - 1n) / INITIAL_JOB_COUNT;
    for (let start = from; start < to; start += length) {
      yield { ...fullJob, from: start, to: start + length < to ? start + length : to };
    }
  }
  return {
    jobs: generateJobs(),
    splitJob(job) {
      const middle = (job.from + job.to) / 2n;
      if (middle === job.from) return [job];
      return [
        { ...job, to: middle },
        { ...job, from: middle },
      ];
    },
    handleCrash: (_job, cause) => ({ error: cause }),
    getByteCount: (value) => ('boards' in value ? (value.boards as Uint8Array).length : 0),
  };
}
