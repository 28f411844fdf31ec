// Opens a Parquet file, detects its layout, and reads the pages of the selected columns.
import { type FileHandle, open, unlink, writeFile } from 'node:fs/promises';
import { type FileMetaData, parquetMetadataAsync, parquetSchema } from 'hyparquet';
import { openByteSource } from '../../byte-source.ts';
import { readSignature } from '../../input-paths.ts';
import type { ReadOptions } from '../../types.ts';
import { detectRecordLayout } from '../records/detect.ts';
import { createSpoolPath } from '../spool.ts';
import { decodeFields, type PageSet } from './parquet-columns.ts';
import { indexPages, readBytes, readPages, splitRowGroup } from './parquet-pages.ts';
import { type ColumnFile, type RecordBlock, SAMPLE_RECORD_COUNT, transposeColumns } from './record-source.ts';

const MAGIC = 'PAR1';

/** The footer must be read first, so an archive member or a compressed file is copied to a temporary file. */
async function openSeekable(path: string, inputName: string, cleanup: AsyncDisposableStack): Promise<FileHandle> {
  if (readSignature(path).startsWith(MAGIC)) return cleanup.use(await open(path));
  await using source = await openByteSource(path, inputName);
  const temporaryPath = createSpoolPath();
  const file = cleanup.use(await open(temporaryPath, 'wx+', 0o600));
  await unlink(temporaryPath);
  await writeFile(file, { [Symbol.asyncIterator]: () => source.buffers });
  return file;
}

async function readMetadata(file: FileHandle): Promise<FileMetaData> {
  const { size } = await file.stat();
  if (size < 3 * MAGIC.length || (await readBytes(file, size - MAGIC.length, size)).toString() !== MAGIC) {
    throw new Error('it has no Parquet footer, so it is truncated, encrypted or of another format');
  }
  const slice = async (start: number, end = size): Promise<ArrayBuffer> => (await readBytes(file, start, end)).buffer;
  return parquetMetadataAsync({ byteLength: size, slice });
}

async function* readBlocks(
  file: FileHandle,
  { schema, row_groups: rowGroups }: FileMetaData,
  fieldNames: string[],
): AsyncGenerator<RecordBlock<PageSet>> {
  for (const { columns, num_rows: rowCount } of rowGroups.filter((group) => group.num_rows > 0)) {
    const selected = columns.flatMap(({ meta_data: column }) =>
      column && fieldNames.includes(column.path_in_schema[0]) ? [column] : [],
    );
    const indexed = await Promise.all(selected.map((column) => indexPages(file, schema, column, Number(rowCount))));
    for (const { from, to } of splitRowGroup(indexed)) {
      const pages = await Promise.all(indexed.map((column) => readPages(file, column, from, to)));
      let end = 0;
      const slices = pages.map(({ buffers, skipCount }, index) => {
        const { type, codec, path_in_schema } = selected[index];
        const start = end;
        for (const { length } of buffers) end += length;
        return { type, codec, path_in_schema, start, end, skipCount };
      });
      yield {
        recordCount: to - from,
        description: { schema, slices },
        buffers: pages.flatMap(({ buffers }) => buffers),
      };
    }
  }
}

export async function openParquetFile(
  path: string,
  inputName: string,
  options: ReadOptions,
  cleanup: AsyncDisposableStack,
): Promise<ColumnFile<PageSet>> {
  const file = await openSeekable(path, inputName, cleanup);
  const metadata = await readMetadata(file);
  const recordCount = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  if (recordCount !== Number(metadata.num_rows)) throw new Error('the row counts in the Parquet footer disagree');
  const fieldNames = parquetSchema(metadata).children.map(({ element }) => element.name);
  const records: unknown[][] = [];
  for await (const block of readBlocks(file, metadata, fieldNames)) {
    const to = Math.min(block.recordCount, SAMPLE_RECORD_COUNT - records.length);
    records.push(
      ...transposeColumns(decodeFields(Buffer.concat(block.buffers), block.description, { from: 0, to }), to),
    );
    if (records.length === SAMPLE_RECORD_COUNT) break;
  }
  const { layout, selection } = detectRecordLayout({ inputName, fieldNames, records }, options);
  const selectedNames = selection.fieldIndices.map((index) => fieldNames[index]);
  return { recordCount, layout, selection, readBlocks: () => readBlocks(file, metadata, selectedNames) };
}
