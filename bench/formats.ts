// The binary and compressed formats that sweep.ts times, in addition to the text layouts of layouts.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import { zstdCompressSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { encodeNpy, encodeXlsx, encodeZip } from '../test/io/readers/binary-formats.ts';

const toDigits = (grid: string): number[] => Array.from(grid, (symbol) => Number(symbol) || 0);
const joinLines = (grids: string[]): string => `${grids.join('\n')}\n`;

function encodeArray(grids: string[]): Buffer {
  const cells = new Uint8Array(81 * grids.length);
  for (const [index, grid] of grids.entries()) cells.set(toDigits(grid), 81 * index);
  return encodeNpy('|u1', [grids.length, 81], cells);
}

/** By file extension. */
export const INPUT_ENCODERS: Record<string, (grids: string[]) => Uint8Array | string> = {
  parquet: (data) => new Uint8Array(parquetWriteBuffer({ columnData: [{ name: 'puzzle', data, type: 'STRING' }] })),
  npy: encodeArray,
  npz: (grids) => encodeZip({ 'puzzle.npy': encodeArray(grids) }),
  xlsx: (grids) => encodeXlsx([['puzzle'], ...grids.map((grid) => [grid])]),
  zip: (grids) => encodeZip({ 'puzzles.txt': joinLines(grids) }),
  zst: (grids) => zstdCompressSync(joinLines(grids)),
};

export const OUTPUT_EXTENSIONS = ['json', 'parquet', 'csv.gz', 'csv.zst'];

/** Converts the file at `path`, which has one grid per line, and returns the path of the result. */
export function convertInput(path: string, extension: string): string {
  const grids = readFileSync(path, 'latin1').trimEnd().split('\n');
  writeFileSync(`${path}.${extension}`, INPUT_ENCODERS[extension](grids));
  return `${path}.${extension}`;
}
