import { expect, test } from 'vitest';
import { runAttempts } from '../../src/sudoku/generator/attempts.ts';
import { cdcl } from '../../src/sudoku/strategies/cdcl.ts';
import { dlx } from '../../src/sudoku/strategies/dlx.ts';
import { ALL_BOXES, solveGrids } from '../support/answers.ts';
import { createRandom, createSolvedGrid, hasConflict, isSolution } from '../support/puzzles.ts';

/** Keeps `percentage` of a solved grid, and with `isAltered` adds a given that differs from it without a conflict. */
function createPuzzle(seed, box, percentage, isAltered = false) {
  const nextInteger = createRandom(seed);
  const solution = Array.from(createSolvedGrid(seed, box));
  const puzzle = solution.map((digit) => (nextInteger(100) < percentage ? digit : 0));
  for (let attempt = 0; isAltered && attempt < 200; attempt++) {
    const [cell, digit] = [nextInteger(puzzle.length), 1 + nextInteger(box[0] * box[1])];
    const altered = puzzle.with(cell, digit);
    if (puzzle[cell] === 0 && digit !== solution[cell] && !hasConflict(altered, box)) return altered;
  }
  return puzzle;
}

test.each(ALL_BOXES)('with %ix%i boxes, the counts equal those of dlx', (...box) => {
  const percentage = Math.min(56, 22 + 2 * box[0] * box[1]);
  const puzzles = [1, 2, 3, 4].map((seed) => createPuzzle(seed, box, percentage, seed > 2));
  const limits = { solutions: 30, keep: 30 };
  const answers = solveGrids(cdcl, puzzles, box, limits);
  expect(answers.map(({ found }) => found)).toEqual(solveGrids(dlx, puzzles, box, limits).map(({ found }) => found));
  for (const [index, { found, solutions }] of answers.entries()) {
    const distinct = new Map(solutions.slice(0, found).map((solution) => [String(solution), solution]));
    expect([...distinct.values()].filter((solution) => isSolution(puzzles[index], solution, box))).toHaveLength(found);
  }
});

test('counts stay exact through restarts and clause deletion', () => {
  const box = [4, 4];
  const puzzles = [2, 6, 9].map((seed) => {
    const puzzle = [...runAttempts({ box, seed, minimal: true }, 0, 1, Infinity)[0].generated.puzzle];
    return puzzle.with(puzzle.findIndex(Boolean), 0);
  });
  const limits = { solutions: 20_000 };
  const answers = solveGrids(cdcl, puzzles, box, limits);
  expect(answers.map(({ found }) => found)).toEqual(solveGrids(dlx, puzzles, box, limits).map(({ found }) => found));
});

test('the empty 4x4 has 288 solutions', () => {
  expect(solveGrids(cdcl, [Array(16).fill(0)], [2, 2], { solutions: Infinity })).toMatchObject([{ found: 288 }]);
});

test('counters do not depend on earlier puzzles, and limits end a search', () => {
  const box = [5, 5];
  const [first, second] = [1, 2].map((seed) => createPuzzle(seed, box, 44));
  const limits = { solutions: Infinity, nodes: 30_000 };
  const answers = solveGrids(cdcl, [first, second, first], box, limits);
  expect(answers[0]).toMatchObject({ gaveUp: true, nodes: 30_000 });
  expect(answers[2]).toEqual(answers[0]);
  expect(solveGrids(cdcl, [first], box, { solutions: Infinity, ms: 1 })).toMatchObject([{ gaveUp: true }]);
});
