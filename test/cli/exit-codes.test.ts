import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createPuzzleLines, EMPTY, joinLines } from '../commands/solve/samples.ts';
import { createTemporaryDirectory, runCli, spawnCli } from '../support/command.ts';

const createPlugin = (problem, body) => `export default { problem: '${problem}', search() { ${body} } };`;
const FILES = {
  'in.txt': createPuzzleLines(3),
  'ambiguous.txt': createPuzzleLines(30_000) + joinLines(EMPTY),
  'sudoku.mjs': createPlugin('sudoku', "throw new Error('broken')"),
  'queens.mjs': createPlugin('queens', "throw new Error('broken')"),
  'loop.mjs': "import { writeFileSync } from 'node:fs'; writeFileSync('imported', ''); for (;;);",
};

test.each([
  'check in.txt --plugin sudoku.mjs --update',
  'bench in.txt --plugin sudoku.mjs -s sudoku --rounds 1',
  'solve ambiguous.txt --strict',
  'solve in.txt --plugin sudoku.mjs',
  'queens 6 --plugin queens.mjs',
])('a closed pipe does not hide the failure of %s', async (command) => {
  const { child, done } = spawnCli(command.split(' '), { cwd: createTemporaryDirectory(FILES) });
  child.stdout.destroy();
  expect((await done).code).toBe(1);
});

test.each([
  ['--strict=1', 1],
  ['--strict=YES', 1],
  ['--strict=true', 1],
  ['--strict=0', 0],
  ['--strict=false', 0],
  ['--strict=maybe', 2],
  ['--strict=', 2],
  ['--noRecord=2', 2],
  ['-q=maybe', 2],
])('solve %s of an ambiguous grid exits with %i', async (flag, code) => {
  expect((await runCli(['solve', EMPTY, flag])).code).toBe(code);
});

test.each(['solve in.txt', 'queens 6', 'list'])('SIGINT ends %s while a plugin loops at import', async (command) => {
  const cwd = createTemporaryDirectory(FILES);
  const { child, done } = spawnCli([...command.split(' '), '--plugin', 'loop.mjs'], { cwd });
  await vi.waitUntil(() => existsSync(join(cwd, 'imported')), { timeout: 30_000 });
  child.kill('SIGINT');
  expect((await done).code).toBe(130);
});

test('the timeout ends a plugin that loops at import', async () => {
  const run = await runCli(['solve', 'in.txt', '--plugin', 'loop.mjs', '--timeout', '1s'], {
    cwd: createTemporaryDirectory(FILES),
  });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('loop.mjs: its import did not finish') });
});
