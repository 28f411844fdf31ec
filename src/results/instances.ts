// Comparisons over the recorded values of single instances. All rows have the same workload.
import { computeSum } from '../util/statistics/order-statistics.ts';
import type { SummaryRow } from './summary.ts';

/** A solver is left out of the common instances if it would reduce their number below this. */
const MIN_COMMON_INSTANCE_COUNT = 5;

/** Mean counters over the instances that all of `rows` solved. */
export interface CommonCounters {
  instanceCount: number;
  rows: SummaryRow[];
}

/** Whether the row's counters cover a completed search of every instance. */
export function hasCompleteCounters({ instances, offered, gaveUp }: SummaryRow): boolean {
  return instances === offered && gaveUp === 0;
}

/** Returns undefined if fewer than two rows have counters for a common instance. */
export function computeCommonCounters(rows: readonly SummaryRow[]): CommonCounters | undefined {
  const candidates = rows
    .map((row) => ({
      row,
      solvedIndices: new Set(row.instanceNodes?.flatMap((nodes, index) => (nodes === null ? [] : index))),
    }))
    .sort((a, b) => b.solvedIndices.size - a.solvedIndices.size);
  let commonIndices = candidates[0]?.solvedIndices ?? new Set();
  const includedRows = new Set<SummaryRow>();
  for (const { row, solvedIndices } of candidates) {
    const intersection = commonIndices.intersection(solvedIndices);
    const minCount = includedRows.size < 2 ? 1 : Math.min(MIN_COMMON_INSTANCE_COUNT, commonIndices.size);
    if (intersection.size < minCount) continue;
    commonIndices = intersection;
    includedRows.add(row);
  }
  if (includedRows.size < 2) return undefined;
  const computeMean = (values?: (number | null)[]): number | undefined =>
    values && computeSum([...commonIndices].map((index) => values[index] ?? 0)) / commonIndices.size;
  return {
    instanceCount: commonIndices.size,
    rows: rows
      .filter((row) => includedRows.has(row))
      .map((row) => ({ ...row, nodes: computeMean(row.instanceNodes), guesses: computeMean(row.instanceGuesses) })),
  };
}

/** The instances that two solvers both attempted and timed individually, and that at least one solved. */
export interface InstanceComparison {
  rows: [SummaryRow, SummaryRow];
  /** `ms` is in the order of `rows`, and null where unsolved. */
  instances: { index: number; ms: [number | null, number | null] }[];
}

/** Compares the reference, or else the fastest solver, with the fastest other one. `rows` are sorted fastest first. */
export function compareInstances(rows: readonly SummaryRow[]): InstanceComparison | undefined {
  const candidates = rows.filter((row) => row.offered > 1 && row.instanceMs?.some(Boolean));
  const first = candidates.find((row) => row.strategy === row.reference) ?? candidates[0];
  const second = candidates.find((row) => row !== first);
  if (!second) return undefined;
  const instances = (first.instanceMs ?? []).flatMap((firstMs, index): InstanceComparison['instances'] => {
    const secondMs = second.instanceMs?.[index];
    const isMeasured = secondMs !== undefined && firstMs !== 0 && secondMs !== 0 && firstMs !== null;
    return isMeasured || (firstMs === null && secondMs) ? [{ index, ms: [firstMs, secondMs ?? null] }] : [];
  });
  return instances.length > 0 ? { rows: [first, second], instances } : undefined;
}
