// The reader of NumPy files: one array (.npy), or an archive of arrays (.npz), each of which is a column.
import { basename } from 'node:path';
import { getDefaultBox } from '../../../sudoku/geometry.ts';
import { isZipFile } from '../../input-paths.ts';
import type { Chunk, InputLayout, PuzzleSource, ReadOptions, Rows } from '../../types.ts';
import { type ArrayDescription, decodeArray, NumpyArray } from './npy.ts';
import {
  type ColumnFile,
  decodeColumnChunk,
  openRecordSource,
  type RecordBlock,
  SAMPLE_RECORD_COUNT,
} from './record-source.ts';

const BLOCK_BYTES = 1 << 21;
const MAX_BLOCK_RECORDS = 1 << 14;
const MAX_RECORD_BYTES = 1 << 20;

interface ArrayColumn extends ArrayDescription {
  path: string;
  name: string;
  recordCount: number;
  sample: unknown[];
}

/** The arrays whose records a block holds, in the order of its buffers. */
type BlockDescription = { recordCount: number; fields: [index: number, array: ArrayDescription][] };

function getRecordBytes({ itemBytes, itemCount }: ArrayDescription): number {
  return itemBytes * itemCount;
}

/** Whether the first axis is part of a grid. A 16x16 array may also hold sixteen 4x4 grids. */
function isSingleGrid({ shape, element }: NumpyArray, values: () => unknown[], options: ReadOptions): boolean {
  if (shape.length === 1) return /[iuf]/.test(element.kind) && getDefaultBox(Math.sqrt(shape[0])) !== undefined;
  if (shape.length > 2 || shape[0] !== shape[1] || !getDefaultBox(shape[0])) return false;
  if (shape[0] !== 16) return true;
  return options.size ? options.size === 16 : values().some((value) => Number(value) - (options.offset ?? 0) > 4);
}

/** `isAlone` says that no other array has a record count to agree with. */
async function sampleArray(path: string, isAlone: boolean, options: ReadOptions): Promise<ArrayColumn> {
  await using array = await NumpyArray.open(path);
  const [length, ...recordShape] = array.shape;
  let column = { ...array.element, recordCount: length, itemCount: recordShape.reduce((a, b) => a * b, 1) };
  if (getRecordBytes(column) > MAX_RECORD_BYTES) throw new Error('a record exceeds the limit of 1 MiB');
  const mayBeGrid = recordShape.length > 0 || (isAlone && length <= 25 ** 2);
  const sampleCount = Math.min(length, recordShape.length === 0 && mayBeGrid ? length : SAMPLE_RECORD_COUNT);
  const bytes = new Uint8Array(sampleCount * getRecordBytes(column));
  await array.readInto(bytes);
  if (mayBeGrid && isSingleGrid(array, () => decodeArray(bytes, { ...column, itemCount: 1 }), options)) {
    column = { ...column, recordCount: 1, itemCount: length * column.itemCount };
  }
  return { ...column, path, name: basename(path, '.npy'), sample: decodeArray(bytes, column) };
}

async function* readBlocks(fields: [number, ArrayColumn][]): AsyncGenerator<RecordBlock<BlockDescription>> {
  await using cleanup = new AsyncDisposableStack();
  const arrays: NumpyArray[] = [];
  for (const [, { path }] of fields) arrays.push(cleanup.use(await NumpyArray.open(path)));
  const descriptions = fields.map(
    ([index, { kind, itemBytes, isBigEndian, itemCount }]): [number, ArrayDescription] => [
      index,
      { kind, itemBytes, isBigEndian, itemCount },
    ],
  );
  const recordBytes = fields.map(([, column]) => getRecordBytes(column));
  const blockLength = Math.min(MAX_BLOCK_RECORDS, Math.ceil(BLOCK_BYTES / Math.max(...recordBytes)));
  for (let remainingCount = fields[0][1].recordCount; remainingCount > 0; remainingCount -= blockLength) {
    const recordCount = Math.min(remainingCount, blockLength);
    const buffers = recordBytes.map((byteCount) => Buffer.allocUnsafe(recordCount * byteCount));
    for (const [index, array] of arrays.entries()) await array.readInto(buffers[index]);
    yield { recordCount, description: { recordCount, fields: descriptions }, buffers };
  }
  for (const array of arrays) await array.expectEnd();
}

async function openNumpyFile(
  path: string,
  inputName: string,
  options: ReadOptions,
): Promise<ColumnFile<BlockDescription>> {
  const { detectRecordLayout } = await import('../records/detect.ts');
  const paths = isZipFile(path) ? await (await import('../../containers/members.ts')).listMemberPaths(path) : [path];
  const allColumns: ArrayColumn[] = [];
  for (const arrayPath of paths) allColumns.push(await sampleArray(arrayPath, paths.length === 1, options));
  const detectLayout = (columns: ArrayColumn[], readOptions: ReadOptions): ReturnType<typeof detectRecordLayout> => {
    const length = Math.min(SAMPLE_RECORD_COUNT, Math.max(...columns.map(({ sample }) => sample.length)));
    const records = Array.from({ length }, (_, row) => columns.map(({ sample }) => sample[row]));
    return detectRecordLayout({ inputName, fieldNames: columns.map(({ name }) => name), records }, readOptions);
  };
  // An array of another length, such as the solutions of another split, does not belong to the puzzles.
  const { name, recordCount } = allColumns[detectLayout(allColumns, options).selection.puzzle.index];
  const columns = allColumns.filter((column) => column.recordCount === recordCount);
  const { layout, selection } = detectLayout(
    columns,
    columns.length < allColumns.length ? { ...options, column: name } : options,
  );
  const fields = selection.fieldIndices.map((index): [number, ArrayColumn] => [index, columns[index]]);
  return { recordCount, layout, selection, readBlocks: () => readBlocks(fields) };
}

export function openSource(path: string, options: ReadOptions): Promise<PuzzleSource> {
  return openRecordSource(path, (inputName) => openNumpyFile(path, inputName, options));
}

export function decodeChunk(chunk: Chunk, layout: InputLayout): Rows[] {
  return decodeColumnChunk<BlockDescription>(chunk, layout, (bytes, { recordCount, fields }, { from, to }) => {
    let end = 0;
    return new Map(
      fields.map(([index, array]) => {
        const [start, recordBytes] = [end, getRecordBytes(array)];
        end += recordCount * recordBytes;
        return [index, decodeArray(bytes.subarray(start + from * recordBytes, start + to * recordBytes), array)];
      }),
    );
  });
}
