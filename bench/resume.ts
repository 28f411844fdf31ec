// Kills long runs at random moments, resumes them, and checks their answers. Build first.
//   node bench/resume.ts [--kills 20] [--seed 1] [--queens 17] [--puzzles FILE|COUNT] [--only queens|solve]
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { writeCheckpoint } from '../src/execution/checkpoint.ts';
import { Random } from '../src/util/random.ts';
import { CliFixture, killProcess } from '../test/support/cli-fixture.ts';
import { type CommandWorkload, createQueensWorkload, createSolveWorkload } from './workloads.ts';

const MAX_KILL_DELAY_MS = 5500;
const MAX_UNSAVED_MS = 5000;
const SAVE_INTERVAL_MS = 2000;
const TIMED_SAVE_COUNT = 50;

const { values: options } = parseArgs({
  options: {
    kills: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    queens: { type: 'string', default: '17' },
    puzzles: { type: 'string', default: '200000' },
    only: { type: 'string' },
  },
});
const random = new Random(Number(options.seed));

/** A run that finishes before the kill count is reached is verified and restarted. */
async function killAndResume(stage: CliFixture, { args, expected }: CommandWorkload): Promise<void> {
  const stats = { kills: 0, resumed: 0, answers: 0, maxUnsavedMs: 0 };
  for (let isLastRun = false; !isLastRun; ) {
    isLastRun = stats.kills === Number(options.kills);
    if (stage.getCheckpointTime()) stats.resumed++;
    const run = stage.startDriver([...args, '--resume', '-j', String(1 + random.nextInteger(3))]);
    if (!isLastRun) {
      await Promise.race([run.done, sleep(random.nextInteger(MAX_KILL_DELAY_MS))]);
      await killProcess(run);
    }
    if ((await run.done).code === null) {
      stats.kills++;
      stats.maxUnsavedMs = Math.max(
        stats.maxUnsavedMs,
        Date.now() - Math.max(run.startMs, stage.getCheckpointTime() ?? 0),
      );
    } else {
      assert.equal(await stage.waitForOutput(run), expected);
      stats.answers++;
    }
  }
  console.log(
    `${args[0]}: ${stats.kills} kills, ${stats.resumed} runs resumed from a checkpoint, ${stats.answers} correct results; ` +
      `the oldest unsaved work was ${Math.round(stats.maxUnsavedMs)} ms old`,
  );
  assert.ok(stats.resumed > 0, 'no run lasted long enough to write a checkpoint; use a larger workload');
  assert.ok(stats.maxUnsavedMs <= MAX_UNSAVED_MS);
  assert.deepEqual(stage.listFiles(/partial/), []);
}

/** Measures an upper bound on checkpoint overhead: in a real run, workers continue during the write. */
async function timeSaves(stage: CliFixture): Promise<void> {
  const start = performance.now();
  for (let save = 0; save < TIMED_SAVE_COUNT; save++) {
    await writeCheckpoint(join(stage.directory, 'timed'), { fingerprint: {}, state: 'x'.repeat(2000) });
  }
  const ms = (performance.now() - start) / TIMED_SAVE_COUNT;
  console.log(`a checkpoint takes ${ms.toFixed(2)} ms, ${((100 * ms) / SAVE_INTERVAL_MS).toFixed(2)}% of its interval`);
}

const stage = new CliFixture();
try {
  if (options.only !== 'solve') await killAndResume(stage, createQueensWorkload(options.queens, 'symmetry'));
  if (options.only !== 'queens')
    await killAndResume(stage, await createSolveWorkload(stage, options.puzzles, 'propagate'));
  await timeSaves(stage);
} finally {
  await stage.remove();
}
