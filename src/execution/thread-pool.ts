import { Piscina } from 'piscina';
import { type Executor, type Job, JobCrash, type JobReply, type WorkerTask } from './executor.ts';

export interface ThreadPoolOptions {
  /** The worker's entry, as a file URL. */
  entry: string;
  workers: number;
  sliceMs: number;
  workerData?: unknown;
}

/** A dependency may take hundreds of megabytes. Caching two prevents thrashing between runs that share a pool. */
const DEPENDENCY_CACHE_SIZE = 2;

/** Runs jobs on this machine's threads, in the order given. Idle workers do not keep the process alive. */
export class ThreadPool implements Executor {
  readonly concurrency: number;
  readonly #piscina: Piscina;
  readonly #sliceMs: number;
  /** The most recently used comes last. */
  readonly #dependencyCache = new Map<string, Promise<JobReply<Job, unknown>>>();
  /** Jobs wait here, because piscina's own queue can starve a job. */
  readonly #waitQueue: (() => void)[] = [];
  #idleWorkerCount: number;
  #lastError?: Error;
  #closeReason?: Error;

  constructor({ entry, workers, sliceMs, workerData }: ThreadPoolOptions) {
    // A second job waits for each worker, so that none idles while the main thread handles a reply.
    this.concurrency = 2 * workers;
    this.#idleWorkerCount = workers;
    this.#sliceMs = sliceMs;
    this.#piscina = new Piscina({
      filename: entry,
      minThreads: workers,
      maxThreads: workers,
      workerData,
      recordTiming: false,
      // V8 would let each thread's young generation grow to 192 MB, for no gain in speed.
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
      // A caller's flags, such as --input-type, may not be valid for a worker.
      execArgv: [],
    });
    this.#piscina.on('error', (error: Error) => {
      this.#lastError = error;
    });
    this.#piscina.on('workerDestroy', () => setImmediate(() => this.#closeIfNoThreads()));
  }

  /** Aborting `signal` terminates the job's thread, which is replaced. */
  async runJob<J extends Job, Value>(job: J, signal?: AbortSignal): Promise<JobReply<J, Value>> {
    const shared = job.dependency && (await this.#resolveDependency(job.dependency)).value;
    const task: WorkerTask = { job, sliceMs: this.#sliceMs, dependencyValue: shared };
    if (this.#idleWorkerCount > 0) this.#idleWorkerCount--;
    else await new Promise<void>((resolve) => this.#waitQueue.push(resolve));
    try {
      if (this.#closeReason) throw this.#closeReason;
      return await this.#piscina.run(task, { signal });
    } catch (error) {
      throw this.#closeReason ?? new JobCrash(error instanceof Error ? error.message : String(error));
    } finally {
      const next = this.#waitQueue.shift();
      if (next) next();
      else this.#idleWorkerCount++;
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  close(): Promise<void> {
    this.#closeReason ??= new Error('the pool was closed');
    return this.#piscina.destroy();
  }

  /** piscina does not replace a thread that fails at start-up, so its jobs would never settle. */
  #closeIfNoThreads(): void {
    if (this.#closeReason || this.#piscina.threads.length > 0) return;
    this.#closeReason = new Error(
      `the worker threads cannot start: ${this.#lastError?.message ?? 'they exit at once'}`,
    );
    void this.close();
  }

  #resolveDependency(job: Job): Promise<JobReply<Job, unknown>> {
    const key = JSON.stringify(job);
    const reply =
      this.#dependencyCache.get(key) ??
      this.runJob(job).catch((error) => {
        this.#dependencyCache.delete(key);
        throw error;
      });
    this.#dependencyCache.delete(key);
    this.#dependencyCache.set(key, reply);
    const [oldest] = this.#dependencyCache.keys();
    if (this.#dependencyCache.size > DEPENDENCY_CACHE_SIZE) this.#dependencyCache.delete(oldest);
    return reply;
  }
}
