import type { BlockFormat, InputLayout, Rows } from '../../types.ts';
import { RecordsKernel } from './records-kernel.ts';
import { getGridReader } from './rows.ts';

export interface SimpleBlocks {
  /** The complete grids. */
  rows: Rows;
  endsInsideGrid: boolean;
  /** The index of the line after the last empty line or label that ends a sequence of rows. */
  lastBoundaryLine: number;
}

let kernel: RecordsKernel | undefined;

/** Fast path for drawn grids. Undefined if the text needs `BlockReader`. */
export function readSimpleBlocks(
  bytes: Uint8Array,
  firstLine: number,
  layout: InputLayout,
  { delimiter, fieldCount, margin, maxBlankLines }: BlockFormat,
): SimpleBlocks | undefined {
  const { size, cellCount, table } = getGridReader(layout);
  if (margin !== 'none' || (delimiter && (' |'.includes(delimiter) || fieldCount !== size))) return undefined;
  kernel ??= new RecordsKernel();
  // A cell takes at least one byte of text.
  const text = kernel.heapStart;
  const lines = text + 16 * Math.ceil(bytes.length / 16 + 1);
  const cells = lines + 4 * Math.ceil(bytes.length / cellCount + 1);
  const memory = kernel.memory.reserveBytes(cells + bytes.length + size);
  memory.set(bytes, text);
  memory[text + bytes.length] = 0;
  kernel.setSymbols(table);
  const delimiterCode = delimiter?.charCodeAt(0) ?? 0;
  const rowCount = kernel.exports.readBlocks(
    text,
    text + bytes.length,
    size,
    delimiterCode,
    maxBlankLines,
    lines,
    cells,
  );
  if (rowCount < 0) return undefined;
  const count = Math.floor(rowCount / size);
  const rows = {
    batch: { box: layout.box, count, cells: new Uint8Array(memory.buffer, cells, count * cellCount) },
    symbols: layout.symbols,
    lines: new Float64Array(new Int32Array(memory.buffer, lines, count)).map((index) => firstLine + index),
    unreadable: new Map(),
  };
  return { rows, endsInsideGrid: rowCount % size !== 0, lastBoundaryLine: kernel.exports.getLastBoundaryLine() };
}
