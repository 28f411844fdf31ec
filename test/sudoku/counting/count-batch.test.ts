import { expect, test } from 'vitest';
import { UNLIMITED } from '../../../src/search/limits.ts';
import { visitSubproblem } from '../../../src/sudoku/counting/subproblems.ts';
import { dlx } from '../../../src/sudoku/strategies/dlx.ts';
import { simd } from '../../../src/sudoku/strategies/simd.ts';
import { Random } from '../../../src/util/random.ts';
import { createBatch, createUniquePuzzle } from '../../support/puzzles.ts';

const BOX = [3, 3];
const random = new Random(1);
const basePuzzles = [1, 2, 3, 4].map((seed) => createUniquePuzzle(seed, BOX, 30).puzzle);

function removeClues(puzzle, removalCount) {
  const cells = [...random.createPermutation(81)].filter((cell) => puzzle[cell] !== 0).slice(0, removalCount);
  return puzzle.map((digit, cell) => (cells.includes(cell) ? 0 : digit));
}

function countWithKernel(grid) {
  let count = 0;
  for (const subproblems = [grid]; subproblems.length > 0; ) count += visitSubproblem(subproblems, Infinity).found;
  return count;
}

const countWithDlx = (grids) => [...dlx.solve(createBatch(grids, BOX), UNLIMITED).found];

test('the counting kernel agrees with dlx on unique, unsolvable, conflicting and underconstrained grids', () => {
  const grids = Array.from({ length: 120 }, (_, index) => {
    const grid = removeClues(basePuzzles[index % 4], index % 9);
    if (index % 3 === 0) grid[random.nextInteger(81)] = 1 + random.nextInteger(9);
    return grid;
  });
  const expected = countWithDlx(grids);
  expect(expected).toEqual(expect.arrayContaining([0, 1]));
  expect(Math.max(...expected)).toBeGreaterThan(1000);
  expect(grids.map(countWithKernel)).toEqual(expected);
});

test('a batch that mixes enumerated and kernel counts agrees with dlx', () => {
  const grids = Array.from({ length: 40 }, (_, index) => removeClues(basePuzzles[index % 4], index % 9 === 8 ? 8 : 1));
  const expected = countWithDlx(grids);
  expect(expected.filter((count) => count > 1024).length).toBeGreaterThan(1);
  expect([...simd.solve(createBatch(grids, BOX), UNLIMITED).found]).toEqual(expected);
});

test.each([
  { solutions: 1e9, nodes: Infinity, gaveUp: 0 },
  { solutions: Infinity, nodes: 200_000, gaveUp: 1 },
])('suspending a count changes no answer: $solutions solutions, $nodes nodes', ({ gaveUp, ...overrides }) => {
  const limits = { ...UNLIMITED, ...overrides };
  const batch = createBatch([Array(81).fill(0)], BOX);
  const expected = simd.solve(batch, limits);
  expect(expected.gaveUp[0]).toBe(gaveUp);
  expect(gaveUp ? expected.nodes[0] : expected.found[0]).toBe(gaveUp ? limits.nodes : limits.solutions);
  let result = simd.count(batch, limits, { suspendAt: 0 });
  expect(result.answers.done).toBe(0);
  while (result.suspended) result = simd.count(batch, limits, { suspendAt: 0, resumed: result.suspended });
  expect(result.answers).toEqual(expected);
});
