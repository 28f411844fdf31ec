import { formatCount } from '../util/format.ts';
import type { HeaderLine, Machine, RecordedRun, RunLine } from './format.ts';
import { parseLegacySettings } from './legacy-settings.ts';
import { formatSettings, type Settings } from './settings.ts';
import { type Summary, type SummaryRow, summarizeResults } from './summary.ts';

export interface ReportRow extends SummaryRow {
  /** Present if the row is an end-to-end timing, as from `solve` or `queens`. */
  runLine?: RunLine;
  /** Absent for `bench`. Times measured by different methods never share a case or a plot. */
  method?: 'end to end' | 'check';
  /** The options that changed this row's work. */
  settings: Settings;
}

export interface SummarizedRun extends Summary {
  name: string;
  rows: ReportRow[];
}

/** The value of a setting that was given but not recorded. It equals no other value, not even itself. */
export const UNKNOWN_SETTING = 'not recorded';
const DEFAULT_SAMPLING_SEED = 1;

export function summarizeRun({ name, lines }: RecordedRun): SummarizedRun {
  const summary = summarizeResults(lines);
  // The summary's first rows correspond to these lines.
  const runLines = lines.filter((line) => line.type === 'run');
  const rows = summary.rows.map((summaryRow, index): ReportRow => {
    const isEndToEnd = index < runLines.length;
    const row = {
      ...summaryRow,
      settings: summary.header ? getRowSettings(summaryRow, summary.header, isEndToEnd) : {},
    };
    if (isEndToEnd) return { ...row, runLine: runLines[index], method: 'end to end' };
    return summary.header?.verb === 'check' ? createGateRow(row) : row;
  });
  return { name, ...summary, rows };
}

function getRowSettings({ question, n, gaveUp }: SummaryRow, header: HeaderLine, isEndToEnd: boolean): Settings {
  const { seed, limits } = header;
  // A workload of `bench` or `check` that is given by its size is not sampled.
  const usesSettings = isEndToEnd || n === undefined;
  const settings = usesSettings ? { ...(header.settings ?? parseLegacySettings(header, question)) } : {};
  // Release 0.1.0 recorded no command line for a library call.
  if (header.verb === 'solve' && question === 'count') settings.count ??= UNKNOWN_SETTING;
  if (usesSettings && seed !== undefined && (isEndToEnd || seed !== DEFAULT_SAMPLING_SEED)) settings.seed = seed;
  if (limits.maxNodes !== undefined) settings.maxNodes = limits.maxNodes;
  if (gaveUp > 0 && limits.timeoutMs !== undefined) settings.timeoutMs = limits.timeoutMs;
  return settings;
}

/** Without `--base` the gate runs each case once, cold, for its answers and counters, so its duration is not reported. */
function createGateRow(row: ReportRow): ReportRow {
  const untimed = row.rounds.length === 0 && { ns: undefined, timed: 0 };
  return { ...row, ...untimed, par2: undefined, cactus: undefined, method: 'check' };
}

/** Returns a name that is stable across runs and exports: "hard.csv / simd / unique / 2 workers". */
export function formatCaseName({ workload, strategy, question, workers, method, settings }: ReportRow): string {
  const qualifiers = [...(method ? [method] : []), ...formatSettings(settings)];
  return [workload, strategy, question, formatCount(workers, 'worker'), ...qualifiers].join(' / ');
}

/** Returns the row of each case from the last run that has it, by the name that tracking exports give it. */
export function getLatestCases(runs: readonly SummarizedRun[]): Map<string, ReportRow> {
  // A mean that excludes the hardest instances would show a regression as an improvement.
  const formatSeriesName = (row: ReportRow): string =>
    formatCaseName(row) + (row.gaveUp ? ` / gaveUp=${row.gaveUp}` : '');
  return new Map(runs.flatMap((run) => run.rows).map((row) => [formatSeriesName(row), row]));
}

/** Whether every instance was solved. Only then do the counters describe the workload, independent of timing. */
export function isFinished({ instances, offered, gaveUp, wrong }: SummaryRow): boolean {
  return instances === offered && gaveUp === 0 && wrong === 0;
}

/** Whether the workload is one instance that is given by its size, such as a queens board, and not a dataset. */
export function isSizedInstance({ n, offered }: SummaryRow): boolean {
  return n !== undefined && offered === 1;
}

/** Times are comparable only between runs for which this text is equal. */
export function formatHardware({ cpu, arch, cores }: Machine): string {
  return `${cpu} (${arch}, ${formatCount(cores, 'core')})`;
}

export function formatSoftware({ system, node }: Machine): string {
  return `${system}, Node ${node}`;
}

/** "2026-07-01 09:30 UTC" */
export function formatStartTime(started: string): string {
  return `${new Date(started).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
