// Groups the rows of drawn grids into sequences, which end at a label or at a gap that no grid contains.
// Parsing from the start of a sequence never depends on earlier lines, so a chunk may start at any of them.

import type { BlockFormat, Chunk, InputLayout, Rows } from '../../types.ts';
import { RowDecoder } from '../records/row-decoder.ts';
import { type GridRow, parseBlockLine } from './block-rows.ts';
import { splitLines, wrapInBuffer } from './lines.ts';
import { type GridBlock, splitSequence } from './row-sequence.ts';
import { getGridReader, parsePlainGrids } from './rows.ts';
import { readSimpleBlocks } from './simple-blocks.ts';

export class BlockReader {
  readonly blocks: GridBlock[] = [];
  /** The rows of the current sequence. */
  pendingRows: GridRow[] = [];
  readonly #layout: InputLayout;
  readonly #format: BlockFormat;
  /** Whether the current sequence has separator lines inside its grids. */
  #isRuled = false;

  constructor(layout: InputLayout, format: BlockFormat) {
    this.#layout = layout;
    this.#format = format;
  }

  readLines(lines: readonly string[], firstLine: number): this {
    let blankLineCount = 0;
    let followsSeparator = false;
    for (let index = 0; index < lines.length; index++) {
      const row = parseBlockLine(lines[index], firstLine + index, this.#format, this.#layout);
      const size = this.pendingRows.at(-1)?.cells.length || this.#layout.symbols.length;
      const rowInGrid = this.pendingRows.length % size;
      blankLineCount = row === 'blank' ? blankLineCount + 1 : 0;
      if (row === 'separator') {
        this.#isRuled ||= rowInGrid > 0 && 2 * rowInGrid <= size + Number(size > 4) * 2;
        if (followsSeparator || !this.#isRuled) this.endSequence();
      } else if (row === 'blank') {
        if (blankLineCount > this.#format.maxBlankLines) this.endSequence();
      } else if (row === 'label' || (row.isFragment && !row.cells && rowInGrid === 0)) this.endSequence();
      else if (row.isWholeGrid) this.endSequence().blocks.push({ line: row.line, cells: row.cells });
      else this.pendingRows.push(row);
      if (row !== 'blank') followsSeparator = row === 'separator';
    }
    return this;
  }

  /** `isTruncated`: the sequence may continue, so its last grid may be incomplete. */
  endSequence(isTruncated = false): this {
    if (this.pendingRows.length > 0)
      for (const block of splitSequence(this.pendingRows, this.#layout, isTruncated)) this.blocks.push(block);
    this.pendingRows = [];
    this.#isRuled = false;
    return this;
  }
}

export function decodeBlocks(chunk: Chunk, layout: InputLayout, format: BlockFormat): Rows[] {
  const simple = readSimpleBlocks(chunk.bytes, chunk.firstLine, layout, format);
  if (simple && !simple.endsInsideGrid) return simple.rows.batch.count > 0 ? [simple.rows] : [];
  const lines = splitLines(wrapInBuffer(chunk.bytes).toString());
  const { blocks } = new BlockReader(layout, format).readLines(lines, chunk.firstLine).endSequence();
  const reader = getGridReader(layout);
  const rows: Rows = {
    batch: { box: layout.box, count: blocks.length, cells: new Uint8Array(blocks.length * reader.cellCount) },
    symbols: layout.symbols,
    lines: Float64Array.from(blocks, ({ line }) => line),
    unreadable: new Map(),
  };
  const decoder = new RowDecoder(rows, layout);
  const texts = blocks.map(({ cells }) => cells);
  for (const row of parsePlainGrids(texts, reader, rows.batch.cells)) {
    const error = blocks[row].error ?? decoder.decodePuzzle(row, texts[row]);
    if (error !== undefined) rows.unreadable.set(row, error);
  }
  return decoder.splitRuns();
}
