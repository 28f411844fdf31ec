import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { solve, solveFiles, solveMany } from '../../../src/index.ts';
import { createTemporaryDirectory } from '../../support/command.ts';
import { EMPTY, joinLines, UNIQUE, UNSOLVABLE } from './samples.ts';

const ONE_BAND = '378524961925716834164398257'.padEnd(81, '.');
/** 72 times 96,482,296, one of the 44 band class counts in Felgenhauer and Jarvis's enumeration of sudoku grids. */
const ONE_BAND_SOLUTION_COUNT = 6_946_725_312;

test('a count above 2^32 is exact, and its row keeps its position', async () => {
  const directory = createTemporaryDirectory();
  const [input, output] = [join(directory, 'in.txt'), join(directory, 'out.jsonl')];
  writeFileSync(input, joinLines([UNIQUE[0].puzzle, ONE_BAND, UNSOLVABLE]));
  await solveFiles([input], { output, count: 1e12, workers: 2, timeoutMs: Infinity });
  const rows = readFileSync(output, 'utf8').trimEnd().split('\n').map(JSON.parse);
  expect(rows).toMatchObject([
    { line: 1, status: 'unique', solutions: 1 },
    { line: 2, status: 'multiple', solutions: ONE_BAND_SOLUTION_COUNT },
    { line: 3, status: 'unsolvable', solutions: 0 },
  ]);
});

test.each([
  { options: { count: 3e9 }, expected: { status: 'multiple', solutions: 3e9, note: 'at least 3000000000' } },
  { options: { count: 1e15, maxNodes: 1.5e6 }, expected: { status: 'gave-up', nodes: 1.5e6 } },
])('two workers give the result and counters of one thread: $options', async ({ options, expected }) => {
  const results = await Array.fromAsync(solveMany([EMPTY], { ...options, workers: 2 }));
  expect(results).toMatchObject([expected]);
  expect(results).toEqual([solve(EMPTY, options)]);
});

test('timeoutMs ends a distributed count', async () => {
  const results = await Array.fromAsync(solveMany([EMPTY], { count: 1e15, timeoutMs: 200, workers: 2 }));
  expect(results).toMatchObject([{ status: 'gave-up', note: expect.stringContaining('200 ms') }]);
});
