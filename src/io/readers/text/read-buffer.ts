import { createTimeoutSignal, waitWithSignal } from '../../../util/abort.ts';
import { type ByteSource, READ_BUFFER_BYTES } from '../../byte-source.ts';
import { MAX_JSON_RECORD_BYTES, MAX_RECORD_BYTES, RecordScanner } from './record-scanner.ts';

/** The maximum time for which data from a pipe is buffered before it is processed. */
const FLUSH_TIMEOUT_MS = 50;

/** Appends an input's bytes to a `RecordScanner`. */
export class ReadBuffer {
  readonly scanner = new RecordScanner();
  ended = false;
  /** The error that ended reading. The text before it is still valid. */
  readError?: unknown;
  readonly #source: Pick<ByteSource, 'buffers' | 'isStream'>;
  #pendingRead?: Promise<IteratorResult<Uint8Array> | undefined>;

  constructor(bytes: Pick<ByteSource, 'buffers' | 'isStream'>) {
    this.#source = bytes;
  }

  /** The limit for the buffer's first record. */
  get maxRecordBytes(): number {
    return /^\s*\{/.test(this.scanner.text.toString('latin1', 0, 64)) ? MAX_JSON_RECORD_BYTES : MAX_RECORD_BYTES;
  }

  /** Whether no more text will be buffered to detect the layout. */
  get hasFinalSample(): boolean {
    const { text } = this.scanner;
    const hasLine = text.includes('\n') || text.includes('\r');
    const maxLength = hasLine ? 2 * MAX_RECORD_BYTES : 2 * this.maxRecordBytes;
    return this.ended || this.readError !== undefined || text.length > maxLength;
  }

  /** Yields the buffered text, and then the rest of the input. */
  async *consumeBuffers(): AsyncGenerator<Uint8Array> {
    for (;;) {
      if (this.readError !== undefined) throw this.readError;
      yield this.scanner.text;
      this.scanner.discardBytes(this.scanner.length);
      if (this.ended) return;
      await this.fillBuffer();
    }
  }

  /** Reads about one chunk. Returns false if the flush timeout expired first. */
  async fillBuffer(): Promise<boolean> {
    const targetLength = this.scanner.length + READ_BUFFER_BYTES / 2;
    let flushSignal: AbortSignal | undefined;
    while (this.scanner.length < targetLength) {
      this.#pendingRead ??= this.#source.buffers.next().catch((error) => {
        this.readError = error;
        return undefined;
      });
      // `#pendingRead` never rejects, so a rejection is the timeout.
      const result = await waitWithSignal(this.#pendingRead, flushSignal).catch(() => 'timeout' as const);
      if (result === 'timeout') return false;
      this.#pendingRead = undefined;
      this.ended = result?.done === true;
      if (!result || result.done) break;
      this.scanner.appendBytes(result.value);
      if (this.#source.isStream) flushSignal ??= createTimeoutSignal(FLUSH_TIMEOUT_MS);
    }
    return true;
  }
}
