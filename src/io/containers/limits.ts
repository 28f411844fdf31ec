const MIN_EXPANDED_LIMIT = 16 * 2 ** 30;
const MAX_COMPRESSION_RATIO = 1000;

/** Rejects a decompression bomb. Puzzles compress about threefold, so no real dataset comes near. */
export function validateExpandedSize(expandedByteCount: number, compressedByteCount: number): void {
  if (expandedByteCount <= Math.max(MIN_EXPANDED_LIMIT, MAX_COMPRESSION_RATIO * compressedByteCount)) return;
  throw new Error('it expands beyond the limit of 16 GiB or 1,000 times its compressed size');
}
