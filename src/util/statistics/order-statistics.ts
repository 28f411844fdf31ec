export function sortAscending(values: ArrayLike<number>): Float64Array {
  return Float64Array.from(values).sort();
}

export function computeMedian(values: ArrayLike<number>): number {
  const sorted = sortAscending(values);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Returns the nearest-rank quantile, for `probability` from 0 to 1. */
export function computeQuantile(values: ArrayLike<number>, probability: number): number {
  return sortAscending(values)[Math.max(0, Math.ceil(probability * values.length) - 1)];
}

export function computeSum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
