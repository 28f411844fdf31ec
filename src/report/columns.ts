import { hasCompleteCounters } from '../results/instances.ts';
import type { SummaryRow } from '../results/summary.ts';
import { formatInteger } from '../util/format.ts';
import type { TableColumn } from './blocks.ts';
import { formatMagnitude, formatNanoseconds, formatRatio, formatTimeInterval } from './format.ts';

export const OTHER_UNIT_MARKER = '*';
export const NO_INTERVAL_MARKER = '~';
export const SCALED_MARKER = '≈';
export const SUBSET_MARKER = '†';
const MAX_WORST_LINE_COUNT = 3;

function formatStatus({ status }: SummaryRow): string {
  return status ?? 'not run';
}

/** Returns the formatted time, or the reason why the row has none. */
export function formatTimeCell(row: SummaryRow): string {
  if (row.ns) return formatNanoseconds(row.ns.value);
  return row.status === 'ok' ? 'not timed' : formatStatus(row);
}

/** Like `formatTimeCell`, on the basis that the workload's rows share. */
export function formatCommonTimeCell(row: SummaryRow): string {
  const { ns, commonNs, timed, offered } = row;
  if (commonNs) return `${commonNs.isScaled ? SCALED_MARKER : ''}${formatNanoseconds(commonNs.value)}`;
  return `${ns && timed < offered ? SUBSET_MARKER : ''}${formatTimeCell(row)}`;
}

function formatIntervalCell({ ns, commonNs }: SummaryRow): string | undefined {
  return ns && formatTimeInterval(commonNs ?? ns);
}

function formatRatioCell({ ratio }: SummaryRow): string | undefined {
  if (!ratio) return undefined;
  if (ratio.difference === 'unknown') return `${NO_INTERVAL_MARKER}${formatRatio(ratio)}`;
  return ratio.difference === 'faster' || ratio.difference === 'slower' ? formatRatio(ratio) : ratio.difference;
}

function formatPar2Cell({ par2, instances, offered }: SummaryRow): string | undefined {
  return par2 === undefined ? undefined : `${instances < offered ? SUBSET_MARKER : ''}${formatNanoseconds(par2)}`;
}

export function formatCounterCell(row: SummaryRow, count: number | undefined): string | undefined {
  return count === undefined ? undefined : `${row.nodeUnit ? OTHER_UNIT_MARKER : ''}${formatMagnitude(count)}`;
}

function createCounterColumn(
  title: string,
  getCount: (row: SummaryRow) => number | undefined,
): TableColumn<SummaryRow> {
  return { title, formatCell: (row) => formatCounterCell(row, getCount(row)) };
}

/** Column definitions shared by the strategy tables. */
export const SUMMARY_COLUMNS = {
  workload: { title: 'workload', align: 'left', formatCell: (row) => row.workload },
  strategy: { title: 'strategy', align: 'left', formatCell: (row) => row.strategy },
  /** For a table with counters: marks a row that did not finish the workload. */
  markedStrategy: {
    title: 'strategy',
    align: 'left',
    formatCell: (row) => (hasCompleteCounters(row) ? row.strategy : `${row.strategy} ${SUBSET_MARKER}`),
  },
  status: { title: 'status', align: 'left', formatCell: formatStatus },
  time: { title: 'time', formatCell: formatCommonTimeCell },
  interval: { title: '95% interval', formatCell: formatIntervalCell },
  ratio: { title: 'ratio to fastest', formatCell: formatRatioCell },
  solved: { title: 'solved', formatCell: (row) => `${formatInteger(row.solved)}/${formatInteger(row.instances)}` },
  par2: { title: 'PAR-2', formatCell: formatPar2Cell },
  nodes: createCounterColumn('nodes', (row) => row.nodes),
  guesses: createCounterColumn('guesses', (row) => row.guesses),
  median: createCounterColumn('median', (row) => row.tail?.median),
  p99: createCounterColumn('p99', (row) => row.tail?.p99),
  worst: createCounterColumn('worst', (row) => row.tail?.max),
  worstLines: {
    title: 'worst lines',
    align: 'left',
    formatCell: ({ tail }) => tail?.worstLines.slice(0, MAX_WORST_LINE_COUNT).join(' '),
  },
  memory: {
    title: 'memory',
    formatCell: ({ peakMb }) => (peakMb === undefined ? undefined : `${formatInteger(peakMb)} MB`),
  },
} satisfies Record<string, TableColumn<SummaryRow>>;
