import { UsageError } from '../../util/errors.ts';
import { formatInteger } from '../../util/format.ts';

/** Left for the buffers of the pipeline, since exhausting the memory gets the process killed without a message. */
const RESERVED_BYTES = 64e6;

/** Allocates `length` zeroed words for an index of `entryCount` puzzles, or throws if the memory is insufficient. */
export function allocateWords(length: number, entryCount: number): Int32Array {
  const createError = (cause?: unknown): UsageError =>
    new UsageError(
      `the dataset exceeds the available memory after ${formatInteger(entryCount)} distinct puzzles; each needs about 70 bytes`,
      { code: 'invalid-input', cause },
    );
  if (entryCount > 0 && 4 * length + RESERVED_BYTES > process.availableMemory()) throw createError();
  try {
    return new Int32Array(length);
  } catch (cause) {
    throw createError(cause);
  }
}
