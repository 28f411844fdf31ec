import { expect, test } from 'vitest';
import { shuffleBatch } from '../../src/sudoku/symmetry.ts';
import { Random } from '../../src/util/random.ts';
import * as puzzles from '../support/puzzles.ts';

const { createBatch, countGridClues, unpackGrids, findReferenceSolutions, formatGrid } = puzzles;

test.for(['2x2', '2x3', '3x2', '3x3', '3x4', '4x4'])('keeps clue and solution counts with %s boxes', (name) => {
  const box = name.split('x').map(Number);
  const kinds = [
    puzzles.createUniquePuzzle(1, box).puzzle,
    puzzles.createMultiSolutionPuzzle(2, box),
    puzzles.createUnsolvablePuzzle(3, box),
    puzzles.createConflictingPuzzle(4, box),
  ];
  const grids = [...kinds, ...kinds, ...kinds];
  const batch = createBatch(grids, box);
  const getInvariants = (grid) => [
    countGridClues(grid),
    findReferenceSolutions(grid, box, 50).length,
    puzzles.hasConflict(grid, box),
  ];
  expect(unpackGrids(shuffleBatch(batch, new Random(1))).map(getInvariants)).toEqual(grids.map(getInvariants));
  expect(unpackGrids(batch)).toEqual(grids);
});

test('permutes each puzzle independently and deterministically', () => {
  const batch = createBatch(new Array(50).fill(puzzles.createUniquePuzzle(1).puzzle));
  const shufflePuzzles = (seed) => unpackGrids(shuffleBatch(batch, new Random(seed))).map((grid) => formatGrid(grid));
  expect(new Set([...shufflePuzzles(1), ...shufflePuzzles(2)]).size).toBe(100);
  expect(shufflePuzzles(1)).toEqual(shufflePuzzles(1));
});

test('can move a clue to any cell and give it any digit', () => {
  const batch = createBatch(new Array(3000).fill(new Array(36).fill(0).with(0, 1)), [2, 3]);
  expect(new Set(unpackGrids(shuffleBatch(batch, new Random(1))).map(String)).size).toBe(36 * 6);
});
