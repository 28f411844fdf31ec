// The reader of every text layout.
import type { Chunk, InputLayout, PuzzleSource, ReadOptions, Rows } from '../../types.ts';
import { decodeBlocks } from './blocks.ts';
import { decodeJsonLines } from './json-lines.ts';
import { decodeTable } from './table.ts';

/** Workers only decode, so layout detection is loaded on demand. */
export async function openSource(path: string, options: ReadOptions): Promise<PuzzleSource> {
  return (await import('./file-source.ts')).openFileSource(path, options);
}

export function decodeChunk(chunk: Chunk, layout: InputLayout): Rows[] {
  const { format } = layout;
  if (!format || format.kind === 'columns') throw new TypeError('layout does not describe a text file');
  if (format.kind === 'table') return decodeTable(chunk, layout, format);
  return format.kind === 'json' ? decodeJsonLines(chunk, layout, format) : decodeBlocks(chunk, layout, format);
}
