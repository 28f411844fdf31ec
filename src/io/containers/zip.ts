import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { type Entry, openPromise } from 'yauzl';
import { validateExpandedSize } from './limits.ts';

/** Every member is opened by its path, so without this an archive's directory would be read once for each. */
let cachedDirectory: { key: string; entries: Map<string, Entry> } | undefined;

/** The archive's files by name, in archive order. */
export async function readZipDirectory(archivePath: string): Promise<Map<string, Entry>> {
  const { dev, ino, size, mtimeMs } = statSync(archivePath);
  const key = [dev, ino, size, mtimeMs].join();
  if (cachedDirectory?.key === key) return cachedDirectory.entries;
  const entries = new Map<string, Entry>();
  for await (const entry of (await openPromise(archivePath)).eachEntry()) {
    if (entries.has(entry.fileName)) throw new Error(`it has two members named ${entry.fileName}`);
    if (!entry.fileName.endsWith('/')) entries.set(entry.fileName, entry);
  }
  cachedDirectory = { key, entries };
  return entries;
}

/** Verifies the member's checksum at its end, which yauzl does not do. */
export async function* readZipMember(archivePath: string, entry: Entry): AsyncGenerator<Uint8Array> {
  if (entry.isEncrypted()) throw new Error('it is encrypted');
  validateExpandedSize(entry.uncompressedSize, entry.compressedSize);
  const archive = await openPromise(archivePath, { autoClose: false });
  try {
    let checksum = 0;
    for await (const chunk of await archive.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('the zip data is corrupt (its checksum does not match)');
  } finally {
    archive.close();
  }
}
