import { releaseBuffer } from '../../../util/buffer.ts';
import { UsageError } from '../../../util/errors.ts';
import { escapeControlCharacters } from '../../../util/escape.ts';
import { openByteSource } from '../../byte-source.ts';
import type { Chunk, ChunkLimits, PuzzleSource, ReadOptions } from '../../types.ts';
import { Chunker } from './chunker.ts';
import { convertDocument } from './documents.ts';
import { detectLayout } from './layout/detect.ts';
import { detectJsonLinesLayout, isJsonLines } from './layout/detect-json.ts';
import { createNoPuzzlesError, rejectUnsupportedFormat } from './layout/errors.ts';
import { type DetectedLayout, InputSample } from './layout/input-sample.ts';
import type { ReadBuffer } from './read-buffer.ts';
import { TextInput } from './text-input.ts';

/** Returns undefined if more input is needed. `isWaiting`: a pipe has nothing more for now. */
async function detectBufferedLayout(
  input: TextInput,
  isWaiting: boolean,
  options: ReadOptions,
): Promise<DetectedLayout | undefined> {
  const { readBuffer } = input;
  const isFinal = readBuffer.hasFinalSample;
  let sample = new InputSample(input.name, readBuffer);
  try {
    for (;;) {
      const detected = isJsonLines(sample)
        ? await detectJsonLinesLayout(input, sample, options)
        : detectLayout(sample, options);
      if (detected && (isFinal || sample.isFull || (isWaiting && !detected.isAmbiguous))) return detected;
      if (!sample.canGrow) break;
      sample = sample.createLargerSample();
    }
    if (isFinal) throw createNoPuzzlesError(sample, options);
  } catch (error) {
    // More input may resolve the ambiguity.
    if (isFinal || !(error instanceof UsageError) || (sample.isFull && !isWaiting)) throw readBuffer.readError ?? error;
  }
  return undefined;
}

async function* readChunks(
  name: string,
  readBuffer: ReadBuffer,
  { layout, firstLine, validateChunk }: DetectedLayout,
  limits?: ChunkLimits,
): AsyncGenerator<Chunk> {
  const chunker = new Chunker(name, readBuffer.scanner, layout, limits);
  if (readBuffer.scanner.length === 0) await readBuffer.fillBuffer();
  chunker.skipToLine(firstLine);
  for (;;) {
    const { ended, readError } = readBuffer;
    for (const chunk of chunker.readChunks(ended)) {
      validateChunk?.(chunk);
      yield chunk;
    }
    if (readError !== undefined) throw readError;
    if (ended) return;
    await readBuffer.fillBuffer();
  }
}

/** Reads until the layout is unambiguous. */
async function readLayout(input: TextInput, options: ReadOptions): Promise<DetectedLayout> {
  let syntax: Awaited<ReturnType<typeof convertDocument>>;
  let detected: DetectedLayout | undefined;
  while (!detected) {
    const { readBuffer } = input;
    const isWaiting = !(await readBuffer.fillBuffer());
    rejectUnsupportedFormat(input.name, readBuffer.scanner.text);
    syntax ??= await convertDocument(input, readBuffer.hasFinalSample, options);
    if (syntax && readBuffer === input.readBuffer) detected = await detectBufferedLayout(input, isWaiting, options);
  }
  const result = { ...detected, layout: { ...detected.layout, numbersRecords: syntax === 'records' } };
  if (result.hasStack || (result.layout.format?.kind === 'block' && input.readBuffer.ended)) {
    // Splitting the text validates the line count of every stack, which must precede the first row.
    await input.scanText(async (readBuffer) => {
      for await (const { bytes } of readChunks(input.name, readBuffer, result)) releaseBuffer(bytes);
    });
  }
  return result;
}

/** Opens a path, or `-` for standard input. */
export async function openFileSource(path: string, options: ReadOptions): Promise<PuzzleSource> {
  const name = path === '-' ? 'standard input' : escapeControlCharacters(path);
  const input = new TextInput(path, name, await openByteSource(path, name));
  const detected = await readLayout(input, options).catch(async (error) => {
    await input.close();
    throw error;
  });
  const { layout, firstLine } = detected;
  const emitted = { bytes: 0, endLine: firstLine };
  return {
    name: path,
    layout,
    async *readChunks(limits) {
      try {
        for await (const chunk of readChunks(name, input.readBuffer, detected, limits)) {
          emitted.bytes += chunk.bytes.length;
          emitted.endLine = chunk.endLine;
          yield chunk;
        }
      } finally {
        await input.close();
      }
    },
    getProgress(line) {
      // The read-ahead is several megabytes, which may be most of a file of slow puzzles.
      const readFraction = input.getProgress();
      const emittedFraction = emitted.bytes / (emitted.bytes + input.readBuffer.scanner.length || 1);
      return readFraction && readFraction * emittedFraction * ((line - firstLine) / (emitted.endLine - firstLine || 1));
    },
    getDigest: input.source.getDigest,
    close: () => input.close(),
  };
}
