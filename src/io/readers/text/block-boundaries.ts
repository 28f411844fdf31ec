import { findConflict } from '../../../sudoku/conflict.ts';
import { getGeometry } from '../../../sudoku/geometry.ts';
import { UsageError } from '../../../util/errors.ts';
import type { BlockFormat, InputLayout, Rows } from '../../types.ts';
import { BlockReader } from './blocks.ts';
import { splitLines } from './lines.ts';
import { findLikelyLines } from './row-sequence.ts';
import { readSimpleBlocks } from './simple-blocks.ts';

/** A sequence of rows is buffered until it ends, unless it has this many lines. */
const MAX_PENDING_LINES = 4096;
/** A longer sequence is split before its last grids, so that its end is still parsed as part of a stack. */
const RETAINED_GRID_COUNT = 4;

function endsInConflict({ batch }: Rows): boolean {
  const geometry = getGeometry(batch.box);
  return Array.from({ length: Math.min(batch.count, 16) }, (_, index) =>
    batch.cells.subarray((batch.count - 1 - index) * geometry.cellCount),
  ).some((grid) => findConflict(geometry, grid));
}

/** Finds where a chunk of drawn grids may end, and rejects a stack with a missing or extra row. */
export class BlockBoundaryFinder {
  readonly #name: string;
  readonly #layout: InputLayout;
  readonly #format: BlockFormat;
  /** The sequence that the previous chunk ended in, and the first sign of a fault in it. */
  #splitSequence?: { nextLine: number; likelyLines?: string };

  constructor(name: string, layout: InputLayout, format: BlockFormat) {
    this.#name = name;
    this.#layout = layout;
    this.#format = format;
  }

  /** Returns the first line of `text` that must wait for more input, or the line after its `lineCount` lines. */
  findEndLine(text: Buffer, firstLine: number, lineCount: number, isLastChunk: boolean): number {
    const endLine = firstLine + lineCount;
    const simple = readSimpleBlocks(text, firstLine, this.#layout, this.#format);
    if (simple && isLastChunk && !simple.endsInsideGrid) return endLine;
    const earlierLines = this.#splitSequence?.nextLine === firstLine ? this.#splitSequence.likelyLines : undefined;
    const splitAtLine = (nextLine: number, likelyLines?: string): number => {
      this.#splitSequence = { nextLine, likelyLines: earlierLines ?? likelyLines };
      return nextLine;
    };
    if (simple && !isLastChunk && lineCount > MAX_PENDING_LINES) {
      if (lineCount - simple.lastBoundaryLine < MAX_PENDING_LINES) return firstLine + simple.lastBoundaryLine;
      const nextLine = simple.rows.lines.at(-RETAINED_GRID_COUNT) ?? firstLine;
      if (nextLine > firstLine && (earlierLines || !endsInConflict(simple.rows))) return splitAtLine(nextLine);
    }
    const lines = splitLines(text.toString()).slice(0, lineCount);
    const reader = new BlockReader(this.#layout, this.#format).readLines(lines, firstLine);
    const { pendingRows, blocks } = reader;
    const pendingLine = pendingRows[0]?.line ?? endLine;
    const isLong = endLine - pendingLine >= MAX_PENDING_LINES;
    if (isLastChunk || isLong) reader.endSequence(!isLastChunk);
    const stack = blocks.find(({ likelyLines }) => likelyLines);
    if (stack) {
      const likelyLines = (stack.line === firstLine && earlierLines) || stack.likelyLines;
      const cause = 'grids with nothing between them have a missing or extra line';
      throw new UsageError(`${this.#name}: ${cause}, probably at ${likelyLines}`, { code: 'invalid-input' });
    }
    if (isLastChunk) return endLine;
    if (!isLong) return pendingLine;
    const nextLine = Math.max(pendingLine, blocks.at(-RETAINED_GRID_COUNT)?.line ?? 0);
    return splitAtLine(nextLine, findLikelyLines(pendingRows, this.#layout.box));
  }
}
