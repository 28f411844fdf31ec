import type { SummarizedRun } from '../../results/runs.ts';
import { createCactusFigure } from './cactus.ts';
import { createSeriesStyleLookup, type Figure, type RenderedSvg, renderFigure } from './canvas.ts';
import { dropSmallerSizes, formatTask, groupItems } from './chart-titles.ts';
import { createHistoryFigures } from './history.ts';
import { createParameterFigures } from './parameters.ts';
import { createScalingFigure } from './scaling.ts';
import { createScatterFigure } from './scatter.ts';
import { createSizeFigure } from './size-chart.ts';
import { createStrategiesFigure } from './strategies.ts';

export interface RenderedFigure extends Figure, RenderedSvg {
  /** Undefined for history figures. */
  run?: SummarizedRun;
}

/** Renders each plot only for the latest run that has it, so the plot count does not grow with the run count. */
export function renderFigures(runs: readonly SummarizedRun[]): RenderedFigure[] {
  const candidates = runs.flatMap((run) => createRunFigures(run).map((figure) => ({ ...figure, run })));
  const latest = new Map(candidates.map((figure) => [`${figure.title}: ${figure.subtitle}`, figure]));
  const getStyle = createSeriesStyleLookup();
  return [...latest.values(), ...createHistoryFigures(runs)].map((figure) => ({
    ...figure,
    ...renderFigure(figure, getStyle),
  }));
}

function createRunFigures({ rows }: SummarizedRun): Figure[] {
  const benchmarkRows = rows.filter((row) => !row.method);
  const workloads = dropSmallerSizes(groupItems(benchmarkRows, (row) => row.workload));
  const sizedRows = rows.filter((row) => row.n !== undefined && row.method !== 'check');
  return [
    ...workloads.flatMap((group) => {
      const [fewestWorkers] = groupItems(group, (row) => row.workers);
      return [createParameterFigures, createStrategiesFigure, createCactusFigure, createScatterFigure].flatMap(
        (createFigures) => createFigures(fewestWorkers),
      );
    }),
    ...groupItems(sizedRows, (row) => `${row.problem} ${row.runLine ? row.question : formatTask(row)}`).flatMap(
      createSizeFigure,
    ),
    ...workloads.flatMap(createScalingFigure),
  ];
}
