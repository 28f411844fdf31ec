import * as Plot from '@observablehq/plot';
import type { ReportRow } from '../../results/runs.ts';
import { formatCommonTimeCell, SCALED_MARKER } from '../columns.ts';
import { getInstanceNoun } from '../workload-blocks.ts';
import {
  AXIS_HEIGHT,
  CHARACTER_WIDTH,
  CHART_PADDING,
  type Figure,
  HEADING_HEIGHT,
  LINE_SEGMENT_SHAPE,
  truncateMiddle,
} from './canvas.ts';
import { formatSubtitle } from './chart-titles.ts';
import { getDomainValues } from './line-chart.ts';
import { createBottomAxis, createTimeScale } from './scales.ts';

const ROW_HEIGHT = { min: 19, stacked: 36, max: 48 };
/** Matches the height of a line chart. */
const FRAME_HEIGHT = 233;
const VALUES_WIDTH = 84;
const MAX_NAME_LENGTH = 50;
/** Longer names would leave no room for the frame, so each stands above its row. */
const MAX_MARGIN_NAME_LENGTH = 16;

/** `rows` have the same workload and worker count, and are sorted fastest first. */
export function createStrategiesFigure(rows: ReportRow[]): Figure[] {
  const timed = rows.flatMap(({ commonNs: ns, strategy }, index) => (ns?.value ? [{ ...ns, strategy, index }] : []));
  if (timed.length === 0) return [];
  const names = rows.map((row) => truncateMiddle(row.strategy, MAX_NAME_LENGTH));
  const nameLength = Math.max(4, ...names.map((name) => name.length));
  const isStacked = nameLength > MAX_MARGIN_NAME_LENGTH;
  const scaledNote = timed.some(({ isScaled }) => isScaled) ? `; ${SCALED_MARKER} scaled` : '';
  const frameHeight = Math.max(
    rows.length * (isStacked ? ROW_HEIGHT.stacked : ROW_HEIGHT.min),
    Math.min(rows.length * ROW_HEIGHT.max, FRAME_HEIGHT),
  );
  const marginTop = HEADING_HEIGHT + (isStacked ? CHART_PADDING : 0);
  const marginLeft = 2 * CHART_PADDING + (isStacked ? 0 : CHARACTER_WIDTH * nameLength);
  const namePosition = isStacked
    ? { textAnchor: 'start' as const, dx: CHART_PADDING - marginLeft, dy: -15 }
    : { textAnchor: 'end' as const, dx: -4 };
  const hasIntervals = timed.some(({ low }) => low);
  const x = {
    ...createTimeScale(getDomainValues(timed), 4),
    label: `${hasIntervals ? '95%' : 'no'} intervals, log scale${scaledNote}`,
    inset: 6,
  };
  const figure: Figure = {
    fileStem: `strategies ${rows[0].workload}`,
    title: `Time for one ${getInstanceNoun(rows[0])}`,
    subtitle: formatSubtitle(rows[0]),
    caption: 'Further left is faster. Error bars show a 95% interval, which requires six rounds.',
    getPlotOptions: (getStyle) => ({
      height: marginTop + frameHeight + AXIS_HEIGHT,
      marginTop,
      marginBottom: AXIS_HEIGHT,
      marginLeft,
      marginRight: VALUES_WIDTH,
      x,
      y: { type: 'point', domain: [...rows.keys()], axis: null },
      marks: [
        Plot.gridY({ strokeDasharray: '1 3', strokeOpacity: 0.3 }),
        createBottomAxis(x),
        Plot.text(names, { y: (_, index) => index, text: (name) => name, frameAnchor: 'left', ...namePosition }),
        ...timed.flatMap((time) => {
          const { color, marker } = getStyle(time.strategy);
          const bounded = time.low ? [time] : [];
          const bar = { y: 'index', stroke: color, strokeWidth: 1.25 };
          return [
            Plot.ruleY(bounded, { ...bar, x1: 'low', x2: 'high' }),
            ...['low', 'high'].map((end) =>
              Plot.vector(bounded, { ...bar, x: end, shape: LINE_SEGMENT_SHAPE, length: 13 }),
            ),
            Plot.dot([time], { x: 'value', y: 'index', ...marker }),
          ];
        }),
        Plot.text(rows, {
          y: (_, index) => index,
          text: formatCommonTimeCell,
          frameAnchor: 'right',
          dx: VALUES_WIDTH - CHART_PADDING,
        }),
      ],
    }),
  };
  return [figure];
}
