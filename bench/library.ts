// Runs one library operation in its own process, for sweep.ts.
//   node bench/library.ts OPERATION ARGUMENT
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as library from 'backtrack-bench';

const readLines = (file: string): string[] => readFileSync(file, 'latin1').trimEnd().split('\n');

async function countItems(items: AsyncIterable<unknown>): Promise<number> {
  let count = 0;
  for await (const _ of items) count++;
  return count;
}

/** Each operation returns its result count, which must be greater than 0. */
const OPERATIONS: Record<string, (argument: string) => Promise<number> | number> = {
  solve: (file) => readLines(file).filter((grid) => library.solve(grid).solution).length,
  solveArray: (file) => countItems(library.solveMany(readLines(file))),
  solveFile: (file) => countItems(library.solveMany(file)),
  solveFiles: async (file) => (await library.solveFiles([file], { output: 'out' })).rows,
  rate: (file) => readLines(file).filter((grid) => library.rate(grid).difficulty).length,
  rateMany: (file) => countItems(library.rateMany(file)),
  analyzeFiles: async (file) => (await library.analyzeFiles([file], { output: 'out' })).puzzles,
  dedupeFiles: async (file) => (await library.dedupeFiles([file], { output: 'out' })).rows,
  augmentFiles: async (file) => (await library.augmentFiles([file], { output: 'out', count: 1 })).rows,
  shrinkPuzzle: async (file) =>
    (await library.shrinkPuzzle(file, { plugins: [`${import.meta.dirname}/faulty-plugin.ts`] }))?.line ?? 0,
  generate: (count) => countItems(library.generate({ count: Number(count) })),
  countQueens: async (n) => Number((await library.countQueens(Number(n))).solutions),
  listQueens: (n) => countItems(library.listQueens(Number(n))),
  findQueens: async (n) => (await library.findQueens(Number(n))).columns?.length ?? 0,
  trace: async (steps) => (await library.trace({ queens: 30 }, { maxSteps: Number(steps) })).events.length,
  readResults: async (directory) => (await library.readResults(directory)).length,
  benchmark: async (file) => (await library.benchmark({ files: [file], strategies: ['simd'], rounds: 1 })).rows.length,
};

const [operation, argument] = process.argv.slice(2);
assert.ok((await OPERATIONS[operation](argument)) > 0);
