import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI_PATH, createTemporaryDirectory, ROOT, runCli, spawnProcess } from '../../support/command.ts';
import { createPuzzleLines } from './samples.ts';

const FILES = {
  'first.csv': createPuzzleLines(3),
  'second.csv': createPuzzleLines(200),
  'mine.mjs': "export { default } from './search.mjs';",
  'search.mjs': `export { default } from ${JSON.stringify(join(ROOT, 'examples/plugins/first-empty.ts'))};`,
};
const SOLVE = ['solve', 'first.csv', 'second.csv', '-o', 'out.csv', '--no-record', '-j', '1'];

/** The file size limit fails the write of the second input's rows, which leaves a checkpoint. */
async function interruptSolve(...options) {
  const cwd = createTemporaryDirectory(FILES);
  const command = ['-c', 'ulimit -f 8; exec "$@"', 'bash', process.execPath, CLI_PATH, ...SOLVE, ...options];
  expect((await spawnProcess('bash', command, { cwd }).done).stderr).toContain('--resume');
  return cwd;
}

function editFile(path, edit) {
  writeFileSync(path, edit(readFileSync(path, 'utf8')));
}

test.each([
  ['CRLF line ends', 'out.csv.partial', (text) => text.replaceAll('\n', '\r\n')],
  ['an edited status', 'out.csv.partial', (text) => text.replace('unique', 'solved')],
  ['an edited position', 'out.csv.checkpoint', (text) => text.replace(/"line":\d+/, '"line":2')],
])('resume rejects %s in %s', async (_name, file, edit) => {
  const cwd = await interruptSolve();
  editFile(join(cwd, file), edit);
  const expected = { code: 2, stderr: expect.stringContaining(file) };
  expect(await runCli([...SOLVE, '--resume'], { cwd })).toMatchObject(expected);
  expect(existsSync(join(cwd, 'out.csv'))).toBe(false);
});

test('resume rejects a change in a module that the plugin imports', async () => {
  const cwd = await interruptSolve('--plugin', 'mine.mjs');
  appendFileSync(join(cwd, 'search.mjs'), '// changed');
  const expected = { code: 2, stderr: expect.stringContaining('a module that a plugin imports has changed') };
  expect(await runCli([...SOLVE, '--plugin', 'mine.mjs', '--resume'], { cwd })).toMatchObject(expected);
});

test.each([
  ['--restart', '-a'],
  ['--resume', '-a'],
  ['--resume', '-al'],
])('%s in a directory copied with cp %s changes only the copy', async (flag, copyMode) => {
  const original = await interruptSolve();
  const partialRows = readFileSync(join(original, 'out.csv.partial'), 'utf8');
  const copy = join(createTemporaryDirectory(), 'copy');
  execFileSync('cp', [copyMode, original, copy]);
  expect((await runCli([...SOLVE, flag], { cwd: copy })).code).toBe(0);
  const { stdout } = await runCli(SOLVE.slice(0, 3), { cwd: copy });
  expect(readFileSync(join(copy, 'out.csv'), 'utf8')).toBe(stdout);
  expect(readFileSync(join(original, 'out.csv.partial'), 'utf8')).toBe(partialRows);
  expect(existsSync(join(copy, 'out.csv.partial'))).toBe(false);
});

test('--restart does not remove a partial output that is an input', async () => {
  const cwd = await interruptSolve();
  const { code } = await runCli(['solve', 'out.csv.partial', '-o', 'out.csv', '--restart'], { cwd });
  expect([code, existsSync(join(cwd, 'out.csv.partial'))]).toEqual([2, true]);
});
