import { randomInt } from 'node:crypto';
import type { ReadOptions } from '../../../io/types.ts';
import { createOptionError } from '../../../util/errors.ts';
import { type LimitOptions, resolveSearchLimits, validateInteger } from '../../options.ts';
import { createInputSchemas } from '../../pipeline/input-columns.ts';
import { validateRunArguments } from '../../pipeline/run-arguments.ts';
import { DEFAULT_TIMEOUT_MS } from '../../solve/options.ts';
import { createRecordReporter } from '../record-reporter.ts';
import { type DatasetOptions, DatasetRun } from '../run.ts';
import { type AugmentCounts, augmentTransform, createEmptyCounts, describeCountLimit } from './transform.ts';

/** The options of `augmentFiles`. The default timeout, for a puzzle without a supplied solution, is 10 s. */
export interface AugmentOptions extends DatasetOptions, LimitOptions, Pick<ReadOptions, 'keep'> {
  /** The number of equivalents of each puzzle. */
  count: number;
  /** The same seed and inputs give the same rows. The default is a random seed. */
  seed?: number;
  /** The symbol for a blank cell. The default is `.`. */
  blank?: string;
}

/** The totals of a run of `augmentFiles`. */
export interface AugmentSummary extends AugmentCounts {
  /** The seed that was used. */
  seed: number;
  /** The duration of the run. */
  ms: number;
}

export async function augmentFiles(
  inputArguments: readonly string[],
  options: AugmentOptions,
): Promise<AugmentSummary> {
  validateRunArguments(inputArguments, options);
  const startTime = performance.now();
  const count = validateInteger('count', options.count, 1);
  const seed = validateInteger('seed', options.seed ?? randomInt(2 ** 32), 0);
  const limits = { ...resolveSearchLimits(options, DEFAULT_TIMEOUT_MS), solutions: 1 };
  await using run = new DatasetRun(augmentTransform, options);
  const inputs = await run.openInputs(inputArguments);
  for (const { layout } of inputs) {
    const countLimit = describeCountLimit(count, layout.symbols.length);
    if (countLimit) throw createOptionError('count', countLimit);
  }
  const schemas = createInputSchemas(inputs, options);
  // An equivalent takes far less time than the hardest puzzle.
  await run.startExecutor(1 + count / 10);
  const reportRecord = createRecordReporter(options);
  const counts = createEmptyCounts();
  await run.writeDocument(options.output, run.encoding, async (output) => {
    for (const [inputIndex, input] of inputs.entries()) {
      const task = { count, seed, inputIndex, limits };
      for await (const summary of run.writeRows(input, task, schemas[inputIndex], output)) {
        for (const name of Object.keys(counts) as (keyof AugmentCounts)[]) counts[name] += summary.counts[name];
        for (const [line, message] of summary.notices) reportRecord(input.name, line, message);
      }
    }
  });
  return { ...counts, seed, ms: performance.now() - startTime };
}
