import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { solveFiles, solveMany } from '../../../src/index.ts';
import { sampleFile } from '../../../src/problems/sudoku/sampling.ts';
import { createTemporaryDirectory } from '../../support/command.ts';
import { createPuzzleRows } from '../../support/puzzles.ts';

const [SMALL, MEDIUM, LARGE] = [2, 3, 4].map((columns) => createPuzzleRows(3, { box: [2, columns] }));
const ROWS = Array.from({ length: 900 }, (_, row) => [SMALL, MEDIUM, MEDIUM, LARGE][row % 4][row % 3]);

function writeInput() {
  const lines = ROWS.map(({ puzzle, solution }, id) => `${id},${puzzle},${solution}\n`);
  return join(createTemporaryDirectory({ 'in.csv': `id,puzzle,prediction\n${lines.join('')}` }), 'in.csv');
}

test('alternating sizes keep their order, answers and kept values', async () => {
  const input = writeInput();
  const expected = ROWS.map(({ puzzle }, id) => ({ line: id + 2, puzzle, verdict: 'correct' }));
  const summary = await solveFiles([input], { output: `${input}.json`, keep: ['id'], workers: 2 });
  expect(summary).toMatchObject({ puzzles: ROWS.length, answerColumn: 'prediction' });
  expect(JSON.parse(readFileSync(`${input}.json`, 'utf8'))).toMatchObject(
    expected.map((row, id) => ({ ...row, id: String(id) })),
  );
  expect(await Array.fromAsync(solveMany(input, { workers: 2 }))).toMatchObject(expected);
});

test('a sample has a workload for each size', async () => {
  const workloads = await sampleFile(writeInput(), { name: 'in', sample: 10, seed: 1 });
  expect(workloads.map(({ name, population }) => [name, population])).toEqual([
    ['in 4x4', 225],
    ['in 6x6', 450],
    ['in 8x8', 225],
  ]);
});
