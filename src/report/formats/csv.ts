import { hasCompleteCounters } from '../../results/instances.ts';
import type { ReportRow, SummarizedRun } from '../../results/runs.ts';
import type { SummaryRow } from '../../results/summary.ts';
import { escapeCsvField } from '../../util/escape.ts';
import { roundForExport } from '../format.ts';

type CsvValue = string | number | undefined;

const COLUMNS: Record<string, (row: SummaryRow) => CsvValue> = {
  workload: (row) => row.workload,
  strategy: (row) => row.strategy,
  workers: (row) => row.workers,
  question: (row) => row.question,
  instances: (row) => row.instances,
  solved: (row) => row.solved,
  gave_up: (row) => row.gaveUp,
  ns_per_instance: (row) => row.ns?.value,
  low: (row) => row.ns?.low,
  high: (row) => row.ns?.high,
  ratio: (row) => row.ratio?.value,
  par2: (row) => row.par2,
  // Counters are exact, so they are not rounded.
  nodes: (row) => row.nodes?.toString(),
  guesses: (row) => row.guesses?.toString(),
  peak_mb: (row) => row.peakMb,
  status: (row) => row.status,
};

/** CSV has no markers, so a value of `bench` that is not comparable with the workload's other rows is omitted. */
function selectComparableValues(row: ReportRow, rows: readonly ReportRow[]): SummaryRow {
  if (row.method || !rows.some((other) => other.workload === row.workload && other.strategy !== row.strategy))
    return row;
  return { ...row, ns: row.commonNs, ...(!hasCompleteCounters(row) && { nodes: undefined, guesses: undefined }) };
}

/** Several runs add a leading `run` column. */
export function renderReport(runs: readonly SummarizedRun[]): string {
  const getRunColumn = (name: string): string[] => (runs.length > 1 ? [name] : []);
  const getFields = (row: SummaryRow): CsvValue[] => Object.values(COLUMNS).map((getField) => getField(row));
  return formatCsv([
    [...getRunColumn('run'), ...Object.keys(COLUMNS)],
    ...runs.flatMap(({ name, rows }) =>
      rows.map((row) => [...getRunColumn(name), ...getFields(selectComparableValues(row, rows))]),
    ),
  ]);
}

export function formatCsv(records: readonly CsvValue[][]): string {
  const formatField = (field: CsvValue = ''): string =>
    typeof field === 'number' ? `${roundForExport(field)}` : escapeCsvField(field);
  return records.map((fields) => `${fields.map(formatField).join(',')}\n`).join('');
}
