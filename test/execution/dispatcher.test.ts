import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dispatchJobs } from '../../src/execution/dispatcher.ts';
import { JobCrash } from '../../src/execution/executor.ts';
import { splitRange } from '../../src/util/range.ts';

function bisectRange(range) {
  const middle = Math.floor((range.from + range.to) / 2);
  return middle === range.from
    ? [range]
    : [
        { ...range, to: middle },
        { ...range, from: middle },
      ];
}

const listNumbers = ({ from, to }) => Array.from({ length: to - from }, (_, index) => from + index);
const MEGABYTE = 1 << 20;

/** A job is a range, and its value is the numbers in it. */
function createPlan(to, length, changes = {}) {
  const handleCrash = (job, cause) => [`${job.from} lost: ${cause}`];
  return { jobs: splitRange({ from: 0, to }, length), splitJob: bisectRange, handleCrash, ...changes };
}

function createFakeExecutor(slots, work = (job) => ({ value: listNumbers(job) })) {
  const executor = {
    concurrency: slots,
    started: [],
    running: 0,
    peak: 0,
    async runJob(job) {
      executor.started.push(job);
      executor.peak = Math.max(executor.peak, ++executor.running);
      try {
        await setImmediate();
        return await work(job);
      } finally {
        executor.running--;
      }
    },
  };
  return executor;
}

async function collectValues(finished, into = []) {
  for await (const { value } of finished) into.push(...value);
  return into;
}

async function waitForTicks(count) {
  for (let done = 0; done < count; done++) await setImmediate();
}

test('every value is yielded once and in order, for any delays, remaining jobs and crashes', async () => {
  const steps = fc.record({ delay: fc.nat(4), done: fc.integer({ min: 1, max: 12 }) });
  const cases = fc.record({
    to: fc.nat(60),
    length: fc.integer({ min: 1, max: 12 }),
    slots: fc.integer({ min: 1, max: 6 }),
    bytes: fc.constantFrom(0, MEGABYTE, 100 * MEGABYTE),
    crashingNumbers: fc.uniqueArray(fc.nat(60), { maxLength: 3 }),
    script: fc.array(steps, { minLength: 1, maxLength: 20 }),
  });
  const checkProperty = async ({ to, length, slots, bytes, crashingNumbers, script }) => {
    let step = 0;
    const executor = createFakeExecutor(slots, async (job) => {
      const { delay, done } = script[step++ % script.length];
      await waitForTicks(delay);
      const end = Math.min(job.to, job.from + done);
      const value = listNumbers({ from: job.from, to: end });
      if (value.some((number) => crashingNumbers.includes(number))) throw new JobCrash('boom');
      return { value, remainingJob: end < job.to ? { ...job, from: end } : undefined };
    });
    const expected = listNumbers({ from: 0, to }).map((n) => (crashingNumbers.includes(n) ? `${n} lost: boom` : n));
    expect(await collectValues(dispatchJobs(createPlan(to, length, { getByteCount: () => bytes }), executor))).toEqual(
      expected,
    );
    expect(executor.peak).toBeLessThanOrEqual(slots);
  };
  await fc.assert(fc.asyncProperty(cases, checkProperty), { seed: 8, numRuns: 300 });
});

test('a remaining job is split, and its parts run before any new job', async () => {
  const executor = createFakeExecutor(1, (job) =>
    job.from === 0 ? { value: [0, 1], remainingJob: { from: 2, to: 10 } } : { value: listNumbers(job) },
  );
  await collectValues(dispatchJobs(createPlan(20, 10), executor));
  expect(executor.started.map(({ from, to }) => `${from}-${to}`)).toEqual(['0-10', '2-6', '6-10', '10-20']);
});

test('more slots are used as soon as the executor has them', async () => {
  const executor = createFakeExecutor(1, (job) => {
    executor.concurrency = 5;
    return { value: listNumbers(job) };
  });
  await collectValues(dispatchJobs(createPlan(50, 1), executor));
  expect(executor.peak).toBe(5);
});

describe('back-pressure', () => {
  test.each([
    ['large values', 2 * MEGABYTE, 10],
    ['tiny values', 0, 1100],
  ])('a stalled consumer blocks an infinite source with %s', async (_name, bytes, maxJobCount) => {
    const executor = createFakeExecutor(2);
    const finished = dispatchJobs(createPlan(Infinity, 1, { getByteCount: () => bytes }), executor);
    await finished.next();
    await waitForTicks(1000);
    expect(executor.started.length).toBeLessThan(maxJobCount);
    await finished.return();
  });

  test('a slow job blocks the jobs behind it, and its own parts still run concurrently', async () => {
    const slow = Promise.withResolvers();
    const executor = createFakeExecutor(4, (job) => (job.from === 0 ? slow.promise : { value: listNumbers(job) }));
    const all = collectValues(
      dispatchJobs(createPlan(1000, 10, { getByteCount: (value) => (value.length > 5 ? 2 * MEGABYTE : 0) }), executor),
    );
    await waitForTicks(200);
    const before = executor.started.length;
    expect(before).toBeLessThan(15);
    slow.resolve({ value: [0, 1], remainingJob: { from: 2, to: 10 } });
    await setImmediate();
    expect(executor.started.slice(before)).toEqual([
      { from: 2, to: 6 },
      { from: 6, to: 10 },
    ]);
    expect(executor.running).toBe(2);
    expect(await all).toEqual(listNumbers({ from: 0, to: 1000 }));
  });
});

describe('failures', () => {
  test('a job that crashes once is retried unsplit', async () => {
    const executor = createFakeExecutor(1, (job) => {
      if (executor.started.length === 1) throw new JobCrash('once');
      return { value: listNumbers(job) };
    });
    expect(await collectValues(dispatchJobs(createPlan(3, 3), executor))).toEqual([0, 1, 2]);
    expect(executor.started).toEqual([
      { from: 0, to: 3 },
      { from: 0, to: 3 },
    ]);
  });

  test('one crashing item in 1,024 is isolated by bisection', async () => {
    const executor = createFakeExecutor(2, (job) => {
      if (job.from <= 700 && job.to > 700) throw new JobCrash('boom');
      return { value: listNumbers(job) };
    });
    const values = await collectValues(dispatchJobs(createPlan(1024, 1024), executor));
    expect(values.slice(699, 702)).toEqual([699, '700 lost: boom', 701]);
    expect(executor.started).toHaveLength(2 + 2 * 10);
  });

  test('a plan whose handleCrash throws fails the run', async () => {
    const executor = createFakeExecutor(2, () => Promise.reject(new JobCrash('boom')));
    const handleCrash = (_job, cause) => Promise.reject(new Error(`no total: ${cause}`));
    await expect(collectValues(dispatchJobs(createPlan(4, 2, { handleCrash }), executor))).rejects.toThrow(
      'no total: boom',
    );
  });

  test('any other failure of the executor ends the run without a retry', async () => {
    const executor = createFakeExecutor(1, () => Promise.reject(new Error('gone')));
    await expect(collectValues(dispatchJobs(createPlan(9, 3), executor))).rejects.toThrow('gone');
    expect(executor.started).toHaveLength(1);
  });

  test('a failing source still yields the jobs read before the failure', async () => {
    async function* generateJobs() {
      yield* splitRange({ from: 0, to: 6 }, 2);
      throw new Error('unreadable');
    }
    const values = [];
    const all = collectValues(dispatchJobs(createPlan(0, 1, { jobs: generateJobs() }), createFakeExecutor(8)), values);
    await expect(all).rejects.toThrow('unreadable');
    expect(values).toEqual([0, 1, 2, 3, 4, 5]);
  });
});

describe('stopping', () => {
  test('an abort ends the wait for jobs and input that never arrive', async () => {
    const never = new Promise(() => {});
    async function* generateJobs() {
      yield { from: 0, to: 1 };
      yield await never;
    }
    const stop = new AbortController();
    const executor = createFakeExecutor(2, () => never);
    const all = collectValues(dispatchJobs(createPlan(0, 1, { jobs: generateJobs() }), executor, stop.signal));
    await waitForTicks(5);
    stop.abort(new Error('interrupted'));
    await expect(all).rejects.toThrow('interrupted');
  });

  test('nothing starts after an abort', async () => {
    const executor = createFakeExecutor(2);
    await expect(
      collectValues(dispatchJobs(createPlan(9, 1), executor, AbortSignal.abort(new Error('no')))),
    ).rejects.toThrow('no');
    expect(executor.started).toEqual([]);
  });

  test('a consumer that returns early closes the source, and starts nothing more', async () => {
    let closed = false;
    function* generateJobs() {
      try {
        yield* splitRange({ from: 0, to: Infinity }, 1);
      } finally {
        closed = true;
      }
    }
    const executor = createFakeExecutor(2);
    for await (const _ of dispatchJobs(createPlan(0, 1, { jobs: generateJobs() }), executor)) break;
    const started = executor.started.length;
    await waitForTicks(10);
    expect([closed, executor.started.length]).toEqual([true, started]);
  });
});
