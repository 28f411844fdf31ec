import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getErrorMessage, UsageError } from '../../util/errors.ts';

const MAX_MEMORY_BYTES = 1 << 21;

/** Returns the bytes that were stored. */
export type SpoolPage = () => Buffer;

export function createSpoolPath(): string {
  return join(tmpdir(), `backtrack-spool-${crypto.randomUUID()}`);
}

/** Stores pages of bytes: the first in memory, and the rest in a temporary file. */
export class Spool {
  #memoryByteCount = 0;
  #fileByteCount = 0;
  #descriptor?: number;

  storePage(bytes: Uint8Array): SpoolPage {
    const { length } = bytes;
    if (this.#memoryByteCount < MAX_MEMORY_BYTES) {
      this.#memoryByteCount += length;
      const copy = Buffer.from(bytes);
      return () => copy;
    }
    const position = this.#fileByteCount;
    const descriptor = this.#appendToFile(bytes);
    return () => {
      const page = Buffer.allocUnsafe(length);
      return page.subarray(0, readSync(descriptor, page, 0, length, position));
    };
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #appendToFile(bytes: Uint8Array): number {
    try {
      if (this.#descriptor === undefined) {
        const path = createSpoolPath();
        this.#descriptor = openSync(path, 'wx+', 0o600);
        // An unlinked file disappears however the process ends.
        unlinkSync(path);
      }
      writeFileSync(this.#descriptor, bytes);
      this.#fileByteCount += bytes.length;
      return this.#descriptor;
    } catch (cause) {
      const message = `cannot write a temporary file in ${tmpdir()}: ${getErrorMessage(cause)}; set TMPDIR`;
      throw new UsageError(message, { code: 'setup-failed', cause });
    }
  }
}
