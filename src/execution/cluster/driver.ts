import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import { type Executor, type Job, JobCrash, type JobReply } from '../executor.ts';
import type { RedisAddress } from './address.ts';
import { type Connection, ConnectionError, connectToRedis, ignoreError, waitForSettlement } from './connection.ts';
import {
  type CodeVersion,
  deserializeMessage,
  HEARTBEAT_INTERVAL_MS,
  type JobEnvelope,
  KEY_PREFIX,
  MISSED_HEARTBEATS_BEFORE_NOTICE,
  QUEUE_NAME,
  RedisJobStore,
  serializeMessage,
} from './protocol.ts';

export interface ClusterOptions {
  address: RedisAddress;
  codeVersion: CodeVersion;
  signal?: AbortSignal;
  onNotice?(message: string): void;
  /** The run fails if the server is unresponsive for this long. */
  serverTimeoutMs?: number;
}

interface PendingJob extends PromiseWithResolvers<JobReply<Job, unknown>> {
  envelope: JobEnvelope;
  serializedJob: Buffer;
  submissionCount: number;
  /** The id of the latest submission, once the server has acknowledged it. */
  id?: string;
  /** The last check found neither the job nor its reply. */
  wasMissing?: boolean;
}

const DEFAULT_SERVER_TIMEOUT_MS = 30_000;
const MAX_SUBMISSIONS = 4;
const CLEANUP_TIMEOUT_MS = 2000;
/** One job is running, and one is queued or in transit. */
const SLOTS_PER_THREAD = 2;
const MAX_THREADS = 16_384;

/** Runs jobs on the workers of a Redis server. A job may run twice there, but only its first reply counts. */
export class ClusterExecutor implements Executor {
  readonly #options: ClusterOptions;
  readonly #runId = randomUUID();
  readonly #connections: Connection[];
  readonly #queue: Queue<JobEnvelope>;
  readonly #jobStore: RedisJobStore;
  readonly #pendingJobs = new Map<number, PendingJob>();
  #lastJobNumber = 0;
  #threadCount?: number;
  #hasReportedWaiting = false;
  #heartbeatTimer?: NodeJS.Timeout;
  /** A count rather than a duration, so that suspending the driver does not cause a timeout. */
  #missedHeartbeatCount = 0;
  #failure?: Error;
  #closing?: Promise<void>;

  static async open(options: ClusterOptions): Promise<ClusterExecutor> {
    const commands = await connectToRedis(options.address, options.signal);
    const replies = await connectToRedis(options.address, options.signal).catch(async (error) => {
      await commands.close();
      throw error;
    });
    const cluster = new ClusterExecutor(options, commands, replies);
    await waitForSettlement(CLEANUP_TIMEOUT_MS, cluster.#sendHeartbeat());
    const failure = cluster.#failure;
    if (failure) {
      await cluster.close();
      throw new ConnectionError(failure.message);
    }
    cluster.#heartbeatTimer = setInterval(() => cluster.#sendHeartbeat(), HEARTBEAT_INTERVAL_MS);
    cluster.#receiveReplies(new RedisJobStore(replies.client)).catch(cluster.#handleServerError);
    return cluster;
  }

  private constructor(options: ClusterOptions, commands: Connection, replies: Connection) {
    this.#options = options;
    this.#connections = [commands, replies];
    this.#jobStore = new RedisJobStore(commands.client);
    this.#queue = new Queue<JobEnvelope>(QUEUE_NAME, {
      connection: commands.client,
      prefix: KEY_PREFIX,
      skipVersionCheck: true,
      streams: { events: { maxLen: 1 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on('error', ignoreError);
  }

  /** Changes as workers join and leave. */
  get concurrency(): number {
    return SLOTS_PER_THREAD * Math.min(this.#threadCount || 1, MAX_THREADS);
  }

  async runJob<J extends Job, Value>(job: J): Promise<JobReply<J, Value>> {
    if (this.#failure) throw this.#failure;
    const envelope = { ...this.#options.codeVersion, run: this.#runId, number: ++this.#lastJobNumber };
    const pending = {
      ...Promise.withResolvers<JobReply<Job, unknown>>(),
      envelope,
      serializedJob: serializeMessage(job),
      submissionCount: 0,
    };
    this.#pendingJobs.set(envelope.number, pending);
    this.#submitJob(pending);
    return pending.promise as Promise<JobReply<J, Value>>;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  close(): Promise<void> {
    this.#closing ??= this.#releaseResources();
    return this.#closing;
  }

  async #releaseResources(): Promise<void> {
    this.#failRun(new Error('the run was closed'));
    // An active job cannot be removed. Its worker cancels it once the run's key is gone.
    const removals = [...this.#pendingJobs.values()].map((pending) => this.#queue.remove(getSubmissionId(pending)));
    const cleanup = Promise.allSettled([this.#jobStore.deleteRun(this.#runId), ...removals]);
    const [{ client }] = this.#connections;
    await waitForSettlement(
      CLEANUP_TIMEOUT_MS,
      cleanup.then(() => client.del(this.#queue.keys.events)),
    );
    await this.#queue.close();
    await Promise.all(this.#connections.map((connection) => connection.close()));
  }

  #submitJob(pending: PendingJob): void {
    pending.submissionCount++;
    pending.id = undefined;
    pending.wasMissing = false;
    const jobId = getSubmissionId(pending);
    // Both use one connection, so the job is stored before its envelope is queued.
    const storing = this.#jobStore.writeJob(pending.envelope, pending.serializedJob);
    Promise.all([storing, this.#queue.add('job', pending.envelope, { jobId })]).then(() => {
      pending.id = jobId;
    }, this.#handleServerError);
  }

  async #receiveReplies(jobStore: RedisJobStore): Promise<void> {
    while (!this.#failure) {
      const serializedOutcome = await jobStore.popReply(this.#runId);
      const { number, reply, crash, refusal } = serializedOutcome ? deserializeMessage(serializedOutcome) : {};
      const pending = this.#pendingJobs.get(number as number);
      if (!pending) continue;
      this.#pendingJobs.delete(pending.envelope.number);
      this.#jobStore.removeJob(pending.envelope).catch(this.#handleServerError);
      if (reply instanceof Object && 'value' in reply) pending.resolve(reply);
      else if (typeof crash === 'string') pending.reject(new JobCrash(crash));
      else pending.reject(new Error(typeof refusal === 'string' ? refusal : 'a worker sent a malformed reply'));
    }
  }

  async #sendHeartbeat(): Promise<void> {
    const { address, onNotice, serverTimeoutMs = DEFAULT_SERVER_TIMEOUT_MS } = this.#options;
    const missedCount = this.#missedHeartbeatCount++;
    if (missedCount * HEARTBEAT_INTERVAL_MS >= serverTimeoutMs) {
      this.#failRun(
        new Error(`the Redis server at ${address.redactedUrl} has not answered for ${serverTimeoutMs / 1000} s`),
      );
    } else if (missedCount === MISSED_HEARTBEATS_BEFORE_NOTICE) {
      onNotice?.(`The Redis server at ${address.redactedUrl} does not answer; waiting for it`);
    }
    if (missedCount > 0) return;
    try {
      this.#updateThreadCount(await this.#jobStore.sendRunHeartbeat(this.#runId));
      await this.#resubmitLostJobs();
      if (this.#missedHeartbeatCount > MISSED_HEARTBEATS_BEFORE_NOTICE) onNotice?.('The Redis server is back');
      this.#missedHeartbeatCount = 0;
    } catch (error) {
      this.#handleServerError(error as Error);
    }
  }

  #updateThreadCount(workers: number[]): void {
    const { address, codeVersion, onNotice } = this.#options;
    const threads = workers.reduce((sum, threadCount) => sum + threadCount, 0);
    // Workers that were present at the previous heartbeat may be reconnecting.
    if (threads === 0 && !this.#threadCount && !this.#hasReportedWaiting) {
      this.#hasReportedWaiting = true;
      const plugins = codeVersion.plugins
        .map(({ name, isProblem }) => ` --${isProblem ? 'problem' : 'plugin'} ${name}`)
        .join('');
      const passwordHint = address.options.password ? ', adding the password to the URL' : '';
      onNotice?.(
        `Waiting for a worker. Start one with \`backtrack worker --redis ${address.redactedUrl}${plugins}\`${passwordHint}`,
      );
    } else if (threads > 0 && this.#hasReportedWaiting) {
      this.#hasReportedWaiting = false;
      onNotice?.('A worker has joined');
    }
    this.#threadCount = threads;
  }

  /** BullMQ itself requeues the jobs of a dead worker. This finds those that the server has lost. */
  async #resubmitLostJobs(): Promise<void> {
    const submitted = [...this.#pendingJobs.values()].filter(({ id }) => id);
    if (submitted.length === 0) return;
    const queued = new Set(await this.#queue.getRanges(['wait', 'active'], 0, -1));
    // A worker pushes its reply before its job leaves the queue.
    if ((await this.#jobStore.hasReplies(this.#runId)) || this.#failure) return;
    for (const pending of submitted) {
      const missed = this.#pendingJobs.has(pending.envelope.number) && !queued.has(getSubmissionId(pending));
      // After one miss, the reply may still be in transit on the other connection.
      if (!missed || !pending.wasMissing) pending.wasMissing = missed;
      else if (pending.submissionCount < MAX_SUBMISSIONS) this.#submitJob(pending);
      else
        this.#failRun(new Error(`a job was lost ${MAX_SUBMISSIONS} times: its workers die, or Redis drops its data`));
    }
  }

  readonly #handleServerError = (error: Error): void => {
    this.#failRun(new Error(`cannot use the Redis server at ${this.#options.address.redactedUrl}: ${error.message}`));
  };

  #failRun(error: Error): void {
    this.#failure ??= error;
    clearInterval(this.#heartbeatTimer);
    for (const { reject } of this.#pendingJobs.values()) reject(this.#failure);
  }
}

/** Each submission has a unique id, because BullMQ silently ignores a duplicate id. */
function getSubmissionId({ envelope, submissionCount }: PendingJob): string {
  return `${envelope.run}-${envelope.number}-${submissionCount}`;
}
