import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openCheckpointStore } from '../../src/commands/checkpoint-store.ts';
import { WriteGuard } from '../../src/io/sink/write-guard.ts';
import { UsageError } from '../../src/util/errors.ts';
import { createTemporaryDirectory, ROOT, spawnProcess } from '../support/command.ts';

const IDENTITY = { 'input:a.csv': { bytes: 10 }, count: 2, first: undefined, timeoutMs: Infinity };

async function openStore(path, options = {}, identity = IDENTITY) {
  const progress = await openCheckpointStore(
    { path, fingerprint: identity, parseState: async (state) => state },
    new WriteGuard(),
    options,
  );
  onTestFinished(() => progress.close());
  return progress;
}

async function saveCheckpoint(state = { rows: 5 }) {
  const path = join(createTemporaryDirectory(), 'run.checkpoint');
  const progress = await openStore(path);
  await progress.save(state);
  await progress.close();
  return path;
}

function editFile(path, change) {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

test('--resume gives what was saved last, and success leaves nothing', async () => {
  const path = await saveCheckpoint();
  const second = await openStore(path, { resume: true });
  expect(second.resumedState).toEqual({ rows: 5 });
  await Promise.all([second.save({ rows: 6 }), second.save({ rows: 7 }), second.close()]);
  const third = await openStore(path, { resume: true });
  expect(third.resumedState).toEqual({ rows: 7 });
  await third.remove();
  expect(readdirSync(join(path, '..'))).toEqual([]);
});

test('with nothing saved, --resume starts from the beginning', async () => {
  expect((await openStore(join(createTemporaryDirectory(), 'none'), { resume: true })).resumedState).toBeUndefined();
});

test('a save is due two seconds after the start, and after each save', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const progress = await openStore(join(createTemporaryDirectory(), 'run'));
  for (const state of [1, 2]) {
    vi.advanceTimersByTime(1999);
    expect(progress.isSaveDue()).toBe(false);
    vi.advanceTimersByTime(1);
    expect(progress.isSaveDue()).toBe(true);
    await progress.save(state);
  }
});

test('saved progress is discarded only by --restart', async () => {
  const path = await saveCheckpoint();
  await expect(openStore(path)).rejects.toThrow(/resume.*restart/);
  await expect(openStore(path, { resume: true, restart: true })).rejects.toThrow('mutually exclusive');
  const fresh = await openStore(path, { restart: true }, { count: 9 });
  expect([fresh.resumedState, fresh.discardedState, existsSync(path)]).toEqual([undefined, { rows: 5 }, false]);
});

test.each([
  [{ count: 3 }, 'count was 2, and is now 3'],
  [{ first: true }, 'first was not given, and is now given'],
  [{ timeoutMs: 500 }, 'timeoutMs was none, and is now 500'],
  [{ 'input:a.csv': { bytes: 11 } }, 'the input a.csv has changed'],
  [{ 'input:a.csv': undefined, 'input:b.csv': {} }, 'a.csv is no longer given; the input b.csv is new'],
])('a change is refused by name: %j', async (change, message) => {
  const path = await saveCheckpoint();
  const refusal = await openStore(path, { resume: true }, { ...IDENTITY, ...change }).catch((error) => error);
  expect(refusal).toBeInstanceOf(UsageError);
  expect(refusal.message).toContain(message);
  expect((await openStore(path, { resume: true })).resumedState).toEqual({ rows: 5 });
});

test.each([
  [(text) => text.replace('"rows":5', '"rows":6'), 'does not match its checksum'],
  [(text) => text.replace('"version":2', '"version":3'), 'format version 3'],
  [(text) => text.slice(0, -9), 'invalid JSON'],
  [() => 'null', 'not a checkpoint'],
])('a file that cannot be resumed is refused, and --restart replaces it: %#', async (change, message) => {
  const path = await saveCheckpoint();
  editFile(path, change);
  await expect(openStore(path, { resume: true })).rejects.toThrow(message);
  expect((await openStore(path, { restart: true })).resumedState).toBeUndefined();
});

test('a checkpoint that another release of the package wrote resumes', async () => {
  const path = join(createTemporaryDirectory(), 'run.checkpoint');
  const identity = { 'the version of backtrack': '0.0.1', '--max-nodes': 9 };
  writeFileSync(path, JSON.stringify({ format: 'backtrack-checkpoint', version: 1, identity, state: 'saved' }));
  expect((await openStore(path, { resume: true }, { rowVersion: 1, maxNodes: 9 })).resumedState).toBe('saved');
});

test('a torn write leaves the checkpoint before it', async () => {
  const path = await saveCheckpoint();
  writeFileSync(`${path}.tmp`, '{"format":"backtr');
  const progress = await openStore(path, { resume: true });
  expect(progress.resumedState).toEqual({ rows: 5 });
  await progress.remove();
  expect(readdirSync(join(path, '..'))).toEqual([]);
});

test('a save that fails is one notice, and keeps the checkpoint before it', async () => {
  const path = await saveCheckpoint();
  mkdirSync(`${path}.tmp`);
  const onNotice = vi.fn();
  const progress = await openStore(path, { resume: true, onNotice });
  await progress.save({ rows: 6 });
  await progress.save({ rows: 7 });
  expect(onNotice.mock.calls).toEqual([[expect.stringContaining('Cannot save the checkpoint')]]);
  expect(JSON.parse(readFileSync(path, 'utf8')).state).toEqual({ rows: 5 });
});

test('of two runs that start together, the second to save leaves the first alone', async () => {
  const path = join(createTemporaryDirectory(), 'run');
  const onNotice = vi.fn();
  const [first, second] = [await openStore(path), await openStore(path, { onNotice })];
  await first.save('first');
  await first.close();
  await second.save('second');
  await second.remove();
  expect(onNotice).toHaveBeenCalledWith(expect.stringContaining('another run'));
  expect((await openStore(path, { resume: true })).resumedState).toBe('first');
});

test('a live process keeps its checkpoint to itself, and a killed one does not', async () => {
  const path = join(createTemporaryDirectory(), 'run');
  const program = `
    const { openCheckpointStore } = await import(${JSON.stringify(join(ROOT, 'src/commands/checkpoint-store.ts'))});
    await (await openCheckpointStore({ path: process.argv[1], fingerprint: {} }, { addOutput() {} }, {})).save('theirs');
    console.log('saved');
    setInterval(() => {}, 1000);`;
  const other = spawnProcess(process.execPath, ['--input-type=module', '-e', program, path]);
  await expect.poll(() => other.output.stdout, { timeout: 30_000 }).toBe('saved\n');
  for (const options of [{}, { resume: true }, { restart: true }]) {
    await expect(openStore(path, options, {})).rejects.toThrow('another run is using');
  }
  other.child.kill('SIGKILL');
  await other.done;
  expect((await openStore(path, { resume: true }, {})).resumedState).toBe('theirs');
});
