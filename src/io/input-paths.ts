// Properties of an input argument that do not require reading its records.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

const SIGNATURE_BYTES = 8;
const ZIP_SIGNATURE = 'PK\x03\x04';

export interface MemberPath {
  archivePath: string;
  memberName: string;
}

/** The first bytes of a regular file, as Latin-1. Empty for anything else, since reading would consume a stream. */
export function readSignature(path: string): string {
  try {
    if (path === '-' || !statSync(path).isFile()) return '';
    const descriptor = openSync(path, 'r');
    const bytes = Buffer.alloc(SIGNATURE_BYTES);
    try {
      return bytes.toString('latin1', 0, readSync(descriptor, bytes, 0, bytes.length, 0));
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return '';
  }
}

export function isZipFile(path: string): boolean {
  return readSignature(path).startsWith(ZIP_SIGNATURE);
}

/** Defined if `input` continues past a zip file, as `archive.zip/train.csv` does. */
export function parseMemberPath(input: string): MemberPath | undefined {
  let path = input;
  while (!existsSync(path) && dirname(path) !== path) path = dirname(path);
  return path !== input && isZipFile(path)
    ? { archivePath: path, memberName: input.slice(path.length + 1) }
    : undefined;
}

/** The file that holds `input`: its archive, or else itself. */
export function getContainingPath(input: string): string {
  return parseMemberPath(input)?.archivePath ?? input;
}

/** The size and modification time of the regular file that holds `input`; undefined if there is none. */
export function getFileStats(input: string): { bytes: number; changed: number } | undefined {
  const path = getContainingPath(input);
  const stats = path !== '-' && existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() ? { bytes: stats.size, changed: stats.mtimeMs } : undefined;
}

/** False for a grid literal. */
export function isFilePath(input: string): boolean {
  return input === '-' || existsSync(getContainingPath(input));
}

export function isStream(input: string): boolean {
  return isFilePath(input) && !getFileStats(input);
}

/** The total size of `inputs`; Infinity if one is a stream. */
export function getTotalByteCount(inputs: readonly string[]): number {
  return inputs.reduce(
    (sum, input) => sum + (isStream(input) ? Infinity : (getFileStats(input)?.bytes ?? input.length)),
    0,
  );
}
