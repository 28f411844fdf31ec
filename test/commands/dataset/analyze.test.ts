import { expect, test } from 'vitest';
import { analyzeFiles } from '../../../src/index.ts';
import { runCli } from '../../support/command.ts';
import { findMinlexByBruteForce } from '../../support/equivalence.ts';
import * as puzzles from '../../support/puzzles.ts';
import { createFiles, joinLines } from './support.ts';

const { countGridClues, createUniquePuzzle, findReferenceSolutions, formatGrid } = puzzles;

async function analyzeGrids(grids, options) {
  const { getPath, readRows } = createFiles({ 'in.txt': joinLines(grids.map((grid) => formatGrid(grid))) });
  const summary = await analyzeFiles([getPath('in.txt')], { output: getPath('out.csv'), ...options });
  return { summary, rows: readRows('out.csv') };
}

function isMinimal(grid, box) {
  const countSolutions = (cells) => findReferenceSolutions(cells, box).length;
  return countSolutions(grid) === 1 && grid.every((digit, cell) => !digit || countSolutions(grid.with(cell, 0)) > 1);
}

test.for(['2x3', '3x3'])('clues and minimal match the reference solver with %s boxes', async (name) => {
  const box = name.split('x').map(Number);
  const grids = [1, 2, 3].flatMap((seed) => {
    const { puzzle, solution } = createUniquePuzzle(seed, box, 0);
    const lastBlank = puzzle.lastIndexOf(0);
    return [
      puzzle,
      puzzle.with(lastBlank, solution[lastBlank]),
      solution,
      puzzles.createMultiSolutionPuzzle(seed, box),
    ];
  });
  const { rows } = await analyzeGrids(grids, { columns: ['minimal', 'clues'] });
  expect(Object.keys(rows[0])).toEqual(['line', 'puzzle', 'status', 'minimal', 'clues', 'note']);
  expect(rows.map(({ clues, minimal }) => [clues, minimal])).toEqual(
    grids.map((grid) => [String(countGridClues(grid)), String(isMinimal(grid, box))]),
  );
  expect(rows[0].minimal).toBe('true');
});

test('canonical is the row-minlex form in every block of a batch', async () => {
  const grids = Array.from({ length: 600 }, (_, seed) => createUniquePuzzle(seed, [2, 2], 4 + (seed % 12)).puzzle);
  const { rows, summary } = await analyzeGrids(grids, { columns: ['canonical'] });
  expect(rows.map(({ canonical }) => canonical)).toEqual(
    grids.map((grid) => formatGrid(findMinlexByBruteForce(grid, [2, 2]))),
  );
  expect(summary).toMatchObject({ puzzles: 600, statuses: { unique: 600 }, incomplete: 0 });
});

test('symmetry names the symmetry of the clue pattern', async () => {
  const clueCells = {
    none: [1],
    rotate90: [1, 17, 79, 63],
    rotate180: [1, 79],
    mirror: [1, 7],
    flip: [1, 73],
    diagonal: [1, 9],
  };
  const solution = puzzles.createSolvedGrid(1);
  const grids = Object.values(clueCells).map((cells) => solution.map((digit, cell) => digit * cells.includes(cell)));
  const { rows } = await analyzeGrids(grids, { columns: ['symmetry'] });
  expect(rows.map(({ symmetry }) => symmetry)).toEqual(Object.keys(clueCells));
});

test('canonical is empty by default above 9x9, and an error if it is requested', async () => {
  const grids = [createUniquePuzzle(1, [3, 4]).puzzle];
  const [row] = (await analyzeGrids(grids, {})).rows;
  expect(row).toMatchObject({ status: 'unique', clues: '108', canonical: '' });
  expect(row.note).toContain('canonical is unsupported for 12x12');
  await expect(analyzeGrids(grids, { columns: ['canonical'] })).rejects.toThrow('is unsupported above 9x9');
  await expect(analyzeGrids(grids, { columns: ['cluse'] })).rejects.toThrow('received "cluse"');
});

test('minimal is empty if a search reaches a limit', async () => {
  const { rows, summary } = await analyzeGrids([createUniquePuzzle(1, [3, 3], 0).puzzle], { maxNodes: 1 });
  expect([rows[0].status, rows[0].minimal, summary.statuses['gave-up']]).toEqual(['gave-up', '', 1]);
});

test('the command writes typed values and kept columns, and exits with 3 for an unreadable row', async () => {
  const { puzzle } = puzzles.createPuzzleRows(1)[0];
  const input = joinLines(['id,puzzle', `a,${puzzle}`, `b,${puzzle.slice(1)}`, `c,${puzzle}`]);
  const commandArguments = [
    'analyze',
    '-',
    '--columns',
    'clues,minimal',
    '--keep',
    'id',
    '--format',
    'json',
    '-j',
    '1',
  ];
  const { code, stdout } = await runCli(commandArguments, { input });
  expect([code, ...JSON.parse(stdout).slice(0, 2)]).toEqual([
    3,
    { line: 2, puzzle, status: 'unique', clues: 36, minimal: false, id: 'a', note: null },
    { line: 3, puzzle: null, status: 'unreadable', clues: null, minimal: null, id: 'b', note: expect.any(String) },
  ]);
});
