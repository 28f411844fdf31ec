import { fstatSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../util/errors.ts';
import { getContainingPath } from '../input-paths.ts';

/** A path, or an open file descriptor. */
export type FileReference = string | number;

/**
 * Knows every file that one run reads and writes, and throws as soon as a file is both, or is written twice.
 * Files are compared by device and inode, so links and redirections are seen through.
 */
export class WriteGuard {
  /** Each file's description, by its identity. */
  readonly #inputs = new Map<string, string>();
  readonly #outputs = new Map<string, string>();

  constructor(inputPaths: Iterable<string> = []) {
    this.addInputs(inputPaths);
  }

  /** `-` is standard input. A name that is no regular file, such as a grid, is ignored. */
  addInputs(paths: Iterable<string>): void {
    for (const path of paths) {
      const identity = identifyFile(path === '-' ? 0 : getContainingPath(path));
      if (identity === undefined) continue;
      const description = `the input ${path === '-' ? 'on standard input' : path}`;
      const outputName = this.#outputs.get(identity);
      if (outputName !== undefined) throw createConflictError(outputName, description);
      this.#inputs.set(identity, description);
    }
  }

  /** Call this before `file` is created, replaced, appended to or removed. */
  addOutput(file: FileReference, name = String(file)): void {
    const identity = identifyFile(file) ?? identifyNewFile(file);
    if (identity === undefined) return;
    const input = this.#inputs.get(identity);
    if (input !== undefined) throw createConflictError(name, input);
    const outputName = this.#outputs.get(identity);
    if (outputName !== undefined) throw createConflictError(name, `written as ${outputName}`);
    this.#outputs.set(identity, name);
  }
}

function createConflictError(outputName: string, otherUse: string): UsageError {
  return new UsageError(`cannot write ${outputName}: it is also ${otherUse}`, { code: 'invalid-output' });
}

/** Undefined unless `file` is a regular file. */
function identifyFile(file: FileReference): string | undefined {
  try {
    const stats = typeof file === 'number' ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Two outputs can collide before either exists. */
function identifyNewFile(file: FileReference): string | undefined {
  if (typeof file === 'number' || statSync(file, { throwIfNoEntry: false })) return undefined;
  return resolve(file);
}
