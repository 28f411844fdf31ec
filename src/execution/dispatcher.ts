import { type Executor, type Job, JobCrash, type JobReply } from './executor.ts';

/** How one kind of work is split into jobs. */
export interface JobPlan<J extends Job, Value> {
  jobs: AsyncIterable<J> | Iterable<J>;
  /** Smaller jobs that do the same work in the same order, or just `[job]` when there are none. */
  splitJob(job: J): J[];
  /** The value of a job that cannot be split and has crashed twice. Throwing fails the run. */
  handleCrash(job: J, cause: string): Value | Promise<Value>;
  /** The memory that a buffered value occupies. */
  getByteCount?(value: Value): number;
}

export interface CompletedJob<J, Value> extends JobReply<J, Value> {
  job: J;
}

interface QueueEntry<J, Value> {
  job: J;
  state: 'waiting' | 'running' | 'finished';
  /** This work has crashed once already, in this job or in the one that it was split from. */
  hasCrashed: boolean;
  reply?: JobReply<J, Value>;
  byteCount: number;
}

/** The limit, per concurrent job, of the values that are buffered behind a slow job or a slow consumer. */
const BUFFERED_BYTES_PER_SLOT = 4 << 20;
const ENTRY_OVERHEAD_BYTES = 8 << 10;
/** Raises the limit for the parts of a slow job at the queue's head, which would otherwise run serially. */
const QUEUE_HEAD_BUFFER_FACTOR = 2;

/** Runs a plan's jobs, and yields their values in the plan's order. A slow consumer applies back-pressure. */
export async function* dispatchJobs<J extends Job, Value>(
  plan: JobPlan<J, Value>,
  executor: Executor,
  signal?: AbortSignal,
): AsyncGenerator<CompletedJob<J, Value>> {
  const dispatcher = new Dispatcher(plan, executor);
  const onAbort = (): void => dispatcher.failRun(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', onAbort);
  try {
    for (let next = await dispatcher.next(); next; next = await dispatcher.next()) {
      signal?.throwIfAborted();
      yield next;
    }
  } finally {
    signal?.removeEventListener('abort', onAbort);
    dispatcher.stop();
  }
}

class Dispatcher<J extends Job, Value> {
  readonly #plan: JobPlan<J, Value>;
  readonly #executor: Executor;
  readonly #source: AsyncIterator<J> | Iterator<J>;
  /** Every job that is not yet yielded, in order. */
  readonly #entries: QueueEntry<J, Value>[] = [];
  #sourceState: 'idle' | 'reading' | 'ended' = 'idle';
  /** Thrown only after the jobs read before it are finished, so that no readable row is lost. */
  #sourceFailure?: { error: unknown };
  #failure?: { error: unknown };
  #stopped = false;
  #runningCount = 0;
  #bufferedBytes = 0;
  #wakeConsumer = (): void => {};

  constructor(plan: JobPlan<J, Value>, executor: Executor) {
    this.#plan = plan;
    this.#executor = executor;
    const { jobs } = plan;
    this.#source = Symbol.asyncIterator in jobs ? jobs[Symbol.asyncIterator]() : jobs[Symbol.iterator]();
  }

  async next(): Promise<CompletedJob<J, Value> | undefined> {
    for (;;) {
      const head = this.#entries[0];
      if (head?.reply) {
        this.#entries.shift();
        this.#bufferedBytes -= head.byteCount;
        this.#scheduleJobs();
        return { job: head.job, ...head.reply };
      }
      if (this.#failure) throw this.#failure.error;
      if (!head && this.#sourceFailure) throw this.#sourceFailure.error;
      if (!head && this.#sourceState === 'ended') return undefined;
      this.#scheduleJobs();
      await new Promise<void>((resolve) => {
        this.#wakeConsumer = resolve;
      });
    }
  }

  failRun(error: unknown): void {
    this.#failure ??= { error };
    this.#stopped = true;
    this.#wakeConsumer();
  }

  stop(): void {
    this.#stopped = true;
    // Not awaited: the source may be blocked on input indefinitely.
    Promise.resolve(this.#source.return?.()).catch(() => {});
  }

  #scheduleJobs(): void {
    const { concurrency } = this.#executor;
    const bufferUsage = this.#bufferedBytes / (concurrency * BUFFERED_BYTES_PER_SLOT);
    const hasCapacity = bufferUsage < 1;
    // The head always runs, since nothing can be released before it.
    const lookaheadLimit = hasCapacity ? Infinity : bufferUsage < QUEUE_HEAD_BUFFER_FACTOR ? concurrency : 1;
    while (!this.#stopped && this.#runningCount < concurrency) {
      const index = this.#entries.findIndex((entry) => entry.state === 'waiting');
      if (index >= 0 && index < lookaheadLimit) {
        this.#rescheduleOnCompletion(this.#runEntry(this.#entries[index]));
      } else {
        if (hasCapacity && this.#sourceState === 'idle') this.#rescheduleOnCompletion(this.#readNextJob());
        return;
      }
    }
  }

  #rescheduleOnCompletion(step: Promise<void>): void {
    step.then(
      () => {
        this.#scheduleJobs();
        this.#wakeConsumer();
      },
      (error) => this.failRun(error),
    );
  }

  async #readNextJob(): Promise<void> {
    this.#sourceState = 'reading';
    try {
      const { done, value } = await this.#source.next();
      if (!done) this.#entries.push(createWaitingEntry(value, false));
      this.#sourceState = done ? 'ended' : 'idle';
    } catch (error) {
      this.#sourceFailure = { error };
      this.#sourceState = 'ended';
    }
  }

  async #runEntry(entry: QueueEntry<J, Value>): Promise<void> {
    entry.state = 'running';
    this.#runningCount++;
    try {
      this.#completeEntry(entry, await this.#executor.runJob<J, Value>(entry.job));
    } catch (error) {
      if (this.#stopped || !(error instanceof JobCrash)) throw error;
      await this.#recoverFromCrash(entry, error.message);
    } finally {
      this.#runningCount--;
    }
  }

  #completeEntry(entry: QueueEntry<J, Value>, reply: JobReply<J, Value>): void {
    entry.state = 'finished';
    entry.reply = reply;
    entry.byteCount = ENTRY_OVERHEAD_BYTES + (this.#plan.getByteCount?.(reply.value) ?? 0);
    this.#bufferedBytes += entry.byteCount;
    if (!reply.remainingJob) return;
    const parts = this.#plan.splitJob(reply.remainingJob).map((job) => createWaitingEntry<J, Value>(job, false));
    this.#entries.splice(this.#entries.indexOf(entry) + 1, 0, ...parts);
  }

  /** Retries a crashed job once, then bisects it to isolate the crash. */
  async #recoverFromCrash(entry: QueueEntry<J, Value>, cause: string): Promise<void> {
    const parts = entry.hasCrashed ? this.#plan.splitJob(entry.job) : [entry.job];
    if (entry.hasCrashed && parts.length === 1) {
      this.#completeEntry(entry, { value: await this.#plan.handleCrash(entry.job, cause) });
    } else {
      this.#entries.splice(
        this.#entries.indexOf(entry),
        1,
        ...parts.map((job) => createWaitingEntry<J, Value>(job, true)),
      );
    }
  }
}

function createWaitingEntry<J, Value>(job: J, hasCrashed: boolean): QueueEntry<J, Value> {
  return { job, state: 'waiting', hasCrashed, byteCount: 0 };
}
