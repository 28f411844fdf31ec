import * as Plot from '@observablehq/plot';
import type { Estimate } from '../../util/statistics/interval.ts';
import {
  AXIS_HEIGHT,
  CHARACTER_WIDTH,
  CHART_PADDING,
  CHART_WIDTH,
  createLabel,
  HEADING_HEIGHT,
  LINE_SEGMENT_SHAPE,
  type SeriesStyleLookup,
  truncateMiddle,
} from './canvas.ts';
import { createBottomAxis, createLeftAxis, type Scale, sampleEvenly } from './scales.ts';

export interface Point extends Estimate {
  strategy: string;
  x: number;
}

export interface LineChart {
  /** If there are too many strategies to label, those that occur first are labeled. */
  points: Point[];
  x: Scale;
  y: Scale;
  /** The maximum number of markers and error bars per line; more would obscure it. */
  maxMarkerCount?: number;
  backgroundMarks?: Plot.Markish[];
}

/** More lines cannot be distinguished by their styles. */
const MAX_LABELED_SERIES_COUNT = 9;
/** Above that limit, only this many are labeled. The others are gray, and share one legend entry. */
const LEADING_SERIES_COUNT = 5;
const UNLABELED_STYLE = { color: '#85898f66', dashArray: 'none', marker: { r: 1.5, fill: '#85898f66' } };
const MARGIN_LEFT = 62;
const FRAME_HEIGHT = 200;
const LEGEND_ROW_HEIGHT = 19;
const SWATCH_WIDTH = 30;

/** Returns the values and interval bounds that a scale's domain must cover. */
export function getDomainValues(points: readonly Estimate[]): number[] {
  return points.flatMap(({ value, low, high }) => [value, low || value, high || value]);
}

/** Returns the options for a chart with a legend and one line per strategy. */
export function createLineChart(
  { points, x, y, maxMarkerCount = 20, backgroundMarks = [] }: LineChart,
  getStyle: SeriesStyleLookup,
): Plot.PlotOptions & { height: number } {
  const allSeries = [...Map.groupBy(points, (point) => point.strategy)].map(
    ([strategy, seriesPoints]) => [strategy, seriesPoints.toSorted((a, b) => a.x - b.x)] as const,
  );
  const labeledCount = allSeries.length > MAX_LABELED_SERIES_COUNT ? LEADING_SERIES_COUNT : Infinity;
  const series = allSeries.slice(0, labeledCount);
  const unlabeledSeries = allSeries.slice(labeledCount);
  const entries = layOutLegend([
    ...series.map(([strategy]) => strategy),
    ...(unlabeledSeries.length > 0 ? [`${unlabeledSeries.length} others`] : []),
  ]);
  const unlabeledPoints = unlabeledSeries.flatMap(([, seriesPoints]) => seriesPoints);
  const singlePoints = unlabeledSeries.flatMap(([, seriesPoints]) => (seriesPoints.length === 1 ? seriesPoints : []));
  const unlabeledLines = [
    Plot.line(unlabeledPoints, { x: 'x', y: 'value', z: 'strategy', stroke: UNLABELED_STYLE.color, strokeWidth: 1 }),
    Plot.dot(singlePoints, { x: 'x', y: 'value', ...UNLABELED_STYLE.marker }),
  ];
  const marginTop = HEADING_HEIGHT + ((entries.at(-1)?.row ?? 0) + 1) * LEGEND_ROW_HEIGHT + 14;
  const legend = entries.flatMap(({ strategy, text, left, row }, index) => {
    const { color, dashArray, marker } = index < series.length ? getStyle(strategy) : UNLABELED_STYLE;
    const [dx, dy] = [left - MARGIN_LEFT, HEADING_HEIGHT + (row + 0.5) * LEGEND_ROW_HEIGHT - marginTop];
    const position = { frameAnchor: 'top-left', dx: dx + SWATCH_WIDTH / 2, dy } as const;
    const stroke = { stroke: color, strokeDasharray: dashArray, strokeLinecap: 'butt' };
    return [
      Plot.vector([0], { ...position, ...stroke, shape: LINE_SEGMENT_SHAPE, rotate: 90, length: SWATCH_WIDTH }),
      Plot.dot([0], { ...position, ...marker }),
      createLabel(text, dx + SWATCH_WIDTH + 5, dy),
    ];
  });
  const lines = series.flatMap(([strategy, seriesPoints]) => {
    const { color: stroke, dashArray, marker } = getStyle(strategy);
    // Sample from the end, so that the last point has a marker.
    const marked = sampleEvenly(seriesPoints.toReversed(), maxMarkerCount);
    const bounded = marked.filter(({ low }) => low);
    return [
      Plot.ruleX(bounded, { x: 'x', y1: 'low', y2: 'high', stroke, strokeWidth: 1.25 }),
      Plot.line(seriesPoints, { x: 'x', y: 'value', stroke, strokeDasharray: dashArray, strokeLinecap: 'butt' }),
      Plot.dot(marked, { x: 'x', y: 'value', ...marker }),
    ];
  });
  return {
    ...{ marginTop, marginLeft: MARGIN_LEFT, marginRight: 24, marginBottom: AXIS_HEIGHT },
    height: marginTop + FRAME_HEIGHT + AXIS_HEIGHT,
    x: { inset: 10, ...x },
    y,
    marks: [
      createBottomAxis(x),
      createLeftAxis(y),
      ...backgroundMarks,
      ...(unlabeledSeries.length > 0 ? unlabeledLines : []),
      ...lines,
      ...legend,
    ],
  };
}

/** Wraps legend entries to the plot width. Plot's own legends are HTML, which an SVG file cannot contain. */
function layOutLegend(strategies: string[]): { strategy: string; text: string; left: number; row: number }[] {
  let [nextLeft, row] = [CHART_PADDING, 0];
  return strategies.map((strategy) => {
    const text = truncateMiddle(strategy, 46);
    const width = SWATCH_WIDTH + 5 + text.length * CHARACTER_WIDTH;
    if (nextLeft + width > CHART_WIDTH - CHART_PADDING) [nextLeft, row] = [CHART_PADDING, row + 1];
    const left = nextLeft;
    nextLeft += width + 12;
    return { strategy, text, left, row };
  });
}
