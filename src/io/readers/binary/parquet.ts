// The reader of Parquet files.
import type { Chunk, InputLayout, PuzzleSource, ReadOptions, Rows } from '../../types.ts';
import { decodeFields } from './parquet-columns.ts';
import { decodeColumnChunk, openRecordSource } from './record-source.ts';

/** Workers only decode, so the code that opens a file is loaded on demand. */
export async function openSource(path: string, options: ReadOptions): Promise<PuzzleSource> {
  const { openParquetFile } = await import('./parquet-file.ts');
  return openRecordSource(path, (inputName, cleanup) => openParquetFile(path, inputName, options, cleanup));
}

export function decodeChunk(chunk: Chunk, layout: InputLayout): Rows[] {
  return decodeColumnChunk(chunk, layout, decodeFields);
}
