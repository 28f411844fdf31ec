import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CliFixture, waitUntil } from '../../support/cli-fixture.ts';
import { CLI_PATH, createTemporaryDirectory, ROOT, spawnProcess } from '../../support/command.ts';
import { createMultiSolutionPuzzle, formatGrid } from '../../support/puzzles.ts';

const SLOW_SUDOKU = ['--plugin', join(import.meta.dirname, '../../support/slow-sudoku.js')];
const EASY = readFileSync(join(ROOT, 'datasets/easy.csv'), 'utf8');

function setUp({ onTestFinished }) {
  const fixture = new CliFixture();
  onTestFinished(() => fixture.remove());
  writeFileSync(join(fixture.directory, 'a.csv'), EASY);
  return fixture;
}

/** Sends a signal once the run has saved some work, which a save at its very start does not hold. */
async function signalAfterCheckpoint(fixture, args, signal) {
  const run = fixture.startDriver(args);
  await waitUntil('progress is saved', () => run.ended || fixture.getCheckpointTime() > run.startMs + 1000);
  run.child.kill(signal);
  return run.done;
}

test.concurrent('a solve that is killed, then interrupted, ends with the rows of an uninterrupted run', async (context) => {
  const fixture = setUp(context);
  const args = ['solve', 'a.csv', 'a.csv', '--stats'];
  const expected = await fixture.waitForOutput(fixture.startDriver([...args, '-s', 'mrv']));
  const slow = [...args, ...SLOW_SUDOKU];
  expect((await signalAfterCheckpoint(fixture, [...slow, '-j', '1'], 'SIGKILL')).code).toBeNull();
  // As if the kill had come in the middle of a write.
  appendFileSync(join(fixture.directory, 'out.csv.partial'), 'a.csv,77,..3.');
  const interrupted = await signalAfterCheckpoint(fixture, [...slow, '-j', '1', '--resume'], 'SIGINT');
  expect(interrupted).toMatchObject({ code: 130, stderr: expect.stringContaining('--resume') });
  const last = fixture.startDriver([...slow, '-j', '3', '--resume']);
  expect(await fixture.waitForOutput(last)).toBe(expected);
  expect(last.stderr).toMatch(/\(\d+ resumed\)/);
  expect(fixture.listFiles(/^out/)).toEqual([]);
});

test.concurrent('saved progress is refused after a change, and kept until --restart', async (context) => {
  const fixture = setUp(context);
  const args = ['solve', 'a.csv', ...SLOW_SUDOKU, '-j', '1'];
  await signalAfterCheckpoint(fixture, args, 'SIGKILL');
  const saved = () =>
    fixture.listFiles(/^out/).map((name) => [name, readFileSync(join(fixture.directory, name), 'utf8')]);
  const before = saved();
  const expectRefusal = async (more, message) =>
    expect(await fixture.startDriver([...args, ...more]).done).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  await expectRefusal([], 'add --resume');
  await expectRefusal(['--resume', '--count', '5'], '--count was not given, and is now 5');
  appendFileSync(join(fixture.directory, 'a.csv'), '\n');
  await expectRefusal(['--resume'], 'the input a.csv has changed');
  expect(saved()).toEqual(before);
  await fixture.waitForOutput(fixture.startDriver(['solve', 'a.csv', '--restart']));
  expect(fixture.listFiles(/^out/)).toEqual([]);
});

test.each([
  ['puzzles', EASY + EASY.slice(EASY.indexOf('\n') + 1).repeat(300), []],
  ['all solutions', `${formatGrid(createMultiSolutionPuzzle(1))}\n`.repeat(5000), ['--all']],
])('after a write fails as on a full disk, --resume finishes the %s', async (_name, input, more) => {
  const cwd = createTemporaryDirectory({ 'in.csv': input });
  const runSolve = (blocks, ...args) => {
    const command = [process.execPath, CLI_PATH, 'solve', 'in.csv', '--no-record', ...more, ...args];
    return spawnProcess('bash', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'bash', ...command], { cwd }).done;
  };
  const whole = (await runSolve('unlimited')).stdout;
  const failed = await runSolve(Math.floor(whole.length / 1024) - 1, '-o', 'out.csv');
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('add --resume') });
  expect((await runSolve('unlimited', '-o', 'out.csv', '--resume')).code).toBe(0);
  expect(readFileSync(join(cwd, 'out.csv'), 'utf8') === whole).toBe(true);
});
