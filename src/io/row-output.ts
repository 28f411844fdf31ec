import { releaseBuffer } from '../util/buffer.ts';
import { type Compression, type FormatWriter, loadWriter, type RowEncoding, type WrittenGroup } from './formats.ts';
import { type Destination, type Sink, writeAndCommit } from './sink/sink.ts';
import type { Table } from './table.ts';

/** A format's writer, with the compression of its output. */
export interface RowEncoder {
  writer: FormatWriter;
  compress?(data: Uint8Array | string): Uint8Array;
}

/** Rows that are encoded and compressed, possibly on another thread. */
export interface EncodedRows {
  bytes: Uint8Array;
  /** What the footer needs to know about these rows. */
  metadata?: unknown;
  rowCount: number;
  columnNames: string[];
}

export async function loadCompressor(compression?: Compression): Promise<RowEncoder['compress']> {
  return compression && (await import('./writers/compression.ts')).COMPRESSORS[compression];
}

export async function loadRowEncoder({ format, compression }: RowEncoding): Promise<RowEncoder> {
  return { writer: await loadWriter(format), compress: await loadCompressor(compression) };
}

export function encodeTable(table: Table, { writer, compress }: RowEncoder): EncodedRows {
  const encoded = writer.encodeRows(table);
  const { bytes, metadata } = encoded instanceof Uint8Array ? { bytes: encoded, metadata: undefined } : encoded;
  const columnNames = table.columns.map(({ name }) => name);
  return { bytes: compress?.(bytes) ?? bytes, metadata, rowCount: table.rowCount, columnNames };
}

/** Frees `rows` after they were written, unless `destination` is a caller's stream, which may still reference them. */
export function releaseWrittenRows(rows: EncodedRows, destination: Destination): void {
  if (typeof destination === 'string' || destination === process.stdout) releaseBuffer(rows.bytes);
}

/** Assembles encoded rows into one document. */
export class RowOutput {
  readonly encoder: RowEncoder;
  readonly #sink: Sink;
  readonly #groups: WrittenGroup[] = [];
  #hasRows: boolean;
  #byteCount = 0;
  /** An empty batch, which supplies the columns of a document without rows. */
  #emptyBatch?: Pick<EncodedRows, 'columnNames' | 'metadata'>;

  /** `hasRows` says that `sink` continues a document. */
  constructor(sink: Sink, encoder: RowEncoder, hasRows = false) {
    this.#sink = sink;
    this.encoder = encoder;
    this.#hasRows = hasRows;
  }

  /** The header waits for the first row, so that a run that finishes no row leaves no partial file. */
  async writeRows({ bytes, metadata, rowCount, columnNames }: EncodedRows): Promise<void> {
    if (rowCount === 0) {
      this.#emptyBatch = { columnNames, metadata };
      return;
    }
    await this.startBatch(columnNames);
    const byteOffset = this.#byteCount;
    await this.#writeBytes(bytes);
    if (metadata !== undefined) this.#groups.push({ metadata, byteOffset });
  }

  writeTable(table: Table): Promise<void> {
    return this.writeRows(encodeTable(table, this.encoder));
  }

  /** Writes what precedes a batch. For a row too large to hold in memory, call `writeFragment` next. */
  async startBatch(columnNames: readonly string[]): Promise<void> {
    const { writer } = this.encoder;
    const prefix = this.#hasRows ? writer.batchSeparator : writer.encodeHeader?.(columnNames);
    this.#hasRows = true;
    if (prefix) await this.writeFragment(prefix);
  }

  writeFragment(data: Uint8Array | string): Promise<void> {
    return this.#writeBytes(this.encoder.compress?.(data) ?? (typeof data === 'string' ? Buffer.from(data) : data));
  }

  /** Runs `writeAllRows`, then ends the document. */
  async writeDocument<Result>(writeAllRows: () => Promise<Result>): Promise<Result> {
    let result: Result;
    try {
      result = await writeAllRows();
    } catch (error) {
      // A format with row groups cannot be resumed, and its finished rows are unreadable without a footer.
      if (this.#groups.length > 0 && this.#sink.partial) await this.#writeFooter().catch(() => {});
      throw error;
    }
    if (!this.#hasRows && this.#emptyBatch) await this.#startEmptyDocument(this.#emptyBatch);
    if (this.#hasRows) await this.#writeFooter();
    return result;
  }

  async #startEmptyDocument({ columnNames, metadata }: Pick<EncodedRows, 'columnNames' | 'metadata'>): Promise<void> {
    await this.startBatch(columnNames);
    // A compressed file needs one frame, even if the format has no header.
    if (this.encoder.compress && this.#byteCount === 0) await this.writeFragment('');
    if (metadata !== undefined) this.#groups.push({ metadata, byteOffset: this.#byteCount });
  }

  async #writeFooter(): Promise<void> {
    const footer = this.encoder.writer.encodeFooter?.(this.#groups);
    if (footer) await this.writeFragment(footer);
  }

  async #writeBytes(bytes: Uint8Array): Promise<void> {
    await this.#sink.write(bytes);
    this.#byteCount += bytes.length;
  }
}

/** Writes one document of rows to `sink`, and commits it. */
export async function writeRowDocument<Result>(
  sink: Sink,
  encoder: RowEncoder,
  writeAllRows: (output: RowOutput) => Promise<Result>,
): Promise<Result> {
  const output = new RowOutput(sink, encoder);
  return writeAndCommit(sink, () => output.writeDocument(() => writeAllRows(output)));
}
