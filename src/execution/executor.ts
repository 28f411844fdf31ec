/** Plain data, which must survive structured cloning. `kind` selects the worker's handler. */
export interface Job {
  kind: string;
  /** A job that each pool runs once; its value, such as shared memory, is passed to every dependent job. */
  dependency?: Job;
}

export interface JobReply<J, Value> {
  value: Value;
  /** The unprocessed work, if the job reached its time slice or output limit. */
  remainingJob?: J;
}

/** The local pool or a cluster. */
export interface Executor extends AsyncDisposable {
  /** The number of jobs to keep in flight. */
  readonly concurrency: number;
  /** Rejects with a `JobCrash` when the job threw or its worker died; any other rejection ends the run. */
  runJob<J extends Job, Value>(job: J): Promise<JobReply<J, Value>>;
  /** Terminates every running job. */
  close(): Promise<void>;
}

export class JobCrash extends Error {
  override name = 'JobCrash';
}

/** The message that a pool's worker receives. */
export interface WorkerTask {
  job: Job;
  /** The time after which the job should return a `remainingJob`. */
  sliceMs: number;
  /** The value of `job.dependency`. */
  dependencyValue?: unknown;
}
