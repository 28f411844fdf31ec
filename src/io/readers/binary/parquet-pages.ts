// Splits a row group at page boundaries, since one group may hold a million rows and would occupy a single worker.
import type { FileHandle } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import type { ColumnMetaData, SchemaElement } from 'hyparquet';
import { getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { createColumnDecoder, readRepetitionLevels, toDataView, validateRepetitionLevels } from './parquet-columns.ts';

/** A byte range in which a row starts, and which ends with a row. */
interface PageRange {
  start: number;
  end: number;
  firstRow: number;
  endRow: number;
  usesDictionary: boolean;
}

export interface ColumnPages {
  metadata: ColumnMetaData;
  dictionary?: { start: number; end: number };
  ranges: PageRange[];
}

/** Page statistics hold two values, which writers truncate well below this. */
const MAX_HEADER_BYTES = 1 << 16;
const MAX_PAGE_BYTES = 1 << 30;
const MIN_CHUNK_ROWS = 8192;
/** A larger page is decoded once for each chunk that it overlaps. */
const MAX_CHUNK_ROWS = 1 << 17;
/** From parquet.thrift. */
const DICTIONARY_PAGE = 2;
const DICTIONARY_ENCODINGS = [2, 8];

export async function readBytes(file: FileHandle, start: number, end: number): Promise<Buffer<ArrayBuffer>> {
  const buffer = Buffer.allocUnsafeSlow(end - start);
  const { bytesRead } = await file.read(buffer, 0, buffer.length, start);
  if (bytesRead < buffer.length) throw new Error('the Parquet data is truncated');
  return buffer;
}

export async function indexPages(
  file: FileHandle,
  schema: SchemaElement[],
  metadata: ColumnMetaData,
  rowCount: number,
): Promise<ColumnPages> {
  const columnStart = Number(metadata.dictionary_page_offset || metadata.data_page_offset);
  const columnEnd = columnStart + Number(metadata.total_compressed_size);
  const decoder = createColumnDecoder(schema, metadata);
  const hasRepetition = getMaxRepetitionLevel(decoder.schemaPath) > 0;
  const pages: ColumnPages = { metadata, ranges: [] };
  let nextRow = 0;
  for (let start = columnStart; start < columnEnd; ) {
    const reader = {
      view: toDataView(await readBytes(file, start, Math.min(columnEnd, start + MAX_HEADER_BYTES))),
      offset: 0,
    };
    const header = deserializeTCompactProtocol(reader);
    const { field_1: type, field_2: expandedSize, field_3: size, field_4: checksum, field_5: v1, field_8: v2 } = header;
    const end = start + reader.offset + size;
    if (!(size >= 0 && end <= columnEnd)) throw new Error('a Parquet page header is corrupt');
    if (!(expandedSize <= MAX_PAGE_BYTES)) throw new Error('a Parquet page expands beyond the limit of 1 GiB');
    const readBody = (): Promise<Buffer> => readBytes(file, end - size, end);
    if (checksum !== undefined && (crc32(await readBody()) | 0) !== checksum) {
      throw new Error('a Parquet page does not match its checksum');
    }
    if (type === DICTIONARY_PAGE) pages.dictionary = { start, end };
    else if (v1 || v2) {
      if (v2 && hasRepetition)
        validateRepetitionLevels(await readBytes(file, end - size, end - size + v2.field_6), v2.field_1, decoder);
      // Only the repetition levels say where the rows of a list start.
      const isRepeated = v1 && hasRepetition;
      const levels = isRepeated ? readRepetitionLevels(await readBody(), expandedSize, v1.field_1, decoder) : undefined;
      const pageRowCount = levels?.reduce((sum, level) => sum + +(level === 0), 0) ?? (v1 ? v1.field_1 : v2.field_3);
      const usesDictionary = DICTIONARY_ENCODINGS.includes(v1 ? v1.field_2 : v2.field_4);
      const continued = levels?.[0] ? pages.ranges.pop() : undefined;
      pages.ranges.push({
        start: continued?.start ?? start,
        end,
        firstRow: continued?.firstRow ?? nextRow,
        endRow: nextRow + pageRowCount,
        usesDictionary: usesDictionary || Boolean(continued?.usesDictionary),
      });
      nextRow += pageRowCount;
    }
    start = end;
  }
  if (nextRow !== rowCount) throw new Error(`a Parquet column has ${nextRow} rows, and its row group has ${rowCount}`);
  return pages;
}

/** Row ranges that end at page boundaries of the largest column, so that its pages are decoded once. */
export function* splitRowGroup(columns: readonly ColumnPages[]): Generator<{ from: number; to: number }> {
  const [{ ranges }] = columns.toSorted((a, b) =>
    Number(b.metadata.total_uncompressed_size - a.metadata.total_uncompressed_size),
  );
  let from = 0;
  for (const range of ranges) {
    if (range.endRow - from < MIN_CHUNK_ROWS && range !== ranges.at(-1)) continue;
    while (from < range.endRow) {
      const to = Math.min(range.endRow, from + MAX_CHUNK_ROWS);
      yield { from, to };
      from = to;
    }
  }
}

/** The pages that cover the rows from `from` up to `to`, and how many rows precede `from` in them. */
export async function readPages(
  file: FileHandle,
  { dictionary, ranges }: ColumnPages,
  from: number,
  to: number,
): Promise<{ buffers: Buffer[]; skipCount: number }> {
  const selected = ranges.filter(({ firstRow, endRow }) => firstRow < to && endRow > from);
  const buffers = [await readBytes(file, selected[0].start, selected[selected.length - 1].end)];
  if (dictionary && selected.some(({ usesDictionary }) => usesDictionary)) {
    buffers.unshift(await readBytes(file, dictionary.start, dictionary.end));
  }
  return { buffers, skipCount: from - selected[0].firstRow };
}
