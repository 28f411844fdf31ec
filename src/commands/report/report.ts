import { mkdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { type Destination, writeText } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import { renderSummaries, type TextFormat } from '../../report/render.ts';
import type { HeaderLine } from '../../results/format.ts';
import { type ReadResultsOptions, readEachRun } from '../../results/read-results.ts';
import { type SummarizedRun, summarizeRun } from '../../results/runs.ts';
import { getErrorMessage, UsageError } from '../../util/errors.ts';

export interface ReportOptions extends ReadResultsOptions {
  format: TextFormat;
  /** For `svg`, a path that does not end in .svg is a directory, which gets a file for each plot. */
  output: Destination;
}

type SavedSummary = SummarizedRun & { header: HeaderLine };

/** Returns the runs that it read and the files that it wrote. */
export async function generateReport(
  paths: readonly string[],
  { format, output, onNotice }: ReportOptions,
): Promise<{ runs: SummarizedRun[]; files: string[] }> {
  const { runs, inputs } = await readSummaries(paths, { onNotice });
  if (format === 'svg' && typeof output === 'string' && extname(output).toLowerCase() !== '.svg') {
    return { runs, files: await writePlots(runs, output, inputs) };
  }
  await writeReport(await renderSummaries(runs, format), output, inputs);
  return { runs, files: typeof output === 'string' ? [output] : [] };
}

/** Summarizes each run as it is read, since its raw samples are most of its size. `inputs` are the runs' files. */
export async function readSummaries(
  paths: string | readonly string[],
  options: ReadResultsOptions,
): Promise<{ runs: SavedSummary[]; inputs: string[] }> {
  const inputs: string[] = [];
  const runs = await readEachRun(paths, options, (run) => {
    inputs.push(run.path);
    return { ...summarizeRun(run), header: run.header };
  });
  return { runs, inputs };
}

async function writePlots(runs: SummarizedRun[], directory: string, inputs: string[]): Promise<string[]> {
  const { renderFiles } = await import('../../report/formats/svg.ts');
  const plots = renderFiles(runs);
  await mkdir(directory, { recursive: true }).catch((error) => {
    throw new UsageError(`cannot create the directory ${directory}: ${getErrorMessage(error)}`, {
      code: 'invalid-output',
    });
  });
  for (const { name, svg } of plots) await writeReport(svg, join(directory, name), inputs);
  return plots.map(({ name }) => join(directory, name));
}

/** Throws if `output` is one of `inputs`. */
export async function writeReport(text: string, output: Destination, inputs: string[]): Promise<void> {
  await writeText(output, new WriteGuard(inputs), text);
}
