import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countQueens, findQueens, listQueens, UsageError } from '../../../src/index.ts';
import { createPluginSource, isSolution, listOrientations, listSolutions } from '../../queens/oracle.ts';
import { createTemporaryDirectory, ROOT, spawnProcess } from '../../support/command.ts';

const collectSolutions = (n, options) => Array.fromAsync(listQueens(n, options));

test.each([
  ['bitmask', 14, 365_596n],
  ['quadrants', 17, 95_815_104n],
])('%s gives one answer and the same counters on one worker and on three', async (strategy, n, solutions) => {
  const [one, three] = [await countQueens(n, { strategy, workers: 1 }), await countQueens(n, { strategy, workers: 3 })];
  expect(one).toMatchObject({ status: 'counted', solutions, strategy });
  expect(three).toMatchObject({ solutions, nodes: one.nodes, guesses: one.guesses, workers: 3 });
});

test('a limit gives no count at all', async () => {
  const byNodes = await countQueens(20, { strategy: 'bitmask', maxNodes: 500_000, workers: 2 });
  expect(byNodes).toMatchObject({ status: 'gave-up', nodes: 500_000 });
  expect(byNodes).not.toHaveProperty('solutions');
  expect(await countQueens(32, { timeoutMs: 20 })).toMatchObject({
    status: 'gave-up',
    note: 'the time limit was reached',
  });
  await expect(collectSolutions(10, { maxNodes: 100 })).rejects.toThrow('incomplete');
});

test('a long count emits a notice before it starts, and can be aborted', async () => {
  const controller = new AbortController();
  const onNotice = (message) => controller.abort(new Error(message));
  await expect(countQueens(26, { onNotice, signal: controller.signal })).rejects.toThrow('over a minute');
});

test.each(['naive', 'arrays', 'bitmask', 'mrv'])('%s lists in lexicographic order', async (strategy) => {
  expect(await collectSolutions(8, { strategy })).toEqual(listSolutions(8));
});

test('a list from the pool is complete and in order', async () => {
  const boards = await collectSolutions(13, { strategy: 'mrv', workers: 3 });
  const keys = boards.map((columns) => String.fromCharCode(...columns));
  expect(new Set(keys).size).toBe(73_712);
  expect(keys.join()).toBe(keys.toSorted().join());
  expect(boards.every(isSolution)).toBe(true);
});

test.each([1, 4, 5, 6, 8, 9])('the fundamental list for %i has the smallest solution of each orbit', async (n) => {
  const canonicalSolutions = listSolutions(n).filter((board) =>
    listOrientations(board).every((other) => `${other}` >= `${board}`),
  );
  expect(await collectSolutions(n, { fundamental: true })).toEqual(canonicalSolutions);
});

test('fixed queens constrain countQueens, listQueens and findQueens consistently', async () => {
  const all = listSolutions(8);
  const square = fc.tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 8 }));
  const property = fc.asyncProperty(square, square, async (first, second) => {
    const place = [first, second];
    const [rowDistance, columnDistance] = [Math.abs(first[0] - second[0]), Math.abs(first[1] - second[1])];
    if (
      rowDistance + columnDistance > 0 &&
      (rowDistance === 0 || columnDistance === 0 || rowDistance === columnDistance)
    ) {
      return void (await expect(countQueens(8, { place })).rejects.toThrow('attack each other'));
    }
    const expected = all.filter((board) => place.every(([row, column]) => board[row - 1] === column));
    expect((await countQueens(8, { place })).solutions).toBe(BigInt(expected.length));
    expect(await collectSolutions(8, { place })).toEqual(expected);
    const { status, columns } = await findQueens(8, { place });
    if (expected.length === 0) expect(status).toBe('unsolvable');
    else expect(expected).toContainEqual([...columns]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('counts with a fixed queen on each square of a row sum to the total', async () => {
  let total = 0n;
  for (let column = 1; column <= 13; column++) total += (await countQueens(13, { place: [[7, column]] })).solutions;
  expect(total).toBe(73_712n);
});

test('a seed selects a reproducible solution', async () => {
  const property = fc.asyncProperty(fc.integer({ min: 4, max: 400 }), fc.nat(), async (n, seed) => {
    const { columns } = await findQueens(n, { seed });
    expect(columns).toHaveLength(n);
    expect(isSolution(columns)).toBe(true);
    expect((await findQueens(n, { seed })).columns).toEqual(columns);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
  expect((await findQueens(50, { seed: 1 })).columns).not.toEqual((await findQueens(50, { seed: 2 })).columns);
});

test('a large board is completed when most of its queens are fixed', async () => {
  const solution = [...(await findQueens(200, { seed: 7 })).columns];
  const place = solution.map((column, row) => [row + 1, column]).filter(([row]) => row % 20 !== 0);
  const { columns } = await findQueens(200, { place });
  expect(isSolution(columns)).toBe(true);
  expect(place.every(([row, column]) => columns[row - 1] === column)).toBe(true);
});

test('a large board that the local search cannot complete has status gave-up, not unsolvable', async () => {
  const solution = [...(await findQueens(40, { seed: 1 })).columns];
  // With two rows' columns swapped, fixing all the queens but one leaves that one a single, attacked square.
  const swapColumns = (a, b) => solution.with(a, solution[b]).with(b, solution[a]);
  const isSafe = (board, row, ignoredRow) =>
    board.every(
      (column, otherRow) =>
        otherRow === row || otherRow === ignoredRow || Math.abs(column - board[row]) !== Math.abs(otherRow - row),
    );
  const pairs = solution.flatMap((_, a) => solution.map((_, b) => [a, b]));
  const [a, b] = pairs.find(([a, b]) => isSafe(swapColumns(a, b), a, b) && !isSolution(swapColumns(a, b)));
  const place = swapColumns(a, b).flatMap((column, row) => (row === b ? [] : [[row + 1, column]]));
  expect((await findQueens(40, { place })).status).toBe('gave-up');
});

test('invalid arguments are usage errors', async () => {
  for (const n of [0, 2.5, 33, Number.NaN]) await expect(countQueens(n)).rejects.toThrow(UsageError);
  await expect(collectSolutions(8, { strategy: 'quadrants' })).rejects.toThrow(UsageError);
});

test('the library prints nothing, writes nothing and leaves no worker alive', async () => {
  const cwd = createTemporaryDirectory({
    'mine.js': createPluginSource(),
    'main.mjs': `import { countQueens, listQueens } from ${JSON.stringify(join(ROOT, 'dist/index.js'))};
      import { readdirSync } from 'node:fs';
      const { solutions } = await countQueens(8, { plugins: ['mine.js'] });
      let value;
      for await (value of listQueens(20)) break;
      console.log(solutions, value.length, readdirSync('.').length);`,
  });
  const { code, stdout, stderr } = await spawnProcess(process.execPath, ['main.mjs'], { cwd, env: { NO_COLOR: '1' } })
    .done;
  expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: '92n 20 2\n', stderr: '' });
});
