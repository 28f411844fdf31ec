// Converts a JSON document to JSON Lines, in which each record's line is its number.
import { getErrorMessage, UsageError } from '../../../util/errors.ts';
import type { ReadOptions } from '../../types.ts';
import { Spool } from '../spool.ts';
import type { ConvertedText } from '../text/text-input.ts';
import { listRecords } from './document-records.ts';
import { JsonTreeBuilder } from './tree.ts';

/** Small enough that a slice's tokens are collected in V8's young generation. */
const SLICE_BYTES = 1 << 14;
/** The first lines are parsed one at a time, so that an error in a hand-written file names its line. */
const EXACT_LINE_COUNT = 10_000;
const LINE_FEED = 10;
const OUTPUT_LENGTH = 1 << 15;

function createDocumentError(location: string, error: unknown): UsageError {
  if (error instanceof UsageError) return error;
  const reason = getErrorMessage(error).replace(/^Parser (cannot parse input: |has )/, 'invalid JSON: ');
  return new UsageError(`${location}: ${reason}`, { code: 'invalid-input' });
}

/** Whether `text` starts one JSON array, even a corrupt one, and not arrays that are pasted from source code. */
export function isDocumentPrefix(text: string): boolean {
  const builder = new JsonTreeBuilder(new Spool());
  try {
    builder.appendText(text);
    return builder.rootCount === 1;
  } catch (error) {
    if (!/^(Parser|text follows)/.test(getErrorMessage(error))) return true;
    const isSourceCode = /,\s*\]|\]\s*[;[]|\s(#|\/\/)|^.*\],?\s*\n/.test(text);
    return !isSourceCode && /^[\s[]*("[^"]{30}|"[^"\n]{0,30}\n|"\w+":|\{)/.test(text);
  }
}

/** Parses the whole document first, so that an invalid one yields no row. */
export async function convertJsonDocument(
  name: string,
  buffers: AsyncIterable<Uint8Array>,
  spool: Spool,
  options: ReadOptions,
): Promise<ConvertedText> {
  const builder = new JsonTreeBuilder(spool);
  const decoder = new TextDecoder();
  let [line, text] = [1, ''];
  try {
    for await (const buffer of buffers) {
      for (let start = 0, end = 0; start < buffer.length; start = end) {
        const slice = buffer.subarray(start, start + SLICE_BYTES);
        end = start + ((line < EXACT_LINE_COUNT && slice.indexOf(LINE_FEED) + 1) || slice.length);
        text = decoder.decode(buffer.subarray(start, end), { stream: true });
        builder.appendText(text);
        for (let index = text.indexOf('\n'); index >= 0; index = text.indexOf('\n', index + 1)) line++;
      }
    }
    text = '';
    const root = builder.finishTree();
    return {
      byteCount: root.length,
      *readBuffers() {
        let lines = '';
        try {
          for (const record of listRecords(root, options)) {
            lines += `${record}\n`;
            if (lines.length < OUTPUT_LENGTH) continue;
            yield Buffer.from(lines);
            lines = '';
          }
        } catch (error) {
          throw createDocumentError(name, error);
        }
        yield Buffer.from(lines);
      },
    };
  } catch (error) {
    // The tokenizer reports no position, so only the slice is known.
    const lastLine = line + text.trimEnd().split('\n').length - 1;
    throw createDocumentError(`${name}, ${lastLine > line ? `lines ${line} to ${lastLine}` : `line ${line}`}`, error);
  }
}
