import { getLatestCases, isFinished, type ReportRow, type SummarizedRun } from '../../results/runs.ts';
import { formatJsonDocument } from './json.ts';

type Measures = Record<string, { value: number; lower_value?: number; upper_value?: number }>;

/** Renders Bencher Metric Format (BMF) version 0, which maps each benchmark to its measures. */
export function renderReport(runs: readonly SummarizedRun[]): string {
  return formatJsonDocument(Object.fromEntries(listBenchmarks(runs)));
}

/** Renders BMF version 1, which maps each benchmark to an array of variants. */
export function renderVersion1(runs: readonly SummarizedRun[]): string {
  return formatJsonDocument(Object.fromEntries(listBenchmarks(runs).map(([name, measures]) => [name, [{ measures }]])));
}

function listBenchmarks(runs: readonly SummarizedRun[]): (readonly [name: string, measures: Measures])[] {
  const benchmarks = [...getLatestCases(runs)].map(([name, row]) => [name, getMeasures(row)] as const);
  return benchmarks.filter(([, measures]) => Object.keys(measures).length > 0);
}

/** Bencher's built-in `latency` measure is in nanoseconds. */
function getMeasures(row: ReportRow): Measures {
  const measures: Measures = {};
  if (row.ns) measures.latency = { value: row.ns.value, lower_value: row.ns.low, upper_value: row.ns.high };
  for (const counter of ['nodes', 'guesses'] as const) {
    const value = row[counter];
    if (value !== undefined && isFinished(row)) measures[counter] = { value };
  }
  return measures;
}
