import { computeMedian, computeQuantile, sortAscending } from './order-statistics.ts';

/** A median. `low` and `high` are undefined if the sample is too small for the confidence level. */
export interface Estimate {
  value: number;
  low?: number;
  high?: number;
}

/** The probability in each tail of a 95% confidence interval. */
const TAIL_PROBABILITY_95 = 0.025;

/** Noise only increases a duration, so a replicate is represented by a low quantile of its passes. */
const PASS_QUANTILE = 0.25;

/** Reduces the pass durations of a replicate to one value. */
export function computeReplicateTime(passes: readonly number[]): number {
  return computeQuantile(passes, PASS_QUANTILE);
}

/** Returns the largest k with P(Binomial(n, 1/2) < k) <= `tailProbability`. */
export function computeBoundRank(n: number, tailProbability: number): number {
  let cumulativeProbability = 0;
  // Use logarithms, because 2^-n underflows for large n.
  let logProbability = -n * Math.LN2;
  for (let k = 0; k < n / 2; k++) {
    cumulativeProbability += Math.exp(logProbability);
    if (cumulativeProbability > tailProbability) return k;
    logProbability += Math.log((n - k) / (k + 1));
  }
  return Math.ceil(n / 2);
}

/** Returns the median of independent `values`, with a distribution-free confidence interval from order statistics. */
export function computeMedianInterval(values: readonly number[], tailProbability = TAIL_PROBABILITY_95): Estimate {
  const sorted = sortAscending(values);
  const rank = computeBoundRank(sorted.length, tailProbability);
  const value = computeMedian(sorted);
  return rank === 0 ? { value } : { value, low: sorted[rank - 1], high: sorted[sorted.length - rank] };
}

/** Returns the median of per-round `ratios`, computed in log space, with its confidence interval. */
export function computeRatioInterval(ratios: readonly number[], tailProbability = TAIL_PROBABILITY_95): Estimate {
  return { ...computeMedianInterval(ratios, tailProbability), value: Math.exp(computeMedian(ratios.map(Math.log))) };
}
