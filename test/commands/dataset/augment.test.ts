import { expect, test } from 'vitest';
import { augmentFiles, dedupeFiles } from '../../../src/index.ts';
import { parseCsvRows, runCli } from '../../support/command.ts';
import { listEquivalents4x4 } from '../../support/equivalence.ts';
import * as puzzles from '../../support/puzzles.ts';
import { createFiles, joinLines } from './support.ts';

const { createPuzzleRows, formatGrid, isSolution, parseGrid } = puzzles;

async function augmentLines(lines, options) {
  const files = createFiles({ 'in.csv': joinLines(lines) });
  const output = files.getPath('out.csv');
  const summary = await augmentFiles([files.getPath('in.csv')], { seed: 1, output, ...options });
  return { ...files, summary, rows: files.readRows('out.csv') };
}

test.for(['2x3', '3x3', '3x4'])('writes distinct puzzles with valid solutions for %s boxes', async (name) => {
  const box = name.split('x').map(Number);
  const inputs = createPuzzleRows(3, { box });
  const lines = ['puzzle,id', ...inputs.map(({ puzzle }, index) => `${puzzle},r${index}`)];
  const { rows } = await augmentLines(lines, { count: 20, keep: ['id'], workers: 1 });
  expect(rows.map(({ line, id }) => `${line} ${id}`)).toEqual(
    ['2 r0', '3 r1', '4 r2'].flatMap((key) => Array(20).fill(key)),
  );
  expect(new Set(rows.map(({ puzzle }) => puzzle)).size).toBe(60);
  expect(rows.every(({ puzzle, solution }) => isSolution(parseGrid(puzzle), parseGrid(solution), box))).toBe(true);
});

test('deduplicating the output gives one row for each inequivalent input', async () => {
  const inputs = createPuzzleRows(5).map(({ puzzle }) => puzzle);
  const { getPath, readRows } = await augmentLines([...inputs, inputs[0]], { count: 30 });
  await dedupeFiles([getPath('out.csv')], { output: getPath('distinct.csv') });
  expect(readRows('distinct.csv').map(({ line }) => line)).toEqual(['1', '2', '3', '4', '5']);
});

test.for([
  '................',
  '1...............',
  '1....3....2....4',
  '12....1..4......',
  '1234341221434321',
])('writes the whole class of %s if it is smaller than the count, and otherwise exactly the count', async (puzzle) => {
  const expected = listEquivalents4x4(parseGrid(puzzle)).map((grid) => formatGrid(grid));
  const { rows, summary } = await augmentLines([puzzle], { count: 5000 });
  expect([rows.map((row) => row.puzzle).sort(), summary.exhausted]).toEqual([expected.sort(), 1]);
  expect(rows.every((row) => isSolution(parseGrid(row.puzzle), parseGrid(row.solution), [2, 2]))).toBe(true);
  const count = Math.max(1, expected.length - 1);
  const sample = await augmentLines([puzzle], { count });
  expect([new Set(sample.rows.map((row) => row.puzzle)).size, sample.summary.exhausted]).toEqual([count, 0]);
});

test('finds all 729 equivalents of a 9x9 grid with one clue', async () => {
  const { rows } = await augmentLines(['1'.padEnd(81, '.')], { count: 1000 });
  expect([rows.length, new Set(rows.map(({ puzzle }) => puzzle)).size]).toEqual([729, 729]);
});

test('draws each equivalent with equal probability', async () => {
  const { rows } = await augmentLines(Array(3200).fill('1...............'), { count: 2, workers: 1 });
  const groups = [...Map.groupBy(rows, ({ puzzle }) => puzzle).values()];
  const chiSquared = groups.reduce((sum, { length }) => sum + (length - 100) ** 2 / 100, 0);
  expect(groups).toHaveLength(64);
  // The 99.9th percentile for 63 degrees of freedom.
  expect(chiSquared).toBeLessThan(103.4);
});

test('the rows depend on the seed, and not on the worker count', async () => {
  const inputs = createPuzzleRows(12, { box: [2, 3] }).map(({ puzzle }) => puzzle);
  const { getPath, readText } = createFiles({ 'in.txt': joinLines(inputs) });
  const augmentInputs = async (seed, workers) => {
    await augmentFiles([getPath('in.txt')], { count: 9000, seed, workers, output: getPath('out.csv') });
    return readText('out.csv');
  };
  const text = await augmentInputs(1, 1);
  expect([text === (await augmentInputs(1, 3)), text === (await augmentInputs(2, 1))]).toEqual([true, false]);
});

test('the command replaces a wrong solution, and reports unsolvable and unreadable records', async () => {
  const [first, second] = createPuzzleRows(2);
  const input = joinLines([
    'puzzle,solution',
    `${first.puzzle},${first.solution}`,
    `${second.puzzle},${first.solution}`,
    `${formatGrid(puzzles.createUnsolvablePuzzle(1))},`,
    `${first.puzzle.slice(1)},`,
  ]);
  const { code, stdout, stderr } = await runCli(['augment', '-', '-n', '1', '-j', '1'], { input });
  const results = parseCsvRows(stdout).map(({ line, puzzle, solution }) => [
    line,
    solution && isSolution(parseGrid(puzzle), parseGrid(solution)),
  ]);
  expect([code, ...results]).toEqual([3, ['2', true], ['3', true], ['4', '']]);
  expect(stderr).toMatch(/line 4: written without a solution.*line 5: skipped.*1 with a wrong supplied solution/s);
});

test('rejects a count that is out of range', async () => {
  const lines = ['1'.padEnd(81, '.')];
  await expect(augmentLines(lines, { count: 0 })).rejects.toThrow('count must be an integer of at least 1');
  await expect(augmentLines(lines, { count: 1_000_001 })).rejects.toThrow('count must be at most 1,000,000');
});
