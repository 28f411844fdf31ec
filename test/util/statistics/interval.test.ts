import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  computeBoundRank,
  computeMedianInterval,
  computeRatioInterval,
  computeReplicateTime,
} from '../../../src/util/statistics/interval.ts';
import { computeMedian, computeQuantile } from '../../../src/util/statistics/order-statistics.ts';
import { classifyDifference, getTimingVerdict, planInterimAnalyses } from '../../../src/util/statistics/verdict.ts';

/** Counts the outcomes of n coin flips with fewer than k heads, using Pascal's triangle in exact integers. */
function countOutcomes(n, k) {
  let row = [1n];
  for (let step = 0; step < n; step++) row = [...row, 0n].map((count, index) => count + (row[index - 1] ?? 0n));
  return row.slice(0, k).reduce((a, b) => a + b, 0n);
}

test.each([
  [5, 0],
  [6, 1],
  [9, 2],
  [10, 2],
  [16, 4],
  [20, 6],
  [40, 14],
  [100, 40],
])("the 95%% interval of %i values uses rank %i, as in the sign test's tables", (n, rank) => {
  expect(computeBoundRank(n, 0.025)).toBe(rank);
});

test('the bound rank is the largest whose binomial tail is at most the tail probability', () => {
  const denominators = fc.integer({ min: 2, max: 2000 }).map((half) => 2 * half + 1);
  const property = fc.property(fc.integer({ min: 1, max: 80 }), denominators, (n, denominator) => {
    const rank = computeBoundRank(n, 1 / denominator);
    expect(countOutcomes(n, rank) * BigInt(denominator) <= 2n ** BigInt(n)).toBe(true);
    expect(countOutcomes(n, rank + 1) * BigInt(denominator) > 2n ** BigInt(n)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test('interval bounds are order statistics, unaffected by an outlier', () => {
  expect(computeMedianInterval([7, 3, 9, 1, 5, 2, 8, 4, 6, 1e9])).toEqual({ value: 5.5, low: 2, high: 9 });
  expect(computeMedianInterval([3, 1, 2, 5, 4])).toEqual({ value: 3 });
});

test('ratios are averaged in logarithms, so that swapping the sides inverts the result', () => {
  expect(computeRatioInterval([0.5, 2]).value).toBeCloseTo(1, 12);
  expect(computeRatioInterval([1, 2, 2, 8, 8, 16])).toEqual({ value: expect.closeTo(4, 12), low: 1, high: 16 });
});

test('order statistics', () => {
  expect(computeMedian([10, 9, 100])).toBe(10);
  const values = Array.from({ length: 100 }, (_, index) => 100 - index);
  expect([0, 0.5, 0.99, 1].map((probability) => computeQuantile(values, probability))).toEqual([1, 50, 99, 100]);
  expect(computeReplicateTime([50, 11, 12, 10, 13, 14, 15, 90])).toBe(11);
});

test.each([
  [1.051, 1.2, 'regressed'],
  [1.05, 1.2, 'inconclusive'],
  [0.9, 1.06, 'inconclusive'],
  [1.01, 1.049, 'pass'],
  [0.9, 0.96, 'pass'],
  [0.9, 0.95, 'improved'],
  [undefined, undefined, 'inconclusive'],
])('at a tolerance of 5%%, %d to %d is %s', (low, high, verdict) => {
  expect(getTimingVerdict({ value: 1, low, high }, 0.05)).toBe(verdict);
});

test('a difference is clear only when its interval excludes 1', () => {
  const classifyInterval = (low, high) => classifyDifference({ value: 1, low, high });
  expect([classifyInterval(1.01, 2), classifyInterval(0.5, 0.99), classifyInterval(1, 2)]).toEqual([
    'slower',
    'faster',
    'no clear difference',
  ]);
});

test('the significance level is divided among cases and interim analyses', () => {
  const plan = planInterimAnalyses(2);
  expect([plan.roundCounts, plan.tail]).toEqual([[10, 20, 40], 0.05 / 6]);
  // 2^-10 is above 0.05 / 90, and 2^-11 is below it.
  expect(planInterimAnalyses(30).roundCounts).toEqual([11, 20, 40]);
});
