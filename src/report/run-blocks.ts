import type { HeaderLine, RunLine } from '../results/format.ts';
import { hasCompleteCounters } from '../results/instances.ts';
import {
  formatHardware,
  formatSoftware,
  formatStartTime,
  isSizedInstance,
  type ReportRow,
  type SummarizedRun,
} from '../results/runs.ts';
import { formatSettings } from '../results/settings.ts';
import type { SummaryRow } from '../results/summary.ts';
import { formatDuration, formatInteger } from '../util/format.ts';
import {
  type Block,
  createHeading,
  createNote,
  createParagraph,
  createTable,
  createTitle,
  createWarning,
  type TableColumn,
} from './blocks.ts';
import { NO_INTERVAL_MARKER, OTHER_UNIT_MARKER, SCALED_MARKER, SUBSET_MARKER, SUMMARY_COLUMNS } from './columns.ts';
import { createVerdictBlocks } from './verdicts.ts';
import { createWorkloadBlocks, formatSolveMode } from './workload-blocks.ts';

/** Returns the header and tables of each run, followed by one legend. */
export function describeRuns(runs: readonly SummarizedRun[]): Block[] {
  return [...runs.flatMap((run) => [...createRunHeader(run), ...createRunTables(run)]), ...createLegend(runs)];
}

export function createRunHeader({ name, header, complete }: SummarizedRun): Block[] {
  return [
    createTitle(name),
    ...(header ? [createParagraph(formatRunMetadata(header))] : []),
    ...(complete ? [] : [createWarning('Incomplete: this run was interrupted, so some measurements are missing.')]),
  ];
}

export function formatRunMetadata({ verb, started, version, commit, seed, machine }: HeaderLine): string {
  const details = [`backtrack ${verb} ${version}`, formatStartTime(started)];
  if (commit) details.push(`commit ${commit.slice(0, 7)}`);
  if (seed !== undefined) details.push(`seed ${seed}`);
  return `${details.join(', ')}, on ${formatHardware(machine)}, ${formatSoftware(machine)}`;
}

export function createRunTables({ rows, verdicts }: SummarizedRun): Block[] {
  const benchmarkRows = rows.filter((row) => !row.runLine);
  const blocks = [
    ...(verdicts.length > 0 ? [createHeading('Verdicts'), ...createVerdictBlocks(verdicts)] : []),
    ...createEndToEndBlocks(rows.filter((row): row is EndToEndRow => row.runLine !== undefined)),
    ...[...Map.groupBy(benchmarkRows, (row) => row.workload).values()].flatMap(createWorkloadBlocks),
  ];
  return blocks.length > 0 ? blocks : [createParagraph('Nothing was measured.')];
}

type EndToEndRow = ReportRow & { runLine: RunLine };

function createEndToEndBlocks(runs: EndToEndRow[]): Block[] {
  const { workload, strategy, solved, time, nodes, guesses } = SUMMARY_COLUMNS;
  const total: TableColumn<EndToEndRow> = {
    title: 'total time',
    formatCell: ({ runLine }) => formatDuration(runLine.ms),
  };
  const solutions: TableColumn<EndToEndRow> = {
    title: 'solutions',
    formatCell: ({ runLine }) => runLine.solutions && formatInteger(BigInt(runLine.solutions)),
  };
  const workers: TableColumn<EndToEndRow> = { title: 'workers', formatCell: (row) => `${row.workers}` };
  const formatGroupName = (row: EndToEndRow): string => {
    const { timeoutMs: _timeoutMs, ...settings } = row.settings;
    return [formatSolveMode(row), ...formatSettings(settings)].join(', ');
  };
  return [...Map.groupBy(runs, formatGroupName)].flatMap(([text, rows]) => {
    const metricColumns = isSizedInstance(rows[0]) ? [solutions, time] : [solved, total, time];
    return [
      createHeading(`Timed once, from end to end: ${text}`),
      createTable(rows, [workload, strategy, workers, ...metricColumns, nodes, guesses]),
      ...rows.flatMap(createStatusNote),
    ];
  });
}

function createStatusNote(row: EndToEndRow): Block[] {
  const { workload, statuses = {} } = row.runLine;
  const counts = Object.entries(statuses).filter(([, count]) => count > 0);
  const text = `${workload}: ${counts.map(([status, count]) => `${formatInteger(count)} ${status}`).join(', ')}.`;
  return isSizedInstance(row) || counts.length === 0 ? [] : [statuses.error ? createWarning(text) : createNote(text)];
}

/** Explains only the columns and markers that occur in `runs`. */
export function createLegend(runs: readonly SummarizedRun[]): Block[] {
  const rows = runs.flatMap((run) => run.rows);
  const legendLines: string[] = [];
  if (rows.length > 0) legendLines.push('Time, nodes and guesses are means per puzzle or board.');
  if (rows.some((row) => row.tail)) {
    legendLines.push(
      'Median, p99 and worst are the nodes of single puzzles; worst lines are their lines in the input.',
    );
  }
  if (rows.some((row) => row.par2 !== undefined)) {
    legendLines.push(
      'Time is the mean over solved instances. PAR-2 also counts each gave-up instance as twice the timeout.',
    );
  }
  if (rows.some((row) => row.peakMb !== undefined))
    legendLines.push('Memory is the peak of the entire process, including Node.js.');
  if (rows.some((row) => row.ratio?.difference === 'unknown')) {
    legendLines.push(`${NO_INTERVAL_MARKER} Too few rounds for an interval, so the ratio is only a point estimate.`);
  }
  if (rows.some((row) => row.commonNs?.isScaled)) {
    legendLines.push(
      `${SCALED_MARKER} Timed on other puzzles than the solver that solved the most, and scaled by their cost for that solver.`,
    );
  }
  if (rows.some((row) => !row.runLine && row.wrong === 0 && row.instances > 0 && !hasCompleteCounters(row))) {
    legendLines.push(`${SUBSET_MARKER} Covers only part of the work, so it is not comparable with other rows.`);
  }
  const notes = [...legendLines, ...createUnitNotes(rows)].map(createNote);
  return notes.length > 0 ? [createHeading('Legend'), ...notes] : [];
}

export function createUnitNotes(rows: readonly SummaryRow[]): string[] {
  const units = new Set(rows.flatMap(({ strategy, nodeUnit }) => (nodeUnit ? `${strategy} counts ${nodeUnit}` : [])));
  return units.size > 0 ? [`${OTHER_UNIT_MARKER} Not comparable with other strategies: ${[...units].join('; ')}.`] : [];
}
