// Encodes columns as text rows. Copies use 16-byte vectors, so they may write up to 15 bytes past the end.

const VECTOR_BYTES = 16;
const KIND_NUMBERS = 0;
const KIND_TEXTS = 1;

/** Eight 32-bit words, which src/io/writers/columns-kernel.ts writes in this order. */
@unmanaged
class ColumnDescriptor {
  kind: i32;
  /** The text written before each value. */
  prefix: usize;
  prefixLength: i32;
  /** Numbers: one f64 per row. Texts: one span index per row. Grids: one byte per cell. */
  values: usize;
  /** Texts: the start and end of each span. Grids: one byte per row, 0 if the grid is missing. */
  table: usize;
  /** Texts: the base address of the spans. Grids: the symbol of each digit, blank first. */
  text: usize;
  /** Grids: the cell count, and the quote character or 0. */
  cellCount: i32;
  quote: i32;
}

export function getHeapBase(): usize {
  return __heap_base;
}

/** `nullText` is written for a missing grid or a NaN. Returns the end address of the output. */
export function writeRows(
  columns: usize,
  columnCount: i32,
  rowCount: i32,
  nullText: usize,
  nullTextLength: i32,
  out: usize,
): usize {
  let cursor = out;
  for (let row = 0; row < rowCount; row++) {
    for (let index = 0; index < columnCount; index++) {
      const column = changetype<ColumnDescriptor>(columns + index * offsetof<ColumnDescriptor>());
      cursor = Writer.writeText(cursor, column.prefix, column.prefixLength);
      if (column.kind === KIND_NUMBERS) {
        const value = load<f64>(column.values + 8 * row);
        cursor =
          value >= 0 ? Writer.writeInteger(cursor, u64(value)) : Writer.writeText(cursor, nullText, nullTextLength);
      } else if (column.kind === KIND_TEXTS) {
        const span = column.table + 8 * load<i32>(column.values + 4 * row);
        cursor = Writer.writeText(cursor, column.text + load<i32>(span), load<i32>(span, 4) - load<i32>(span));
      } else {
        cursor = load<bool>(column.table + row)
          ? Writer.writeGrid(cursor, column, row)
          : Writer.writeText(cursor, nullText, nullTextLength);
      }
    }
  }
  return cursor;
}

/** Maps digits to symbols. `symbols` is a 32-byte table; `to` may equal `from`. */
export function formatCells(from: usize, cellCount: i32, symbols: usize, to: usize): void {
  const lowSymbols = v128.load(symbols);
  const highSymbols = v128.load(symbols, VECTOR_BYTES);
  for (let cell = 0; cell < cellCount; cell += VECTOR_BYTES) {
    const digits = v128.load(from + cell);
    const high = i8x16.swizzle(highSymbols, i8x16.sub(digits, i8x16.splat(16)));
    v128.store(to + cell, v128.or(i8x16.swizzle(lowSymbols, digits), high));
  }
}

class Writer {
  @inline static writeText(cursor: usize, from: usize, length: i32): usize {
    for (let offset = 0; offset < length; offset += VECTOR_BYTES) v128.store(cursor + offset, v128.load(from + offset));
    return cursor + length;
  }

  @inline static writeInteger(cursor: usize, value: u64): usize {
    let end = cursor + 1;
    for (let power: u64 = 10; power <= value; power *= 10) end++;
    let remaining = value;
    for (let digit = end; digit > cursor; remaining /= 10) store<u8>(--digit, 0x30 + i32(remaining % 10));
    return end;
  }

  @inline static writeGrid(cursor: usize, column: ColumnDescriptor, row: i32): usize {
    const cellCount = column.cellCount;
    const quoteLength = i32(column.quote !== 0);
    const to = cursor + quoteLength;
    store<u8>(cursor, column.quote);
    formatCells(column.values + row * cellCount, cellCount, column.text, to);
    store<u8>(to + cellCount, column.quote);
    return to + cellCount + quoteLength;
  }
}
