// Each batch is compressed on its own thread, as a gzip member or a zstd frame. Their concatenation is a valid file.
import { constants, gzipSync, zstdCompressSync } from 'node:zlib';

/** Digits have few repeats, so higher levels are several times slower for a few percent. */
const GZIP_OPTIONS = { level: 1 };
export const ZSTD_OPTIONS = { params: { [constants.ZSTD_c_compressionLevel]: 1, [constants.ZSTD_c_checksumFlag]: 1 } };

/** The results are copies, since zlib's small buffers share a pool and cannot be transferred. */
export const COMPRESSORS = {
  gzip: (data: Uint8Array | string): Uint8Array => new Uint8Array(gzipSync(data, GZIP_OPTIONS)),
  zstd: (data: Uint8Array | string): Uint8Array => new Uint8Array(zstdCompressSync(data, ZSTD_OPTIONS)),
};
