import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createTemporaryDirectory, parseCsvRows, ROOT, runCli, spawnCli } from '../../support/command.ts';
import {
  createMultiSolutionPuzzle,
  createUniquePuzzle,
  createUnsolvablePuzzle,
  formatGrid,
} from '../../support/puzzles.ts';
import { createSudokuPluginSource } from './support.ts';

const GRIDS = [
  createUniquePuzzle(1).puzzle,
  createMultiSolutionPuzzle(2),
  createUnsolvablePuzzle(3),
  createUniquePuzzle(4).puzzle,
].map((grid) => formatGrid(grid));
const DATA = { 'a.csv': `puzzle\n${GRIDS.join('\n')}\n` };
/** Ample on a loaded machine, so that nothing here depends on speed. */
const SINGLE_ROUND_ARGS = ['--rounds', '1', '--budget', '20m'];
const STOP_AT_ONE =
  'const real = meter; meter = { visit() {}, undo() {}, place: () => true, solution: (s) => (real.solution(s), false) };';
const readExample = (name) => readFileSync(join(ROOT, 'examples/plugins', name), 'utf8');
const indexByStrategy = (rows) => Object.fromEntries(rows.map((row) => [row.strategy, row]));

test('the example plugins search as the built-in strategies do, in a CommonJS package too', async () => {
  const plugins = { 'first-empty.ts': readExample('first-empty.ts'), 'row-by-row.ts': readExample('row-by-row.ts') };
  const cwd = createTemporaryDirectory({ ...DATA, ...plugins, 'package.json': '{ "type": "commonjs" }' });
  const args = ['--plugin', 'first-empty.ts', '--plugin', 'row-by-row.ts', '-s', 'naive,first-empty,row-by-row'];
  const { code, stdout, stderr } = await runCli(['bench', 'a.csv', '--queens', '8', ...args, ...SINGLE_ROUND_ARGS], {
    cwd,
  });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^Recorded in results.*\n$/)]);
  const [sudoku, queens] = [...Map.groupBy(parseCsvRows(stdout), (row) => row.workload).values()].map(indexByStrategy);
  const { nodes, guesses } = sudoku.naive;
  expect(sudoku['first-empty']).toMatchObject({ question: 'unique', instances: '4', solved: '4', nodes, guesses });
  // Knuth gives 2,057 nodes for eight queens, the root included.
  expect(queens['row-by-row']).toMatchObject({ question: 'count', solved: '1', nodes: '2056' });
  for (const row of parseCsvRows(stdout)) expect(Number(row.ns_per_instance) * Number(row.peak_mb)).toBeGreaterThan(0);
  const [file] = readdirSync(join(cwd, 'results'));
  expect((await runCli(['report', join('results', file)], { cwd })).stdout).toBe(stdout);
});

test('faulty plugins are named with their puzzle, get no time, and affect no other row', async () => {
  const faults = {
    unsolvable: `if (grid === '${GRIDS[3]}') return;`,
    unique: STOP_AT_ONE,
    throws: `if (grid === '${GRIDS[0]}') throw new Error('oops');`,
    alters: 'puzzle.cells.fill(0);',
    exits: 'process.exit(7);',
    sound: "console.log('chatter');",
  };
  const files = Object.fromEntries(
    Object.entries(faults).map(([name, code]) => [`${name}.js`, createSudokuPluginSource(code)]),
  );
  const args = [...Object.keys(files).flatMap((file) => ['--plugin', file]), '-s', Object.keys(faults).join()];
  const { code, stdout, stderr } = await runCli(['bench', 'a.csv', ...args, ...SINGLE_ROUND_ARGS], {
    cwd: createTemporaryDirectory({ ...DATA, ...files }),
  });
  expect(code).toBe(1);
  expect(stderr).toContain(`unsolvable is wrong on a.csv, line 5 (${GRIDS[3]}): answered unsolvable, but`);
  expect(stderr).toContain(`line 3 (${GRIDS[1]}): answered unique, but the right answer is multiple`);
  expect(stderr).toContain(`throws crashed on a.csv, line 2 (${GRIDS[0]}): the strategy crashed: oops`);
  expect(stderr).toMatch(/alters is wrong .* failed the checker/);
  expect(stderr).toContain('exits crashed on a.csv: its process ended with exit code 7');
  expect(parseCsvRows(stdout).flatMap((row) => (row.ns_per_instance ? row.strategy : []))).toEqual(['sound']);
});

test('skipping the proof of uniqueness is caught even where every puzzle is unique', async () => {
  const cwd = createTemporaryDirectory({ 'a.txt': GRIDS[0], 'hasty.js': createSudokuPluginSource(STOP_AT_ONE) });
  const { code, stderr } = await runCli(
    ['bench', 'a.txt', '--plugin', 'hasty.js', '-s', 'hasty', ...SINGLE_ROUND_ARGS],
    {
      cwd,
    },
  );
  expect([code, stderr]).toEqual([1, expect.stringContaining('set firstOnly')]);
});

test('a plugin that hangs has given up, which is an outcome', async () => {
  const createHangingPlugin = (problem) =>
    `export default { name: 'hang', problem: '${problem}', search() { for (;;); } };`;
  const cwd = createTemporaryDirectory({
    'a.txt': GRIDS[0],
    's.js': createHangingPlugin('sudoku'),
    'q.js': createHangingPlugin('queens'),
  });
  const args = ['a.txt', '--queens', '6', '--plugin', 's.js', '--plugin', 'q.js', '-s', 'hang', '--timeout', '50ms'];
  const { code, stdout } = await runCli(['bench', ...args, ...SINGLE_ROUND_ARGS], { cwd });
  expect(code).toBe(0);
  expect(parseCsvRows(stdout)).toMatchObject(Array(2).fill({ solved: '0', gave_up: '1', par2: '100000000' }));
});

test('one solver that finds only a first solution sets the question for all', async () => {
  const cwd = createTemporaryDirectory({ ...DATA, 'mine.js': createSudokuPluginSource('', 'firstOnly: true,') });
  const { stdout } = await runCli(['bench', 'a.csv', '--plugin', 'mine.js', '-s', 'mine,simd', ...SINGLE_ROUND_ARGS], {
    cwd,
  });
  expect(parseCsvRows(stdout)).toMatchObject(Array(2).fill({ question: 'first', solved: '4' }));
});

test('the pool is timed at each number of workers', async () => {
  const args = ['bench', 'a.csv', '--queens', '8', '-s', 'mrv', '-j', '1,2', ...SINGLE_ROUND_ARGS];
  const { code, stdout } = await runCli(args, { cwd: createTemporaryDirectory(DATA) });
  expect(code).toBe(0);
  const timed = parseCsvRows(stdout).filter((row) => Number(row.ns_per_instance) > 0);
  expect(timed.map((row) => `${row.workload} ${row.workers}`)).toEqual([
    'a.csv 1',
    'a.csv 2',
    'queens 8 1',
    'queens 8 2',
  ]);
});

test('an interrupted run leaves a file that reports as incomplete', async () => {
  const cwd = createTemporaryDirectory({ 'results/.keep': '' });
  const run = spawnCli(['bench', '--queens', '6', '-s', 'bitmask', '--rounds', '1000', '--budget', '20m'], { cwd });
  const readResultsFiles = () =>
    readdirSync(join(cwd, 'results')).map((file) => readFileSync(join(cwd, 'results', file)));
  await vi.waitFor(() => expect(readResultsFiles().join()).toContain('"sample"'), 50_000);
  run.child.kill('SIGINT');
  expect((await run.done).code).toBe(130);
  const { stdout, stderr } = await runCli(['report', 'results'], { cwd });
  expect([parseCsvRows(stdout)[0].strategy, stderr]).toEqual(['bitmask', expect.stringContaining('incomplete')]);
});

test.each([
  [['a.csv', '-s', 'nope'], 'unknown strategy "nope"'],
  [['a.csv', '-s', 'mrv,arrays'], 'arrays can do none of this work'],
  [['a.csv', '--external', './solver'], 'NAME=COMMAND'],
  [['a.csv', '--external', 'mrv=./solver'], 'the name "mrv" is taken'],
  [['a.csv', '--plugin', 'absent.ts'], 'cannot use the plugin absent.ts: no such file'],
  [['a.csv', '--sample', '0'], '--sample must be'],
  [['a.csv', '-o', 'a.csv'], 'it is also the input'],
  [['a.csv', '-o', 'plots.svg'], 'writes no .svg file'],
  [['a.csv', '--by', 'level'], "--by: a.csv has no column 'level'"],
  [['--queens', '33'], 'up to 32'],
])('bench %j is rejected', async (args, message) => {
  const cwd = createTemporaryDirectory(DATA);
  const { code, stderr } = await runCli(['bench', ...args], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readdirSync(cwd)).toEqual(['a.csv']);
});
