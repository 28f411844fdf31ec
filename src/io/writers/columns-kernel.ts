// Encodes columns of values as text rows, without allocating an object or string per row.
import { getGeometry } from '../../sudoku/geometry.ts';
import { createKernelLoader } from '../../util/wasm.ts';
import type { GridValues, IntegerValues } from '../table.ts';

interface ColumnsKernel {
  getHeapBase(): number;
  formatCells(from: number, cells: number, symbols: number, to: number): void;
  writeRows(
    columns: number,
    count: number,
    rowCount: number,
    nullText: number,
    nullTextLength: number,
    out: number,
  ): number;
}

/** Each row has the index of a span of `bytes`, which must already be escaped. */
export interface TextSpans {
  type: 'spans';
  spanIndices: Int32Array;
  spans: Int32Array;
  bytes: Uint8Array;
}

export type KernelValues = IntegerValues | TextSpans | (GridValues & { isQuoted: boolean });

/** In each row, `prefix` is written before the value. */
export interface TextField {
  prefix: string;
  values: KernelValues;
}

const WORDS_PER_COLUMN = 8;
const MAX_DIGIT_COUNT = 16;
/** Up to this size, reserving all of a column's text for every row is faster than summing the span lengths. */
const SMALL_TEXT_BYTES = 100;
const SYMBOL_TABLE_BYTES = 32;
const loadKernel = createKernelLoader<ColumnsKernel>('columns');

/** Returns a dictionary-encoded column: row i has the value `texts[textIndices[i]]`. */
export function createDictionarySpans(texts: readonly string[], textIndices: ArrayLike<number>): TextSpans {
  const spans = new Int32Array(2 * texts.length);
  for (let index = 0, end = 0; index < texts.length; index++) {
    spans[2 * index] = end;
    end += Buffer.byteLength(texts[index]);
    spans[2 * index + 1] = end;
  }
  return { type: 'spans', spanIndices: new Int32Array(textIndices), spans, bytes: Buffer.from(texts.join('')) };
}

/** Formats any number of cells as one string. `symbols[0]` is the symbol of a blank cell. */
export function formatGrids(cells: Uint8Array, symbols: string): string {
  const { kernel, memory } = loadKernel();
  const tableOffset = kernel.getHeapBase();
  const cellsOffset = tableOffset + SYMBOL_TABLE_BYTES;
  const bytes = memory.reserveBytes(cellsOffset + cells.length);
  bytes.write(symbols, tableOffset, 'latin1');
  bytes.set(cells, cellsOffset);
  kernel.formatCells(cellsOffset, cells.length, tableOffset, cellsOffset);
  return bytes.toString('latin1', cellsOffset, cellsOffset + cells.length);
}

/** The result owns its buffer, so it can be transferred. */
export function writeRows(
  fields: readonly TextField[],
  rowCount: number,
  { nullText, rowSuffix }: { nullText: string; rowSuffix: string },
): Uint8Array {
  const columns = [...fields, { prefix: rowSuffix, values: createDictionarySpans([''], new Uint8Array(rowCount)) }];
  const { kernel, memory } = loadKernel();
  let freeOffset = kernel.getHeapBase();
  const copyToKernel = (data: ArrayBufferView): number => {
    const offset = Math.ceil(freeOffset / 8) * 8;
    freeOffset = offset + data.byteLength;
    memory.reserveBytes(freeOffset).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), offset);
    return offset;
  };
  const records = new Int32Array(WORDS_PER_COLUMN * columns.length);
  let maxByteCount = 0;
  for (const [index, { prefix, values }] of columns.entries()) {
    const prefixBytes = Buffer.from(prefix);
    const [kind, ...descriptorWords] = encodeDescriptor(values, copyToKernel);
    records.set([kind, copyToKernel(prefixBytes), prefixBytes.length, ...descriptorWords], index * WORDS_PER_COLUMN);
    maxByteCount += rowCount * (prefixBytes.length + nullText.length) + getMaxByteCount(values, rowCount);
  }
  const [recordsOffset, nullTextOffset] = [copyToKernel(records), copyToKernel(Buffer.from(nullText))];
  const bytes = memory.reserveBytes(freeOffset + maxByteCount);
  const end = kernel.writeRows(recordsOffset, columns.length, rowCount, nullTextOffset, nullText.length, freeOffset);
  return new Uint8Array(bytes.subarray(freeOffset, end));
}

/** Returns the column's kind, followed by the fields of the kernel's `ColumnDescriptor` from `values` onward. */
function encodeDescriptor(values: KernelValues, copyToKernel: (data: ArrayBufferView) => number): number[] {
  if (values.type === 'integer') return [0, copyToKernel(values.integers)];
  if (values.type === 'spans')
    return [1, copyToKernel(values.spanIndices), copyToKernel(values.spans), copyToKernel(values.bytes)];
  const { cells, box, presenceMask, symbols, isQuoted } = values;
  const { cellCount } = getGeometry(box);
  const table = Buffer.from(symbols.padEnd(SYMBOL_TABLE_BYTES));
  return [
    2,
    copyToKernel(cells.subarray(0, presenceMask.length * cellCount)),
    copyToKernel(presenceMask),
    copyToKernel(table),
    cellCount,
    isQuoted ? 0x22 : 0,
  ];
}

function getMaxByteCount(values: KernelValues, rowCount: number): number {
  if (values.type === 'integer') return rowCount * MAX_DIGIT_COUNT;
  if (values.type === 'grid') return rowCount * (getGeometry(values.box).cellCount + 2);
  const { spanIndices, spans } = values;
  if (values.bytes.length <= SMALL_TEXT_BYTES) return rowCount * values.bytes.length;
  let total = 0;
  for (let row = 0; row < rowCount; row++) total += spans[2 * spanIndices[row] + 1] - spans[2 * spanIndices[row]];
  return total;
}
