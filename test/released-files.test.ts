// The fixtures were written by release 0.1.0, and the digests are those of its uninterrupted runs.
import { hash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createTemporaryDirectory, parseCsvRows, ROOT, runCli } from './support/command.ts';

const FIXTURES = join(ROOT, 'test/fixtures/release-0.1.0');
const INPUT_MTIME_SECONDS = 1_700_000_000;

function copyCheckpoints() {
  const cwd = createTemporaryDirectory();
  cpSync(join(FIXTURES, 'checkpoints'), cwd, { recursive: true });
  writeFileSync(join(cwd, 'all.csv.partial'), gunzipSync(readFileSync(join(cwd, 'all.csv.partial.gz'))));
  for (const name of readdirSync(cwd)) utimesSync(join(cwd, name), INPUT_MTIME_SECONDS, INPUT_MTIME_SECONDS);
  return cwd;
}

const SOLVE_RUNS = [
  ['out.csv', 'first.csv second.csv --stats', '64c4162b50fcd0d4d224e199c54883eac26b940f4b2c8974d83cfcda25189e9f'],
  ['out.jsonl', 'second.csv --count 3', 'aa2b095791f2f075e8c5888ee58a3e0bfce8e37ac946c7cddacd0da3c8e9374a'],
  ['out.txt', 'second.csv --format grid', '3fe14bf7c92d28be304e72da6110f38d3e85772dcd3ff42543c69e2cc65215c6'],
  ['all.csv', 'many.txt --all', 'c630b10e9ff398f5efd2c5329359509d9e9d9bac6b17b7028019ec9d3c7b7948'],
];

function resumeSolve(cwd, output, options) {
  return runCli(['solve', ...options.split(' '), '-s', 'naive', '-o', output, '--resume', '--no-record'], { cwd });
}

test.each(SOLVE_RUNS)('a version 1 checkpoint of %s resumes to identical output', async (output, options, sha256) => {
  const cwd = copyCheckpoints();
  expect(await resumeSolve(cwd, output, options)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/\d resumed/),
  });
  expect(hash('sha256', readFileSync(join(cwd, output)))).toBe(sha256);
});

test('in a version 1 checkpoint, auto means propagate for sizes other than 9x9', async () => {
  const cwd = copyCheckpoints();
  // The saved rows are of unique puzzles, so a lower limit only shortens the remaining row.
  const path = join(cwd, 'six.csv.checkpoint');
  writeFileSync(path, readFileSync(path, 'utf8').replace('50000000', '1000'));
  const runSolve = (...options) =>
    runCli(['solve', 'six.txt', 'six2.txt', '--count', '1000', '--stats', ...options], { cwd });
  expect(await runSolve('-o', 'six.csv', '--resume')).toMatchObject({ stderr: expect.stringContaining('3 resumed') });
  const resumedText = readFileSync(join(cwd, 'six.csv'), 'utf8');
  expect(resumedText).toBe((await runSolve('-s', 'propagate')).stdout);
  expect(resumedText).not.toBe((await runSolve()).stdout);
});

test.each([
  ['CRLF line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['an inserted line', (text) => `\n${text}`],
])('a version 1 partial output with %s is rejected', async (_name, edit) => {
  const cwd = copyCheckpoints();
  for (const [output, options] of SOLVE_RUNS.slice(0, 3)) {
    const path = join(cwd, `${output}.partial`);
    writeFileSync(path, edit(readFileSync(path, 'utf8')));
    const expected = { code: 2, stderr: expect.stringContaining(`the rows in ${output}.partial have changed`) };
    expect(await resumeSolve(cwd, output, options)).toMatchObject(expected);
  }
});

test.each([
  ['14 -s bitmask', ['365596']],
  ['8,17', ['92', '95815104']],
])('a version 1 checkpoint of queens %s resumes', async (options, expectedCounts) => {
  const { code, stdout } = await runCli(['queens', ...options.split(' '), '--resume'], { cwd: copyCheckpoints() });
  const rows = parseCsvRows(stdout);
  expect([code, rows.map(({ solutions }) => solutions)]).toEqual([0, expectedCounts]);
  // The checkpoint's elapsed time carries over, so the count did not start again.
  expect(Number(rows.at(-1).ms)).toBeGreaterThan(2289);
});

test('a version 1 checkpoint with an invalid field is rejected', async () => {
  const cwd = copyCheckpoints();
  const path = join(cwd, 'queens-14.checkpoint');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/"next":"\d+"/, '"next":-1'));
  const expected = { code: 2, stderr: expect.stringMatching(/queens-14.checkpoint: \[0\]/) };
  expect(await runCli(['queens', '14', '-s', 'bitmask', '--resume'], { cwd })).toMatchObject(expected);
});

test('a version 1 suite passes against its version 1 baseline', async () => {
  const words = ['check', '--suite', 'suite.json', '--baseline', 'baseline.json', '--no-record'];
  expect(await runCli(words, { cwd: FIXTURES })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('12 cases, 12 passed'),
  });
});
