import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shrinkPuzzle, solve } from '../../src/index.ts';
import { createTemporaryDirectory, parseCsvRows, ROOT, runCli } from '../support/command.ts';
import { createUnsolvablePuzzle, formatGrid } from '../support/puzzles.ts';

const DATASET = join(ROOT, 'datasets/hard.csv');
const SMALL_PUZZLE = '1.3434.2214343.1';
const countBlanks = (puzzle) => puzzle.split('.').length - 1;
const keepsClues = (puzzle, original) =>
  [...original].every((symbol, cell) => '.0'.includes(symbol) || symbol === puzzle[cell]);

/** An MRV solver. Each argument is source text that injects a bug. */
function createPlugin({
  select = 'digits',
  units = 'rowOf, columnOf, boxOf',
  prologue = '',
  epilogue = '',
  keys = '',
}) {
  const source = `let searchCount = 0;
  export default { problem: 'sudoku', ${keys} search({ cells, size, rowOf, columnOf, boxOf }, meter) {
    ${prologue}
    const units = [${units}];
    function fillCells() {
      const masks = units.map(() => Array(size).fill(0));
      cells.forEach((digit, cell) => units.forEach((unitOf, kind) => { masks[kind][unitOf[cell]] |= 1 << digit; }));
      let bestCell, digits;
      cells.forEach((value, cell) => {
        if (value || digits?.length < 2) return;
        const used = units.reduce((mask, unitOf, kind) => mask | masks[kind][unitOf[cell]], 0);
        const free = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((digit) => digit <= size && !(used >> digit & 1));
        if (!digits || free.length < digits.length) [bestCell, digits] = [cell, free];
      });
      if (!digits) return meter.solution(cells);
      for (const digit of ${select}) {
        cells[bestCell] = digit;
        if (!meter.place(bestCell, digit, digits.length > 1) || !fillCells()) return false;
      }
      cells[bestCell] = 0;
      return true;
    }
    fillCells();
    ${epilogue}
  } };`;
  return join(createTemporaryDirectory({ 'mine.js': source }), 'mine.js');
}

test('a solver that skips a candidate gets a grid with at most 40 blanks, on which solve fails', async () => {
  const plugin = createPlugin({ select: 'digits.length > 1 ? digits.slice(0, -1) : digits' });
  const { code, stdout } = await runCli(['shrink', DATASET, '--plugin', plugin, '-j', '1']);
  expect([code, stdout.split('\n')[0]]).toEqual([0, 'line,puzzle,reason']);
  const [{ line, puzzle, reason }] = parseCsvRows(stdout);
  expect(countBlanks(puzzle)).toBeLessThanOrEqual(40);
  expect(keepsClues(puzzle, parseCsvRows(readFileSync(DATASET, 'utf8'))[line - 2].puzzle)).toBe(true);
  expect(reason).toContain(`it missed the solution ${solve(puzzle).solution}`);
  const solved = await runCli(['solve', puzzle, '--plugin', plugin, '-j', '1']);
  expect([solved.code, parseCsvRows(solved.stdout)[0].status]).toEqual([1, 'error']);
});

test('the first failing line is reduced to the one blank that the solver cannot fill', async () => {
  const file = join(createTemporaryDirectory({ 'set.txt': `${SMALL_PUZZLE}\n1.3.3..2214343.1\n` }), 'set.txt');
  const plugins = [createPlugin({ select: 'digits.filter((digit) => digit !== 4 || bestCell !== 3)' })];
  const expected = {
    line: 2,
    puzzle: '123.341221434321',
    reason: expect.stringMatching(/missed the solution r1c4=4$/),
  };
  expect(await shrinkPuzzle(file, { plugins, workers: 1 })).toEqual({
    ...expected,
    blankCount: 1,
    originalBlankCount: 5,
  });
  expect(await shrinkPuzzle(file, { plugins, workers: 1, line: 1 })).toBeNull();
});

test('the reason names the constraint that a solution violates', async () => {
  const plugins = [createPlugin({ units: 'rowOf, columnOf', keys: 'firstOnly: true,' })];
  const { reason, puzzle } = await shrinkPuzzle('.'.repeat(16), { plugins, workers: 1 });
  expect(reason).toMatch(/failed the checker: \d appears twice in box \d/);
  expect(countBlanks(puzzle)).toBeLessThan(12);
});

test('an unsolvable puzzle is shrunk without conflicting clues', async () => {
  const original = formatGrid(createUnsolvablePuzzle(1, [2, 3]));
  const plugins = [createPlugin({ epilogue: "if (cells.includes(0)) throw new Error('no solution');" })];
  const { puzzle, reason } = await shrinkPuzzle(original, { plugins, workers: 1 });
  expect([solve(puzzle).status, keepsClues(puzzle, original)]).toEqual(['unsolvable', true]);
  expect(countBlanks(puzzle)).toBeLessThan(countBlanks(original));
  expect(reason).toMatch(/crashed: .*no solution/);
});

test('a failure that depends on earlier searches is reported unchanged', async () => {
  const file = join(createTemporaryDirectory({ 'set.txt': `${SMALL_PUZZLE}\n${SMALL_PUZZLE}\n` }), 'set.txt');
  const plugins = [createPlugin({ prologue: 'if (searchCount++ > 0) return;' })];
  const notices = [];
  const result = await shrinkPuzzle(file, { plugins, workers: 1, onNotice: (message) => notices.push(message) });
  expect(result).toMatchObject({ line: 2, puzzle: SMALL_PUZZLE });
  expect(notices).toEqual([expect.stringContaining('keeps state between searches')]);
});

test('a solver that hangs has no wrong answer, which exits with code 1', async () => {
  const plugin = createPlugin({ prologue: 'for (;;);' });
  const result = await runCli(['shrink', SMALL_PUZZLE, '--plugin', plugin, '--timeout', '10ms', '-j', '1']);
  expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/1 gave-up.*no wrong answer/s) });
});

test('a sudoku plugin is required, and is never overwritten', async () => {
  const plugin = createPlugin({});
  await expect(shrinkPuzzle(SMALL_PUZZLE, { plugins: [] })).rejects.toThrow('plugins must name a sudoku plugin');
  await expect(shrinkPuzzle(SMALL_PUZZLE, { plugins: [plugin], output: plugin, format: 'csv' })).rejects.toThrow(
    'also the input',
  );
});
