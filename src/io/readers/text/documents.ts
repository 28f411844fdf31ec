// Recognizes by their syntax the inputs that must be parsed as a whole, and converts them to lines.
import { UsageError } from '../../../util/errors.ts';
import type { ReadOptions } from '../../types.ts';
import { classifyValue } from '../json/value-kinds.ts';
import { parseJsonLine } from './json-lines.ts';
import { splitLines } from './lines.ts';
import type { TextInput } from './text-input.ts';

const PREFIX_BYTES = 1 << 16;
/** For the files of sudoku programs, which are parsed in memory. */
const MAX_DOCUMENT_BYTES = 1 << 26;
const SAVED_STATE_SECTION = /^\[(State|PencilMarks|Colou?rs|Undo\w*|Moves)\][^[]*/gim;
/** Indented JSON below a comment or a Markdown code fence. */
const FENCED_DOCUMENT = /^[\r\n]*((```|\/\/|#).*[\r\n]+){1,64}(\{[\r\n]\s*"|\[\s*\{\s*")/;

async function readWholeText({ name, readBuffer }: TextInput): Promise<string> {
  const buffers: Buffer[] = [];
  let byteCount = 0;
  for await (const buffer of readBuffer.consumeBuffers()) {
    buffers.push(Buffer.from(buffer));
    byteCount += buffer.length;
    if (byteCount > MAX_DOCUMENT_BYTES)
      throw new UsageError(`${name} is longer than the limit of 64 MiB for its format`, { code: 'invalid-input' });
  }
  return Buffer.concat(buffers).toString();
}

async function convertOpenSudoku(name: string, text: string): Promise<string> {
  const { DOMParser } = await import('linkedom');
  const document = new DOMParser().parseFromString(text, 'text/xml');
  // The parser accepts any text, and would skip the games after an unclosed quote.
  const tagCount = text.replace(/<!--.*?(-->|$)|<!\[CDATA.*?(\]\]>|$)/gs, '').match(/<(?![?!/])/g)?.length ?? 0;
  if (
    !/<\/opensudoku>\s*$/.test(text) ||
    document.querySelectorAll('*').length !== tagCount ||
    /<[a-z]*\s*</.test(text)
  )
    throw new UsageError(`${name}: the XML is truncated or malformed`, { code: 'invalid-input' });
  const formatGame = (game: { getAttribute(name: string): string | null }): string =>
    `${JSON.stringify({ puzzle: game.getAttribute('data') })}\n`;
  return Array.from(document.querySelectorAll('game'), formatGame).join('');
}

/** Undefined until more of a slow pipe is buffered. */
async function isJsonDocument(text: string, isFinal: boolean, options: ReadOptions): Promise<boolean | undefined> {
  const lines = splitLines(text.trimStart());
  const laterLines = lines.slice(1, 8).filter((line) => line.trim() !== '');
  if (!isFinal && (lines.length === 1 || (lines[0].length < 2 && laterLines.length === 0))) return undefined;
  if (text.trimStart().startsWith('[')) {
    if (/^\s*\[\s*\{\s*"/.test(text)) return true;
    return (await import('../json/document.ts')).isDocumentPrefix(text.slice(0, PREFIX_BYTES));
  }
  const object = parseJsonLine(lines[0]);
  const isFollowedByObject = laterLines.some((line) => line.startsWith('{') && typeof parseJsonLine(line) !== 'string');
  if (typeof object === 'string')
    return /^\s*\{\s*"/.test(text) && (!isFollowedByObject || /^\{\s*$|\[\s*$/.test(lines[0]));
  return isFinal && laterLines.length === 0 && classifyValue(object, options) === 'collection';
}

/** Replaces the text of a document with lines. Returns undefined if more input is needed to decide. */
export async function convertDocument(
  input: TextInput,
  isFinal: boolean,
  options: ReadOptions,
): Promise<'records' | 'lines' | undefined> {
  const { name, readBuffer } = input;
  const prefix = readBuffer.scanner.text.toString('utf8', 0, PREFIX_BYTES);
  const replaceText = (text: string): void =>
    input.replaceText({ byteCount: text.length, readBuffers: () => [Buffer.from(text)] });
  if (/^\s*</.test(prefix) && /<opensudoku[\s>]/.test(prefix)) {
    replaceText(await convertOpenSudoku(name, await readWholeText(input)));
    return 'records';
  }
  if (/^\[Puzzle\]\s*$/im.test(prefix)) {
    replaceText((await readWholeText(input)).replace(SAVED_STATE_SECTION, (section) => section.replace(/./g, '')));
    return 'lines';
  }
  if (FENCED_DOCUMENT.test(prefix)) {
    replaceText((await readWholeText(input)).replace(/^(```|\/\/|#).*/gm, ''));
    return undefined;
  }
  if (!/^\s*[[{]/.test(prefix)) return prefix.trim() === '' && !isFinal ? undefined : 'lines';
  const isDocument = await isJsonDocument(readBuffer.scanner.text.toString(), isFinal, options);
  if (!isDocument) return isDocument === false ? 'lines' : undefined;
  const { convertJsonDocument } = await import('../json/document.ts');
  input.replaceText(await convertJsonDocument(name, readBuffer.consumeBuffers(), input.spool, options));
  return 'records';
}
