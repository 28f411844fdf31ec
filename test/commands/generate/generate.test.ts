import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { generate } from '../../../src/index.ts';
import { runAttempts } from '../../../src/sudoku/generator/attempts.ts';
import { SolutionGenerator } from '../../../src/sudoku/generator/solution-generator.ts';
import { getGeometry } from '../../../src/sudoku/geometry.ts';
import { dlx } from '../../../src/sudoku/strategies/dlx.ts';
import { Random } from '../../../src/util/random.ts';
import { ALL_BOXES, BOXES, solveGrids } from '../../support/answers.ts';
import { createTemporaryDirectory, parseCsvRows, runCli } from '../../support/command.ts';
import { countGridClues, findReferenceSolutions, formatGrid, isSolution, parseGrid } from '../../support/puzzles.ts';
import { isSolvedByPropagation } from '../../support/rules.ts';

const BOX_3X3 = [3, 3];
const runGenerate = (commandLine, options) => runCli(['generate', ...commandLine.split(' ')], options);

function generateGrids(options, attemptCount) {
  return runAttempts({ seed: 1, ...options }, 0, attemptCount, Infinity).flatMap(({ generated }) =>
    generated ? { puzzle: [...generated.puzzle], solution: [...generated.solution] } : [],
  );
}

describe('full grids', () => {
  test.each(ALL_BOXES)('are valid with %ix%i boxes', (...box) => {
    const grid = new SolutionGenerator(getGeometry(box)).generateSolution(new Random(1));
    expect(isSolution(grid, grid, box)).toBe(true);
  });

  test('include all 288 of 4x4', () => {
    const solutionGenerator = new SolutionGenerator(getGeometry([2, 2]));
    const random = new Random(1);
    expect(
      new Set(Array.from({ length: 10_000 }, () => formatGrid(solutionGenerator.generateSolution(random)))).size,
    ).toBe(288);
  });
});

describe('puzzles', () => {
  test.each(BOXES)('have one solution with %ix%i boxes', (...box) => {
    const [{ puzzle, solution }] = generateGrids({ box }, 1);
    expect(isSolution(puzzle, solution, box)).toBe(true);
    expect(countGridClues(puzzle)).toBeLessThan(puzzle.length / 2);
    if (box[0] * box[1] > 12) expect(isSolvedByPropagation(puzzle, box)).toBe(true);
    else expect(findReferenceSolutions(puzzle, box)).toEqual([solution]);
  });

  test.each([[[2, 2]], [[3, 2]], [BOX_3X3]])('need every clue when minimal, with boxes of %j', (box) => {
    const puzzles = generateGrids({ box, minimal: true }, 5);
    expect(puzzles).toHaveLength(5);
    for (const { puzzle } of puzzles) {
      const counts = puzzle.flatMap((digit, cell) =>
        digit ? findReferenceSolutions(puzzle.with(cell, 0), box).length : [],
      );
      expect(new Set(counts)).toEqual(new Set([2]));
    }
  });

  test.each([
    { box: BOX_3X3, clues: 24 },
    { box: BOX_3X3, clues: 81 },
    { box: [4, 4], clues: 150 },
  ])('have exactly $clues clues when requested', (options) => {
    const puzzles = generateGrids({ ...options, clues: [options.clues, options.clues] }, 6);
    expect(new Set(puzzles.map(({ puzzle }) => countGridClues(puzzle)))).toEqual(new Set([options.clues]));
    for (const { puzzle, solution } of puzzles) expect(findReferenceSolutions(puzzle, options.box)).toEqual([solution]);
  });

  test.each([[BOX_3X3], [[4, 4]]])('are not solved by propagation when hard, with boxes of %j', (box) => {
    const puzzles = generateGrids({ box, hard: true }, 8);
    expect(new Set(puzzles.map(({ puzzle }) => isSolvedByPropagation(puzzle, box)))).toEqual(new Set([false]));
    for (const { puzzle, solution } of puzzles) {
      expect(solveGrids(dlx, [puzzle], box)).toMatchObject([{ found: 1, solutions: [solution] }]);
    }
  });

  test('do not depend on other attempts in the batch', () => {
    const options = { box: BOX_3X3, seed: 5 };
    expect(runAttempts(options, 7, 9, Infinity)).toEqual(runAttempts(options, 0, 20, Infinity).slice(7, 9));
  });

  test('are not returned after a timeout', () => {
    expect(runAttempts({ box: [5, 5], seed: 1, minimal: true }, 0, 1, 50)[0].generated).toBeUndefined();
  });
});

describe('the command', () => {
  test('writes the same rows for any -j, and the first of them for a lower count', async () => {
    const [one, three, fewer] = await Promise.all(
      ['--count 600 -j 1', '--count 600 -j 3', '--count 5'].map((commandLine) =>
        runGenerate(`${commandLine} --clues 25 --seed 9`),
      ),
    );
    expect(new Set(parseCsvRows(one.stdout).map(({ puzzle }) => puzzle)).size).toBe(600);
    expect(three.stdout).toBe(one.stdout);
    expect(parseCsvRows(fewer.stdout)).toEqual(parseCsvRows(one.stdout).slice(0, 5));
  });

  test('selects a seed and prints it so that the library or the command can repeat the run', async () => {
    const cwd = createTemporaryDirectory();
    const { stderr, code } = await runGenerate('--count 3 --box 3x2 -o new.jsonl', { cwd });
    expect(code).toBe(0);
    const rows = readFileSync(join(cwd, 'new.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
    const seed = Number(/--seed (\d+)/.exec(stderr)[1]);
    expect(await Array.fromAsync(generate({ count: 3, box: [3, 2], seed }))).toEqual(rows);
    expect(await Array.fromAsync(generate({ count: 3, box: [3, 2], seed: seed + 1 }))).not.toEqual(rows);
    expect(findReferenceSolutions(parseGrid(rows[0].puzzle), [3, 2])).toEqual([parseGrid(rows[0].solution)]);
  });

  test.each([
    '--clues 17',
    '--size 25 --minimal',
  ])('%s times out, and does not modify the output file', async (commandLine) => {
    const cwd = createTemporaryDirectory({ 'old.csv': 'kept' });
    const { stderr, code } = await runGenerate(`${commandLine} --timeout 200ms --seed 1 -j 1 -o old.csv`, { cwd });
    expect(code).toBe(1);
    expect(stderr).toMatch(/could not generate puzzle 1 .*lowest clue count reached was \d+/);
    expect(readdirSync(cwd)).toEqual(['old.csv']);
    expect(readFileSync(join(cwd, 'old.csv'), 'utf8')).toBe('kept');
  });

  test.each([
    ['--clues 16', /fewer than 17 clues/],
    ['--box 3by2', /--box must be/],
    ['100', /--count/],
  ])('rejects %s', async (commandLine, message) => {
    expect(await runGenerate(commandLine)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});

describe('the library', () => {
  test.each([
    [{ size: 7 }, /prime/],
    [{ size: 36 }, /25/],
    [{ size: 9, box: [2, 3] }, /2x3/],
    [{ box: [1, 4] }, /1x4/],
    [{ clues: 82 }, /81/],
    [{ clues: 30, hard: true }, /mutually exclusive/],
    [{ size: 4, hard: true }, /hard is impossible at 4x4/],
    [{ count: 0 }, /count/],
    [{ seed: 0.5 }, /seed/],
  ])('rejects %o', async (options, message) => {
    await expect(generate(options).next()).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringMatching(message),
    });
  });

  test('stops when its signal is aborted', async () => {
    const controller = new AbortController();
    const puzzles = generate({ count: 1e9, workers: 1, signal: controller.signal });
    await puzzles.next();
    controller.abort(new Error('enough'));
    await expect(puzzles.next()).rejects.toThrow('enough');
  });
});
