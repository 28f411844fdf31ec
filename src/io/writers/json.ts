// A top-level array with one object per line.
import type { Table } from '../table.ts';
import { encodeObjects } from './jsonl.ts';

export { listSeparator } from './jsonl.ts';

export const batchSeparator = ',\n';

export function encodeHeader(): string {
  return '[\n';
}

export function encodeRows(table: Table): Uint8Array {
  return encodeObjects(table, batchSeparator).subarray(0, -batchSeparator.length);
}

export function encodeFooter(): string {
  return '\n]\n';
}
