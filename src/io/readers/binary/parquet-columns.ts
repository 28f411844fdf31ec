// Decodes Parquet pages with hyparquet's synchronous layer, since a chunk is decoded synchronously.
import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from 'node:zlib';
import { type ColumnMetaData, type Compressors, type DecodedArray, parquetSchema, type SchemaElement } from 'hyparquet';
import { assembleNested } from 'hyparquet/src/assemble.js';
import { readColumn } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { getMaxRepetitionLevel, getSchemaPath } from 'hyparquet/src/schema.js';
import { compressors } from 'hyparquet-compressors';
import { Utf8Text } from '../records/values.ts';

export type LeafColumn = Pick<ColumnMetaData, 'type' | 'codec' | 'path_in_schema'>;
type ColumnDecoder = Parameters<typeof readColumn>[2];

/** The pages of one leaf column within a chunk's bytes. */
export interface ColumnSlice extends LeafColumn {
  start: number;
  end: number;
  /** The rows in those pages that precede the chunk. */
  skipCount: number;
}

export interface PageSet {
  schema: SchemaElement[];
  slices: ColumnSlice[];
}

/** A top-level string stays in UTF-8, which is what the grid parser takes. */
const FLAT_PARSERS = { ...DEFAULT_PARSERS, stringFromBytes: (bytes?: Uint8Array) => bytes && new Utf8Text(bytes) };

/** Node's codecs are several times faster than those in JavaScript. The library's LZ4 misreads long matches. */
const COMPRESSORS: Compressors = {
  SNAPPY: compressors.SNAPPY,
  GZIP: (page, maxOutputLength) => gunzipSync(page, { maxOutputLength: maxOutputLength + 1 }),
  BROTLI: (page, maxOutputLength) => brotliDecompressSync(page, { maxOutputLength: maxOutputLength + 1 }),
  ZSTD: (page, maxOutputLength) =>
    zstdDecompressSync(page, { maxOutputLength: maxOutputLength + 1, chunkSize: maxOutputLength + 64 }),
};

export function createColumnDecoder(
  schema: SchemaElement[],
  { type, codec, path_in_schema }: LeafColumn,
): ColumnDecoder {
  if (codec !== 'UNCOMPRESSED' && !COMPRESSORS[codec]) {
    throw new Error(`the Parquet codec ${codec} is not supported; write the file with snappy or zstd`);
  }
  const schemaPath = getSchemaPath(schema, path_in_schema);
  const { element } = schemaPath[schemaPath.length - 1];
  return {
    pathInSchema: path_in_schema,
    type,
    codec,
    element,
    schemaPath,
    parsers: path_in_schema.length === 1 ? FLAT_PARSERS : DEFAULT_PARSERS,
    compressors: COMPRESSORS,
  };
}

export function toDataView({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** Without `byteCount`, the levels start with their length. */
function decodeLevels(
  bytes: Uint8Array,
  valueCount: number,
  { schemaPath }: ColumnDecoder,
  byteCount?: number,
): Uint8Array {
  const levels = new Uint8Array(valueCount);
  const bitWidth = 32 - Math.clz32(getMaxRepetitionLevel(schemaPath));
  readRleBitPackedHybrid({ view: toDataView(bytes), offset: 0 }, bitWidth, levels, byteCount);
  return levels;
}

/** For a version 1 data page of a repeated column. A level of 0 starts a row. */
export function readRepetitionLevels(
  body: Uint8Array,
  expandedSize: number,
  valueCount: number,
  decoder: ColumnDecoder,
): Uint8Array {
  return decodeLevels(decompressPage(body, expandedSize, decoder.codec, COMPRESSORS), valueCount, decoder);
}

/**
 * For a version 2 data page, whose header declares the byte length of its repetition levels. With a wrong length the library
 * would decode other bytes as run lengths, and exhaust the heap.
 */
export function validateRepetitionLevels(bytes: Uint8Array, valueCount: number, decoder: ColumnDecoder): void {
  try {
    decodeLevels(bytes, valueCount, decoder, bytes.length);
  } catch (cause) {
    throw new Error('the repetition levels of a Parquet page are corrupt', { cause });
  }
}

/** The values of each top-level field that `slices` covers, by field index. */
export function decodeFields(
  bytes: Uint8Array,
  { schema, slices }: PageSet,
  { from, to }: { from: number; to: number },
): Map<number, DecodedArray> {
  const fields = new Map<string, DecodedArray>();
  for (const slice of slices) {
    const reader = { view: toDataView(bytes.subarray(slice.start, slice.end)), offset: 0 };
    const selection = { groupStart: 0, groupRows: Infinity, selectStart: 0, selectEnd: Infinity };
    const { data } = readColumn(reader, selection, createColumnDecoder(schema, slice));
    const values = (data.length === 1 ? data[0] : data.flatMap((page) => Array.from<unknown>(page))).slice(
      slice.skipCount + from,
      slice.skipCount + to,
    );
    if (values.length !== to - from) throw new Error('a Parquet page has fewer values than its header declares');
    fields.set(slice.path_in_schema.join('.'), values);
  }
  const columns = new Map<number, DecodedArray>();
  parquetSchema({ schema }).children.forEach((field, index) => {
    if (!slices.some(({ path_in_schema }) => path_in_schema[0] === field.element.name)) return;
    if (field.children.length > 0) assembleNested(fields, field, DEFAULT_PARSERS);
    columns.set(index, fields.get(field.element.name) ?? []);
  });
  return columns;
}
