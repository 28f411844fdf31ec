// What every sudoku strategy must do. A new strategy is tested as soon as it is in the registry.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SUDOKU_STRATEGIES } from '../../src/sudoku/registry.ts';
import { BOXES, solveGrids } from '../support/answers.ts';
import {
  createBatch,
  createConflictingPuzzle,
  createMultiSolutionPuzzle,
  createSolvedGrid,
  createUniquePuzzle,
  createUnsolvablePuzzle,
  findReferenceSolutions,
  formatGrid,
  isSolution,
} from '../support/puzzles.ts';

const BOX_3X3 = [3, 3];
const createEmptyGrid = (box) => new Array((box[0] * box[1]) ** 2).fill(0);

const FIXTURES = BOXES.map((box) => ({
  box,
  shape: box.join('x'),
  unique: createUniquePuzzle(1, box),
  multiple: createMultiSolutionPuzzle(2, box),
  unsolvable: createUnsolvablePuzzle(3, box),
  conflicting: createConflictingPuzzle(4, box),
  full: createSolvedGrid(5, box),
}));

const MIXED = [1, 2, 3, 4, 5].flatMap((seed) => [
  createUniquePuzzle(seed, BOX_3X3, 28).puzzle,
  createMultiSolutionPuzzle(seed),
  createUnsolvablePuzzle(seed),
  createConflictingPuzzle(seed),
  createSolvedGrid(seed),
]);

describe.each(SUDOKU_STRATEGIES.map((strategy) => [strategy.name, strategy]))('%s', (_, strategy) => {
  const supportsBox = (box) => (strategy.onlySize ?? box[0] * box[1]) === box[0] * box[1];
  const runStrategy = (grids, limits = {}, box = BOX_3X3) => solveGrids(strategy, grids, box, limits);

  test.each(
    FIXTURES.filter(({ box }) => supportsBox(box)),
  )('answers each kind of grid with $shape boxes', (fixture) => {
    const { box, unique, multiple, unsolvable, conflicting, full } = fixture;
    const answers = runStrategy([unique.puzzle, multiple, unsolvable, conflicting, full], {}, box);
    expect(answers.map(({ found }) => found)).toEqual([1, 2, 0, 0, 1]);
    expect(answers.some(({ gaveUp }) => gaveUp)).toBe(false);
    expect(answers[0].solutions).toEqual([unique.solution]);
    expect(isSolution(multiple, answers[1].solutions[0], box)).toBe(true);
    expect(answers[4]).toMatchObject({ solutions: [full], guesses: 0 });
    expect(answers[1].guesses).toBeGreaterThan(0);
  });

  test.each(
    BOXES.filter((box) => supportsBox(box) && box[0] * box[1] <= 9),
  )('completes an empty grid of %ix%i', (...box) => {
    const [{ found, solutions }] = runStrategy([createEmptyGrid(box)], { solutions: 1 }, box);
    expect(found).toBe(1);
    expect(isSolution(createEmptyGrid(box), solutions[0], box)).toBe(true);
  });

  test.runIf(supportsBox([2, 2]))('counts the 288 grids of 4x4', () => {
    expect(runStrategy([createEmptyGrid([2, 2])], { solutions: Infinity }, [2, 2])[0].found).toBe(288);
  });

  test('detects a conflict in a row, a column or a box alone', () => {
    const grids = [8, 72, 10].map((cell) => createEmptyGrid(BOX_3X3).with(0, 5).with(cell, 5));
    expect(runStrategy(grids, { nodes: 1000 })).toMatchObject(grids.map(() => ({ found: 0, gaveUp: false })));
  });

  test('stops at the solution limit', () => {
    for (const solutions of [1, 2, 37]) {
      expect(runStrategy([createEmptyGrid(BOX_3X3)], { solutions })[0]).toMatchObject({
        found: solutions,
        gaveUp: false,
      });
    }
  });

  test('returns up to keep solutions per puzzle', () => {
    const puzzles = [1, 2, 3].map((seed) => createSolvedGrid(seed).map((digit) => (digit <= 3 ? 0 : digit)));
    const expected = puzzles.map((puzzle) => findReferenceSolutions(puzzle, BOX_3X3, Infinity));
    const keep = Math.max(...expected.map((solutions) => solutions.length));
    const sortGrids = (grids) => grids.map((grid) => formatGrid(grid)).sort();
    const complete = runStrategy(puzzles, { solutions: Infinity, keep });
    expect(complete.map(({ solutions }) => sortGrids(solutions))).toEqual(expected.map(sortGrids));
    const truncated = runStrategy(puzzles, { solutions: Infinity, keep: 2 });
    expect(truncated).toEqual(complete.map((answer) => ({ ...answer, solutions: answer.solutions.slice(0, 2) })));
  });

  test.each([{ nodes: 500 }, { ms: 5 }])('gives up at a limit of %o, on that puzzle alone', (limit) => {
    const [unbounded, full] = runStrategy([createEmptyGrid(BOX_3X3), createSolvedGrid(1)], {
      solutions: Infinity,
      ...limit,
    });
    expect(unbounded.gaveUp).toBe(true);
    if (limit.nodes) expect(unbounded.nodes).toBe(limit.nodes);
    expect(full).toMatchObject({ found: 1, gaveUp: false });
  });

  test('does not give up when the node limit equals the required node count', () => {
    const [unlimited] = runStrategy([MIXED[0]]);
    expect(runStrategy([MIXED[0]], { nodes: unlimited.nodes })).toEqual([unlimited]);
    expect(runStrategy([MIXED[0]], { nodes: unlimited.nodes - 1 })[0].gaveUp).toBe(true);
  });

  test('answers at least one puzzle, but not a long batch, when its slice has ended', () => {
    const puzzles = Array.from({ length: 5000 }, () => MIXED[0]);
    const answers = runStrategy(puzzles, { sliceEnd: 0 });
    expect(answers.length).toBeLessThan(puzzles.length);
    expect([answers[0], answers.at(-1)]).toEqual(runStrategy([MIXED[0], MIXED[0]]));
  });

  test('accepts an empty batch', () => {
    expect(runStrategy([])).toEqual([]);
  });

  test('does not modify the batch', () => {
    const batch = createBatch(MIXED);
    strategy.solve(batch, { solutions: 2, nodes: Infinity, ms: Infinity });
    expect(batch).toEqual(createBatch(MIXED));
  });

  test.each([{}, { nodes: 7 }])('returns identical results and counters in any batch, with limits of %o', (limits) => {
    const individualResults = MIXED.map((puzzle) => runStrategy([puzzle], limits)[0]);
    const indexArrays = fc.array(fc.nat(MIXED.length - 1), { minLength: 2, maxLength: 30, size: 'max' });
    const property = fc.property(indexArrays, (indexes) => {
      const puzzles = indexes.map((index) => MIXED[index]);
      expect(runStrategy(puzzles, limits)).toEqual(indexes.map((index) => individualResults[index]));
    });
    fc.assert(property, { seed: 1, numRuns: 5 });
  });
});
