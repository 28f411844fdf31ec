import type { Destination } from '../../io/sink/sink.ts';
import { type ComparisonFormat, renderComparison } from '../../report/render-comparison.ts';
import { type Comparison, compareRuns } from '../../results/comparison.ts';
import type { ReadResultsOptions } from '../../results/read-results.ts';
import { readSummaries, writeReport } from './report.ts';

export interface CompareOptions extends ReadResultsOptions {
  format: ComparisonFormat;
  output: Destination;
}

/** A directory selects its latest run. */
export async function compareSavedRuns(before: string, after: string, options: CompareOptions): Promise<Comparison> {
  const sides = [await readSummaries(before, options), await readSummaries(after, options)];
  const [beforeRun, afterRun] = sides.map(({ runs }) => runs[runs.length - 1]);
  const inputs = sides.flatMap((side) => side.inputs);
  const comparison = compareRuns(beforeRun, afterRun);
  await writeReport(await renderComparison(comparison, options.format), options.output, inputs);
  return comparison;
}
