import { expect, test } from 'vitest';
import { createTemporaryDirectory, parseCsvRows, runCli } from '../support/command.ts';

const PLUGIN = "export default { problem: 'queens', summary: '=1+1, \\x1b[2J', firstOnly: true, search() {} };";

test('list writes CSV to a pipe, with what each strategy can do', async () => {
  const { stdout, code } = await runCli(['list']);
  expect(code).toBe(0);
  const rows = Object.fromEntries(parseCsvRows(stdout).map((row) => [`${row.problem} ${row.strategy}`, row]));
  expect(rows['sudoku naive']).toMatchObject({ sizes: '4..25', can: 'first unique count all trace' });
  expect(rows['sudoku dlx']).toMatchObject({ can: 'first unique count all', nodes: 'placements' });
  expect(rows['queens arrays']).toMatchObject({ sizes: '1..32', can: 'first count all trace' });
  expect(rows['queens symmetry']).toMatchObject({ can: 'count' });
});

test.each([
  ['csv', /^queens,mine,1\.\.32,first trace,placements,"'=1\+1, \\u001b\[2J"$/m],
  ['jsonl', /^\{"problem":"queens","strategy":"mine","sizes":"1\.\.32","can":\["first","trace"\]/m],
  ['table', /^ {2}mine +=1\+1, \\u001b\[2J\n +size 1\.\.32; first, trace$/m],
])('list shows a plugin as %s, its text inert', async (format, expected) => {
  const cwd = createTemporaryDirectory({ 'mine.mjs': PLUGIN });
  const { stdout } = await runCli(['list', '--plugin', 'mine.mjs', '--format', format], { cwd });
  expect(stdout).toMatch(expected);
});
