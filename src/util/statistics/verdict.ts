import { computeBoundRank, type Estimate } from './interval.ts';

export type Difference = 'faster' | 'slower' | 'no clear difference';
export type TimingVerdict = 'regressed' | 'pass' | 'improved' | 'inconclusive';

/** Classifies a time ratio by whether its confidence interval excludes 1. */
export function classifyDifference({ low = 0, high = Infinity }: Estimate): Difference {
  if (low > 1) return 'slower';
  return high < 1 ? 'faster' : 'no clear difference';
}

/** Classifies the ratio of head time to base time. A `tolerance` of 0.05 allows a 5% slowdown. */
export function getTimingVerdict({ low = 0, high = Infinity }: Estimate, tolerance: number): TimingVerdict {
  if (low > 1 + tolerance) return 'regressed';
  if (high < 1 / (1 + tolerance)) return 'improved';
  return high < 1 + tolerance ? 'pass' : 'inconclusive';
}

/** The probability, over all cases, that the gate fails code whose slowdown equals the tolerance. */
const SIGNIFICANCE_LEVEL = 0.05;
const INTERIM_ROUND_COUNTS = [10, 20, 40];

/** Returns the round counts of the interim analyses, and the Bonferroni-corrected tail probability of each. */
export function planInterimAnalyses(caseCount: number): { roundCounts: number[]; tail: number } {
  const tail = SIGNIFICANCE_LEVEL / (caseCount * INTERIM_ROUND_COUNTS.length);
  // With many cases, ten rounds yield no interval; delay the first analysis until there is one.
  let firstRoundCount = INTERIM_ROUND_COUNTS[0];
  while (computeBoundRank(firstRoundCount, tail) === 0) firstRoundCount++;
  return {
    roundCounts: [firstRoundCount, ...INTERIM_ROUND_COUNTS.filter((roundCount) => roundCount > firstRoundCount)],
    tail,
  };
}
