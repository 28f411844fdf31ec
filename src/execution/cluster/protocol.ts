// The protocol between a driver and its workers. BullMQ distributes small envelopes. Jobs and replies are stored as bytes
// under per-run keys: inside BullMQ they would pass through JSON and Lua, and stay in its event stream.
import { deserialize, serialize } from 'node:v8';
import type { IRedisClient } from 'bullmq';
import type { Job, JobReply } from '../executor.ts';

export const QUEUE_NAME = 'jobs';
export const KEY_PREFIX = 'backtrack';
export const HEARTBEAT_INTERVAL_MS = 1000;
export const MISSED_HEARTBEATS_BEFORE_NOTICE = 3;
const RUN_EXPIRY_MS = 10_000;
const WORKER_EXPIRY_MS = 5000;
const WORKERS_KEY = `${KEY_PREFIX}:workers`;

/** The code that a process runs. A worker accepts a job only if it has all of the driver's. */
export interface CodeVersion {
  version: string;
  plugins: { name: string; digest: string; isProblem?: boolean }[];
}

/** The data of a BullMQ job. Every version must keep this and the form of a refusal, so that it can be refused. */
export interface JobEnvelope extends CodeVersion {
  run: string;
  number: number;
}

export type JobOutcome = { number: number } & (
  | { reply: JobReply<Job, unknown> }
  | { crash: string }
  | { refusal: string }
);

export function serializeMessage(value: Job | JobOutcome): Buffer {
  return serialize(value);
}

/** The `v8.serialize` format version of Node.js 24. V8 reads older versions, and rejects newer ones. */
const REFUSAL_FORMAT_VERSION = 15;
/** The header is the tag 0xff and the format version. */
const FORMAT_VERSION_INDEX = 1;

/** Readable by every supported Node.js: an object of strings and numbers is encoded alike in later versions. */
export function serializeRefusal(number: number, refusal: string): Buffer {
  const serialized = serializeMessage({ number, refusal });
  serialized[FORMAT_VERSION_INDEX] = REFUSAL_FORMAT_VERSION;
  return serialized;
}

/** With different format versions, either the worker cannot read the job or the driver cannot read the reply. */
export function checkFormatVersion(serializedJob: Buffer): void {
  const jobVersion = serializedJob[FORMAT_VERSION_INDEX];
  const workerVersion = serialize(null)[FORMAT_VERSION_INDEX];
  if (serializedJob[0] !== 0xff || jobVersion === workerVersion) return;
  throw new Error(
    `the worker's Node.js ${process.versions.node} has serialization format ${workerVersion}, and the job has ` +
      `format ${jobVersion}; use the same major version of Node.js on every machine`,
  );
}

export function deserializeMessage(bytes: Buffer): Record<string, unknown> {
  return Object(deserialize(bytes));
}

/** BullMQ's client forwards these to ioredis, but does not declare them. */
interface RedisClient extends Omit<IRedisClient, 'hset'> {
  exists(key: string): Promise<number>;
  hgetBuffer(key: string, field: string): Promise<Buffer | null>;
  blpopBuffer(key: string, seconds: number): Promise<[Buffer, Buffer] | null>;
  hset(key: string, field: string, value: Buffer): Promise<number>;
  rpush(key: string, value: Buffer): Promise<number>;
  pexpire(key: string, ms: number): Promise<number>;
}

const LUA_CURRENT_TIME = `local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)`;

/** These are scripts so that they use only the server's clock. */
const SCRIPTS = {
  backtrackRunHeartbeat: {
    numberOfKeys: 3,
    lua: `${LUA_CURRENT_TIME}
      redis.call('HSET', KEYS[1], 'alive', 1)
      redis.call('PEXPIRE', KEYS[1], ${RUN_EXPIRY_MS})
      redis.call('PEXPIRE', KEYS[2], ${RUN_EXPIRY_MS})
      return redis.call('ZRANGEBYSCORE', KEYS[3], now, '+inf')`,
  },
  backtrackWorkerHeartbeat: {
    numberOfKeys: 1,
    lua: `${LUA_CURRENT_TIME}
      redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
      redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
      redis.call('PEXPIRE', KEYS[1], ${WORKER_EXPIRY_MS})`,
  },
};

/** A hash of the run's unanswered jobs by number, which exists as long as the run is alive. */
const getRunKey = (run: string): string => `${KEY_PREFIX}:run:${run}`;
const getRepliesKey = (run: string): string => `${KEY_PREFIX}:run:${run}:replies`;

/** The keys outside the queue. Each expires unless a heartbeat renews it. */
export class RedisJobStore {
  readonly #client: RedisClient;

  constructor(client: IRedisClient) {
    this.#client = client as unknown as RedisClient;
    for (const [name, script] of Object.entries(SCRIPTS)) client.defineCommand(name, script);
  }

  /** Renews the run's keys, and returns the thread count of each live worker. */
  async sendRunHeartbeat(run: string): Promise<number[]> {
    const keys = [getRunKey(run), getRepliesKey(run), WORKERS_KEY];
    const workers: string[] = await this.#client.runCommand('backtrackRunHeartbeat', keys);
    return workers.map((worker) => Number.parseInt(worker, 10)).filter((threads) => threads > 0);
  }

  async isAlive(run: string): Promise<boolean> {
    return (await this.#client.exists(getRunKey(run))) > 0;
  }

  async deleteRun(run: string): Promise<void> {
    await this.#client.del(getRunKey(run), getRepliesKey(run));
  }

  async sendWorkerHeartbeat(id: string, threads: number, expiryMs = WORKER_EXPIRY_MS): Promise<void> {
    await this.#client.runCommand('backtrackWorkerHeartbeat', [WORKERS_KEY, `${threads} ${id}`, expiryMs]);
  }

  writeJob({ run, number }: JobEnvelope, serialized: Buffer): Promise<void> {
    return this.#writeWithExpiry(getRunKey(run), this.#client.hset(getRunKey(run), String(number), serialized));
  }

  /** Null once the job is answered, or its run has ended. */
  readJob({ run, number }: JobEnvelope): Promise<Buffer | null> {
    return this.#client.hgetBuffer(getRunKey(run), String(number));
  }

  async removeJob({ run, number }: JobEnvelope): Promise<void> {
    await this.#client.hdel(getRunKey(run), String(number));
  }

  async pushReply(run: string, serialized: Buffer): Promise<void> {
    const pushing = this.#writeWithExpiry(getRepliesKey(run), this.#client.rpush(getRepliesKey(run), serialized));
    const [, isAlive] = await Promise.all([pushing, this.isAlive(run)]);
    if (!isAlive) await this.#client.del(getRepliesKey(run));
  }

  /** Blocks the connection until there is a reply, or for a few seconds. */
  async popReply(run: string): Promise<Buffer | undefined> {
    return (await this.#client.blpopBuffer(getRepliesKey(run), 5))?.[1];
  }

  async hasReplies(run: string): Promise<boolean> {
    return (await this.#client.llen(getRepliesKey(run))) > 0;
  }

  /** Pipelined, but not a transaction, which ioredis would not resend after reconnecting. */
  async #writeWithExpiry(key: string, write: Promise<unknown>): Promise<void> {
    await Promise.all([write, this.#client.pexpire(key, RUN_EXPIRY_MS)]);
  }
}
