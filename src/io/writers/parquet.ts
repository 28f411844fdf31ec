// Each batch becomes a row group on the thread that computed it. The footer moves the groups to their file offsets.
import { zstdCompressSync } from 'node:zlib';
import type { RowGroup, SchemaElement } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { getGeometry } from '../../sudoku/geometry.ts';
import type { EncodedGroup, WrittenGroup } from '../formats.ts';
import type { CellType, ColumnValues, Table } from '../table.ts';
import { formatGrids } from './columns-kernel.ts';
import { ZSTD_OPTIONS } from './compression.ts';

interface GroupMetadata {
  schema: SchemaElement[];
  rowGroups: RowGroup[];
}

const MAGIC = 'PAR1';
const STRING = { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } } as const;
const SCALAR_TYPES = {
  string: STRING,
  integer: { type: 'INT64' },
  float: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
} as const;

export function encodeHeader(): string {
  return MAGIC;
}

export function encodeRows({ columns, rowCount }: Table): EncodedGroup {
  const schema: SchemaElement[] = [
    { name: 'root', num_children: columns.length },
    ...columns.flatMap(({ name, values }) => createSchemaElements(name, getCellType(values))),
  ];
  const writer = new ByteWriter();
  const compressors = { ZSTD: (page: Uint8Array) => zstdCompressSync(page, ZSTD_OPTIONS) };
  const parquet = new ParquetWriter({ writer, schema, codec: 'ZSTD', compressors, statistics: false });
  const columnData = columns.map(({ name, values }) => ({
    name,
    data: listCells(values, rowCount),
    offsetIndex: false,
    // Searching for a dictionary of distinct grids would take longer than writing them.
    encoding: values.type === 'dictionary' ? undefined : ('PLAIN' as const),
  }));
  // The library splits pages by value count, which would break a list across pages.
  parquet.write({ columnData, rowGroupSize: Math.max(1, rowCount), pageSize: 0 });
  const metadata: GroupMetadata = { schema, rowGroups: parquet.row_groups };
  return { bytes: writer.getBytes().slice(MAGIC.length), metadata };
}

export function encodeFooter(groups: readonly WrittenGroup[]): Uint8Array {
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({ writer, schema: (groups[0].metadata as GroupMetadata).schema });
  for (const { metadata, byteOffset } of groups) {
    for (const rowGroup of (metadata as GroupMetadata).rowGroups) {
      parquet.row_groups.push(moveRowGroup(rowGroup, BigInt(byteOffset - MAGIC.length)));
      parquet.num_rows += rowGroup.num_rows;
    }
  }
  parquet.finish();
  return writer.getBytes().subarray(MAGIC.length);
}

function moveRowGroup(rowGroup: RowGroup, distance: bigint): RowGroup {
  const columns = rowGroup.columns.map(({ file_offset, meta_data }) => ({
    file_offset: file_offset + distance,
    meta_data: meta_data && {
      ...meta_data,
      data_page_offset: meta_data.data_page_offset + distance,
      dictionary_page_offset: meta_data.dictionary_page_offset && meta_data.dictionary_page_offset + distance,
    },
  }));
  return { ...rowGroup, columns };
}

function getCellType(values: ColumnValues): CellType {
  if (values.type === 'dictionary') return values.cellType ?? 'string';
  return values.type === 'integer' || values.type === 'integerList' ? values.type : 'string';
}

function createSchemaElements(name: string, cellType: CellType): SchemaElement[] {
  if (cellType !== 'integerList' && cellType !== 'stringList') {
    return [{ name, repetition_type: 'OPTIONAL', ...SCALAR_TYPES[cellType] }];
  }
  return [
    { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', repetition_type: 'REQUIRED', ...(cellType === 'stringList' ? STRING : { type: 'INT32' }) },
  ];
}

/** Strings are views of UTF-8 bytes where possible, which the library copies without encoding them. */
function listCells(values: ColumnValues, rowCount: number): unknown[] {
  const cells: unknown[] = new Array(rowCount);
  const getCell = createCellReader(values, rowCount);
  for (let row = 0; row < rowCount; row++) cells[row] = getCell(row);
  return cells;
}

function createCellReader(values: ColumnValues, rowCount: number): (row: number) => unknown {
  switch (values.type) {
    case 'integer':
      return (row) => (Number.isNaN(values.integers[row]) ? null : BigInt(values.integers[row]));
    case 'integerList':
      return (row) => Array.from(values.items.subarray(row * values.length, (row + 1) * values.length));
    case 'utf8':
      return (row) => values.bytes.subarray(values.spans[row * values.stride], values.spans[row * values.stride + 1]);
    case 'dictionary': {
      const isInteger = values.cellType === 'integer';
      const dictionary = values.dictionary.map((cell) => (isInteger && typeof cell === 'number' ? BigInt(cell) : cell));
      return (row) => dictionary[values.indices[row]];
    }
    case 'grid': {
      const { cellCount } = getGeometry(values.box);
      const text = formatGrids(values.cells.subarray(0, rowCount * cellCount), values.symbols);
      const bytes = new TextEncoder().encode(text);
      return (row) => (values.presenceMask[row] ? bytes.subarray(row * cellCount, (row + 1) * cellCount) : null);
    }
  }
}
