import { getLatestCases, isFinished, type ReportRow, type SummarizedRun } from '../../results/runs.ts';
import { roundForExport } from '../format.ts';
import { formatJsonDocument } from './json.ts';

interface ActionBenchmarkEntry {
  name: string;
  unit: string;
  value: number;
  range?: string;
  extra?: string;
}

/** For github-action-benchmark's `customSmallerIsBetter`, which reads null as 0, so missing values are omitted. */
export function renderReport(runs: readonly SummarizedRun[]): string {
  const cases = [...getLatestCases(runs)];
  return formatJsonDocument(
    cases.flatMap(([name, row]) => [...createTimeEntry(name, row), ...createNodesEntry(name, row)]),
  );
}

function createTimeEntry(name: string, { ns, solved, instances, timed }: ReportRow): ActionBenchmarkEntry[] {
  if (!ns) return [];
  const { value, low, high } = ns;
  const range =
    low === undefined || high === undefined ? undefined : `${roundForExport(low)} to ${roundForExport(high)}`;
  const extra = `solved ${solved} of ${instances}, timed on ${timed}`;
  return [{ name, unit: 'ns', value: roundForExport(value), range, extra }];
}

function createNodesEntry(name: string, row: ReportRow): ActionBenchmarkEntry[] {
  if (row.nodes === undefined || !isFinished(row)) return [];
  return [{ name: `${name} / nodes`, unit: 'nodes', value: row.nodes, extra: row.nodeUnit }];
}
