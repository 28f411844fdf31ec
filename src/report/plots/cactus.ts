import { NS_PER_MS } from '../../results/format.ts';
import type { ReportRow } from '../../results/runs.ts';
import { formatSolveMode } from '../workload-blocks.ts';
import type { Figure } from './canvas.ts';
import { createLineChart, getDomainValues, type Point } from './line-chart.ts';
import { createTimeScale, sampleEvenly } from './scales.ts';

const POINTS_PER_LINE = 200;

/** The x axis is a percentage, because slow strategies attempt fewer puzzles. */
export function createCactusFigure(rows: ReportRow[]): Figure[] {
  const points = rows.flatMap(getCurvePoints);
  if (rows[0].offered === 1 || points.length === 0) return [];
  const x = { domain: [0, 100], ticks: 5, tickFormat: (percent: number) => `${percent}%`, label: 'puzzles solved' };
  const figure: Figure = {
    fileStem: `cactus ${rows[0].workload}`,
    title: 'Cactus: time limit against puzzles solved',
    subtitle: `${rows[0].workload}: ${formatSolveMode(rows[0])}, timed individually`,
    caption:
      'Puzzles were timed individually, which is slower than in a batch. A line ends early if the strategy gave up on the remaining puzzles.',
    getPlotOptions: (getStyle) =>
      createLineChart({ points, x, y: createTimeScale(getDomainValues(points), 8), maxMarkerCount: 5 }, getStyle),
  };
  return [figure];
}

function getCurvePoints({ strategy, cactus }: ReportRow): Point[] {
  if (!cactus) return [];
  const points = cactus.ms.map((ms, index) => ({
    strategy,
    x: (100 * (index + 1)) / cactus.of,
    value: ms * NS_PER_MS,
  }));
  // Sample from the end, so that the slowest puzzle is included.
  return sampleEvenly(points.filter(({ value }) => value > 0).reverse(), POINTS_PER_LINE).reverse();
}
