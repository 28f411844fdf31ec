import * as Plot from '@observablehq/plot';
import { computeCommonCounters, hasCompleteCounters } from '../../results/instances.ts';
import type { ReportRow } from '../../results/runs.ts';
import type { SummaryRow } from '../../results/summary.ts';
import { formatCount } from '../../util/format.ts';
import type { Estimate } from '../../util/statistics/interval.ts';
import { type Figure, truncateMiddle } from './canvas.ts';
import { formatSubtitle, groupItems } from './chart-titles.ts';
import { createLineChart, getDomainValues, type Point } from './line-chart.ts';
import { createLogScale, createTimeScale, type Scale, sampleEvenly } from './scales.ts';

/** The number of label characters that fit along the x axis. */
const AXIS_CHARACTER_COUNT = 40;
const MAX_TICK_LENGTH = 10;

interface Series {
  measure: 'Time' | 'Nodes';
  /** Omits the variants that have no comparable value. */
  values: (Estimate & { row: SummaryRow })[];
  caption: string;
}

/** Plots time and nodes against each swept parameter of each solver. `rows` have the same workload and worker count. */
export function createParameterFigures(rows: ReportRow[]): Figure[] {
  const variantRows = rows.filter((row) => row.parameters);
  return groupItems(variantRows, (row) => row.baseName).flatMap((variants) => {
    const correctVariants = variants.filter((row) => row.status === 'ok');
    const seriesList = [createTimeSeries(correctVariants), createNodesSeries(correctVariants)];
    return Object.keys(variants[0].parameters ?? {}).flatMap((parameter) =>
      seriesList.flatMap((series) => createParameterFigure(variants, parameter, series)),
    );
  });
}

/** The time of a variant that gave up excludes its hardest instances, so PAR-2 replaces it. */
function createTimeSeries(rows: SummaryRow[]): Series {
  const hasPenalty = rows.some((row) => row.gaveUp > 0);
  const values = rows.flatMap((row) => {
    const estimate = row.gaveUp > 0 ? { value: row.par2 ?? 0 } : row.commonNs;
    return estimate?.value && Number.isFinite(estimate.value) ? [{ ...estimate, row }] : [];
  });
  const penaltyNote = hasPenalty ? ' A variant that gave up on a puzzle is shown with its PAR-2.' : '';
  return {
    measure: 'Time',
    values,
    caption: `Error bars show a 95% interval, which requires six rounds.${penaltyNote}`,
  };
}

function createNodesSeries(rows: SummaryRow[]): Series {
  const common = rows.every(hasCompleteCounters) ? undefined : computeCommonCounters(rows);
  const comparableRows = common?.rows ?? rows.filter(hasCompleteCounters);
  const values = comparableRows.flatMap((row) => (row.nodes ? [{ value: row.nodes, row }] : []));
  const scope = common
    ? `, over the ${formatCount(common.instanceCount, 'puzzle')} that all shown variants solved`
    : '';
  return { measure: 'Nodes', values, caption: `Nodes are exact means${scope}.` };
}

function createParameterFigure(
  variants: ReportRow[],
  parameter: string,
  { measure, values, caption }: Series,
): Figure[] {
  const getValue = (row: SummaryRow): string => String(row.parameters?.[parameter]);
  const labels = [...new Set(variants.map(getValue))].sort(compareParameterValues);
  if (labels.length < 2 || values.length === 0) return [];
  const { baseName = '', workload } = variants[0];
  const points = values
    .toSorted((a, b) => a.value - b.value)
    .map(({ row, ...estimate }): Point => {
      const otherParameters = Object.entries(row.parameters ?? {}).filter(([name]) => name !== parameter);
      const strategy = otherParameters.map((entry) => entry.join('=')).join(';') || baseName;
      return { ...estimate, strategy, x: labels.indexOf(getValue(row)) };
    });
  const lowestPoints = points.filter(({ value }) => value === points[0].value);
  const isUniqueMinimum = lowestPoints.every(({ x }) => x === points[0].x);
  const lowestText = isUniqueMinimum ? ` (lowest at ${truncateMiddle(labels[points[0].x], 16)})` : '';
  const x = { ...createValueScale(labels), label: `${truncateMiddle(parameter, 20)}${lowestText}` };
  const y = (measure === 'Time' ? createTimeScale : createLogScale)(getDomainValues(points), 8);
  const backgroundMarks = [Plot.dot(lowestPoints, { x: 'x', y: 'value', r: 9, strokeWidth: 1.25 })];
  const figure: Figure = {
    fileStem: `parameter ${measure} ${baseName} ${parameter} ${workload}`,
    title: `${measure} of ${baseName} against ${parameter}`,
    subtitle: formatSubtitle(variants[0]),
    caption: `Lower is better, and a ring marks the lowest. ${caption}`,
    getPlotOptions: (getStyle) => createLineChart({ points, x, y, backgroundMarks }, getStyle),
  };
  return [figure];
}

/** Orders numbers by value, and any other text alphabetically. */
function compareParameterValues(a: string, b: string): number {
  return Number(a) - Number(b) || a.localeCompare(b, 'en', { numeric: true });
}

/** Values are evenly spaced, which suits ranges, powers of two and text. */
function createValueScale(labels: string[]): Scale {
  const tickLabels = labels.map((label) => truncateMiddle(label, MAX_TICK_LENGTH));
  const tickLength = Math.max(...tickLabels.map((label) => label.length));
  return {
    domain: [0, labels.length - 1],
    ticks: sampleEvenly([...labels.keys()], Math.floor(AXIS_CHARACTER_COUNT / (tickLength + 1))),
    tickFormat: (index) => tickLabels[index],
    inset: 24,
  };
}
