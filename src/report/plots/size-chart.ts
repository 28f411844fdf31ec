import type { ReportRow } from '../../results/runs.ts';
import { formatSettings } from '../../results/settings.ts';
import { formatSolveMode } from '../workload-blocks.ts';
import type { Figure } from './canvas.ts';
import { formatTask } from './chart-titles.ts';
import { createLineChart, getDomainValues } from './line-chart.ts';
import { createIntegerScale, createLogScale, createTimeScale, getExtent } from './scales.ts';

/** Above this ratio of largest to smallest N, reached only with `--first`, the x axis is logarithmic. */
const MAX_LINEAR_SIZE_RATIO = 50;

/** Plots time against `n`. `rows` have the same problem and `question`; rows of `bench` also the same worker count. */
export function createSizeFigure(rows: ReportRow[]): Figure[] {
  const points = rows.flatMap(({ n, ns, strategy }) => (n && ns?.value ? [{ ...ns, strategy, x: n }] : []));
  const sizes = points.map(({ x }) => x);
  const [minSize, maxSize] = getExtent(sizes);
  if (!(maxSize > minSize)) return [];
  const x =
    maxSize > minSize * MAX_LINEAR_SIZE_RATIO ? createLogScale(sizes, 5) : createIntegerScale(minSize, maxSize, 10);
  // The largest size decides which strategies are labeled.
  points.sort((a, b) => b.x - a.x);
  const { problem, workload, n } = rows[0];
  // A workload's name may have qualifiers after its size, such as fixed queens.
  const qualifiers = new RegExp(`\\b${n}\\b(.*)`).exec(workload)?.[1] ?? '';
  const figure: Figure = {
    fileStem: `${problem} ${rows[0].question} ${rows[0].runLine ? 'end to end' : `j${rows[0].workers}`}`,
    title: `${problem.charAt(0).toUpperCase()}${problem.slice(1)}: time against N`,
    subtitle: rows[0].runLine
      ? [formatSolveMode(rows[0]) + qualifiers, ...formatSettings(rows[0].settings), 'timed once from end to end'].join(
          ', ',
        )
      : formatTask(rows[0]),
    caption: 'Lower is faster. The scale is logarithmic, so a straight line grows by a constant factor.',
    getPlotOptions: (getStyle) =>
      createLineChart({ points, x: { ...x, label: 'N' }, y: createTimeScale(getDomainValues(points), 8) }, getStyle),
  };
  return [figure];
}
