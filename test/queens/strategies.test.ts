import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createEmptyBoard } from '../../src/queens/board.ts';
import { Checker } from '../../src/queens/checker.ts';
import { constructSolution } from '../../src/queens/construction.ts';
import { countBoard, countSlice, getSubproblemCount } from '../../src/queens/count.ts';
import { computeFundamentalCount } from '../../src/queens/fundamental.ts';
import { QUEENS_STRATEGIES, selectCountStrategy } from '../../src/queens/registry.ts';
import { parseSizeList } from '../../src/queens/sizes.ts';
import { UNLIMITED } from '../../src/search/limits.ts';
import { createRange, FUNDAMENTALS, isSolution, TOTALS } from './oracle.ts';

const strategiesByName = Object.fromEntries(QUEENS_STRATEGIES.map((strategy) => [strategy.name, strategy]));

describe.each(QUEENS_STRATEGIES)('$name', (strategy) => {
  test('gives the published counts', () => {
    const sizes = createRange(strategy.counter ? 16 : 12);
    const counts = sizes.map((n) => Number(countBoard(strategy, n, UNLIMITED).solutions));
    expect(counts).toEqual(TOTALS.slice(0, sizes.length));
  });

  test('gives up at a node limit, and not when maxNodes equals the node count', () => {
    const { nodes } = countBoard(strategy, 9, UNLIMITED);
    expect(countBoard(strategy, 9, { ...UNLIMITED, nodes })).toMatchObject({ solutions: 352n, gaveUp: false });
    expect(countBoard(strategy, 9, { ...UNLIMITED, nodes: nodes - 1 }).gaveUp).toBe(true);
  });

  test('gives up at a time limit', () => {
    expect(countBoard(strategy, 17, { ...UNLIMITED, ms: 1 }).gaveUp).toBe(true);
  });
});

test.each([
  'bitmask',
  'mrv',
  'symmetry',
  'quadrants',
])('%s gives the same totals for any split index and pause interval', (name) => {
  const [n, strategy] = [name === 'symmetry' ? 14 : 13, strategiesByName[name]];
  const end = getSubproblemCount(strategy, n);
  const { nodes, guesses } = countBoard(strategy, n, UNLIMITED);
  const property = fc.property(fc.bigInt(1n, end - 1n), fc.integer({ min: 1, max: 9 }), (splitIndex, pauseInterval) => {
    const sum = { tripledSolutionCount: 0n, nodes: 0, guesses: 0 };
    let pollCount = 0;
    const slice = {
      board: createEmptyBoard(n),
      limits: UNLIMITED,
      shouldPause: () => ++pollCount % pauseInterval === 0,
    };
    for (let from = 0n; from < end; ) {
      const partialCount = countSlice(strategy, { ...slice, from, to: from < splitIndex ? splitIndex : end });
      for (const key of Object.keys(sum)) sum[key] += partialCount[key];
      from = partialCount.next;
    }
    expect(sum).toEqual({ tripledSolutionCount: 3n * BigInt(TOTALS[n - 1]), nodes, guesses });
  });
  fc.assert(property, { seed: 1, numRuns: 2 });
});

test('the three row-order searches visit the 2,056 legal placements of eight queens', () => {
  const counts = ['naive', 'arrays', 'bitmask'].map((name) => countBoard(strategiesByName[name], 8, UNLIMITED));
  expect(counts[0].nodes).toBe(2056);
  expect(counts).toEqual([counts[0], counts[0], counts[0]]);
});

test('symmetry visits under a third of those placements', () => {
  const nodes = (name) => countBoard(strategiesByName[name], 12, UNLIMITED).nodes;
  expect(3 * nodes('symmetry')).toBeLessThan(nodes('bitmask'));
});

test('auto selects quadrants only if its table fits in memory', () => {
  expect([4, 16, 24].map((n) => selectCountStrategy(n).name)).toEqual(['symmetry', 'quadrants', 'symmetry']);
  expect(selectCountStrategy(22, 1e6).name).toBe('symmetry');
});

test('fundamental counts follow from the totals', () => {
  expect(TOTALS.map((total, index) => Number(computeFundamentalCount(index + 1, BigInt(total))))).toEqual(FUNDAMENTALS);
});

test('constructSolution solves every size from 4, read in chunks', () => {
  for (const n of createRange(200).slice(3)) {
    const placement = constructSolution(n);
    const columns = [...placement(0, n >> 1), ...placement(n >> 1, n - 1), ...placement(n - 1, n)];
    expect(isSolution(columns.map((column) => column + 1)), `n = ${n}`).toBe(true);
  }
});

test('the checker accepts exactly the solutions', () => {
  const checker = new Checker(5);
  const boards = fc.oneof(
    fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 4 }),
    fc.array(fc.integer({ min: -1, max: 5 })),
  );
  const property = fc.property(boards, (columns) => {
    expect(checker.isSolution(columns)).toBe(columns.length === 5 && isSolution(columns.map((column) => column + 1)));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('size lists keep their order and drop duplicates', () => {
  expect(parseSizeList('8, 4..6,5-7')).toEqual([8, 4, 5, 6, 7]);
  expect(() => parseSizeList('1..10001')).toThrow('10,000');
});
