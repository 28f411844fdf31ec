import { expect, test } from 'vitest';
import { canonicalizeBatch } from '../../../src/sudoku/canonical/minlex.ts';
import { createEquivalent, findMinlexByBruteForce } from '../../support/equivalence.ts';
import * as puzzles from '../../support/puzzles.ts';

const { createBatch, createRandom, createSolvedGrid, findReferenceSolutions, formatGrid, parseGrid } = puzzles;

const GRID_WITHOUT_TWO_CYCLES = '123456789457893612986217354274538196531964827698721435342685971715349268869172543';

function computeForms(grids, box = [3, 3]) {
  return puzzles
    .unpackGrids({ box, cells: canonicalizeBatch(createBatch(grids, box)) })
    .map((form) => formatGrid(form));
}

const createGrid = (getDigit) => Array.from({ length: 81 }, (_, cell) => getDigit(Math.floor(cell / 9), cell % 9));

/** Returns a full grid with fewer automorphisms than `createSolvedGrid`, by solving a quarter of its cells again. */
function createIrregularGrid(seed, box = [3, 3]) {
  return findReferenceSolutions(keepClues(createSolvedGrid(seed, box), 25, seed), box, 1)[0];
}

function keepClues(grid, percentage, seed) {
  const nextInteger = createRandom(seed);
  return grid.map((digit) => (nextInteger(100) < percentage ? digit : 0));
}

/** Returns grids from empty to full. Every fourth has random digits, and so usually conflicts. */
function createSampleGrids(count, box) {
  const size = box[0] * box[1];
  return Array.from({ length: count }, (_, seed) => {
    const nextInteger = createRandom(seed);
    const grid = seed % 2 === 0 ? createIrregularGrid(seed, box) : createSolvedGrid(seed, box);
    const digits = seed % 4 === 3 ? grid.map(() => 1 + nextInteger(1 + (seed % size))) : grid;
    return keepClues(digits, Math.min(100, (120 * seed) / count), seed + 1);
  });
}

test.for([
  ['2x2', 400],
  ['2x3', 100],
  ['3x2', 100],
  ['2x4', 4],
  ['4x2', 4],
])('matches a brute-force search with %s boxes', ([name, count]) => {
  const box = name.split('x').map(Number);
  const grids = createSampleGrids(count, box);
  expect(computeForms(grids, box)).toEqual(grids.map((grid) => formatGrid(findMinlexByBruteForce(grid, box))));
});

test.for([
  ['a sparse puzzle', keepClues(createIrregularGrid(1), 22, 1)],
  ['a dense puzzle', keepClues(createIrregularGrid(2), 80, 2)],
  ['a full grid', createIrregularGrid(3)],
  ['a full grid with automorphisms', createSolvedGrid(4)],
  ['a full grid whose second row cannot start with 456 or 4571', parseGrid(GRID_WITHOUT_TWO_CYCLES)],
  ['a grid with several solutions and automorphisms', puzzles.createMultiSolutionPuzzle(5)],
  ['a grid with a conflict', puzzles.createConflictingPuzzle(6)],
  ['a Latin square with conflicts in its boxes', createGrid((row, column) => ((row + column) % 9) + 1)],
  ['a grid with more ties than the state list holds', createSolvedGrid(7).fill(0, 0, 9).fill(0, 27, 36)],
])('matches a brute-force search on 9x9: %s', ([, grid]) => {
  const expected = formatGrid(findMinlexByBruteForce(grid));
  const grids = [grid, ...[1, 2, 3, 4].map((seed) => createEquivalent(grid, seed))];
  expect(computeForms(grids)).toEqual(grids.map(() => expected));
});

test('gives the evident forms of the most symmetric grids', () => {
  const grids = [
    createGrid(() => 0),
    createGrid(() => 7),
    createGrid((row, column) => (row === 4 && column === 2 ? 5 : 0)),
    createGrid((row, column) => (column === 0 ? 9 - row : 0)),
    createGrid((row) => 9 - row),
  ];
  expect(computeForms(grids)).toEqual([
    '.'.repeat(81),
    '1'.repeat(81),
    '1'.padStart(81, '.'),
    '123456789'.padStart(81, '.'),
    [...'123456789'].map((digit) => digit.repeat(9)).join(''),
  ]);
});

test('gives equivalent 9x9 grids one form, which is its own form', () => {
  const grids = createSampleGrids(300, [3, 3]);
  const forms = computeForms(grids);
  expect(computeForms(grids.map((grid, seed) => createEquivalent(grid, seed)))).toEqual(forms);
  expect(computeForms(forms.map(parseGrid))).toEqual(forms);
});

test('finds the two classes of full 4x4 grids', () => {
  const grids = findReferenceSolutions(new Array(16).fill(0), [2, 2], Infinity);
  expect([grids.length, new Set(computeForms(grids, [2, 2])).size]).toEqual([288, 2]);
});

test('rejects a size above 9', () => {
  expect(() => computeForms([new Array(144).fill(0)], [3, 4])).toThrow('size must be at most 9; received 12');
});
