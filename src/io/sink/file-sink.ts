import { createReadStream, type Stats } from 'node:fs';
import { copyFile, type FileHandle, lstat, open, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { getErrorMessage, hasErrorCode } from '../../util/errors.ts';
import { syncDirectory } from '../../util/file-sync.ts';
import type { PartialOutput, Sink } from './sink.ts';

/** Syncing in the background after this many bytes leaves little for the final sync to wait for. */
const BACKGROUND_SYNC_BYTES = 2 << 20;

/** Writes to a partial file, which replaces the target only when it is complete and synced. */
export class FileSink implements Sink {
  readonly partial: PartialOutput;
  readonly #target: string;
  readonly #replaced?: Stats;
  readonly #file: FileHandle;
  #backgroundSync?: Promise<void>;
  #syncedByteCount = 0;
  /** fsync(2) reports a failed write-back only once, so a later sync could succeed although rows were lost. */
  #syncError?: unknown;

  /** `replaced` describes the existing target, if there is one. */
  static async open(target: string, replaced: Stats | undefined, resume?: PartialOutput): Promise<FileSink> {
    if (resume) return new FileSink(target, replaced, await reopenPartialFile(resume), { ...resume });
    const { file, path } = await createPartialFile(target, replaced?.mode).catch((error) => {
      // A writable file may be mounted into a directory that is not writable.
      if (!replaced || !hasErrorCode(error, 'EACCES', 'EROFS')) throw error;
      return createPartialFile(join(tmpdir(), basename(target)), 0o600);
    });
    return new FileSink(target, replaced, file, { path, byteCount: 0 });
  }

  private constructor(target: string, replaced: Stats | undefined, file: FileHandle, partial: PartialOutput) {
    this.#target = target;
    this.#replaced = replaced;
    this.#file = file;
    this.partial = partial;
  }

  async write(data: Uint8Array | string): Promise<void> {
    const { partial } = this;
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    if (bytes.length === 0) return;
    try {
      for (let offset = 0; offset < bytes.length; ) {
        const length = bytes.length - offset;
        offset += (await this.#file.write(bytes, offset, length, partial.byteCount + offset)).bytesWritten;
      }
    } catch (error) {
      throw this.#createWriteError(error);
    }
    partial.byteCount += bytes.length;
    if (!this.#backgroundSync && partial.byteCount - this.#syncedByteCount >= BACKGROUND_SYNC_BYTES) {
      this.#backgroundSync = this.#syncFile().then(() => {
        this.#backgroundSync = undefined;
      });
    }
  }

  async sync(): Promise<void> {
    await Promise.all([this.#backgroundSync, this.#syncFile()]);
    if (this.#syncError) throw this.#createWriteError(this.#syncError);
  }

  async commit(): Promise<void> {
    await this.#copyAttributes();
    await this.sync();
    try {
      await this.#replaceTarget();
    } catch (error) {
      throw this.#createWriteError(error);
    }
    await this.#file.close();
  }

  async abortWrite(): Promise<string | undefined> {
    // A full disk may have left half a row after the last complete write.
    await this.#file.truncate(this.partial.byteCount).catch(() => {});
    await this.#syncFile();
    await this.#file.close();
    if (this.partial.byteCount > 0) return this.partial.path;
    await rm(this.partial.path, { force: true });
    return undefined;
  }

  async #syncFile(): Promise<void> {
    this.#syncedByteCount = this.partial.byteCount;
    await this.#file.datasync().catch((error) => {
      this.#syncError ??= error;
    });
  }

  /** Only root may change an owner, and some file systems have no modes. */
  async #copyAttributes(): Promise<void> {
    if (!this.#replaced) return;
    const { uid, gid, mode } = this.#replaced;
    await this.#file
      .chown(uid, gid)
      .catch(() => this.#file.chown(-1, gid))
      .catch(() => {});
    await this.#file.chmod(mode).catch(() => {});
  }

  async #replaceTarget(): Promise<void> {
    try {
      await rename(this.partial.path, this.#target);
      await syncDirectory(dirname(this.#target));
    } catch (error) {
      // rename(2) cannot replace a mount point, or another user's file in a sticky directory.
      if (!this.#replaced || !hasErrorCode(error, 'EBUSY', 'EXDEV', 'EACCES', 'EPERM', 'EROFS')) throw error;
      await using target = await open(this.#target, 'r+');
      await target.truncate();
      await writeFile(target, createReadStream(this.partial.path, { highWaterMark: 1 << 20 }));
      await target.datasync();
      await rm(this.partial.path);
    }
  }

  #createWriteError(cause: unknown): Error {
    return new Error(`cannot write ${this.#target}: ${getErrorMessage(cause)}`, { cause });
  }
}

/** Never opens an existing file, which may hold another run's rows. */
async function createPartialFile(target: string, mode?: number): Promise<{ file: FileHandle; path: string }> {
  for (let attempt = 1; ; attempt++) {
    const path = `${target}.partial${attempt > 1 ? `-${attempt}` : ''}`;
    try {
      return { file: await open(path, 'wx', mode), path };
    } catch (error) {
      if (!hasErrorCode(error, 'EEXIST')) throw error;
    }
  }
}

async function reopenPartialFile({ path, byteCount }: PartialOutput): Promise<FileHandle> {
  const stats = await lstat(path);
  // In a directory copied with links, writing through one would change the original too.
  if (stats.isSymbolicLink() || stats.nlink > 1) {
    const copy = await createPartialFile(path);
    await copy.file.close();
    await copyFile(path, copy.path);
    await rename(copy.path, path);
  }
  const file = await open(path, 'r+');
  await file.truncate(byteCount);
  return file;
}
