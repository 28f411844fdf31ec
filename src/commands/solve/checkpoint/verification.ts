// Verifies the files that a checkpoint of `solve` describes.

import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { openRawSource } from '../../../io/byte-source.ts';
import { type RowFormat, resolveInputFormat } from '../../../io/formats.ts';
import { openSource } from '../../../io/source.ts';
import type { Digest, ReadOptions } from '../../../io/types.ts';
import type { StoredSolveState } from './state.ts';

const [LINE_FEED, CARRIAGE_RETURN, QUOTE] = Buffer.from('\n\r"');

/** Each chunk is valid until the next is read. */
async function* readPrefix(path: string, byteCount: number, start = 0): AsyncGenerator<Buffer> {
  await using file = await open(path);
  const buffer = Buffer.allocUnsafe(1 << 20);
  for (let position = start; position < byteCount; ) {
    const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, byteCount - position), position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

/** A file's length and modification time, which the fingerprint holds, can stay the same while its content changes. */
export async function matchesPrefixDigest(
  input: string,
  { bytes, sha256 }: Digest,
  options: ReadOptions,
): Promise<boolean> {
  if (resolveInputFormat(input) !== 'text') {
    // A binary reader digests only the bytes that it needs, in chunks that are the same in every run.
    await using source = await openSource(input, options);
    for await (const _chunk of source.readChunks()) if (source.getDigest().bytes >= bytes) break;
    return source.getDigest().sha256 === sha256;
  }
  const hash = createHash('sha256');
  const raw = await openRawSource(input);
  let remainingCount = bytes;
  try {
    for await (const buffer of raw.buffers) {
      hash.update(buffer.subarray(0, remainingCount));
      remainingCount -= buffer.length;
      if (remainingCount <= 0) break;
    }
  } finally {
    await raw.close();
  }
  return hash.digest('hex') === sha256;
}

/** The CRC-32 of the first `byteCount` bytes of a file. */
export interface PrefixChecksum {
  byteCount: number;
  crc32: number;
}

/** Reads only the bytes after `previous`. Checksumming each write instead would slow runs that never save. */
export async function computePrefixChecksum(
  path: string,
  byteCount: number,
  previous: PrefixChecksum = { byteCount: 0, crc32: 0 },
): Promise<PrefixChecksum> {
  let checksum = previous.crc32;
  for await (const chunk of readPrefix(path, byteCount, previous.byteCount)) checksum = crc32(chunk, checksum);
  return { byteCount, crc32: checksum };
}

/** Returns the checksum of the rows that the checkpoint covers, or undefined if they have changed. */
export async function verifyPartialOutput(
  path: string,
  { partial, counts, previousCounts }: StoredSolveState,
  format: RowFormat,
): Promise<PrefixChecksum | undefined> {
  const checksum = await computePrefixChecksum(path, partial.byteCount);
  // Version 1 stored no checksum, but it did store the number of rows.
  const isUnchanged =
    partial.crc32 === undefined
      ? (await countRows(path, partial.byteCount, format)) === previousCounts.rows + counts.rows
      : checksum.crc32 === partial.crc32;
  return isUnchanged ? checksum : undefined;
}

/** Undefined unless the prefix is complete rows as `solve` writes them, which is without carriage returns. */
async function countRows(path: string, byteCount: number, format: RowFormat): Promise<number | undefined> {
  let rowCount = 0;
  let isQuoted = false;
  let previousByte = 0;
  let isAtRowEnd = true;
  for await (const chunk of readPrefix(path, byteCount)) {
    if (chunk.includes(CARRIAGE_RETURN)) return undefined;
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      if (byte === QUOTE && format === 'csv') isQuoted = !isQuoted;
      // A drawn grid ends with an empty line.
      isAtRowEnd = byte === LINE_FEED && !isQuoted && (format !== 'grid' || previousByte === LINE_FEED);
      if (isAtRowEnd) rowCount++;
      previousByte = byte;
    }
  }
  if (!isAtRowEnd) return undefined;
  return format === 'csv' ? Math.max(0, rowCount - 1) : rowCount;
}
