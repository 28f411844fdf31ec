import * as Plot from '@observablehq/plot';
import { NS_PER_MS } from '../../results/format.ts';
import { compareInstances } from '../../results/instances.ts';
import type { ReportRow } from '../../results/runs.ts';
import { formatSolveMode } from '../workload-blocks.ts';
import { AXIS_HEIGHT, CHART_PADDING, createLabel, type Figure, HEADING_HEIGHT, truncateMiddle } from './canvas.ts';
import { createBottomAxis, createLeftAxis, createTimeScale } from './scales.ts';

const MARGIN_LEFT = 62;
const MARGIN_TOP = HEADING_HEIGHT + 30;
const FRAME_HEIGHT = 260;
const MAX_NAME_LENGTH = 46;

/** Plots the individual times of two solvers against each other. `rows` are sorted fastest first. */
export function createScatterFigure(rows: ReportRow[]): Figure[] {
  const comparison = compareInstances(rows);
  if (!comparison) return [];
  const { instances } = comparison;
  const [xName, yName] = comparison.rows.map((row) => truncateMiddle(row.strategy, MAX_NAME_LENGTH));
  const scale = createTimeScale(
    instances.flatMap(({ ms }) => ms.flatMap((value) => (value ? value * NS_PER_MS : []))),
    5,
  );
  const [minNs, maxNs] = scale.domain as number[];
  const [solvedPoints, unsolvedPoints] = [false, true].map((hasUnsolved) =>
    instances
      .filter(({ ms }) => ms.includes(null) === hasUnsolved)
      .map(({ ms }) => ms.map((value) => (value ? value * NS_PER_MS : maxNs))),
  );
  const unsolvedNote =
    unsolvedPoints.length > 0 ? ' A cross on an edge is a puzzle that one of them did not solve.' : '';
  const x = { ...scale, label: xName };
  const figure: Figure = {
    fileStem: `scatter ${rows[0].workload}`,
    title: 'Scatter: time of each puzzle',
    subtitle: `${rows[0].workload}: ${formatSolveMode(rows[0])}, timed individually`,
    caption: `Above the diagonal, ${xName} is faster than ${yName}.${unsolvedNote}`,
    getPlotOptions: (getStyle) => {
      const { color } = getStyle(comparison.rows[1].strategy);
      return {
        ...{ marginTop: MARGIN_TOP, marginLeft: MARGIN_LEFT, marginRight: 30, marginBottom: AXIS_HEIGHT },
        height: MARGIN_TOP + FRAME_HEIGHT + AXIS_HEIGHT,
        x,
        y: scale,
        marks: [
          createBottomAxis(x),
          createLeftAxis(scale),
          createLabel(`↑ ${yName}`, CHART_PADDING - MARGIN_LEFT, -20),
          Plot.line(
            [minNs, maxNs].map((ns) => [ns, ns]),
            { strokeOpacity: 0.5 },
          ),
          Plot.dot(solvedPoints, { r: 2.5, fill: color, fillOpacity: 0.6 }),
          Plot.dot(unsolvedPoints, { symbol: 'times', stroke: color }),
        ],
      };
    },
  };
  return [figure];
}
