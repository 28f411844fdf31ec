import { promisify } from 'node:util';
import type { Gunzip } from 'node:zlib';

/** Receives each Gunzip stream, and the offset in the compressed input at which it starts. */
export type GunzipListener = (gunzip: Gunzip, inputOffset: number) => void;

/**
 * Decompresses every gzip member. Gunzip ends without an error at a zero byte after a member, so a new stream
 * starts at the next nonzero byte, and fails unless a member starts there.
 */
export async function* decompressGzip(
  chunks: AsyncIterable<Uint8Array>,
  chunkSize: number,
  onGunzip: GunzipListener,
): AsyncIterable<Uint8Array> {
  const { createGunzip } = await import('node:zlib');
  const iterator = chunks[Symbol.asyncIterator]();
  let unconsumed: Uint8Array = new Uint8Array(0);
  let inputOffset = 0;

  /** Returns false at the end of the input. */
  async function fillBuffer(): Promise<boolean> {
    while (unconsumed.length === 0) {
      const { done, value } = await iterator.next();
      if (done) return false;
      unconsumed = value;
    }
    return true;
  }
  function consumeBytes(byteCount: number): void {
    unconsumed = unconsumed.subarray(byteCount);
    inputOffset += byteCount;
  }
  async function writeMembers(gunzip: Gunzip): Promise<void> {
    while (await fillBuffer()) {
      const previousCount = gunzip.bytesWritten;
      await promisify<Uint8Array, void>(gunzip.write.bind(gunzip))(unconsumed);
      consumeBytes(gunzip.bytesWritten - previousCount);
      if (unconsumed.length > 0) return;
    }
    gunzip.end();
  }

  while (await fillBuffer()) {
    const memberIndex = unconsumed.findIndex((byte) => byte !== 0);
    consumeBytes(memberIndex < 0 ? unconsumed.length : memberIndex);
    if (memberIndex < 0) continue;
    const gunzip = createGunzip({ chunkSize });
    onGunzip(gunzip, inputOffset);
    const pendingWrite = writeMembers(gunzip).catch((error) => gunzip.destroy(error));
    yield* gunzip;
    await pendingWrite;
  }
}
