import type { HeaderLine } from '../../results/format.ts';
import { formatHardware, formatStartTime, isFinished, type ReportRow, type SummarizedRun } from '../../results/runs.ts';
import { formatSettings } from '../../results/settings.ts';
import { formatCount } from '../../util/format.ts';
import type { Estimate } from '../../util/statistics/interval.ts';
import { formatMagnitude } from '../format.ts';
import type { Figure } from './canvas.ts';
import { dropSmallerSizes, formatSubtitle, groupItems } from './chart-titles.ts';
import { createLineChart, getDomainValues } from './line-chart.ts';
import { createLogScale, type Scale, sampleEvenly } from './scales.ts';

type DatedRow = ReportRow & { header: HeaderLine };

/** Returns figures for each workload that occurs in several runs. `runs` must be sorted oldest first. */
export function createHistoryFigures(runs: readonly SummarizedRun[]): Figure[] {
  const rows = runs.flatMap(({ header, rows }) => (header ? rows.map((row) => ({ ...row, header })) : []));
  const sharedGroups = groupItems(rows, formatSubtitle).filter(
    (group) => filterRepeatedStrategies(filterLatestWork(group)).length > 0,
  );
  return dropSmallerSizes(sharedGroups).flatMap((group) => [...createTimeHistory(group), ...createNodesHistory(group)]);
}

function getRunHeaders(rows: DatedRow[]): HeaderLine[] {
  return [...new Set(rows.map((row) => row.header))];
}

/** Keeps the rows whose `work` equals the latest run's. */
function filterLatestWork(rows: DatedRow[]): DatedRow[] {
  return rows.filter((row) => row.work === rows[rows.length - 1].work);
}

/** Drops the strategies that occur in only one run. */
function filterRepeatedStrategies(rows: DatedRow[]): DatedRow[] {
  const byStrategy = Map.groupBy(rows, (row) => row.strategy);
  const repeatedStrategies = new Set(
    [...byStrategy].flatMap(([strategy, strategyRows]) => (getRunHeaders(strategyRows).length > 1 ? [strategy] : [])),
  );
  return rows.filter((row) => repeatedStrategies.has(row.strategy));
}

function createTimeHistory(allRows: DatedRow[]): Figure[] {
  const hardware = formatHardware(allRows[allRows.length - 1].header.machine);
  const timed = filterLatestWork(allRows).filter(
    (row) => row.ns?.value && formatHardware(row.header.machine) === hardware,
  );
  // Batch sizes depend on the budget, and batches of different sizes have different means.
  const getBatchKey = (row: ReportRow): string => `${row.timed} ${row.gaveUp}`;
  const batchKeys = new Map(timed.map((row) => [row.strategy, getBatchKey(row)]));
  const rows = filterRepeatedStrategies(timed.filter((row) => getBatchKey(row) === batchKeys.get(row.strategy)));
  if (rows.length === 0) return [];
  const excludedCount = getRunHeaders(allRows).length - getRunHeaders(rows).length;
  const exclusionNote =
    excludedCount > 0
      ? ` Excluded: ${formatCount(excludedCount, 'run')} with a different machine, workload or batch.`
      : '';
  const caption = `Higher is slower. Times from separate runs are advisory, since a machine's speed drifts.${exclusionNote}`;
  return [createHistoryFigure('time', rows, caption)];
}

/** Returns a figure only if some strategy's node count changed. */
function createNodesHistory(allRows: DatedRow[]): Figure[] {
  const rows = filterRepeatedStrategies(filterLatestWork(allRows).filter((row) => row.nodes && isFinished(row)));
  const hasChanged = groupItems(rows, (row) => row.strategy).some((strategyRows) =>
    strategyRows.some((row) => row.nodes !== strategyRows[0].nodes),
  );
  return hasChanged ? [createHistoryFigure('nodes', rows, 'Nodes are exact, and the same on every machine.')] : [];
}

/** Values are relative to each strategy's first run, because a scale that spans all strategies would hide a regression. */
function createHistoryFigure(measure: 'time' | 'nodes', rows: DatedRow[], caption: string): Figure {
  const runs = getRunHeaders(rows);
  const runIndices = new Map(runs.map((header, index) => [header, index]));
  const getEstimate = (row: ReportRow): Estimate => (measure === 'time' && row.ns ? row.ns : { value: row.nodes ?? 0 });
  const points = groupItems(rows, (row) => row.strategy).flatMap((strategyRows) => {
    const firstValue = getEstimate(strategyRows[0]).value;
    return strategyRows.map((row) => {
      const { value, low, high } = getEstimate(row);
      const relative = { value: value / firstValue, low: low && low / firstValue, high: high && high / firstValue };
      return { ...relative, strategy: row.strategy, x: runIndices.get(row.header) ?? 0 };
    });
  });
  const y = createLogScale(getDomainValues(points), 8, (factor) => `${formatMagnitude(factor)}x`);
  return {
    fileStem: `history ${measure} ${rows[0].workload} j${rows[0].workers} ${rows[0].method ?? ''} ${formatSettings(rows[0].settings)}`,
    title: `History: ${measure} relative to the first run`,
    subtitle: formatSubtitle(rows[0]),
    caption,
    getPlotOptions: (getStyle) => createLineChart({ points, x: createRunScale(runs), y }, getStyle),
  };
}

/** Runs are evenly spaced, because their start times are clustered. */
function createRunScale(runs: HeaderLine[]): Scale {
  const startTimes = runs.map(({ started }) => formatStartTime(started).split(' '));
  const [firstDay] = startTimes[0];
  const isOneDay = startTimes.every(([day]) => day === firstDay);
  return {
    ticks: sampleEvenly([...runs.keys()].reverse(), isOneDay ? 6 : 3),
    tickFormat: (index: number) => startTimes[index][isOneDay ? 1 : 0],
    label: `${formatCount(runs.length, 'run')}, in order${isOneDay ? `, on ${firstDay} (UTC)` : ''}`,
    inset: 22,
  };
}
