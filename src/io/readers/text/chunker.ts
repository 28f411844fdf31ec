import { UsageError } from '../../../util/errors.ts';
import type { Chunk, ChunkLimits, InputLayout, TableFormat } from '../../types.ts';
import { matchesAlphabet } from './alphabet.ts';
import { BlockBoundaryFinder } from './block-boundaries.ts';
import { getGridText } from './fields.ts';
import { splitLines } from './lines.ts';
import { MAX_JSON_RECORD_BYTES, MAX_RECORD_BYTES, type RecordScanner, type RecordSpan } from './record-scanner.ts';
import { getGridReader } from './rows.ts';

/** Limits the size of a decoded chunk, since even a short invalid line is allocated a full grid. */
const MAX_CHUNK_CELLS = 1 << 21;
const MAX_CHUNK_LINES = 1 << 15;
/** A chunk's objects should be few enough to be collected in V8's young generation. */
const MAX_JSON_CHUNK_LINES = 1 << 12;
/** Drawn grids have many short lines. */
const MAX_BLOCK_CHUNK_LINES = 1 << 17;

export function createRecordSizeError(
  name: string,
  line: number,
  hasUnclosedQuote: boolean,
  maxByteCount = MAX_RECORD_BYTES,
): UsageError {
  const cause = hasUnclosedQuote ? 'a quote is not closed within' : 'the record is longer than';
  return new UsageError(`${name}, line ${line}: ${cause} the limit of ${maxByteCount >> 20} MiB`, {
    code: 'invalid-input',
  });
}

/** Whether several lines of `record` would be puzzle rows if its quotes were removed. */
function hasUnbalancedQuote(record: string, format: TableFormat, layout: InputLayout): boolean {
  const { cellCount, table } = getGridReader(layout);
  const { delimiter, puzzle, gridFieldCount } = format;
  const rows = splitLines(record.replaceAll('"', '')).filter((line) => {
    if (line.length < cellCount) return false;
    const fields = delimiter === ' ' ? line.trim().split(/ +/) : line.split(delimiter);
    if (fields.length < Math.max(gridFieldCount, Math.min(format.fieldCount, 2))) return false;
    const cells = getGridText(fields, puzzle, gridFieldCount, '').trim();
    // A quoted model response may legitimately end with a complete grid.
    const isPuzzle = cells.length === cellCount && Array.from(cells).some((cell) => table[cell.charCodeAt(0)] === 1);
    return (gridFieldCount > 1 || isPuzzle) && matchesAlphabet(cells.replaceAll(' ', ''), table);
  });
  return rows.length > 1;
}

/** Splits a scanner's text into chunks of complete records, and numbers their lines. */
export class Chunker {
  readonly #name: string;
  readonly #scanner: RecordScanner;
  readonly #layout: InputLayout;
  readonly #limits?: ChunkLimits;
  readonly #maxRecordBytes: number;
  readonly #boundaryFinder?: BlockBoundaryFinder;
  #line = 1;

  constructor(name: string, scanner: RecordScanner, layout: InputLayout, limits?: ChunkLimits) {
    this.#limits = limits;
    this.#name = name;
    this.#scanner = scanner;
    this.#layout = layout;
    const { format } = layout;
    this.#maxRecordBytes = format?.kind === 'json' ? MAX_JSON_RECORD_BYTES : MAX_RECORD_BYTES;
    if (format?.kind === 'block') this.#boundaryFinder = new BlockBoundaryFinder(name, layout, format);
  }

  skipToLine(line: number): void {
    while (this.#line < line) {
      this.#scanner.discardBytes(this.#scanner.scanRecord(0).next);
      this.#line++;
    }
  }

  /** Consumes all complete records. `ended` is true at the end of the input. */
  *readChunks(ended: boolean): Generator<Chunk> {
    for (let isChunkFull = true; isChunkFull; ) {
      const maxLineCount = this.#boundaryFinder ? MAX_BLOCK_CHUNK_LINES : this.#getMaxRowCount();
      const { next, lines, error } = this.#scanRecords(maxLineCount, ended);
      const { text } = this.#scanner;
      const isLastChunk = ended && next === text.length;
      const firstLine = this.#line;
      const endLine = this.#boundaryFinder?.findEndLine(text.subarray(0, next), firstLine, lines, isLastChunk);
      const consumed =
        endLine === undefined || endLine === firstLine + lines
          ? { next, lines }
          : this.#scanner.scanRecords(0, endLine - firstLine);
      const bytes = new Uint8Array(text.subarray(0, consumed.next));
      this.#scanner.discardBytes(consumed.next);
      this.#line += consumed.lines;
      if (consumed.lines > 0) yield { bytes, firstLine, endLine: this.#line };
      if (error) throw error;
      isChunkFull = lines >= maxLineCount;
      if (consumed.lines === 0 && (isChunkFull || next > MAX_JSON_RECORD_BYTES))
        throw createRecordSizeError(this.#name, firstLine, false);
    }
  }

  #getMaxRowCount(): number {
    return Math.min(
      this.#layout.format?.kind === 'json' ? MAX_JSON_CHUNK_LINES : MAX_CHUNK_LINES,
      this.#limits?.maxRowCount ?? Infinity,
      Math.floor(MAX_CHUNK_CELLS / getGridReader(this.#layout).cellCount),
    );
  }

  #scanRecords(maxLineCount: number, ended: boolean): { next: number; lines: number; error?: UsageError } {
    const scanner = this.#scanner;
    const { format } = this.#layout;
    const delimiter = format?.kind === 'table' ? format.delimiter : undefined;
    let next = 0;
    let lines = 0;
    for (;;) {
      const scanned = scanner.scanRecords(
        next,
        maxLineCount - lines,
        delimiter,
        2 * getGridReader(this.#layout).cellCount - 2,
      );
      next = scanned.next;
      lines += scanned.lines;
      if (lines >= maxLineCount || next === scanner.length) return { next, lines };
      const record = scanner.scanRecord(next, delimiter);
      if (record.state !== 'complete' && !ended && record.end - next <= this.#maxRecordBytes) return { next, lines };
      const error = this.#getRecordError(next, record, this.#line + lines);
      if (error) return { next, lines, error };
      next = record.next;
      lines += record.lineCount;
    }
  }

  #getRecordError(start: number, { end, lineCount, state }: RecordSpan, line: number): UsageError | undefined {
    if (end - start > this.#maxRecordBytes)
      return createRecordSizeError(this.#name, line, state === 'unclosed' || lineCount > 1, this.#maxRecordBytes);
    if (state === 'unclosed')
      return new UsageError(`${this.#name}, line ${line}: a quote is never closed`, { code: 'invalid-input' });
    const { format } = this.#layout;
    if (lineCount === 1 || format?.kind !== 'table') return undefined;
    if (!hasUnbalancedQuote(this.#scanner.text.toString('latin1', start, end), format, this.#layout)) return undefined;
    const lastLine = line + lineCount - 1;
    return new UsageError(`${this.#name}, line ${line}: an unbalanced quote spans lines ${line} to ${lastLine}`, {
      code: 'invalid-input',
    });
  }
}
