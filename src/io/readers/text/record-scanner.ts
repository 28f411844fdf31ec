import { RecordsKernel } from './records-kernel.ts';

export const MAX_RECORD_BYTES = 1 << 20;
/** A JSON record may hold a model's whole response. */
export const MAX_JSON_RECORD_BYTES = 1 << 24;
const LF = 10;
const CR = 13;

export interface RecordSpan {
  /** The offsets before and after the record's line terminator. */
  end: number;
  next: number;
  lineCount: number;
  /** `incomplete`: the terminator is not buffered yet. `unclosed`: the buffer ends inside quotes. */
  state: 'complete' | 'incomplete' | 'unclosed';
}

/** Buffers unconsumed text and finds its record boundaries. Offsets are relative to the buffer's start. */
export class RecordScanner {
  readonly #kernel = new RecordsKernel();
  #start = this.#kernel.heapStart;
  #end = this.#start;

  get length(): number {
    return this.#end - this.#start;
  }

  /** Valid until the next call to `appendBytes`. */
  get text(): Buffer {
    return this.#kernel.memory.bytes.subarray(this.#start, this.#end);
  }

  appendBytes(chunk: Uint8Array): void {
    const { heapStart, memory } = this.#kernel;
    const length = this.length;
    const bytes = memory.reserveBytes(heapStart + length + chunk.length);
    if (this.#start > heapStart) bytes.copyWithin(heapStart, this.#start, this.#end);
    bytes.set(chunk, heapStart + length);
    this.#start = heapStart;
    this.#end = heapStart + length + chunk.length;
  }

  discardBytes(length: number): void {
    this.#start += length;
  }

  /** Scans the record at `start`. Without `delimiter`, quotes are ignored and a record is one line. */
  scanRecord(start: number, delimiter?: string): RecordSpan {
    const { bytes } = this.#kernel.memory;
    const end = this.#kernel.exports.findRecordEnd(this.#start + start, this.#end, delimiter?.charCodeAt(0) ?? 0);
    const isCrLf = bytes[end] === CR && end + 1 < this.#end && bytes[end + 1] === LF;
    const isIncomplete = end === this.#end || (end === this.#end - 1 && bytes[end] === CR);
    return {
      end: end - this.#start,
      next: Math.min(end + (isCrLf ? 2 : 1), this.#end) - this.#start,
      lineCount: 1 + this.#kernel.embeddedLineCount,
      state: this.#kernel.hasUnclosedQuote ? 'unclosed' : isIncomplete ? 'incomplete' : 'complete',
    };
  }

  /** Skips complete records. Stops before one over `MAX_RECORD_BYTES`, or a multiline one over `maxMultilineBytes`. */
  scanRecords(
    start: number,
    maxLines: number,
    delimiter?: string,
    maxMultilineBytes = 0,
  ): { next: number; lines: number } {
    const code = delimiter?.charCodeAt(0) ?? 0;
    const next = this.#kernel.exports.scanRecords(
      this.#start + start,
      this.#end,
      code,
      maxLines,
      MAX_RECORD_BYTES,
      maxMultilineBytes,
    );
    return { next: next - this.#start, lines: this.#kernel.scannedLineCount };
  }
}
