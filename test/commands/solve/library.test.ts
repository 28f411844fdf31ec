import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { solve, solveFiles, solveMany, UsageError } from '../../../src/index.ts';
import { createTemporaryDirectory, ROOT, spawnProcess } from '../../support/command.ts';
import { createPuzzleRows, parseGrid } from '../../support/puzzles.ts';
import { CONFLICTING, createPuzzleLines, EMPTY, joinLines, MULTIPLE, UNIQUE, UNSOLVABLE } from './samples.ts';

const [FIRST, SECOND] = UNIQUE;

describe('solve', () => {
  test('takes text, numbers and rows', () => {
    const digits = parseGrid(FIRST.puzzle);
    const rows = Array.from({ length: 9 }, (_, row) => digits.slice(9 * row, 9 * row + 9));
    for (const grid of [FIRST.puzzle, digits, rows]) expect(solve(grid)).toMatchObject({ ...FIRST, status: 'unique' });
  });

  test('gives the statuses of the command', () => {
    const statuses = [MULTIPLE, UNSOLVABLE, CONFLICTING, FIRST.puzzle.slice(1)].map((grid) => solve(grid).status);
    expect(statuses).toEqual(['multiple', 'unsolvable', 'invalid', 'unreadable']);
    expect(solve('no grid')).toMatchObject({ puzzle: null, nodes: 0, guesses: 0 });
    expect(solve(EMPTY, { count: 7 })).toMatchObject({ solutions: 7, note: 'at least 7' });
    expect(solve(EMPTY, { strategy: 'naive', maxNodes: 5 })).toMatchObject({
      status: 'gave-up',
      nodes: 5,
      solution: null,
    });
    expect(() => solve(EMPTY, { strategy: 'quick' })).toThrow(UsageError);
  });

  test('takes other sizes', () => {
    const [large] = createPuzzleRows(1, { box: [4, 5] });
    expect(solve(large.puzzle)).toMatchObject(large);
  });
});

describe('solveMany', () => {
  test.each([10, 9000])('yields %i results in order', async (count) => {
    const expected = Array.from({ length: count }, (_, at) => UNIQUE[at % UNIQUE.length]);
    const results = await Array.fromAsync(solveMany(expected.map(({ puzzle }) => puzzle)));
    expect(results.map(({ line, solution }) => `${line} ${solution}`)).toEqual(
      expected.map(({ solution }, at) => `${at + 1} ${solution}`),
    );
  });

  test('reads a file, with its answers and kept columns', async () => {
    const text = joinLines(
      'id,puzzle,solution',
      `a,${FIRST.puzzle},${FIRST.solution}`,
      `b,${SECOND.puzzle},${FIRST.solution}`,
    );
    const results = await Array.fromAsync(
      solveMany(join(createTemporaryDirectory({ 'in.csv': text }), 'in.csv'), { keep: ['id'] }),
    );
    expect(results).toMatchObject([
      { line: 2, solution: FIRST.solution, verdict: 'correct', kept: { id: 'a' } },
      { line: 3, solution: SECOND.solution, verdict: 'wrong', kept: { id: 'b' } },
    ]);
  });

  test('answers a puzzle without waiting for the next, and passes on the error of its input', async () => {
    const answered = Promise.withResolvers();
    async function* generateAfterEachResult() {
      yield FIRST.puzzle;
      await answered.promise;
      yield SECOND.puzzle;
      throw new Error('no more');
    }
    const solutions = [];
    const loop = async () => {
      for await (const { solution } of solveMany(generateAfterEachResult(), { workers: 1 }))
        answered.resolve(solutions.push(solution));
    };
    await expect(loop).rejects.toThrow('no more');
    expect(solutions).toEqual([FIRST.solution, SECOND.solution]);
  });

  test('reads each grid as it was when yielded, and answers those before an error', async () => {
    const board = new Array(81);
    function* reuseBuffer() {
      for (const { puzzle } of [FIRST, SECOND]) yield Object.assign(board, parseGrid(puzzle));
      throw new Error('no more');
    }
    async function* reuseBufferAsync() {
      yield* reuseBuffer();
    }
    for (const grids of [reuseBuffer, reuseBufferAsync]) {
      const solutions = [];
      const loop = async () => {
        for await (const { solution } of solveMany(grids(), { workers: 1 })) solutions.push(solution);
      };
      await expect(loop).rejects.toThrow('no more');
      expect(solutions).toEqual([FIRST.solution, SECOND.solution]);
    }
  });

  test('stops at its signal', async () => {
    const controller = new AbortController();
    const results = solveMany([EMPTY], { all: true, signal: controller.signal });
    await results.next();
    controller.abort(new Error('enough'));
    await expect(results.next()).rejects.toThrow('enough');
  });

  test.each([
    'for await (const _ of results) break;',
    'await results.next();',
  ])('prints nothing and lets the process end after `%s`', async (use) => {
    const program = `import { solveMany } from 'backtrack-bench';
      function* repeatPuzzle() { for (;;) yield '${FIRST.puzzle}'; }
      const results = solveMany(repeatPuzzle()); ${use}`;
    const run = await spawnProcess(process.execPath, ['--input-type=module', '-e', program], { cwd: ROOT }).done;
    expect(run).toMatchObject({ code: 0, stdout: '', stderr: '' });
  });
});

test("solveFiles takes the format from the output's extension", async () => {
  const output = join(createTemporaryDirectory(), 'out.jsonl');
  await solveFiles([FIRST.puzzle], { output });
  expect(JSON.parse(readFileSync(output, 'utf8'))).toMatchObject(FIRST);
});

test.each([
  ['a list of inputs', () => solveFiles(FIRST.puzzle, { output: join(createTemporaryDirectory(), 'out') })],
  ['output must be a path', () => solveFiles([FIRST.puzzle])],
  [
    'format must be csv',
    () => solveFiles([FIRST.puzzle], { output: join(createTemporaryDirectory(), 'out'), format: 'xml' }),
  ],
  ['an iterable of grids', () => solveMany(5).next()],
  ['a list of columns', () => solveMany(FIRST.puzzle, { keep: 'id' }).next()],
  ['rows and columns', async () => solve(FIRST.puzzle, { box: '3x3' })],
])('a mistaken argument is a UsageError that says "%s"', async (words, call) => {
  await expect(call()).rejects.toSatisfy((error) => error instanceof UsageError && error.message.includes(words));
});

test.each([
  ['plain', (text) => text],
  ['gzipped', gzipSync],
])('progress through a %s file is the share solved, not the share read', async (_, save) => {
  const count = 100_000;
  const directory = createTemporaryDirectory({ 'in.txt': save(createPuzzleLines(count)) });
  const reports = [];
  const onProgress = (progress) => reports.push(progress);
  await solveFiles([join(directory, 'in.txt')], { output: join(directory, 'out.csv'), workers: 2, onProgress });
  expect(reports.length).toBeGreaterThan(2);
  for (const { done, share } of reports) expect(share).toBeCloseTo(done / count, 1);
});

test('lines keep their numbers where plain stretches give way to quotes, long lines and other line ends', async () => {
  const odd = {
    900: `"a\nb",${FIRST.puzzle}\n`,
    901: `x,${FIRST.puzzle}\r\n`,
    30000: `${'y'.repeat(5000)},${FIRST.puzzle}\r`,
  };
  const rows = Array.from({ length: 52_000 }, (_, at) => odd[at] ?? `${at},${FIRST.puzzle}\n`);
  const file = join(createTemporaryDirectory({ 'in.csv': `id,puzzle\n${rows.join('')}` }), 'in.csv');
  const results = await Array.fromAsync(solveMany(file));
  expect(results).toHaveLength(rows.length);
  expect(results.findIndex(({ line, status }, at) => line !== at + (at > 900 ? 3 : 2) || status !== 'unique')).toBe(-1);
});
