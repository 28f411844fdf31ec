import type { Chunk, InputLayout } from '../../../types.ts';
import { isComment, isEmpty } from '../lines.ts';
import type { ReadBuffer } from '../read-buffer.ts';
import type { RecordScanner } from '../record-scanner.ts';

/** Empty lines and comments included. */
const MAX_RECORDS = 50_000;
/** The second applies if the first sample contains no puzzle. */
const SAMPLE_RECORD_COUNTS = [64, 4096];

export interface SampleRecord {
  line: number;
  endLine: number;
  text: string;
}

export interface DetectedLayout {
  layout: InputLayout;
  /** The first line that may hold a row. */
  firstLine: number;
  /** More of the input could show another layout. */
  isAmbiguous?: boolean;
  /** The sample has drawn grids with nothing between them. */
  hasStack?: boolean;
  /** Throws if a later chunk contradicts the layout. */
  validateChunk?(chunk: Chunk): void;
}

/** A possible layout. Errors are deferred to `resolveLayout`, which is called only on the best candidate. */
export interface LayoutCandidate {
  size: number;
  /** The number of sample lines that it parses. */
  coveredLineCount: number;
  resolveLayout(): DetectedLayout;
}

/** The first records of an input. */
export class InputSample {
  readonly name: string;
  readonly #scanner: RecordScanner;
  readonly #readBuffer: ReadBuffer;
  readonly maxRecordBytes: number;
  readonly #maxRecordCount: number;
  #lines?: SampleRecord[];
  #contentLines?: SampleRecord[];

  constructor(name: string, readBuffer: ReadBuffer, maxRecordCount = SAMPLE_RECORD_COUNTS[0]) {
    this.name = name;
    this.#scanner = readBuffer.scanner;
    this.#readBuffer = readBuffer;
    this.maxRecordBytes = readBuffer.maxRecordBytes;
    this.#maxRecordCount = maxRecordCount;
  }

  get lines(): SampleRecord[] {
    this.#lines ??= this.readRecords();
    return this.#lines;
  }

  /** The lines that are neither empty nor comments. */
  get contentLines(): SampleRecord[] {
    this.#contentLines ??= this.lines.filter(({ text }) => !isEmpty(text) && !isComment(text));
    return this.#contentLines;
  }

  /** Whether the sample has reached its maximum record count. */
  get isFull(): boolean {
    return this.contentLines.length >= this.#maxRecordCount;
  }

  get isWholeInput(): boolean {
    return this.#readBuffer.ended && !this.isFull;
  }

  get canGrow(): boolean {
    return this.isFull && this.#maxRecordCount < SAMPLE_RECORD_COUNTS[1];
  }

  createLargerSample(): InputSample {
    return new InputSample(this.name, this.#readBuffer, SAMPLE_RECORD_COUNTS[1]);
  }

  /** Whether the line after the sample exceeds `maxRecordBytes`. */
  get endsAtOversizedLine(): boolean {
    const { next } = this.#scanner.scanRecords(0, this.lines.length);
    return this.#scanner.scanRecord(next).end - next > this.maxRecordBytes;
  }

  /** With `delimiter`, a quoted field may span lines. `Chunker` reports an unclosed quote. */
  readRecords(delimiter?: string): SampleRecord[] {
    const scanner = this.#scanner;
    const records: SampleRecord[] = [];
    let contentRecordCount = 0;
    let line = 1;
    for (
      let offset = 0;
      offset < scanner.length && contentRecordCount < this.#maxRecordCount && records.length < MAX_RECORDS;
    ) {
      let span = scanner.scanRecord(offset, delimiter);
      if (span.state === 'unclosed' || span.end - offset > this.maxRecordBytes) span = scanner.scanRecord(offset);
      if ((span.state !== 'complete' && !this.#readBuffer.ended) || span.end - offset > this.maxRecordBytes) break;
      const text = scanner.text.toString('utf8', offset, span.end);
      records.push({ line, endLine: line + span.lineCount, text });
      if (!isEmpty(text) && !isComment(text)) contentRecordCount++;
      line += span.lineCount;
      offset = span.next;
    }
    return records;
  }
}
