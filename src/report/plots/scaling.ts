import * as Plot from '@observablehq/plot';
import type { ReportRow } from '../../results/runs.ts';
import { formatCount } from '../../util/format.ts';
import { formatSolveMode } from '../workload-blocks.ts';
import type { Figure } from './canvas.ts';
import { createLineChart } from './line-chart.ts';
import { createIntegerScale, getExtent } from './scales.ts';

/** `rows` have the same workload and are sorted by worker count. */
export function createScalingFigure(rows: ReportRow[]): Figure[] {
  const minWorkerCount = rows[0].workers;
  const scaledStrategies = new Set(
    rows.filter((row) => row.workers > minWorkerCount && row.ns).map((row) => row.strategy),
  );
  const baseTimes = new Map(
    rows.filter((row) => row.workers === minWorkerCount).map((row) => [row.strategy, row.commonNs?.value]),
  );
  const points = rows.flatMap(({ strategy, workers, commonNs: ns }) => {
    const base = baseTimes.get(strategy);
    return base && ns?.value && scaledStrategies.has(strategy)
      ? [{ strategy, x: workers, value: base / ns.value }]
      : [];
  });
  if (points.length === 0) return [];
  const [, maxWorkerCount] = getExtent(points.map(({ x }) => x));
  const ideal = [minWorkerCount, maxWorkerCount].map((workers) => [workers, workers / minWorkerCount]);
  const figure: Figure = {
    fileStem: `scaling ${rows[0].workload}`,
    title: `Speed-up over ${formatCount(minWorkerCount, 'worker')}`,
    subtitle: `${rows[0].workload}: ${formatSolveMode(rows[0])}`,
    caption: 'Higher is better. The thick gray line is linear speed-up.',
    getPlotOptions: (getStyle) =>
      createLineChart(
        {
          points,
          x: {
            ...createIntegerScale(minWorkerCount, maxWorkerCount, 8),
            label: 'workers (thick line: linear speed-up)',
          },
          y: { zero: true, nice: true, grid: true, ticks: 5, tickFormat: (factor) => `${factor}x` },
          backgroundMarks: [Plot.line(ideal, { strokeWidth: 7, strokeOpacity: 0.15 })],
        },
        getStyle,
      ),
  };
  return [figure];
}
