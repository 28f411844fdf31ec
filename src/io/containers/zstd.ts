import { promisify } from 'node:util';
import { constants, createZstdDecompress, type ZstdDecompress } from 'node:zlib';

const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a50;
const RLE_BLOCK = 1;
/** Allows `zstd --long=30`, which needs a window of 1 GiB. */
const MAX_WINDOW_LOG = 30;

/** Reads a header of `readCount` bytes, after skipping `skipCount` bytes. */
type FrameStep = { skipCount: number; readCount: number };

/** The frame structure of RFC 8878. Each step is answered with the header that it read. */
function* walkFrame(): Generator<FrameStep, void, Buffer> {
  const magic = (yield { skipCount: 0, readCount: 4 }).readUInt32LE();
  if (magic >>> 4 === SKIPPABLE_MAGIC >>> 4) {
    const length = (yield { skipCount: 0, readCount: 4 }).readUInt32LE();
    yield { skipCount: length, readCount: 0 };
    return;
  }
  if (magic !== FRAME_MAGIC) throw new Error('the zstd data is followed by other data');
  const [descriptor] = yield { skipCount: 0, readCount: 1 };
  const isSingleSegment = (descriptor >> 5) & 1;
  // The window descriptor, the dictionary ID and the content size.
  let skipCount = 1 - isSingleSegment + [0, 1, 2, 4][descriptor & 3] + [isSingleSegment, 2, 4, 8][descriptor >> 6];
  for (let isLastBlock = false; !isLastBlock; ) {
    const header = (yield { skipCount, readCount: 3 }).readUIntLE(0, 3);
    isLastBlock = (header & 1) === 1;
    skipCount = ((header >> 1) & 3) === RLE_BLOCK ? 1 : header >> 3;
  }
  yield { skipCount: skipCount + (descriptor & 4), readCount: 0 };
}

/** Yields the same bytes, split at the end of every frame. Throws if the last frame is incomplete. */
async function* splitFrames(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let frame: ReturnType<typeof walkFrame> | undefined;
  let [skipCount, readCount] = [0, 0];
  let header: number[] = [];
  for await (const chunk of chunks) {
    let start = 0;
    for (let offset = 0; offset < chunk.length || (frame && skipCount === 0 && header.length === readCount); ) {
      if (frame && skipCount > 0) {
        const length = Math.min(skipCount, chunk.length - offset);
        skipCount -= length;
        offset += length;
      } else if (frame && header.length < readCount) header.push(chunk[offset++]);
      else {
        frame ??= walkFrame();
        const step = frame.next(Buffer.from(header)).value;
        header = [];
        if (step) ({ skipCount, readCount } = step);
        else {
          frame = undefined;
          yield chunk.subarray(start, offset);
          start = offset;
        }
      }
    }
    if (start < chunk.length) yield chunk.subarray(start);
  }
  if (frame) throw new Error('the zstd data is truncated');
}

/** Node's stream ends without an error at a truncation, and drops what follows a frame within one write. */
export async function* decompressZstd(
  chunks: AsyncIterable<Uint8Array>,
  chunkSize: number,
  onStream: (stream: ZstdDecompress, inputOffset: number) => void,
): AsyncIterable<Uint8Array> {
  const stream = createZstdDecompress({ chunkSize, params: { [constants.ZSTD_d_windowLogMax]: MAX_WINDOW_LOG } });
  onStream(stream, 0);
  let frameError: unknown;
  async function writeFrames(): Promise<void> {
    try {
      for await (const part of splitFrames(chunks)) await promisify<Uint8Array, void>(stream.write.bind(stream))(part);
    } catch (error) {
      frameError = error;
    }
    stream.end();
  }
  const pendingWrite = writeFrames();
  yield* stream;
  await pendingWrite;
  if (frameError) throw frameError;
}
