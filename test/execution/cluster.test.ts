import { createServer } from 'node:net';
import { deserialize, serialize } from 'node:v8';
import { Queue } from 'bullmq';
import { describe, expect, test } from 'vitest';
import { parseAddress } from '../../src/execution/cluster/address.ts';
import { connectToRedis } from '../../src/execution/cluster/connection.ts';
import { ClusterExecutor } from '../../src/execution/cluster/driver.ts';
import { RedisJobStore } from '../../src/execution/cluster/protocol.ts';
import { serveQueue } from '../../src/execution/cluster/server.ts';
import { JobCrash } from '../../src/execution/executor.ts';
import { HAS_REDIS, listenOnFreePort, RedisFixture, warnIfNoRedis } from '../support/redis.ts';

warnIfNoRedis('the tests of the cluster');

const CODE = { version: '1.0.0', plugins: [] };
const PATIENT = { timeout: 30_000 };
const createEchoJob = (value) => ({ kind: 'echo', value });

/** A server, and ways to start drivers and workers on it in this process. */
async function setUp({ onTestFinished }, settings) {
  const redis = await RedisFixture.start(settings);
  onTestFinished(() => redis.remove());
  const address = parseAddress(redis.url);
  const notices = [];
  const onNotice = (message) => notices.push(message);
  async function openDriver(options) {
    const cluster = await ClusterExecutor.open({ address, codeVersion: CODE, onNotice, ...options });
    onTestFinished(() => cluster.close());
    return cluster;
  }
  async function startWorker(run = async ({ value }) => ({ value }), options = {}) {
    const stopper = new AbortController();
    const { promise: ready, resolve: onReady } = Promise.withResolvers();
    const common = {
      address,
      codeVersion: CODE,
      threadCount: 1,
      allowedJobKinds: ['echo'],
      signal: stopper.signal,
      onNotice,
      onReady,
    };
    const served = serveQueue({ ...common, pool: { runJob: run }, ...options });
    const stop = () => Promise.all([stopper.abort(), served]);
    onTestFinished(stop);
    await Promise.race([ready, served]);
    return stop;
  }
  return { redis, address, notices, openDriver, startWorker };
}

describe('a URL', () => {
  test.each([
    ['redis://box', 'redis://box', { host: 'box', port: 6379, db: 0 }],
    ['REDIS://me:p%2Fw@rd@[::1]:7/3', 'redis://[::1]:7/3', { host: '::1', port: 7, db: 3, password: 'p/w@rd' }],
    ['rediss://me:pw@box/', 'rediss://box', { username: 'me', tls: { servername: 'box' } }],
  ])('%s is understood, and shown without its secrets', (url, shown, options) => {
    expect(parseAddress(url)).toMatchObject({ redactedUrl: shown, options });
  });

  test.each([
    'box:6379',
    'http://box',
    'redis://',
    'redis://me:12/pw@box',
    'redis://me:12#w@box',
    'redis://:1%@box',
  ])('%s is refused', (url) => expect(parseAddress(url)).toBeUndefined());
});

describe.skipIf(!HAS_REDIS).concurrent('a cluster', () => {
  test('carries typed arrays, big integers, remaining jobs and crashes', async (context) => {
    const { openDriver, startWorker } = await setUp(context);
    await startWorker(async ({ value }) => {
      if (value === 'crash') throw new JobCrash('boom');
      return { value, remainingJob: createEchoJob(Infinity) };
    });
    const cluster = await openDriver();
    const value = [Uint8Array.of(1, 2, 3).subarray(1), Float64Array.of(0.5), 2n ** 70n, new Map([[1, 'a']])];
    expect(await cluster.runJob(createEchoJob(value))).toEqual({ value, remainingJob: createEchoJob(Infinity) });
    await expect(cluster.runJob(createEchoJob('crash'))).rejects.toEqual(new JobCrash('boom'));
  });

  test('keeps two runs apart, and stores nothing of them afterwards', async (context) => {
    const { redis, openDriver, startWorker } = await setUp(context);
    await Promise.all([startWorker(), startWorker()]);
    const runs = ['a', 'b'].map(async (name) => {
      const cluster = await openDriver();
      const values = Array.from({ length: 40 }, (_, index) => `${name}${index}`);
      const replies = await Promise.all(values.map((value) => cluster.runJob(createEchoJob(value))));
      expect(replies.map(({ value }) => value)).toEqual(values);
      await cluster.close();
    });
    await Promise.all(runs);
    await context.expect.poll(() => redis.listRunKeys(), PATIENT).toEqual([]);
  });

  test('holds no more memory after 20 MB of jobs than after 2 MB', async (context) => {
    const { redis, openDriver, startWorker } = await setUp(context);
    await startWorker();
    const cluster = await openDriver();
    const usedAfter = async (jobs) => {
      for (let job = 0; job < jobs; job++) await cluster.runJob(createEchoJob(new Uint8Array(100_000)));
      return redis.getStatistic('used_memory');
    };
    const early = await usedAfter(20);
    expect((await usedAfter(180)) - early).toBeLessThan(1_500_000);
  });

  test('says that it waits for a worker, and follows workers as they join and leave', async (context) => {
    const { redis, notices, openDriver, startWorker } = await setUp(context, { password: 'sesame' });
    const cluster = await openDriver();
    expect(notices[0]).toContain(`backtrack worker --redis redis://127.0.0.1:${redis.port}`);
    const reply = cluster.runJob(createEchoJob(1));
    const stop = await startWorker(undefined, { threadCount: 8 });
    expect(await reply).toEqual({ value: 1 });
    await context.expect.poll(() => cluster.concurrency, PATIENT).toBe(16);
    await stop();
    await context.expect.poll(() => cluster.concurrency, PATIENT).toBe(2);
    await context.expect.poll(() => notices.at(-1), PATIENT).toContain('Waiting for a worker');
    expect(notices.join()).not.toContain('sesame');
  });

  test('removes waiting jobs, and cancels running ones, when the run is closed', async (context) => {
    const { redis, openDriver, startWorker } = await setUp(context);
    const { promise: started, resolve } = Promise.withResolvers();
    await startWorker(async (_job, signal) => {
      resolve();
      await new Promise((aborted) => signal.addEventListener('abort', aborted));
      throw new JobCrash('aborted');
    });
    const cluster = await openDriver();
    const replies = Promise.allSettled([1, 2, 3].map((value) => cluster.runJob(createEchoJob(value))));
    await started;
    await cluster.close();
    expect((await replies).map(({ status }) => status)).toEqual(Array(3).fill('rejected'));
    await context.expect.poll(() => redis.listRunKeys(), PATIENT).toEqual([]);
  });

  test.for([
    [{ version: '2.0.0' }, createEchoJob(1), 'the worker has version 1.0.0 of backtrack, and the job is from 2.0.0'],
    [{ plugins: [{ name: 'mine.ts', digest: 'ab' }] }, createEchoJob(1), 'the same copy of mine.ts'],
    [{}, { kind: 'file', path: 'a.csv' }, 'of the kind "file"'],
    [{}, { ...createEchoJob(1), dependency: { kind: 'file' } }, 'of the kind "file"'],
  ])('ends the run when a worker refuses a job: %j %j', async ([code, job, message], context) => {
    const { openDriver, startWorker } = await setUp(context);
    await startWorker();
    const failure = await (await openDriver({ codeVersion: { ...CODE, ...code } })).runJob(job).catch((error) => error);
    expect(failure).not.toBeInstanceOf(JobCrash);
    expect(failure.message).toContain(message);
  });

  test('has workers that outlive malformed jobs', async (context) => {
    const { redis, address, notices, openDriver, startWorker } = await setUp(context);
    await redis.runCommand('hset', 'backtrack:run:x', 1, 'not packed');
    const queue = new Queue('jobs', { connection: address.options, prefix: 'backtrack' });
    for (const data of [null, 'text', { ...CODE, run: 'x', number: 1 }]) await queue.add('job', data);
    await queue.close();
    await startWorker();
    expect(await (await openDriver()).runJob(createEchoJob(1))).toEqual({ value: 1 });
    expect(notices).toEqual(['Dropped a malformed job', expect.stringContaining('Refused a job')]);
  });

  test.for([true, false])('survives a restart of Redis (data kept: %s)', async (keepData, context) => {
    const { redis, openDriver, startWorker } = await setUp(context);
    const { promise: restarted, resolve } = Promise.withResolvers();
    await startWorker(({ value }) => restarted.then(() => ({ value })));
    const cluster = await openDriver();
    const replies = Promise.all([1, 2, 3].map((value) => cluster.runJob(createEchoJob(value))));
    await context.expect.poll(() => redis.countActiveJobs(), PATIENT).toBe(1);
    await redis.restart({ keepData });
    resolve();
    expect(await replies).toEqual([{ value: 1 }, { value: 2 }, { value: 3 }]);
  });

  test('stops a worker whose ACL denies fetching jobs', async (context) => {
    const { redis, address } = await setUp(context);
    await redis.runCommand('acl', 'setuser', 'default', '-bzpopmin');
    const signal = AbortSignal.timeout(15_000);
    const serving = serveQueue({ address, codeVersion: CODE, threadCount: 1, allowedJobKinds: [], pool: {}, signal });
    await expect(serving).rejects.toThrow(/cannot use the Redis server.*NOPERM.*bzpopmin/);
  });

  test.for(['LOADING', 'BUSY'])('completes a job after %s replies, with INFO denied', async (errorCode, context) => {
    const { redis, openDriver, startWorker } = await setUp(context, {
      extraArguments: ['--enable-debug-command', 'yes'],
    });
    await redis.runCommand('acl', 'setuser', 'limited', 'on', '>sesame', '~*', '&*', '+@all', '-@dangerous');
    await redis.runCommand('debug', 'populate', 2000);
    await redis.runCommand('config', 'set', 'busy-reply-threshold', 10, 'key-load-delay', 1000);
    await redis.runCommand('config', 'set', 'loading-process-events-interval-bytes', 1024);
    const address = parseAddress(redis.url.replace('//', '//limited:sesame@'));
    await startWorker(undefined, { address });
    const cluster = await openDriver({ address });
    const script = "local stop = redis.call('TIME')[1] + 3 while redis.call('TIME')[1] + 0 < stop do end";
    const blocking = errorCode === 'BUSY' ? redis.runCommand('eval', script, 0) : redis.runCommand('debug', 'reload');
    await context.expect.poll(() => redis.runCommand('get', 'key:0'), PATIENT).toContain(errorCode);
    const [reply] = await Promise.all([cluster.runJob(createEchoJob(1)), blocking]);
    expect(reply).toEqual({ value: 1 });
  });

  test.for([-1, 1])('refuses a job whose serialization format version differs by %i', async (difference, context) => {
    const { address, startWorker } = await setUp(context);
    const connection = await connectToRedis(address);
    context.onTestFinished(() => connection.close());
    const board = new RedisJobStore(connection.client);
    const order = { ...CODE, run: 'x', number: 1 };
    const packedJob = serialize(createEchoJob(1));
    packedJob[1] += difference;
    await startWorker();
    await board.writeJob(order, packedJob);
    const queue = new Queue('jobs', { connection: address.options, prefix: 'backtrack' });
    await queue.add('job', order);
    await queue.close();
    expect(deserialize(await board.popReply('x')).refusal).toContain('same major version of Node.js');
  });

  test('fails when the server stays unreachable, or is out of memory', async (context) => {
    const { redis, openDriver } = await setUp(context);
    const [timedDriver, other] = [await openDriver({ serverTimeoutMs: 3000 }), await openDriver()];
    await redis.runCommand('config', 'set', 'maxmemory', 1);
    await expect(other.runJob(createEchoJob(1))).rejects.toThrow(/cannot use the Redis server.*OOM/);
    await expect(timedDriver.runJob(createEchoJob(1))).rejects.toThrow('OOM');
    await redis.runCommand('config', 'set', 'maxmemory', 0);
    const cluster = await openDriver({ serverTimeoutMs: 3000 });
    await redis.kill();
    await expect(cluster.runJob(createEchoJob(1))).rejects.toThrow('has not answered for 3 s');
  });

  test('names a wrong password or database, and shows no password', async (context) => {
    const { redis, openDriver } = await setUp(context, { password: 'sesame' });
    for (const [url, cause] of [
      [redis.url.replace('sesame', 'barley'), 'WRONGPASS'],
      [redis.url.replace(':sesame@', ''), 'NOAUTH'],
      [`${redis.url}/99`, 'out of range'],
    ]) {
      const { message } = await openDriver({ address: parseAddress(url) }).catch((error) => error);
      expect(message).toContain(cause);
      expect(message).not.toMatch(/sesame|barley/);
    }
  });

  test('times out on a server that never replies', async ({ onTestFinished }) => {
    const { server, port } = await listenOnFreePort(createServer((socket) => socket.on('error', () => {}).resume()));
    onTestFinished(() => void server.close());
    const address = parseAddress(`redis://127.0.0.1:${port}`);
    await expect(ClusterExecutor.open({ address, codeVersion: CODE })).rejects.toThrow('it does not answer');
  });
});
