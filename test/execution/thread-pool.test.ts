import { expect, onTestFinished, test } from 'vitest';
import { JobCrash } from '../../src/execution/executor.ts';
import { ThreadPool } from '../../src/execution/thread-pool.ts';

function openPool(workers, workerData) {
  const pool = new ThreadPool({
    entry: new URL('toy-worker.js', import.meta.url).href,
    workers,
    sliceMs: 25,
    workerData,
  });
  onTestFinished(() => pool.close());
  return pool;
}

const createTableJob = (name) => ({ kind: 'table', name });
const runDependentJob = async (pool, name) =>
  (await pool.runJob({ kind: 'ticket', dependency: createTableJob(name) })).value;

test('a job gets its slice, and its value and remaining job are returned', async () => {
  const pool = openPool(1);
  expect(await pool.runJob({ kind: 'slice' })).toEqual({ value: 25 });
  const reply = { value: [2n ** 70n, Uint8Array.of(1, 2)], remainingJob: { kind: 'echo' } };
  expect(await pool.runJob({ kind: 'echo', ...reply })).toEqual(reply);
});

test('jobs start in the order given', async () => {
  const pool = openPool(1);
  const tickets = await Promise.all(Array.from({ length: 8 }, () => runDependentJob(pool, 'a')));
  expect(tickets).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

test.each([
  ['throw', 'boom'],
  ['exit', 'worker exited with code: 7'],
])('a job of the kind %s crashes alone', async (kind, message) => {
  const pool = openPool(1);
  for (let round = 0; round < 2; round++) {
    const [bad, good] = await Promise.allSettled([pool.runJob({ kind }), pool.runJob({ kind: 'echo', value: 5 })]);
    expect(bad.reason).toEqual(new JobCrash(message));
    expect(good.value).toEqual({ value: 5 });
  }
});

test('a shared value is built once for all threads, and the two latest are kept', async () => {
  const pool = openPool(2);
  const tickets = await Promise.all(Array.from({ length: 6 }, () => runDependentJob(pool, 'a')));
  expect(tickets.toSorted()).toEqual([0, 1, 2, 3, 4, 5]);
  const later = [];
  for (const name of 'bacab') later.push(await runDependentJob(pool, name));
  expect(later).toEqual([0, 6, 0, 7, 0]);
});

test('a shared value that failed is built again', async () => {
  const pool = openPool(1, new Int32Array(new SharedArrayBuffer(4)));
  const job = { kind: 'echo', value: 1, dependency: { kind: 'flaky-table' } };
  await expect(pool.runJob(job)).rejects.toThrow('no memory');
  expect(await pool.runJob(job)).toEqual({ value: 1 });
});

test('aborting ends a job that never returns, and the pool stays usable', async () => {
  const pool = openPool(1);
  await pool.runJob({ kind: 'echo' });
  await expect(pool.runJob({ kind: 'spin' }, AbortSignal.timeout(50))).rejects.toThrow('aborted');
  expect(await pool.runJob({ kind: 'echo', value: 1 })).toEqual({ value: 1 });
});

test('closing ends running and waiting jobs, and they do not count as crashes', async () => {
  const pool = openPool(1);
  const jobs = Promise.allSettled([1, 2, 3].map(() => pool.runJob({ kind: 'spin' })));
  await pool.close();
  expect((await jobs).map(({ reason }) => reason)).toEqual(Array(3).fill(new Error('the pool was closed')));
});

test.each([
  ['throw', 'bad entry'],
  ['exit', 'they exit at once'],
])('threads that %s as they start end the run, and leave no job waiting', async (how, cause) => {
  const pool = openPool(2, how);
  const jobs = await Promise.allSettled(Array.from({ length: 8 }, () => pool.runJob({ kind: 'echo' })));
  expect(jobs.at(-1).reason).toEqual(new Error(`the worker threads cannot start: ${cause}`));
});
