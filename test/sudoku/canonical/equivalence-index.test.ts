import { expect, onTestFinished, test, vi } from 'vitest';
import { EquivalenceIndex } from '../../../src/sudoku/canonical/equivalence-index.ts';
import { canonicalizeBatch } from '../../../src/sudoku/canonical/minlex.ts';
import { createEquivalent } from '../../support/equivalence.ts';
import { createBatch, createRandom, createSolvedGrid } from '../../support/puzzles.ts';

function matchGrids(index, grids, storesVariants) {
  const batch = createBatch(grids);
  const forms = canonicalizeBatch(batch);
  return grids.map((_, row) => {
    const match = index.matchPuzzle(batch.cells, forms, 81 * row, 0, row, storesVariants);
    return match && [match.line, match.isIdentical];
  });
}

/** Returns grids with about 30 random clues, which are inequivalent with overwhelming probability. */
function createDistinctGrids(count) {
  const [solution, nextInteger] = [createSolvedGrid(1), createRandom(1)];
  return Array.from({ length: count }, () => solution.map((digit) => (nextInteger(81) < 30 ? digit : 0)));
}

test('is exact even if all hashes collide', () => {
  const originals = createDistinctGrids(20);
  const variants = originals.map((grid, seed) => createEquivalent(grid, seed));
  const index = new EquivalenceIndex([3, 3], () => 7);
  expect(matchGrids(index, [...originals, ...variants, ...originals, ...variants], true)).toEqual([
    ...originals.map(() => undefined),
    ...originals.map((_, row) => [row, false]),
    ...originals.map((_, row) => [row, true]),
    ...originals.map((_, row) => [20 + row, true]),
  ]);
});

test('finds every puzzle after its storage has grown', () => {
  const grids = createDistinctGrids(7000);
  const index = new EquivalenceIndex([3, 3]);
  expect(matchGrids(index, grids, false).filter(Boolean)).toEqual([]);
  expect(matchGrids(index, grids, false)).toEqual(grids.map((_, row) => [row, true]));
});

test('throws before it exhausts the memory', () => {
  const spy = vi.spyOn(process, 'availableMemory').mockReturnValue(1e6);
  onTestFinished(() => spy.mockRestore());
  expect(() => matchGrids(new EquivalenceIndex([3, 3]), createDistinctGrids(4000), false)).toThrow(
    'the dataset exceeds the available memory',
  );
});
