import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runAttempts } from '../../src/sudoku/generator/attempts.ts';
import { SUDOKU_STRATEGIES, selectStrategy } from '../../src/sudoku/registry.ts';
import { bitmask } from '../../src/sudoku/strategies/bitmask.ts';
import { dlx } from '../../src/sudoku/strategies/dlx.ts';
import { naive } from '../../src/sudoku/strategies/naive.ts';
import { propagate } from '../../src/sudoku/strategies/propagate.ts';
import { shuffleBatch } from '../../src/sudoku/symmetry.ts';
import { Random } from '../../src/util/random.ts';
import { ALL_BOXES, solveGrids } from '../support/answers.ts';
import {
  countGridClues,
  createBatch,
  createUniquePuzzle,
  findReferenceSolutions,
  isSolution,
  unpackGrids,
} from '../support/puzzles.ts';
import { isSolvedByPropagation } from '../support/rules.ts';

const COUNT_LIMIT = 20;

/** Returns an arbitrary of puzzles with some clues removed and some cells overwritten. */
function createMutatedPuzzles(box, clues) {
  const size = box[0] * box[1];
  const basePuzzles = [1, 3, 5, 7].map((seed) => createUniquePuzzle(seed, box, clues).puzzle);
  const cell = fc.nat(size * size - 1);
  const removals = fc.array(cell, { maxLength: 8 });
  const writes = fc.array(fc.tuple(cell, fc.nat(size)), { maxLength: 2 });
  return fc.tuple(fc.constantFrom(...basePuzzles), removals, writes).map(([basePuzzle, removedCells, written]) => {
    const puzzle = basePuzzle.map((digit, cellIndex) => (removedCells.includes(cellIndex) ? 0 : digit));
    for (const [cellIndex, digit] of written) puzzle[cellIndex] = digit;
    return puzzle;
  });
}

describe.each([
  { box: [2, 2], clues: 5 },
  { box: [2, 3], clues: 11 },
  { box: [4, 2], clues: 22 },
  { box: [3, 3], clues: 30 },
  { box: [3, 4], clues: 70 },
])('on mutated puzzles with boxes of $box', ({ box, clues }) => {
  const puzzles = createMutatedPuzzles(box, clues);
  const size = box[0] * box[1];

  test('every strategy agrees with the reference', () => {
    const property = fc.property(puzzles, (puzzle) => {
      const expected = findReferenceSolutions(puzzle, box, COUNT_LIMIT).length;
      for (const strategy of SUDOKU_STRATEGIES.filter(({ onlySize = size }) => onlySize === size)) {
        const [{ found, solutions }] = solveGrids(strategy, [puzzle], box, { solutions: COUNT_LIMIT });
        expect(found, strategy.name).toBe(expected);
        if (found > 0) expect(isSolution(puzzle, solutions[0], box), strategy.name).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test('naive and bitmask visit the same nodes', () => {
    const property = fc.property(puzzles, (puzzle) => {
      expect(solveGrids(bitmask, [puzzle], box)).toEqual(solveGrids(naive, [puzzle], box));
    });
    fc.assert(property, { seed: 2, numRuns: 30 });
  });
});

test.each(ALL_BOXES)('auto and dlx complete an empty grid of %ix%i boxes in few nodes', (...box) => {
  const empty = new Array((box[0] * box[1]) ** 2).fill(0);
  for (const strategy of [selectStrategy(box[0] * box[1]), dlx]) {
    const [{ solutions }] = solveGrids(strategy, [empty], box, { solutions: 1, nodes: 20_000 });
    expect(isSolution(empty, solutions[0], box), strategy.name).toBe(true);
  }
});

test.each([
  [3, 3],
  [2, 5],
  [4, 3],
])('with %ix%i boxes, propagate guesses only when singles and locked candidates make no progress', (...box) => {
  const puzzles = runAttempts({ box, seed: 1 }, 0, 40, Infinity).map(({ generated }) => [...generated.puzzle]);
  const isPropagationSufficient = puzzles.map((puzzle) => isSolvedByPropagation(puzzle, box));
  const answers = solveGrids(propagate, puzzles, box);
  expect(answers.map(({ guesses }) => guesses === 0)).toEqual(isPropagationSufficient);
  expect(new Set(isPropagationSufficient).size).toBe(2);
  for (const [index, puzzle] of puzzles.entries()) {
    if (isPropagationSufficient[index]) expect(answers[index].nodes).toBe(puzzle.length - countGridClues(puzzle));
  }
});

test('propagate finds each solution once in searches long enough to restart', () => {
  const box = [4, 4];
  const puzzles = [2, 6, 9].map((seed) => [
    ...runAttempts({ box, seed, minimal: true }, 0, 1, Infinity)[0].generated.puzzle,
  ]);
  const underconstrained = puzzles.map((puzzle) => puzzle.with(puzzle.findIndex(Boolean), 0));
  // A symmetry changes the search order, but not the solution count.
  const permuted = unpackGrids(shuffleBatch(createBatch(underconstrained, box), new Random(1)));
  const limits = { solutions: 1000, keep: 1000 };
  const answers = solveGrids(propagate, underconstrained, box, limits);
  expect(answers.some(({ found, guesses }) => found < 1000 && guesses - found > 200)).toBe(true);
  for (const { found, solutions } of answers) expect(new Set(solutions.map(String)).size).toBe(found);
  expect(solveGrids(propagate, permuted, box, limits)).toMatchObject(answers.map(({ found }) => ({ found })));
});
