import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { CliFixture, killProcess, waitUntil } from './cli-fixture.ts';
import { RedisFixture } from './redis.ts';

/** Each happens while both workers are busy. One that replaces the driver returns the new one. */
export const FAULTS = {
  'a worker is killed mid-job': async ({ workers }) => {
    await killProcess(workers[0]);
  },
  'a worker is paused past its lock, then continued': async ({ redis, workers }) => {
    // With both stopped, the run stands still until every lock has expired.
    for (const { child } of workers) child.kill('SIGSTOP');
    await waitUntil('the locks expire', async () => (await redis.runCommand('keys', '*:lock')) === '');
    const held = (await redis.runCommand('lrange', 'backtrack:jobs:active', 0, -1)).split('\n');
    assert.notEqual(held[0], '');
    workers[1].child.kill('SIGCONT');
    const keys = held.map((id) => `backtrack:jobs:${id}`);
    await waitUntil(
      'the other worker has done their jobs',
      async () => (await redis.runCommand('exists', ...keys)) === '0',
    );
    workers[0].child.kill('SIGCONT');
  },
  'a worker leaves and another joins': async ({ workers, startWorker }) => {
    workers[0].child.kill('SIGTERM');
    await Promise.all([workers[0].done, startWorker()]);
  },
  'Redis restarts with its data': ({ redis }) => redis.restart({ keepData: true }),
  'Redis restarts without its data': ({ redis }) => redis.restart({ keepData: false }),
  'the driver is killed and resumed': async ({ stage, driver, startDriver }) => {
    await waitUntil('progress is saved', () => driver.ended || stage.getCheckpointTime());
    await sleep(100);
    assert.ok(!driver.ended, 'the run is too short to be killed');
    await killProcess(driver);
    return startDriver(['--resume']);
  },
};

/** Runs a command on two one-thread workers through some faults, and gives its answer. */
export async function runWithFaults(faults, args, workerArgs = []) {
  const [stage, redis] = [new CliFixture(), await RedisFixture.start()];
  try {
    const startWorker = () => stage.startWorker(redis.url, workerArgs);
    const startDriver = (more = []) => stage.startDriver([...args, '--redis', redis.url, ...more]);
    const workers = await Promise.all([startWorker(), startWorker()]);
    let driver = startDriver();
    for (const fault of faults) {
      await waitUntil('the workers are busy', async () => driver.ended || (await redis.countActiveJobs()) >= 2);
      assert.ok(!driver.ended, `the run ended before "${fault}": ${driver.stderr}`);
      driver = (await FAULTS[fault]({ stage, redis, workers, driver, startWorker, startDriver })) ?? driver;
    }
    await waitUntil('the run ends', () => driver.ended, 600_000);
    const answer = await stage.waitForOutput(driver);
    for (const worker of workers) assert.notEqual(worker.code, 1, worker.stderr);
    await waitUntil('Redis holds nothing of the run', async () => (await redis.listRunKeys()).length === 0);
    return answer;
  } finally {
    await Promise.all([stage.remove(), redis.remove()]);
  }
}
