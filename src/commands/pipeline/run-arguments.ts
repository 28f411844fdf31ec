// What a command needs to know about its arguments before it loads the readers.
import { getTotalByteCount } from '../../io/input-paths.ts';
import type { Destination } from '../../io/sink/sink.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import { type PoolOptions, resolveWorkerCount } from '../options.ts';

const MIN_ROW_BYTES = 82;

export function validateRunArguments(inputs: readonly string[], options: PoolOptions & { output: Destination }): void {
  if (!options?.output) throw createOptionError('output', 'must be a path or a stream');
  if (inputs.length === 0) {
    throw new UsageError('name a file, a grid, or - for standard input', { code: 'invalid-input' });
  }
  if (inputs.indexOf('-') !== inputs.lastIndexOf('-')) {
    throw new UsageError('standard input can be read only once', { code: 'invalid-input' });
  }
  resolveWorkerCount(options);
}

/** The number of 9x9 puzzles that fit in `inputs` as text; Infinity if one is a stream. */
export function estimatePuzzleCount(inputs: readonly string[]): number {
  return getTotalByteCount(inputs) / MIN_ROW_BYTES;
}
