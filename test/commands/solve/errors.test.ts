import { existsSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import {
  CLI_PATH,
  createTemporaryDirectory,
  parseCsvRows,
  runCli,
  spawnCli,
  spawnProcess,
} from '../../support/command.ts';
import { createFaultyPlugin, createPuzzleLines, EMPTY, joinLines, UNIQUE } from './samples.ts';

const PATIENT = { timeout: 30_000, interval: 20 };
const read = (cwd, name) => readFileSync(join(cwd, name), 'utf8');
const shell = (script, cwd) =>
  spawnProcess('bash', ['-c', `solve() { "$0" "${CLI_PATH}" solve --no-record "$@"; }; ${script}`, process.execPath], {
    cwd,
  }).done;

function expectWholeRows(text) {
  expect(text.endsWith('\n')).toBe(true);
  const rows = parseCsvRows(text);
  expect(rows.length).toBeGreaterThan(0);
  expect(rows.every(({ solution }, at) => solution === UNIQUE[at % UNIQUE.length].solution)).toBe(true);
}

describe('an output that is also an input is refused', () => {
  test.each([
    'in.csv -o ./in.csv',
    'in.csv -o soft.csv',
    'in.csv -o hard.csv',
    'in.csv >> in.csv',
    '- -o in.csv < in.csv',
  ])('%s', async (words) => {
    const cwd = createTemporaryDirectory({ 'in.csv': createPuzzleLines(3) });
    symlinkSync('in.csv', join(cwd, 'soft.csv'));
    linkSync(join(cwd, 'in.csv'), join(cwd, 'hard.csv'));
    const { code, stderr } = await shell(`solve ${words}`, cwd);
    expect([code, read(cwd, 'in.csv')]).toEqual([2, createPuzzleLines(3)]);
    expect(stderr).toContain('also the input');
  });
});

describe('Ctrl-C', () => {
  const endless = ['--count', '1e15', '--timeout', 'none', '--no-record'];

  test('keeps the old output, and names the file with the finished rows', async () => {
    const cwd = createTemporaryDirectory({ 'in.csv': createPuzzleLines(40_000) + joinLines(EMPTY), 'out.csv': 'old' });
    const { child, done } = spawnCli(['solve', 'in.csv', '-o', 'out.csv', ...endless], { cwd });
    await vi.waitUntil(() => statSync(join(cwd, 'out.csv.partial'), { throwIfNoEntry: false })?.size > 1000, PATIENT);
    child.kill('SIGINT');
    const { code, stderr } = await done;
    expect([code, read(cwd, 'out.csv')]).toEqual([130, 'old']);
    expect(stderr).toContain('The finished rows are in out.csv.partial');
    expectWholeRows(read(cwd, 'out.csv.partial'));
  });

  test('is handled while the reader of the output is blocked', async () => {
    const { child, output, done } = spawnCli(['solve', 'in.csv', '--no-record'], {
      cwd: createTemporaryDirectory({ 'in.csv': createPuzzleLines(50_000) }),
    });
    await new Promise((resolve) => child.stdout.once('data', () => resolve(child.stdout.pause())));
    child.kill('SIGINT');
    await vi.waitUntil(() => output.stderr.includes('interrupted'), PATIENT);
    child.stdout.resume();
    expect((await done).code).toBe(130);
  });
});

test('a closed pipe ends the run quietly', async () => {
  const { code, stdout, stderr } = await shell(
    `set -o pipefail; solve ${EMPTY} --all | head -1`,
    createTemporaryDirectory(),
  );
  expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: 'line,puzzle,solution,status,note\n', stderr: '' });
});

test('a closed standard error does not fail the run', async () => {
  const { child, done } = spawnCli(['solve', UNIQUE[0].puzzle]);
  child.stderr.destroy();
  expect(await done).toMatchObject({ code: 0, stdout: expect.stringContaining(UNIQUE[0].solution) });
});

describe('a full disk', () => {
  test.skipIf(!existsSync('/dev/full')).each(['-o /dev/full', '> /dev/full'])('is an error: %s', async (words) => {
    const { code, stderr } = await shell(
      `solve in.csv ${words}`,
      createTemporaryDirectory({ 'in.csv': createPuzzleLines(3) }),
    );
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^backtrack: cannot write .*no space left on device\n$/)]);
  });

  test('keeps whole rows, and --resume finishes the rest', async () => {
    const cwd = createTemporaryDirectory({ 'in.csv': createPuzzleLines(60_000), 'out.csv': 'old' });
    const { code, stderr } = await shell('ulimit -f 6000; solve in.csv -o out.csv', cwd);
    expect([code, read(cwd, 'out.csv')]).toEqual([1, 'old']);
    expect(stderr).toContain('out.csv.partial');
    expectWholeRows(read(cwd, 'out.csv.partial'));
    expect((await shell('solve in.csv -o out.csv', cwd)).stderr).toContain('add --resume');
    expect((await shell('solve in.csv -o out.csv --resume --first', cwd)).stderr).toContain('--first');
    const resumed = await shell('solve in.csv -o out.csv --resume -j 1 && solve in.csv -q | cmp - out.csv', cwd);
    expect([resumed.code, resumed.stderr]).toEqual([0, expect.stringMatching(/^60,000 puzzles \([\d,]+ resumed\)/)]);
    expect(readdirSync(cwd).sort()).toEqual(['in.csv', 'out.csv']);
  });

  test('is not resumed once the input has changed, even with its length and time kept', async () => {
    const cwd = createTemporaryDirectory({ 'in.csv': createPuzzleLines(60_000) });
    const edit = 'touch -r in.csv time; printf 0 | dd of=in.csv conv=notrunc status=none; touch -r time in.csv';
    await shell(`(ulimit -f 6000; solve in.csv -o out.csv); ${edit}`, cwd);
    const { code, stderr } = await shell('solve in.csv -o out.csv --resume', cwd);
    expect([code, stderr]).toEqual([2, expect.stringContaining('the input in.csv has changed')]);
  });

  test('in the middle of one list of solutions is resumed too', async () => {
    const words = `${EMPTY} --all --max-nodes 600000 --timeout none`;
    const script = `(ulimit -f 3000; solve ${words} -o out.csv); solve ${words} -o out.csv --resume; solve ${words} | cmp - out.csv`;
    const { code, stderr } = await shell(script, createTemporaryDirectory());
    expect([code, stderr]).toEqual([0, expect.stringContaining('(1 resumed)')]);
  });
});

test('a truncated gzip is an error that keeps the rows before the truncation', async () => {
  const whole = gzipSync(createPuzzleLines(60_000));
  const cwd = createTemporaryDirectory({ 'in.gz': whole.subarray(0, whole.length - 1000), 'out.csv': 'old' });
  const { code, stderr } = await runCli(['solve', 'in.gz', '-o', 'out.csv'], { cwd });
  expect([code, read(cwd, 'out.csv')]).toEqual([2, 'old']);
  expect(stderr).toMatch(/in\.gz.*\nThe finished rows are in out\.csv\.partial\n$/);
  expectWholeRows(read(cwd, 'out.csv.partial'));
});

test('a results directory that cannot be written is reported before the work starts', async () => {
  const cwd = createTemporaryDirectory({ 'in.csv': createPuzzleLines(3) });
  const { code, stdout, stderr } = await runCli(['solve', 'in.csv', '--results', 'in.csv/results'], { cwd });
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining('cannot record timings in in.csv/results')]);
});

describe('a strategy in trouble', () => {
  async function solveWith(trouble) {
    const cwd = createTemporaryDirectory({
      'in.csv': createPuzzleLines(8),
      'mine.js': createFaultyPlugin(UNIQUE[5].puzzle, trouble),
    });
    const run = await runCli(['solve', 'in.csv', '--plugin', 'mine.js', '--timeout', '1s', '-j', '1'], { cwd });
    const rows = parseCsvRows(run.stdout);
    const others = (items) => items.toSpliced(5, 1).map(({ solution }) => solution);
    expect(others(rows)).toEqual(others(UNIQUE.slice(0, 8)));
    return { ...run, row: rows[5] };
  }

  test.each([
    ["throw new Error('oops')", 'crashed: oops'],
    ['process.exit(9)', 'crashed'],
    ['meter.solution(cells.fill(1))', 'failed the checker'],
    [`cells.set([...'${UNIQUE[0].solution}'].map(Number)); meter.solution(cells)`, 'failed the checker'],
  ])('affects only its own row: %s', async (trouble, note) => {
    const { code, row, stderr } = await solveWith(trouble);
    expect([code, row.status, row.puzzle, row.solution]).toEqual([1, 'error', UNIQUE[5].puzzle, '']);
    expect(row.note).toContain(note);
    expect(stderr).toContain('in.csv line 6');
  });

  test('times out when it hangs', async () => {
    const { code, row } = await solveWith('for (;;);');
    expect([code, row.status]).toEqual([3, 'gave-up']);
  });

  test('is retried after its worker crashes once', async () => {
    const once =
      "const fs = process.getBuiltinModule('fs'); if (!fs.existsSync('mark')) { fs.writeFileSync('mark', ''); process.exit(9); }";
    const { code, row } = await solveWith(`${once} meter.solution([...KNOWN.get(text)].map(Number))`);
    expect([code, row.solution]).toEqual([0, UNIQUE[5].solution]);
  });
});
