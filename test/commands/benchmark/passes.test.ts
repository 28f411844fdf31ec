import { expect, test } from 'vitest';
import { timePasses } from '../../../src/commands/benchmark/runner/passes.ts';

/** Work on a clock that only the work moves. `cost` gives the ms of one instance at a given time. */
function simulateTask(cost, instances = 10) {
  const state = { now: 0, runs: [] };
  const task = {
    preparePass: (copies) => ({
      instances: copies * instances,
      run(timeoutMs) {
        const ms = Math.min(timeoutMs, copies * instances * cost(state.now));
        state.runs.push({ ms, isTimed: timeoutMs === Infinity });
        state.now += ms;
      },
    }),
  };
  return { state, passes: timePasses(task, () => state.now) };
}

test('quick work is repeated until a pass can be timed, and reported for one instance', async () => {
  const { state, passes } = simulateTask(() => 0.0002);
  const ns = await passes;
  expect(new Set(ns)).toEqual(new Set([200]));
  expect(ns.length).toBeGreaterThanOrEqual(5);
  for (const { ms } of state.runs.filter(({ isTimed }) => isTimed)) expect(ms).toBeGreaterThan(4);
  expect(state.now).toBeLessThan(100);
});

test('the warm-up goes on while the code is still getting faster', async () => {
  const { passes } = simulateTask((now) => Math.max(0.5, 4 * 0.5 ** (now / 40)));
  expect(new Set(await passes)).toEqual(new Set([500_000]));
});

test('slow work is warmed up in part, and run whole only once', async () => {
  const { state, passes } = simulateTask(() => 5000, 1);
  expect(await passes).toEqual([5e9]);
  expect(state.now).toBeLessThan(5100);
});

test('what the work throws is propagated', async () => {
  const run = (timeoutMs) => {
    if (timeoutMs === Infinity) throw new Error('broken');
  };
  let now = 0;
  await expect(timePasses({ preparePass: () => ({ instances: 1, run }) }, () => (now += 10))).rejects.toThrow('broken');
});
