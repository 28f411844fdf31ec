import { expect, test } from 'vitest';
import { packGrids } from '../../../src/io/readers/grids.ts';
import { createPuzzleRows } from '../../support/puzzles.ts';
import {
  formatWithBorders,
  listRows,
  PUZZLE_A,
  PUZZLE_B,
  replaceDotsWithZeros,
  splitText,
  toNestedArray,
  toNumberArray,
} from './support.ts';

function packAndFormatGrids(grids, options = {}, existingLayout = undefined) {
  const { rows, layout } = packGrids(grids, options, existingLayout);
  return listRows(rows, layout).map(({ puzzle, error }) => puzzle ?? error);
}

const FORMS = [
  PUZZLE_A,
  replaceDotsWithZeros(PUZZLE_A),
  formatWithBorders(PUZZLE_A),
  splitText(PUZZLE_A),
  [...PUZZLE_A],
  toNumberArray(PUZZLE_A),
  Uint8Array.from(toNumberArray(PUZZLE_A)),
  toNestedArray(PUZZLE_A),
  toNumberArray(PUZZLE_A).map((digit) => digit || null),
];

test('each form of a grid is read, alone or among others', () => {
  for (const form of FORMS) expect(packAndFormatGrids([form])).toEqual([PUZZLE_A]);
  expect(packAndFormatGrids(FORMS)).toEqual(FORMS.map(() => PUZZLE_A));
});

test.each([
  [PUZZLE_A.slice(1), '80 cells instead of 81'],
  [`ı${PUZZLE_A.slice(1)}`, "cell 1 is 'ı': neither a value nor a blank"],
  [toNumberArray(PUZZLE_A).with(2, 10), 'cell 3 is 10: neither a value nor a blank'],
  [toNumberArray(PUZZLE_A).with(2, 1.5), 'cell 3 is 1.5: neither a value nor a blank'],
  [toNestedArray(PUZZLE_A).with(1, [1]), 'row 2 has 1 cell, in a grid of 9 rows'],
  [undefined, 'a grid is text or an array, not undefined'],
])('a malformed grid affects only its own row: %j', (malformed, error) => {
  const others = Array(10).fill(PUZZLE_B);
  expect(packAndFormatGrids([malformed])).toEqual([error]);
  expect(packAndFormatGrids([...others, malformed, PUZZLE_A])).toEqual([...others, error, PUZZLE_A]);
});

test('the first grids determine the size for later ones', () => {
  const [{ puzzle }] = createPuzzleRows(1, { box: [3, 2] });
  const { layout } = packGrids([toNestedArray(puzzle)], { box: [3, 2] });
  expect(layout.box).toEqual([3, 2]);
  expect(packAndFormatGrids([puzzle, '1'.padEnd(81, '.')], {}, layout)).toEqual([puzzle, '81 cells instead of 36']);
});

test('a batch is not overwritten by the next call', () => {
  const { rows, layout } = packGrids(Array(20).fill(PUZZLE_A), {});
  packGrids(Array(20).fill(PUZZLE_B), {});
  expect(listRows(rows, layout)[19]).toEqual({ line: 20, puzzle: PUZZLE_A });
});
