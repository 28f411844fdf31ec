import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { createRowWriter } from '../../../src/commands/queens/output.ts';
import { loadWriter } from '../../../src/io/formats.ts';
import { createPluginSource, FUNDAMENTALS, isSolution, TOTALS } from '../../queens/oracle.ts';
import { createTemporaryDirectory, parseCsvRows, runCli, spawnCli } from '../../support/command.ts';

const runQueensCli = (commandLine, options) => runCli(['queens', ...commandLine.split(' ')], options);
const parseCounts = (stdout) => parseCsvRows(stdout).map(({ n, solutions, status }) => `${n} ${solutions} ${status}`);

test('counts a range, and records it', async () => {
  const cwd = createTemporaryDirectory();
  const { code, stdout } = await runQueensCli('1..13 --fundamental', { cwd });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^n,solutions,status,ms,fundamental\n/);
  expect(parseCsvRows(stdout).map((row) => Number(row.solutions))).toEqual(TOTALS.slice(0, 13));
  expect(parseCsvRows(stdout).map((row) => Number(row.fundamental))).toEqual(FUNDAMENTALS.slice(0, 13));
  expect(readdirSync(cwd)).toEqual(['results']);
  const [file] = readdirSync(join(cwd, 'results'));
  const lines = readFileSync(join(cwd, 'results', file), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);
  expect(lines[8]).toMatchObject({ type: 'run', problem: 'queens', n: 8, question: 'count', solutions: '92' });
  expect(lines.at(-1).type).toBe('end');
});

test('JSON keeps every digit of a count past 2^53', async () => {
  const { encodeRows } = await loadWriter('jsonl');
  const writer = createRowWriter({ writeTable: (table) => Buffer.from(encodeRows(table)).toString() }, false);
  const row = writer.writeCount({ n: 27, solutions: 2n ** 57n + 1n, status: 'counted', ms: 1 });
  expect(row).toBe('{"n":27,"solutions":144115188075855873,"status":"counted","ms":1}\n');
});

test.each([
  ['3..4 --first -s naive', 'n,columns\n3,\n4,2 4 1 3\n'],
  ['2,4 --all --format jsonl', '{"n":2,"columns":null}\n{"n":4,"columns":[2,4,1,3]}\n{"n":4,"columns":[3,1,4,2]}\n'],
  ['4 --first --place 1,3 --format grid', '4x4\n  1 2 3 4\n1 . . Q .\n2 Q . . .\n3 . . . Q\n4 . Q . .\n\n'],
  ['2 6 --all --fundamental --format table', 'n  columns\n2  unsolvable\n6  2 4 6 1 3 5\n'],
])('queens %s', async (commandLine, stdout) => {
  expect(await runQueensCli(`${commandLine} -q`)).toMatchObject({ code: 0, stdout, stderr: '' });
});

test('streams a large board to a file, in the format of its extension', async () => {
  const cwd = createTemporaryDirectory();
  expect((await runQueensCli('200002 --first -o board.jsonl', { cwd })).code).toBe(0);
  const { columns } = JSON.parse(readFileSync(join(cwd, 'board.jsonl'), 'utf8'));
  expect(columns).toHaveLength(200_002);
  expect(isSolution(columns)).toBe(true);
});

test('a long list stops when the pipe is closed', async () => {
  const { child, output, done } = spawnCli(['queens', '20', '--all']);
  await vi.waitFor(() => expect(output.stdout).toMatch(/\n20,1 3 5 2 4 13 .*\n/), { timeout: 50_000 });
  child.stdout.destroy();
  expect((await done).code).toBe(0);
});

test('a size that times out has no count, and the other sizes continue', async () => {
  const { code, stdout } = await runQueensCli('25,6 -s bitmask --timeout 300ms');
  expect([code, ...parseCounts(stdout)]).toEqual([3, '25  gave-up', '6 4 counted']);
});

test.each([
  ['0', 'at least 1'],
  ['9..4', 'write 4..9'],
  ['2.5', 'positive integers'],
  ['8,33', 'up to 32'],
  ['100000001 --first', 'up to 100,000,000'],
  ['8,4 --place 5,1', 'queen at 5,1 is outside the 4x4 board'],
  ['8 --place 1,1 --place 3,3', 'queens at 1,1 and 3,3 attack each other along a diagonal'],
  ['8 --place 1,1 --fundamental', '--fundamental and --place are mutually exclusive'],
  ['8 --all -s symmetry', 'only counts the empty board'],
  ['24 -s quadrants', 'up to 23'],
  ['8 --format grid', 'requires --first or --all'],
])('rejects queens %s before writing anything', async (commandLine, cause) => {
  const cwd = createTemporaryDirectory();
  const { code, stderr } = await runQueensCli(`${commandLine} -o out.csv`, { cwd });
  expect([code, readdirSync(cwd)]).toEqual([2, []]);
  expect(stderr).toContain(cause);
  expect(stderr.trim().split('\n')).toHaveLength(1);
});

describe('a plugin', () => {
  const runWithPlugin = (commandLine, ...source) =>
    runQueensCli(`${commandLine} --plugin mine.js -j 1`, {
      cwd: createTemporaryDirectory({ 'mine.js': createPluginSource(...source) }),
    });

  test('lists in order though it searches backwards, and may log or alter its board', async () => {
    const { stdout } = await runWithPlugin('4 --all', "console.log('hello'); queueMicrotask(() => allowed.fill(0));");
    expect(stdout).toBe('n,columns\n4,2 4 1 3\n4,3 1 4 2\n');
  });

  test.each([
    ['throws', "throw new Error('boom');", 'boom'],
    ['exits', 'process.exit(7);', 'exited'],
    ['reports a bad board', 'meter.solution([0, 1, 2, 3, 4, 5]);', 'failed the checker'],
    ['misses solutions', 'return;', 'it missed a solution'],
  ])('that %s on one size does not affect the others', async (_, faultSource, cause) => {
    const { code, stdout, stderr } = await runWithPlugin('5..7', `if (n === 6) { ${faultSource} }`);
    expect([code, ...parseCounts(stdout)]).toEqual([1, '5 10 counted', '6  error', '7 40 counted']);
    expect(stderr).toContain(cause);
  });

  test('that hangs is reported as gave-up', async () => {
    const { code, stdout } = await runWithPlugin('13,7 --timeout 1s', 'while (n === 13);');
    expect([code, ...parseCounts(stdout)]).toEqual([3, '13  gave-up', '7 40 counted']);
  });

  test.each([
    ['8 --place 1,1', 'allowed.fill(255);', 'rules out'],
    ['8 --place 1,1 --all', 'report = (columns) => meter.solution(columns) && meter.solution(columns);', 'twice'],
    ['8 --first', 'return;', 'this board has one'],
  ])('with wrong output is detected for %s', async (commandLine, faultSource, cause) => {
    expect(await runWithPlugin(commandLine, faultSource)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
  });

  test('that finds only a first solution cannot count', async () => {
    expect((await runWithPlugin('8', '', 'firstOnly: true,')).code).toBe(2);
  });
});

test('a killed count resumes with a different worker count, and its checkpoint is never discarded implicitly', async () => {
  // Each subproblem sleeps while SLEEP is set, so that the run lasts until a checkpoint is saved.
  const sleepSource =
    'if (process.env.SLEEP && n > 12) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);';
  const cwd = createTemporaryDirectory({
    'mine.js': createPluginSource(`${sleepSource} if (process.env.DONE && allowed[0] === 1) throw 'again';`),
  });
  const commandLine = '6,13 --plugin mine.js -o counts.csv --no-record';
  const { child, done } = spawnCli(['queens', ...commandLine.split(' '), '-j', '1'], { cwd, env: { SLEEP: '1' } });
  await vi.waitFor(() => expect(existsSync(join(cwd, 'queens-6_13.checkpoint'))).toBe(true), { timeout: 50_000 });
  child.kill('SIGKILL');
  await done;

  const createExpectedError = (cause) => ({ code: 2, stderr: expect.stringContaining(cause) });
  expect(await runQueensCli(commandLine, { cwd })).toMatchObject(createExpectedError('add --resume'));
  expect(await runQueensCli(`${commandLine} --resume --place 1,2`, { cwd })).toMatchObject(
    createExpectedError('--place'),
  );
  expect((await runQueensCli(`${commandLine} --resume -j 2`, { cwd, env: { DONE: '1' } })).code).toBe(0);
  expect(parseCounts(readFileSync(join(cwd, 'counts.csv')))).toEqual(['6 4 counted', '13 73712 counted']);
  expect(readdirSync(cwd).sort()).toEqual(['counts.csv', 'mine.js']);
});
