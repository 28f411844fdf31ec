import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { generate } from '../../../src/index.ts';
import { runAttempts } from '../../../src/sudoku/generator/attempts.ts';
import { LEVELS } from '../../../src/sudoku/rating/levels.ts';
import { computeLevel } from '../../../src/sudoku/rating/rater.ts';
import { dlx } from '../../../src/sudoku/strategies/dlx.ts';
import { solveGrids } from '../../support/answers.ts';
import { parseCsvRows, runCli } from '../../support/command.ts';
import { countGridClues, findReferenceSolutions, formatGrid, parseGrid } from '../../support/puzzles.ts';
import { isSolvedByPropagation } from '../../support/rules.ts';

const runGenerate = (commandLine) => runCli(['generate', ...commandLine.split(' ')]);
const getDifficulty = (puzzle) => LEVELS[computeLevel(puzzle)].difficulty;

const transposeRows = (rows) => rows.map((_, column) => rows.map((row) => row[column]));
const mirrorRows = (rows) => rows.map((row) => row.toReversed());
const TRANSFORMS = {
  rotate90: (rows) => mirrorRows(transposeRows(rows)),
  rotate180: (rows) => mirrorRows(rows).toReversed(),
  mirror: mirrorRows,
  flip: (rows) => rows.toReversed(),
  diagonal: transposeRows,
};

function getSymmetries(puzzle) {
  const size = Math.sqrt(puzzle.length);
  const rows = Array.from({ length: size }, (_, row) => puzzle.slice(row * size, (row + 1) * size).map(Boolean));
  return Object.keys(TRANSFORMS).filter((name) => String(TRANSFORMS[name](rows)) === String(rows));
}

/** Also checks that there are puzzles, and that each has exactly its stated solution. */
function generateGrids(options, attemptCount) {
  const { box = [3, 3] } = options;
  const results = runAttempts({ seed: 1, box, ...options }, 0, attemptCount, Infinity).flatMap(
    ({ generated }) => generated ?? [],
  );
  const puzzles = results.map(({ puzzle }) => [...puzzle]);
  expect(puzzles).not.toEqual([]);
  expect(solveGrids(dlx, puzzles, box)).toMatchObject(
    results.map(({ solution }) => ({ found: 1, solutions: [[...solution]] })),
  );
  return puzzles;
}

test.each(Object.keys(TRANSFORMS))('the clues have the symmetry %s at every size', (symmetry) => {
  const puzzles = [
    [2, 3],
    [3, 3],
    [4, 4],
  ].flatMap((box) => generateGrids({ box, symmetry }, 2));
  for (const puzzle of puzzles) expect(getSymmetries(puzzle)).toContain(symmetry);
});

test.each(['easy', 'medium', 'hard', 'diabolical'])('%s combines with a symmetry and a clue range', (difficulty) => {
  for (const puzzle of generateGrids({ difficulty, symmetry: 'mirror', clues: [27, 31] }, 100)) {
    expect(getDifficulty(puzzle)).toBe(difficulty);
    expect(getSymmetries(puzzle)).toContain('mirror');
    expect([27, 28, 29, 30, 31]).toContain(countGridClues(puzzle));
  }
});

test.each([
  [{ clues: [30, 33] }, [30, 31, 32, 33]],
  [{ clues: [36, 41], symmetry: 'rotate90' }, [36, 37, 40, 41]],
  [{ clues: [31, 31], symmetry: 'rotate180' }, [31]],
])('%j gives the clue counts %j', (options, expected) => {
  expect(new Set(generateGrids(options, 100).map(countGridClues))).toEqual(new Set(expected));
});

test.each([{ symmetry: 'rotate180' }, { difficulty: 'medium' }])('minimal with %j needs every clue', (options) => {
  for (const puzzle of generateGrids({ ...options, minimal: true }, 60).slice(0, 4)) {
    const reducedPuzzles = puzzle.flatMap((digit, cell) => (digit ? [puzzle.with(cell, 0)] : []));
    expect(new Set(solveGrids(dlx, reducedPuzzles, [3, 3]).map(({ found }) => found))).toEqual(new Set([2]));
  }
});

test.each([[[3, 3]], [[4, 4]]])('hard combines with a symmetry, with boxes of %j', (box) => {
  const [puzzle] = generateGrids({ box, hard: true, symmetry: 'rotate180' }, 5);
  expect(isSolvedByPropagation(puzzle, box)).toBe(false);
  expect(getSymmetries(puzzle)).toContain('rotate180');
});

// Digests of the first puzzles that release 0.1.0 generates with the seed 5.
test.each([
  [{}, '8fdc26844fbe'],
  [{ clues: [25, 25] }, '2409e790b9a0'],
  [{ hard: true }, '92707ee2c7f0'],
  [{ box: [4, 4], hard: true }, 'b90de1bc9f9e'],
])('%j gives the released puzzles', (options, expected) => {
  const puzzles = generateGrids({ ...options, seed: 5 }, options.box ? 3 : 12).slice(0, 3);
  const lines = puzzles.map((puzzle) => `${formatGrid(puzzle)}\n`).join('');
  expect(createHash('sha256').update(lines).digest('hex').slice(0, 12)).toBe(expected);
});

test('the command and the library give the same puzzles for any number of workers', async () => {
  const { stdout } = await runGenerate('-n 50 --difficulty hard --symmetry rotate180 --clues 26..30 --seed 2 -j 1');
  const rows = parseCsvRows(stdout);
  const options = { difficulty: 'hard', symmetry: 'rotate180', clues: [26, 30], seed: 2, workers: 2 };
  expect(await Array.fromAsync(generate({ ...options, count: 20 }))).toEqual(rows.slice(0, 20));
  expect(new Set(rows.map(({ puzzle }) => puzzle)).size).toBe(50);
  for (const puzzle of rows.map((row) => parseGrid(row.puzzle))) {
    expect(getDifficulty(puzzle)).toBe('hard');
    expect(getSymmetries(puzzle)).toContain('rotate180');
    expect([26, 27, 28, 29, 30]).toContain(countGridClues(puzzle));
  }
});

test('a timeout names the nearest puzzle', async () => {
  const { stderr, code } = await runGenerate('--difficulty extreme --timeout 100ms --seed 1 -j 1');
  expect(code).toBe(1);
  const [, difficulty, clueCount, text] = /nearest result was (\w+) with (\d+) clues: (\S{81})/.exec(stderr);
  const puzzle = parseGrid(text);
  expect([getDifficulty(puzzle), countGridClues(puzzle)]).toEqual([difficulty, Number(clueCount)]);
  expect(findReferenceSolutions(puzzle)).toHaveLength(1);
});

test.each([
  ['--hard --difficulty hard', '--hard and --difficulty are mutually exclusive'],
  ['--clues 26-30', 'a range such as 26..30'],
])('the command rejects %s', async (commandLine, message) => {
  expect(await runGenerate(commandLine)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.each([
  [{ clues: [10, 16] }, /fewer than 17 clues/],
  [{ clues: [30, 26] }, /ascending/],
  [{ clues: [30, 82] }, /81/],
  [{ clues: [26.5, 30] }, /integer/],
  [{ clues: [26, 27], symmetry: 'rotate90' }, /try 25 or 28/],
  [{ clues: 11, symmetry: 'flip', size: 6 }, /try 10 or 12/],
  [{ difficulty: 'easy', size: 6 }, /only for 9x9/],
  [{ difficulty: 'expert' }, /easy, medium, hard, diabolical or extreme/],
  [{ symmetry: 'toString' }, /symmetry must be none/],
])('the library rejects %j', async (options, message) => {
  await expect(generate(options).next()).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringMatching(message),
  });
});
