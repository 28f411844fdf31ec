import type { ReportRow } from '../../results/runs.ts';
import { formatSettings } from '../../results/settings.ts';
import { formatCount } from '../../util/format.ts';
import { formatSolveMode } from '../workload-blocks.ts';

/** "solve and prove unique, 2 workers" */
export function formatTask(row: ReportRow): string {
  const qualifiers = [...(row.method ? [row.method] : []), ...formatSettings(row.settings)];
  return [formatSolveMode(row), formatCount(row.workers, 'worker'), ...qualifiers].join(', ');
}

export function formatSubtitle(row: ReportRow): string {
  return `${row.workload}: ${formatTask(row)}`;
}

/** Drops the groups of all but the largest size of each problem, to limit the number of plots. */
export function dropSmallerSizes<Row extends ReportRow>(groups: Row[][]): Row[][] {
  const maxSizes = new Map<string, number>();
  for (const [{ problem, n = 0 }] of groups) maxSizes.set(problem, Math.max(n, maxSizes.get(problem) ?? 0));
  return groups.filter(([{ problem, n }]) => n === undefined || n === maxSizes.get(problem));
}

export function groupItems<Item>(items: readonly Item[], getKey: (item: Item) => unknown): Item[][] {
  return [...Map.groupBy(items, getKey).values()];
}
