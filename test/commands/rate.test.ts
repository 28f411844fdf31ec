import { expect, test } from 'vitest';
import { analyzeFiles, rate, rateMany } from '../../src/index.ts';
import { sampleFile } from '../../src/problems/sudoku/sampling.ts';
import { runCli } from '../support/command.ts';
import { createUnsolvablePuzzle, formatGrid } from '../support/puzzles.ts';
import { createFiles, joinLines } from './dataset/support.ts';

const UNRATED = { difficulty: null, rating: null, technique: null };
// The ratings are from sukaku-forge 0.6.0. The extreme puzzle is by Arto Inkala.
const CASES = [
  [
    '.......588.....6......4..9196........75....4...8..1....4.1....265.4.8..32...3...6',
    { difficulty: 'hard', rating: 3.2, technique: 'x-wing' },
  ],
  [
    '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..',
    { ...UNRATED, difficulty: 'extreme' },
  ],
  [
    '.5....8..7....3..1.....25.....17..621.......3.98.2.....21..9.....36...7..........',
    { difficulty: 'easy', rating: 1.2, technique: 'hidden-single-box' },
  ],
  ['.'.repeat(81), { ...UNRATED, note: 'unrated, because it has several solutions' }],
  [formatGrid(createUnsolvablePuzzle(1)), { ...UNRATED, note: 'unrated, because it has no solution' }],
  ['11'.padEnd(81, '.'), { ...UNRATED, note: expect.stringContaining('appears twice') }],
];
const PUZZLES = CASES.map(([puzzle]) => puzzle);
const EXPECTED = CASES.map(([, expected]) => expected);
const SMALL_PUZZLE = '1.3434.221.343.1';
const SMALL_RESULT = { ...UNRATED, status: 'unique', note: 'only 9x9 puzzles are rated' };

test('rate gives a rating, or a note that says why there is none', () => {
  expect(PUZZLES.map((puzzle) => rate(puzzle))).toMatchObject(EXPECTED);
  expect(rate(SMALL_PUZZLE)).toMatchObject(SMALL_RESULT);
  expect(rate(PUZZLES[0].slice(1))).toMatchObject({ ...UNRATED, status: 'unreadable' });
  expect(rate(PUZZLES[1], { maxNodes: 1 })).toMatchObject({ ...UNRATED, status: 'gave-up' });
});

test('rateMany gives the same results for an array and, on a worker, for a file', async () => {
  const { getPath } = createFiles({ 'in.txt': joinLines(PUZZLES) });
  expect(await Array.fromAsync(rateMany(PUZZLES))).toMatchObject(EXPECTED);
  expect(await Array.fromAsync(rateMany(getPath('in.txt'), { workers: 1 }))).toMatchObject(EXPECTED);
});

test('analyze writes the three columns and prints the distribution', async () => {
  const commandArguments = ['analyze', '-', '--columns', 'rating,technique,difficulty', '--format', 'json', '-j', '1'];
  const { code, stdout, stderr } = await runCli(commandArguments, { input: joinLines(PUZZLES) });
  expect(JSON.parse(stdout)).toMatchObject(EXPECTED);
  expect(stderr).toContain('Difficulty: 1 easy, 1 hard, 1 extreme');
  expect(code).toBe(0);
});

test('analyzeFiles leaves another size unrated, which is not an incomplete result', async () => {
  const { getPath, readText } = createFiles({});
  const summary = await analyzeFiles([SMALL_PUZZLE], { output: getPath('out.json') });
  expect(JSON.parse(readText('out.json'))).toMatchObject([SMALL_RESULT]);
  expect(summary).toMatchObject({ incomplete: 0, difficulties: { easy: 0 } });
});

test.each([
  ['no columns', PUZZLES, { easy: 1, hard: 1, extreme: 1, unrated: 3 }],
  [
    'other columns',
    ['id,puzzle', ...PUZZLES.map((puzzle) => `a,${puzzle}`)],
    { easy: 1, hard: 1, extreme: 1, unrated: 3 },
  ],
  [
    'its own column',
    ['id,Difficulty,puzzle', ...PUZZLES.map((puzzle, row) => `a,${row % 2},${puzzle}`)],
    { 0: 3, 1: 3 },
  ],
])('a benchmark by difficulty groups a file with %s', async (_, lines, expected) => {
  const { getPath } = createFiles({ 'in.csv': joinLines(lines) });
  const workloads = await sampleFile(getPath('in.csv'), { name: 'in', sample: 10, seed: 1, by: 'difficulty' });
  expect(workloads.map(({ name, population }) => [name, population])).toEqual(
    Object.entries(expected).map(([key, count]) => [`in difficulty=${key}`, count]),
  );
});
