// The rows of `queens` in the formats of the registry.
import type { RowFormat } from '../../io/formats.ts';
import { encodeTable, type RowOutput } from '../../io/row-output.ts';
import { createConstantValues, createTable, type Table } from '../../io/table.ts';
import { formatIntegers } from '../../io/writers/text-values.ts';
import type { SolutionReader } from '../../queens/construction.ts';

/** `table` and `grid` are for display, and are rendered in display.ts. */
export type QueensFormat = RowFormat | 'table';

export interface CountRow {
  n: number;
  solutions?: bigint;
  fundamental?: bigint;
  status: string;
  ms: number;
}

export interface QueensWriter {
  writeCount(row: CountRow): Promise<void>;
  /** `boards` holds one byte per row, counted from 0. `previousCount` boards of size `n` have been written. */
  writeBoards(n: number, boards: Uint8Array, previousCount: number): Promise<void>;
  /** Writes one board of any size, and calls `onChunk` between its chunks. */
  writeBoard(n: number, readColumns: SolutionReader, onChunk: () => Promise<void>): Promise<void>;
  writeMissingBoard(n: number, reason: string): Promise<void>;
}

/** A Parquet value cannot be written in chunks. */
export const MAX_PARQUET_BOARD_SIZE = 1_000_000;
const CHUNK_ROW_COUNT = 1 << 16;
const COUNT_COLUMNS = { n: 'integer', solutions: 'integer', status: 'string', ms: 'float' } as const;

export function createRowWriter(output: RowOutput, hasFundamental: boolean): QueensWriter {
  const countColumns = { ...COUNT_COLUMNS, ...(hasFundamental && ({ fundamental: 'integer' } as const)) };
  return {
    writeCount: (row) => output.writeTable(createTable(countColumns, [{ ...row, ms: Number(row.ms.toFixed(3)) }])),
    writeBoards: (n, boards) => output.writeTable(createBoardTable(n, convertToOneBased(boards))),
    writeMissingBoard: (n) => output.writeTable(createTable({ n: 'integer', columns: 'integerList' }, [{ n }])),
    async writeBoard(n, readColumns, onChunk) {
      const { writer } = output.encoder;
      if (!writer.listSeparator) return output.writeTable(createBoardTable(n, convertToOneBased(readColumns(0, n))));
      // No column is 0, so a row with that value shows where the list goes.
      const { bytes, columnNames } = encodeTable(createBoardTable(n, Uint8Array.of(0), 1), { writer });
      const listOffset = bytes.lastIndexOf('0'.charCodeAt(0));
      await output.startBatch(columnNames);
      await output.writeFragment(bytes.subarray(0, listOffset));
      await writeColumnList(output, n, readColumns, writer.listSeparator, onChunk);
      await output.writeFragment(bytes.subarray(listOffset + 1));
    },
  };
}

export async function writeColumnList(
  output: RowOutput,
  n: number,
  readColumns: SolutionReader,
  separator: string,
  onChunk: () => Promise<void>,
): Promise<void> {
  for (let from = 0; from < n; from += CHUNK_ROW_COUNT) {
    const to = Math.min(n, from + CHUNK_ROW_COUNT);
    const { bytes } = formatIntegers(convertToOneBased(readColumns(from, to)), to - from, separator);
    await output.writeFragment(to === n ? bytes.subarray(0, -1) : bytes);
    await onChunk();
  }
}

export function convertToOneBased<Columns extends Uint8Array | Uint32Array>(columns: Columns): Columns {
  const copy = (columns instanceof Uint8Array ? new Uint8Array(columns) : new Uint32Array(columns)) as Columns;
  for (let row = 0; row < copy.length; row++) copy[row]++;
  return copy;
}

function createBoardTable(n: number, items: Uint8Array | Uint32Array, length = n): Table {
  const rowCount = items.length / length;
  return {
    rowCount,
    columns: [
      { name: 'n', values: { ...createConstantValues(n, rowCount), cellType: 'integer' } },
      { name: 'columns', values: { type: 'integerList', items, length } },
    ],
  };
}
