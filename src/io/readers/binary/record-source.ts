// Makes a puzzle source of a file that stores its records by column.
import { createHash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { escapeControlCharacters } from '../../../util/escape.ts';
import { createReadError } from '../../byte-source.ts';
import type { Chunk, InputLayout, PuzzleSource, RecordSelection, Rows } from '../../types.ts';
import { decodeRecords } from '../records/decode.ts';

export const SAMPLE_RECORD_COUNT = 64;
/** Each part of a block repeats the block's decoding. */
const MAX_PARTS_PER_BLOCK = 4;
const LENGTH_BYTES = 4;

/** Consecutive records. A file splits into the same blocks in every run, which a checkpoint's digest relies on. */
export interface RecordBlock<Description> {
  recordCount: number;
  /** Plain data that tells the decoder what `buffers` hold. */
  description: Description;
  buffers: Uint8Array[];
}

export interface ColumnFile<Description> {
  recordCount: number;
  layout: InputLayout;
  selection: RecordSelection;
  readBlocks(): AsyncIterable<RecordBlock<Description>>;
}

/** The values of the block's records from `from` up to `to`, for each selected field, by field index. */
export type BlockDecoder<Description> = (
  bytes: Uint8Array,
  description: Description,
  range: { from: number; to: number },
) => Map<number, ArrayLike<unknown>>;

function packChunk(header: unknown, buffers: Uint8Array[]): Uint8Array {
  const headerBytes = serialize(header);
  const parts = [headerBytes, ...buffers];
  const bytes = Buffer.allocUnsafeSlow(parts.reduce((sum, { length }) => sum + length, LENGTH_BYTES));
  let offset = bytes.writeUInt32LE(headerBytes.length);
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

/** `openFile` registers its resources with `cleanup`, which is disposed of when the source closes. */
export async function openRecordSource<Description>(
  path: string,
  openFile: (inputName: string, cleanup: AsyncDisposableStack) => Promise<ColumnFile<Description>>,
): Promise<PuzzleSource> {
  const inputName = escapeControlCharacters(path);
  const cleanup = new AsyncDisposableStack();
  const file = await openFile(inputName, cleanup).catch(async (error) => {
    await cleanup.disposeAsync();
    throw createReadError(inputName, error);
  });
  const hash = createHash('sha256');
  let hashedByteCount = 0;
  return {
    name: path,
    layout: { ...file.layout, numbersRecords: true, format: { kind: 'columns', inputName, selection: file.selection } },
    async *readChunks(limits) {
      let line = 1;
      try {
        for await (const { recordCount, description, buffers } of file.readBlocks()) {
          for (const buffer of buffers) {
            hash.update(buffer);
            hashedByteCount += buffer.length;
          }
          for (let from = 0, to = 0; from < recordCount; from = to) {
            const partLength = Math.max(limits?.maxRowCount ?? Infinity, Math.ceil(recordCount / MAX_PARTS_PER_BLOCK));
            to = Math.min(recordCount, from + partLength);
            yield { bytes: packChunk({ description, from, to }, buffers), firstLine: line + from, endLine: line + to };
          }
          line += recordCount;
        }
      } catch (error) {
        throw createReadError(inputName, error);
      } finally {
        await cleanup.disposeAsync();
      }
    },
    getProgress: (line) => (line - 1) / (file.recordCount || 1),
    getDigest: () => ({ bytes: hashedByteCount, sha256: hash.copy().digest('hex') }),
    close: () => cleanup.disposeAsync(),
  };
}

export function transposeColumns(columns: Map<number, ArrayLike<unknown>>, recordCount: number): unknown[][] {
  // An empty array would grow to 17 elements at its first assignment.
  const fieldCount = Math.max(0, ...columns.keys()) + 1;
  const records: unknown[][] = new Array(recordCount);
  for (let row = 0; row < recordCount; row++) records[row] = new Array(fieldCount);
  for (const [field, values] of columns) for (let row = 0; row < recordCount; row++) records[row][field] = values[row];
  return records;
}

export function decodeColumnChunk<Description>(
  { bytes, firstLine }: Chunk,
  layout: InputLayout,
  decodeBlock: BlockDecoder<Description>,
): Rows[] {
  const { format } = layout;
  if (format?.kind !== 'columns') throw new TypeError('layout does not describe a file of columns');
  const headerEnd = LENGTH_BYTES + Buffer.from(bytes.buffer, bytes.byteOffset).readUInt32LE();
  const { description, from, to } = deserialize(bytes.subarray(LENGTH_BYTES, headerEnd));
  let records: unknown[][];
  try {
    records = transposeColumns(decodeBlock(bytes.subarray(headerEnd), description, { from, to }), to - from);
  } catch (error) {
    throw createReadError(`${format.inputName}, from record ${firstLine}`, error);
  }
  return decodeRecords({ records, lines: records.map((_, row) => firstLine + row) }, layout, format.selection);
}
