// Reads a file of answers, which are paired with puzzles by position.

import { UsageError } from '../../../util/errors.ts';
import { escapeControlCharacters } from '../../../util/escape.ts';
import { openByteSource } from '../../byte-source.ts';
import { resolveInputFormat } from '../../formats.ts';
import { openSource, resolveSingleInput } from '../../source.ts';
import type { ReadOptions, SourceOptions } from '../../types.ts';
import { createRecordSizeError } from '../text/chunker.ts';
import { convertDocument } from '../text/documents.ts';
import { rejectUnsupportedFormat } from '../text/layout/errors.ts';
import { InputSample } from '../text/layout/input-sample.ts';
import { resolveReadOptions } from '../text/layout/options.ts';
import { MAX_JSON_RECORD_BYTES } from '../text/record-scanner.ts';
import { TextInput } from '../text/text-input.ts';
import { selectAnswerFileField } from './select-field.ts';
import { type AnswerLayout, detectAnswerLayout } from './text-layout.ts';

const SAMPLE_RECORD_COUNT = 256;
const MAX_BATCH_RECORD_COUNT = 4096;

export interface AnswerBatch {
  texts: string[];
  /** How many of the last records are empty lines. */
  trailingEmptyCount: number;
}

export interface AnswerSource extends AsyncDisposable {
  name: string;
  /** Undefined for a file without columns. */
  columnName?: string;
  batches: AsyncGenerator<AnswerBatch>;
}

async function* readTextBatches({ name, readBuffer }: TextInput, layout: AnswerLayout): AsyncGenerator<AnswerBatch> {
  const { scanner } = readBuffer;
  let line = 1;
  while (scanner.length > 0 || !readBuffer.ended) {
    const { text } = scanner;
    const records: string[] = [];
    let offset = 0;
    while (offset < text.length && records.length < MAX_BATCH_RECORD_COUNT) {
      const { end, next, lineCount, state } = scanner.scanRecord(offset, layout.delimiter);
      if (end - offset > MAX_JSON_RECORD_BYTES)
        throw createRecordSizeError(name, line, state === 'unclosed', MAX_JSON_RECORD_BYTES);
      if (state !== 'complete' && !readBuffer.ended) break;
      if (state === 'unclosed')
        throw new UsageError(`${name}, line ${line}: a quote is not closed`, { code: 'invalid-input' });
      if (line > 1 || !layout.hasHeader) records.push(text.toString('utf8', offset, end));
      line += lineCount;
      offset = next;
    }
    scanner.discardBytes(offset);
    const trailingEmptyCount = records.length - 1 - records.findLastIndex((record) => record.trim() !== '');
    if (records.length > 0) yield { texts: layout.extractAnswers(records), trailingEmptyCount };
    if (offset > 0) continue;
    if (readBuffer.readError !== undefined) throw readBuffer.readError;
    await readBuffer.fillBuffer();
  }
}

async function fillSample({ readBuffer }: TextInput): Promise<void> {
  while (!readBuffer.hasFinalSample) await readBuffer.fillBuffer();
  if (readBuffer.readError !== undefined) throw readBuffer.readError;
}

async function openTextAnswers(path: string, name: string, options: SourceOptions): Promise<AnswerSource> {
  const input = new TextInput(path, name, await openByteSource(path, name));
  try {
    await fillSample(input);
    rejectUnsupportedFormat(name, input.readBuffer.scanner.text);
    await convertDocument(input, true, options);
    await fillSample(input);
    const layout = detectAnswerLayout(new InputSample(name, input.readBuffer, SAMPLE_RECORD_COUNT), options);
    const batches = readTextBatches(input, layout);
    return { name, columnName: layout.columnName, batches, [Symbol.asyncDispose]: () => input.close() };
  } catch (error) {
    await input.close();
    throw error;
  }
}

/** `path` may be `-`. The option `answers` names the column. */
export async function openAnswerSource(path: string, readOptions: ReadOptions): Promise<AnswerSource> {
  const { answers, size, box, symbols, offset } = resolveReadOptions(readOptions);
  const options = { answers, size, box, symbols, offset, selectFields: selectAnswerFileField };
  const input = await resolveSingleInput(path === '/dev/stdin' ? '-' : path);
  const name = input === '-' ? 'standard input' : escapeControlCharacters(input);
  if (resolveInputFormat(input) === 'text') return openTextAnswers(input, name, options);
  const source = await openSource(input, options);
  async function* readBatches(): AsyncGenerator<AnswerBatch> {
    for await (const chunk of source.readChunks()) {
      for (const { answerTexts = [] } of source.decodeChunk(chunk)) yield { texts: answerTexts, trailingEmptyCount: 0 };
    }
  }
  const columnName = source.layout.answerName;
  return { name, columnName, batches: readBatches(), [Symbol.asyncDispose]: () => source.close() };
}
