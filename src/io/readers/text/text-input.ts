import { type ByteSource, openByteSource } from '../../byte-source.ts';
import { isStream } from '../../input-paths.ts';
import { Spool, type SpoolPage } from '../spool.ts';
import { ReadBuffer } from './read-buffer.ts';

/** Text that replaces an input, and can be read repeatedly. */
export interface ConvertedText {
  /** An estimate, for progress. */
  byteCount: number;
  readBuffers(): Iterable<Uint8Array>;
}

/** The text of a path, or of `-`, with the means to read it ahead. */
export class TextInput {
  /** For messages. */
  readonly name: string;
  readonly spool = new Spool();
  readonly source: ByteSource;
  readBuffer: ReadBuffer;
  getProgress: () => number | undefined;
  readonly #path: string;
  #convertedText?: ConvertedText;

  constructor(path: string, name: string, source: ByteSource) {
    this.#path = path;
    this.name = name;
    this.source = source;
    this.readBuffer = new ReadBuffer(source);
    this.getProgress = source.getProgress;
  }

  /** Whether `scanText` needs a temporary copy of the input. */
  get isStream(): boolean {
    return !this.#convertedText && !this.readBuffer.ended && isStream(this.#path);
  }

  replaceText(text: ConvertedText): void {
    let readByteCount = 0;
    this.#convertedText = text;
    this.readBuffer = createReadBuffer(text.readBuffers(), (buffer) => {
      readByteCount += buffer.length;
    });
    this.getProgress = () => (this.readBuffer.ended ? 1 : Math.min(1, readByteCount / text.byteCount));
  }

  /** Passes a second reader of the whole text to `scan`. Call it before any text is consumed. */
  async scanText(scan: (readBuffer: ReadBuffer) => Promise<void>): Promise<void> {
    if (this.isStream) {
      const pages: SpoolPage[] = [];
      let byteCount = 0;
      for await (const buffer of this.readBuffer.consumeBuffers()) {
        pages.push(this.spool.storePage(buffer));
        byteCount += buffer.length;
      }
      this.replaceText({ byteCount, readBuffers: () => pages.values().map((readPage) => readPage()) });
    }
    if (this.#convertedText) return scan(createReadBuffer(this.#convertedText.readBuffers()));
    if (this.readBuffer.ended) return scan(createReadBuffer([this.readBuffer.scanner.text]));
    await using source = await openByteSource(this.#path, this.name);
    await scan(new ReadBuffer(source));
  }

  async close(): Promise<void> {
    this.spool.close();
    await this.source.close();
  }
}

function createReadBuffer(buffers: Iterable<Uint8Array>, onRead?: (buffer: Uint8Array) => void): ReadBuffer {
  async function* readBuffers(): AsyncGenerator<Uint8Array> {
    for (const buffer of buffers) {
      onRead?.(buffer);
      yield buffer;
    }
  }
  return new ReadBuffer({ buffers: readBuffers(), isStream: false });
}
