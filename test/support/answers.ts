import { expect } from 'vitest';
import { createBatch, unpackGrids } from './puzzles.ts';

/** Every box shape, from 2x2 to 12x2. */
export const ALL_BOXES = Array.from({ length: 11 * 11 }, (_, index) => [
  2 + Math.floor(index / 11),
  2 + (index % 11),
]).filter(([rows, columns]) => rows * columns <= 25);

/** The squarest shape of every size, and some that are taller or longer. */
export const BOXES = '2x2 2x3 3x2 2x4 3x3 2x5 3x4 6x2 2x7 3x5 4x4 2x8 3x6 4x5 3x7 2x11 4x6 5x5'
  .split(' ')
  .map((shape) => shape.split('x').map(Number));

/** Returns the result of each processed puzzle as plain data. The default solution limit is 2. */
export function solveGrids(strategy, grids, box, limits = {}) {
  const { keep = 1 } = limits;
  const answers = strategy.solve(createBatch(grids, box), { solutions: 2, nodes: Infinity, ms: Infinity, ...limits });
  expect(answers.crashes).toBeUndefined();
  const storedGrids = unpackGrids({
    box,
    cells: answers.grids.subarray(0, answers.done * keep * (box[0] * box[1]) ** 2),
  });
  return Array.from({ length: answers.done }, (_, index) => ({
    found: answers.found[index],
    gaveUp: answers.gaveUp[index] === 1,
    nodes: answers.nodes[index],
    guesses: answers.guesses[index],
    solutions: storedGrids.slice(index * keep, index * keep + Math.min(keep, answers.found[index])),
  }));
}
