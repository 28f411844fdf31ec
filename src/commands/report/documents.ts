// `report` and `compare` for programs, where the output is optional and the text is returned.
import { Writable } from 'node:stream';
import { resolveOutputFormat } from '../../io/formats.ts';
import type { Destination } from '../../io/sink/sink.ts';
import type { Comparison } from '../../results/comparison.ts';
import type { ReadResultsOptions } from '../../results/read-results.ts';
import type { SummarizedRun } from '../../results/runs.ts';
import { BENCHMARK_FORMATS, CHECK_FORMATS } from '../benchmark/formats.ts';
import { compareSavedRuns } from './compare.ts';
import { generateReport } from './report.ts';

/** The options of `createReport` and `compareResults`. */
export interface DocumentOptions extends ReadResultsOptions {
  /** A path or a stream. Without it, the document is returned as `text`. */
  output?: Destination;
  /** Default: that of the output's extension, or else `csv`. */
  format?: string;
}

/** The result of `createReport`. */
export interface Report {
  /** The summary of each run, oldest first. */
  runs: SummarizedRun[];
  /** The files that were written. */
  files: string[];
  /** The document, if there is no `output`. */
  text?: string;
}

/** The result of `compareResults`. */
export interface ResultsComparison extends Comparison {
  /** The document, if there is no `output`. */
  text?: string;
}

export function createReport(paths: readonly string[], options: DocumentOptions): Promise<Report> {
  const format = resolveOutputFormat(options, [...BENCHMARK_FORMATS, 'svg'], 'csv');
  return captureText(options, (output) => generateReport(paths, { ...options, format, output }));
}

export function compareResults(before: string, after: string, options: DocumentOptions): Promise<ResultsComparison> {
  const format = resolveOutputFormat(options, CHECK_FORMATS, 'csv');
  return captureText(options, (output) => compareSavedRuns(before, after, { ...options, format, output }));
}

async function captureText<Result>(
  { output }: DocumentOptions,
  writeDocument: (output: Destination) => Promise<Result>,
): Promise<Result & { text?: string }> {
  const chunks: Buffer[] = [];
  const collector = new Writable({
    write(chunk, _encoding, callback) {
      chunks.push(chunk);
      callback();
    },
  });
  const result = await writeDocument(output ?? collector);
  return { ...result, text: output === undefined ? Buffer.concat(chunks).toString() : undefined };
}
