import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSolutions, countClues } from '../../src/sudoku/checker.ts';
import { BOXES } from '../support/answers.ts';
import { countGridClues, createBatch, createRandom, createSolvedGrid, isSolution } from '../support/puzzles.ts';

const MUTATIONS = {
  none: (grid) => grid,
  'a blank': (grid, nextInteger) => grid.with(nextInteger(grid.length), 0),
  'any byte': (grid, nextInteger) => grid.with(nextInteger(grid.length), nextInteger(256)),
  'two cells swapped': (grid, nextInteger) => {
    const [firstCell, secondCell] = [nextInteger(grid.length), nextInteger(grid.length)];
    return grid.with(firstCell, grid[secondCell]).with(secondCell, grid[firstCell]);
  },
  'two digits swapped': (grid) => grid.map((digit) => (digit === 1 ? 2 : digit === 2 ? 1 : digit)),
  'only the boxes wrong': (grid, _, size) => grid.map((_, cell) => ((cell + Math.floor(cell / size)) % size) + 1),
};

test.each(BOXES)('the checker agrees with the rules on %ix%i boxes', (...box) => {
  const size = box[0] * box[1];
  const cases = fc.array(fc.tuple(fc.nat(1e6), fc.constantFrom(...Object.values(MUTATIONS))), { maxLength: 40 });
  const checkAgreement = (samples) => {
    const pairs = samples.map(([seed, mutateGrid]) => {
      const [solution, nextInteger] = [createSolvedGrid(seed, box), createRandom(seed)];
      return [
        solution.map((digit) => (nextInteger(size * size) < seed % 5 ? digit : 0)),
        mutateGrid(solution, nextInteger, size),
      ];
    });
    const [puzzles, grids] = [0, 1].map((side) =>
      createBatch(
        pairs.map((pair) => pair[side]),
        box,
      ),
    );
    expect([...checkSolutions(puzzles, grids.cells)]).toEqual(
      pairs.map(([puzzle, grid]) => +isSolution(puzzle, grid, box)),
    );
    expect([...countClues(puzzles).clueCounts]).toEqual(pairs.map(([puzzle]) => countGridClues(puzzle)));
  };
  fc.assert(fc.property(cases, checkAgreement), { seed: 5, numRuns: 6 });
});

test('every cell of a full 25x25 grid counts as a clue', () => {
  expect(
    countClues(createBatch([createSolvedGrid(1, [5, 5]), createSolvedGrid(2, [5, 5])], [5, 5])).totalClueCount,
  ).toBe(1250);
});
