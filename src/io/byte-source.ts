// Opens, hashes, decompresses and transcodes an input to UTF-8. A buffer is valid until the next is requested.
import { close, fstatSync, open, read } from 'node:fs';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { getErrorMessage, UsageError } from '../util/errors.ts';
import { validateExpandedSize } from './containers/limits.ts';
import { parseMemberPath } from './input-paths.ts';
import type { Digest } from './types.ts';

export const READ_BUFFER_BYTES = 1 << 21;
const STDIN_DESCRIPTOR = 0;
const MAGIC_BYTE_COUNT = 3;

type ByteChunks = AsyncIterable<Uint8Array>;

/** A zlib stream, and the offset in the compressed input at which it starts. */
type DecompressorListener = (stream: Readable & { bytesWritten: number }, inputOffset: number) => void;

export interface ByteSource extends AsyncDisposable {
  buffers: AsyncIterator<Uint8Array>;
  /** Whether a read may block indefinitely, as on a pipe. */
  isStream: boolean;
  getProgress(): number | undefined;
  getDigest(): Digest;
  close(): Promise<void>;
}

interface RawByteSource {
  buffers: ByteChunks;
  length?: number;
  close(): Promise<void>;
}

function createFileReader(descriptor: number, length: number): RawByteSource {
  let pendingRead: Promise<Uint8Array> | undefined;
  const startRead = (buffer: Buffer): void => {
    pendingRead = promisify(read)(descriptor, buffer, 0, buffer.length, null).then((result) =>
      buffer.subarray(0, result.bytesRead),
    );
    // Its failure is reported where it is awaited.
    pendingRead.catch(() => {});
  };
  async function* readBuffers(): ByteChunks {
    // One buffer fills while the other is in use.
    const buffers = [Buffer.allocUnsafeSlow(READ_BUFFER_BYTES), Buffer.allocUnsafeSlow(READ_BUFFER_BYTES)];
    startRead(buffers[0]);
    for (let chunk = await pendingRead; chunk?.length; chunk = await pendingRead) {
      startRead(buffers.reverse()[0]);
      yield chunk;
    }
  }
  return {
    buffers: readBuffers(),
    length,
    async close() {
      await pendingRead?.catch(() => {});
      if (descriptor !== STDIN_DESCRIPTOR) await promisify(close)(descriptor);
    },
  };
}

function createStreamReader(stream: Readable): RawByteSource {
  return { buffers: stream, close: async () => void stream.destroy() };
}

/** A member's stream yields small buffers, and each buffer costs the text reader a job. */
async function* coalesceBuffers(chunks: ByteChunks): AsyncGenerator<Uint8Array> {
  let [pending, byteCount]: [Uint8Array[], number] = [[], 0];
  for await (const chunk of chunks) {
    pending.push(chunk);
    byteCount += chunk.length;
    if (byteCount < READ_BUFFER_BYTES) continue;
    yield Buffer.concat(pending);
    [pending, byteCount] = [[], 0];
  }
  if (byteCount > 0) yield Buffer.concat(pending);
}

/** The bytes of a file, a stream or an archive member, as they are stored. */
export async function openRawSource(path: string): Promise<RawByteSource> {
  const memberPath = parseMemberPath(path);
  if (memberPath) {
    const member = await (await import('./containers/members.ts')).openMember(memberPath);
    const buffers = coalesceBuffers(member.buffers);
    return { buffers, length: member.length, close: async () => void (await buffers.return(undefined)) };
  }
  const descriptor = path === '-' ? STDIN_DESCRIPTOR : await promisify(open)(path, 'r');
  const stats = fstatSync(descriptor);
  if (path === '-' && !stats.isFile()) return createStreamReader(process.stdin);
  if (!stats.isFIFO()) return createFileReader(descriptor, stats.size);
  // A blocked `fs.read` on a pipe cannot be cancelled.
  const { Socket } = await import('node:net');
  return createStreamReader(new Socket({ fd: descriptor, readable: true, writable: false }));
}

/** Returns the first bytes in hexadecimal, and an iterable that replays all of `chunks`. */
async function peekMagicBytes(chunks: ByteChunks): Promise<[magicBytes: string, chunks: ByteChunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let prefix = Buffer.alloc(0);
  while (prefix.length < MAGIC_BYTE_COUNT) {
    const { done, value } = await iterator.next();
    if (done) break;
    prefix = Buffer.concat([prefix, value]);
  }
  async function* replayBuffers(): ByteChunks {
    yield prefix;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [prefix.toString('hex', 0, MAGIC_BYTE_COUNT), replayBuffers()];
}

async function* transcodeUtf16(chunks: ByteChunks, encoding: string): ByteChunks {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

async function loadDecompressor(
  magicBytes: string,
): Promise<((chunks: ByteChunks, chunkSize: number, onStream: DecompressorListener) => ByteChunks) | undefined> {
  if (magicBytes.startsWith('1f8b')) return (await import('./containers/gzip.ts')).decompressGzip;
  // pzstd starts with a skippable frame.
  if (magicBytes === '28b52f' || magicBytes === '502a4d') return (await import('./containers/zstd.ts')).decompressZstd;
  return undefined;
}

async function* decodeToUtf8(raw: ByteChunks, onDecompressor: DecompressorListener): ByteChunks {
  let [magicBytes, chunks] = await peekMagicBytes(raw);
  const decompress = await loadDecompressor(magicBytes);
  if (decompress) [magicBytes, chunks] = await peekMagicBytes(decompress(chunks, READ_BUFFER_BYTES, onDecompressor));
  if (magicBytes.startsWith('fffe')) return yield* transcodeUtf16(chunks, 'utf-16le');
  if (magicBytes.startsWith('feff')) return yield* transcodeUtf16(chunks, 'utf-16be');
  let bomByteCount = magicBytes === 'efbbbf' ? MAGIC_BYTE_COUNT : 0;
  for await (const chunk of chunks) {
    yield chunk.subarray(bomByteCount);
    bomByteCount = 0;
  }
}

export function createReadError(name: string, error: unknown): UsageError {
  if (error instanceof UsageError) return error;
  return new UsageError(`cannot read ${name}: ${describeReadError(error)}`, { code: 'invalid-input', cause: error });
}

function describeReadError(error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (code === 'Z_BUF_ERROR') return 'the gzip data is truncated';
  if (code.startsWith('Z_')) return `the gzip data is corrupt (${getErrorMessage(error)})`;
  if (code.startsWith('ZSTD_')) return `the zstd data is corrupt (${getErrorMessage(error)})`;
  return code === 'EISDIR' ? 'it is a directory; specify the files in it' : getErrorMessage(error);
}

/** `path` may be `-`. */
export async function openByteSource(path: string, name: string): Promise<ByteSource> {
  const raw = await openRawSource(path).catch((error) => {
    throw createReadError(name, error);
  });
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  let rawByteCount = 0;
  let decompressor: Parameters<DecompressorListener>[0] | undefined;
  let decompressorOffset = 0;
  let decodedByteCount = 0;
  let closePromise: Promise<void> | undefined;
  async function* hashBuffers(): ByteChunks {
    for await (const chunk of raw.buffers) {
      hash.update(chunk);
      rawByteCount += chunk.length;
      yield chunk;
      if (closePromise) throw new Error('the input was closed');
    }
  }
  async function* readDecodedBuffers(): AsyncGenerator<Uint8Array> {
    try {
      const text = decodeToUtf8(hashBuffers(), (stream, inputOffset) => {
        decompressorOffset = inputOffset;
        decompressor = stream;
      });
      for await (const chunk of text) {
        decodedByteCount += chunk.length;
        validateExpandedSize(decodedByteCount, rawByteCount);
        yield chunk;
      }
    } catch (error) {
      throw createReadError(name, error);
    }
  }
  /** Estimates the raw bytes that produced the output so far, since a decompressor reads far ahead of its consumer. */
  const getConsumedByteCount = (): number =>
    decompressor
      ? ((decompressorOffset + decompressor.bytesWritten) * decodedByteCount) /
        (decodedByteCount + decompressor.readableLength || 1)
      : rawByteCount;
  const closeSource = (): Promise<void> => (closePromise ??= raw.close());
  return {
    buffers: readDecodedBuffers(),
    isStream: raw.length === undefined,
    getProgress: () => (raw.length ? Math.min(1, getConsumedByteCount() / raw.length) : undefined),
    getDigest: () => ({ bytes: rawByteCount, sha256: hash.copy().digest('hex') }),
    close: closeSource,
    [Symbol.asyncDispose]: closeSource,
  };
}
