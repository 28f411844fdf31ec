import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import { type Job, JobCrash } from '../executor.ts';
import type { ThreadPool } from '../thread-pool.ts';
import type { RedisAddress } from './address.ts';
import { type Connection, ConnectionError, connectToRedis, ignoreError, waitForSettlement } from './connection.ts';
import {
  type CodeVersion,
  checkFormatVersion,
  deserializeMessage,
  HEARTBEAT_INTERVAL_MS,
  type JobEnvelope,
  KEY_PREFIX,
  MISSED_HEARTBEATS_BEFORE_NOTICE,
  QUEUE_NAME,
  RedisJobStore,
  serializeMessage,
  serializeRefusal,
} from './protocol.ts';

export interface ServerOptions {
  address: RedisAddress;
  codeVersion: CodeVersion;
  pool: Pick<ThreadPool, 'runJob'>;
  threadCount: number;
  /** The job kinds that are accepted from the queue. */
  allowedJobKinds: readonly string[];
  /** Serving ends when this is aborted. */
  signal: AbortSignal;
  onNotice?(message: string): void;
  onReady?(): void;
}

/** An unresponsive worker's jobs are requeued after this long. It is short, since a repeated job costs one time slice. */
const LOCK_DURATION_MS = 5000;
const SHUTDOWN_TIMEOUT_MS = 3000;
/** Prefetching hides the latency between short jobs, but would withhold long jobs from an idle worker. */
const SHORT_JOB_MS = 100;

/** Runs the queue's jobs on a pool, until the signal is aborted. */
export async function serveQueue(options: ServerOptions): Promise<void> {
  const { address, signal } = options;
  const connection = await connectToRedis(address, signal);
  const server = new JobServer(options, connection);
  try {
    const aborted = signal.aborted ? Promise.resolve() : once(signal, 'abort');
    // `start` blocks while the server is loading or busy.
    await Promise.race([server.start(), aborted]);
    if (!signal.aborted) options.onReady?.();
    await Promise.race([server.fatalError.promise, aborted]);
  } finally {
    await server.stop();
    await connection.close();
  }
}

class JobServer {
  /** Rejects when the server denies a command that the worker needs. */
  readonly fatalError = Promise.withResolvers<never>();
  readonly #options: ServerOptions;
  readonly #id = randomUUID();
  readonly #jobStore: RedisJobStore;
  readonly #worker: Worker;
  readonly #runningJobs = new Set<{ run: string; cancel: AbortController }>();
  #heartbeatTimer?: NodeJS.Timeout;
  #missedHeartbeatCount = 0;
  #lastNotice?: string;

  constructor(options: ServerOptions, { client }: Connection) {
    this.#options = options;
    this.#jobStore = new RedisJobStore(client);
    this.#worker = new Worker(QUEUE_NAME, ({ data }) => this.#processJob(Object(data)), {
      connection: client,
      prefix: KEY_PREFIX,
      skipVersionCheck: true,
      autorun: false,
      concurrency: options.threadCount,
      lockDuration: LOCK_DURATION_MS,
      stalledInterval: HEARTBEAT_INTERVAL_MS,
      runRetryDelay: HEARTBEAT_INTERVAL_MS,
      drainDelay: HEARTBEAT_INTERVAL_MS / 1000,
    });
    this.fatalError.promise.catch(ignoreError);
    // BullMQ reports a failed fetch only here. The driver recovers lost locks, and the heartbeat reports disconnection.
    this.#worker.on('error', ({ name, message }) => {
      if (name !== 'ReplyError') return;
      const description = `the Redis server at ${options.address.redactedUrl}: ${message}`;
      // The second form is an ACL denial inside a Lua script.
      if (/^NOPERM |user executing the script|ACL failure/.test(message)) {
        this.fatalError.reject(new ConnectionError(`cannot use ${description}`));
      } else this.#reportNotice(`Cannot use ${description}`);
    });
  }

  async start(): Promise<void> {
    const { address, threadCount } = this.#options;
    await this.#jobStore.sendWorkerHeartbeat(this.#id, threadCount).catch((error) => {
      throw new ConnectionError(`cannot use the Redis server at ${address.redactedUrl}: ${error.message}`);
    });
    if (this.#options.signal.aborted) return;
    this.#heartbeatTimer = setInterval(() => this.#sendHeartbeat(), HEARTBEAT_INTERVAL_MS);
    this.#worker.run().catch((error) => this.#reportNotice(`Cannot take jobs: ${error.message}`));
  }

  /** Waits briefly for the running jobs. An unfinished job is requeued when its lock expires. */
  async stop(): Promise<void> {
    clearInterval(this.#heartbeatTimer);
    const deregistration = this.#jobStore
      .sendWorkerHeartbeat(this.#id, this.#options.threadCount, 0)
      .catch(ignoreError);
    await waitForSettlement(SHUTDOWN_TIMEOUT_MS, Promise.all([deregistration, this.#worker.pause()]));
    await waitForSettlement(HEARTBEAT_INTERVAL_MS, this.#worker.close(true));
    for (const { cancel } of this.#runningJobs) cancel.abort();
  }

  async #processJob(envelope: JobEnvelope): Promise<void> {
    const { run, number } = envelope;
    if (typeof run !== 'string' || !Number.isSafeInteger(number)) return this.#reportNotice('Dropped a malformed job');
    const serializedJob = await this.#jobStore.readJob(envelope);
    const running = { run, cancel: new AbortController() };
    this.#runningJobs.add(running);
    const outcome = await this.#executeJob(envelope, serializedJob, running.cancel.signal);
    this.#runningJobs.delete(running);
    if (outcome && !running.cancel.signal.aborted) await this.#jobStore.pushReply(run, outcome);
  }

  /** Returns a serialized `JobOutcome`, or undefined for a cancelled job. Never rejects. */
  async #executeJob(
    envelope: JobEnvelope,
    serializedJob: Buffer | null,
    signal: AbortSignal,
  ): Promise<Buffer | undefined> {
    const { codeVersion, allowedJobKinds, pool, threadCount } = this.#options;
    const { number } = envelope;
    try {
      validateCodeVersion(envelope, codeVersion);
      if (!serializedJob) return undefined;
      checkFormatVersion(serializedJob);
      const start = performance.now();
      const reply = await pool.runJob(deserializeAllowedJob(serializedJob, allowedJobKinds), signal);
      this.#worker.concurrency = performance.now() - start < SHORT_JOB_MS ? 2 * threadCount : threadCount;
      return serializeMessage({ number, reply });
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof JobCrash) return serializeMessage({ number, crash: message });
      this.#reportNotice(`Refused a job: ${message}`);
      return serializeRefusal(number, `the worker on ${hostname()} refused a job: ${message}`);
    }
  }

  async #sendHeartbeat(): Promise<void> {
    const { address, threadCount } = this.#options;
    const missedCount = this.#missedHeartbeatCount++;
    if (missedCount === MISSED_HEARTBEATS_BEFORE_NOTICE) {
      this.#reportNotice(`The Redis server at ${address.redactedUrl} does not answer; waiting for it`);
    }
    if (missedCount > 0) return;
    try {
      await this.#jobStore.sendWorkerHeartbeat(this.#id, threadCount);
      if (this.#missedHeartbeatCount > MISSED_HEARTBEATS_BEFORE_NOTICE) this.#reportNotice('The Redis server is back');
      // A search that cannot be sliced would otherwise occupy its thread long after its driver has exited.
      await Promise.all(
        [...this.#runningJobs].map(async ({ run, cancel }) => (await this.#jobStore.isAlive(run)) || cancel.abort()),
      );
    } catch (error) {
      this.#reportNotice(`Cannot use the Redis server at ${address.redactedUrl}: ${(error as Error).message}`);
    }
    this.#missedHeartbeatCount = 0;
  }

  #reportNotice(message: string): void {
    if (message !== this.#lastNotice) this.#options.onNotice?.(message);
    this.#lastNotice = message;
  }
}

function validateCodeVersion({ version, plugins }: CodeVersion, own: CodeVersion): void {
  if (version !== own.version) {
    throw new Error(`the worker has version ${own.version} of backtrack, and the job is from ${version}`);
  }
  const missing = plugins.find(({ digest }) => !own.plugins.some((plugin) => plugin.digest === digest));
  if (missing)
    throw new Error(
      `the worker was not started with --${missing.isProblem ? 'problem' : 'plugin'} and the same copy of ${missing.name}`,
    );
}

/** Throws unless this worker may run the job, which is untrusted input. */
function deserializeAllowedJob(serializedJob: Buffer, allowedJobKinds: readonly string[]): Job {
  // Typed arrays deserialize as views, so without a copy the client's whole read buffer would be cloned to a thread.
  const job = deserializeMessage(Buffer.from(serializedJob)) as unknown as Job;
  if (job.dependency?.dependency) throw new Error('it is malformed');
  for (const { kind } of job.dependency ? [job, job.dependency] : [job]) {
    if (!allowedJobKinds.includes(kind)) throw new Error(`workers do not run jobs of the kind "${kind}"`);
  }
  return job;
}
