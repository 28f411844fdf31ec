import { Writable } from 'node:stream';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as entryModule from '../../src/index.ts';
import * as validators from '../../src/library/arguments.ts';
import { createTemporaryDirectory } from '../support/command.ts';

const library = { ...entryModule };
const {
  benchmark,
  countQueens,
  explore,
  generate,
  listQueens,
  serveJobs,
  solve,
  solveFiles,
  solveMany,
  trace,
  UsageError,
} = library;
const GRID = '1.3434.221.343.1';
/** A few 9x9 puzzles are solved without starting a pool. */
const GRID_9X9 = '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79';
const PROBLEM = { choices: () => [], isValid: () => true, apply() {}, undo() {}, isSolution: () => true };
const output = new Writable({ write: (_chunk, _encoding, callback) => callback() });

/** Returns the error of a call, of its promise or of its first iteration, or undefined. */
async function captureError(call) {
  try {
    const result = await call();
    await result.next?.();
    await result.return?.();
  } catch (error) {
    return error;
  }
}

test.each([
  ['unknown option "timeout"; did you mean timeoutMs?', () => solve(GRID, { timeout: 1 })],
  ['unknown option "stratgey"; did you mean strategy?', () => solve(GRID, { stratgey: 'dlx' })],
  ['unknown option "toString"; expected one of maxNodes, timeoutMs', () => explore(PROBLEM, { toString: 1 })],
  ['timeoutMs must be a number; received "1"', () => solve(GRID, { timeoutMs: '1' })],
  ['first must be a boolean; received 1', () => solve(GRID, Object.create({ first: 1 }))],
  ['grid must be a string, a list of numbers or a list of rows; received null', () => solve(null)],
  ['options must be an object; received null', () => solve(GRID, null)],
  ['place[0] must be a [row, column] pair; received 1', () => countQueens(8, { place: [1, 2] })],
  ['n must be a number; received "8"', () => listQueens('8')],
  ['seed must be a number; received NaN', () => generate({ seed: Number.NaN })],
  [
    'subject must be { queens: number }, { sudoku: string } or { problem: string, instance: string }; received an object',
    () => trace({}),
  ],
  ['problem.undo must be a function; received undefined', () => explore({ ...PROBLEM, undo: undefined })],
  ['files must be a list of paths; received "a.csv"', () => benchmark({ files: 'a.csv' })],
  ['externals["c"] must be a string; received 1', () => benchmark({ externals: { c: 1 } })],
  ['output must be a path or a writable stream; received 1', () => solveFiles([GRID], { output: 1 })],
  ['inputs[0] must be a string without NUL characters; received "\\u0000"', () => solveFiles(['\0'], { output })],
])('UsageError: %s', async (message, call) => {
  expect(await captureError(call)).toMatchObject({ name: 'UsageError', message });
});

test('asynchronous functions reject instead of throwing', async () => {
  for (const name of ['solveFiles', 'countQueens', 'findQueens', 'benchmark', 'readResults', 'trace', 'serveJobs']) {
    await expect(library[name](null)).rejects.toThrow(UsageError);
  }
  for (const start of [solveMany, listQueens, generate]) await expect(start(null).next()).rejects.toThrow(UsageError);
});

test('no message contains the Redis password', async () => {
  const url = 'redis://:hunter2@127.0.0.1:1';
  for (const options of [
    url,
    [url],
    { redis: [url] },
    { redis: new URL(url) },
    { redisUrl: url },
    { redis: url, workers: url },
  ]) {
    const error = await captureError(() => serveJobs(options));
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).not.toContain('hunter2');
  }
  await expect(serveJobs({ redis: 1234 })).rejects.toThrow('redis must be a string; received a number');
});

test('undefined options and class instances are accepted', async () => {
  const options = Object.fromEntries(Object.keys(validators.SOLVE_FILES_OPTIONS).map((key) => [key, undefined]));
  expect((await solveFiles([GRID], { ...options, output })).puzzles).toBe(1);
  expect(solve(GRID, { timeoutMs: Infinity, count: undefined }).solution).toBe('1234341221434321');
  expect(explore(Object.assign(new (class {})(), PROBLEM, { board: [] }), undefined).count().solutions).toBe(1);
});

const SIGNATURES = [
  ['solve', [GRID, {}], validators.SOLVE_ONE_OPTIONS],
  ['solveMany', [[GRID_9X9], {}], validators.SOLVE_MANY_OPTIONS],
  ['solveFiles', [[GRID_9X9], { output }], validators.SOLVE_FILES_OPTIONS],
  ['countQueens', [4, {}], validators.QUEENS_COUNT_OPTIONS],
  ['listQueens', [4, {}], validators.QUEENS_LIST_OPTIONS],
  ['findQueens', [4, {}], validators.QUEENS_FIND_OPTIONS],
  ['explore', [PROBLEM, {}], validators.LIMIT_OPTIONS],
  ['trace', [{ queens: 4 }, {}], validators.TRACE_OPTIONS],
  ['trace', [{ sudoku: GRID }, {}], validators.TRACE_OPTIONS],
  ['shrinkPuzzle', [GRID, { plugins: [] }], validators.SHRINK_OPTIONS],
  ['readResults', [[], {}], validators.READ_RESULTS_OPTIONS],
  // These three have an invalid option that is detected after the boundary, so no pool or connection is opened.
  ['generate', [{ minimal: true, hard: true, clues: 1 }], validators.GENERATE_OPTIONS],
  ['benchmark', [{ queens: 99, strategies: ['missing'] }], validators.BENCHMARK_OPTIONS],
  ['serveJobs', [{ redis: '' }], validators.WORKER_OPTIONS],
];

// No string here is a URL, standard input or a path outside the working directory.
const PRIMITIVE = fc.constantFrom(
  undefined,
  null,
  true,
  false,
  0,
  -1,
  1,
  2.5,
  NaN,
  Infinity,
  1n,
  Symbol('s'),
  '',
  'x',
  '\0',
);
const OBJECT = fc.constantFrom({}, Object.create(null), () => {}, new Map(), new Date(0), new Uint8Array(2), {
  length: 2,
});
const { value: ANY_VALUE } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    PRIMITIVE,
    OBJECT,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('queens', 'sudoku', 'length', 'x'), tie('value'), { maxKeys: 2 }),
  ),
}));

test.each(SIGNATURES)('%s throws only UsageError for arbitrary arguments', async (name, validArguments, table) => {
  const originalDirectory = process.cwd();
  process.chdir(createTemporaryDirectory({}));
  const optionsIndex = validArguments.length - 1;
  const checkArguments = async (values) => {
    const error = await captureError(() => library[name](...values));
    // listQueens reports a list truncated by a valid limit with a plain Error.
    if (error && !/incomplete/.test(error.message)) expect(error, inspect(values)).toBeInstanceOf(UsageError);
  };
  try {
    for (const value of new Set(fc.sample(ANY_VALUE, { seed: 12, numRuns: 60 }))) {
      for (const index of validArguments.keys()) {
        // Valid options alone would start the default benchmark or a pool.
        const isDefault = value === undefined || (value?.constructor ?? Object) === Object;
        if (optionsIndex > 0 || !isDefault) await checkArguments(validArguments.with(index, value));
      }
      for (const key of Object.keys(table)) {
        await checkArguments(validArguments.with(optionsIndex, { ...validArguments[optionsIndex], [key]: value }));
      }
    }
  } finally {
    process.chdir(originalDirectory);
  }
});

test.each([
  [{ timeout: 5 }, { code: 'unknown-option', optionNames: ['timeout'] }],
  [{ timeoutMs: '5' }, { code: 'invalid-option', optionNames: ['timeoutMs'] }],
  [
    { first: true, count: 3 },
    { code: 'conflicting-options', optionNames: ['first', 'count'] },
  ],
])('the error for %j has a code and names the options', (options, expected) => {
  expect(() => library.solve('.'.repeat(16), options)).toThrow(expect.objectContaining(expected));
});
