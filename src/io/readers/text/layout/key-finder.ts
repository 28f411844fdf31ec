// A JSON object may omit keys, so the answers of JSON Lines may first appear after the sample.
import { UsageError } from '../../../../util/errors.ts';
import type { Chunk, InputLayout, ReadOptions } from '../../../types.ts';
import { getAnswerRank, isAnswerName } from '../../records/select-fields.ts';
import { quoteExcerpt } from '../cells.ts';
import { splitLines, wrapInBuffer } from '../lines.ts';
import type { ReadBuffer } from '../read-buffer.ts';
import { MAX_JSON_RECORD_BYTES } from '../record-scanner.ts';

const ANSWER_KEYS = ['pred\\w{0,20}', 'y_pred', 'model_\\w{1,20}', 'solutions?', 'answers?', 'solved'];
const PREDICTION_KEY_PARTS = ['red', 'RED', 'model_'];
const MAX_KEY_COUNT = 64;

function escapePattern(text: string): string {
  return text.replace(/\W/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Finds the first line of each key that names answers, or that an option names. */
export class KeyFinder {
  readonly lines: string[] = [];
  readonly #keyPatterns: string[];
  readonly #foundKeys: string[] = [];

  constructor({ column, answers, keep }: ReadOptions) {
    const paths = [column ?? [], answers ?? [], keep ?? []].flat().map(String);
    this.#keyPatterns = [...ANSWER_KEYS, ...paths.map((path) => escapePattern(path.replace(/.*\./, '')))];
  }

  /** `bytes` are whole lines. Returns the new keys, with their offsets. */
  scanLines(bytes: Buffer): { key: string; offset: number }[] {
    const text = bytes.toString('latin1');
    const matches = [];
    while (this.#foundKeys.length < MAX_KEY_COUNT) {
      const excludedKeys = this.#foundKeys.map((key) => `(?!${escapePattern(key)}")`).join('');
      const match = new RegExp(`"${excludedKeys}(${this.#keyPatterns.join('|')})" ?: ?(?! ?null)`, 'i').exec(text);
      if (!match) break;
      const { 1: key, index: offset } = match;
      this.#foundKeys.push(key);
      const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
      this.lines.push(bytes.toString('utf8', start, offset + text.slice(offset).search(/[\r\n]|$/)));
      matches.push({ key, offset });
    }
    return matches;
  }

  /** Read errors and oversized lines are left to the main pass. */
  async scanInput(readBuffer: ReadBuffer): Promise<void> {
    const { scanner } = readBuffer;
    while (!readBuffer.ended && readBuffer.readError === undefined && scanner.length <= MAX_JSON_RECORD_BYTES) {
      await readBuffer.fillBuffer();
      scanner.discardBytes(this.scanBuffer(readBuffer));
    }
  }

  /** Returns the length of the complete lines that it scanned. */
  scanBuffer({ scanner: { text }, ended }: ReadBuffer): number {
    const length = ended ? text.length : Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    this.scanLines(text.subarray(0, length));
    return length;
  }

  /** Throws if `chunk` introduces a key that outranks the answer column, since earlier rows were not scored by it. */
  rejectLateAnswers(name: string, chunk: Chunk, { answerName }: InputLayout): void {
    const currentRank = answerName === undefined ? Infinity : getAnswerRank(answerName);
    if (currentRank === 0) return;
    const bytes = wrapInBuffer(chunk.bytes);
    // Searching the bytes is several times faster than decoding them.
    if (answerName !== undefined && !PREDICTION_KEY_PARTS.some((part) => bytes.includes(part))) return;
    const match = this.scanLines(bytes).find(({ key }) => isAnswerName(key) && getAnswerRank(key) < currentRank);
    if (!match) return;
    const line = chunk.firstLine + splitLines(bytes.toString('latin1', 0, match.offset)).length - 1;
    throw new UsageError(
      (nameOption) =>
        `${name}, line ${line}: the key ${quoteExcerpt(match.key)} first appears here; set ${nameOption('answers')} to the column to score`,
      { code: 'invalid-input' },
    );
  }
}
