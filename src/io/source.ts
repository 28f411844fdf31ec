import { UsageError } from '../util/errors.ts';
import { type InputFormat, loadReader, resolveInputFormat } from './formats.ts';
import { isFilePath, isZipFile } from './input-paths.ts';
import { resolveReadOptions } from './readers/text/layout/options.ts';
import type { Chunk, PuzzleSource, ReadOptions, Rows } from './types.ts';

export interface OpenedSource extends PuzzleSource, AsyncDisposable {
  /** The reader that decodes its chunks. */
  format: InputFormat;
  decodeChunk(chunk: Chunk): Rows[];
}

/** Whether `input` is meant as a grid, even a malformed one, and not as a path. */
function isGridLiteral(input: string): boolean {
  if (/\.[a-z][a-z\d]{1,6}$/.test(input) && input.length < 81) return false;
  if (/^(\.{0,2}\/|~)[a-z]{2}/i.test(input)) return false;
  const characters = input.replace(/[\s,;|/[\](){}"']|null|None/g, '');
  if (/^[A-Y.\d_-]{36,}$|^[A-D.\d_-]{16}$|^[a-y.\d_-]{81,}$/.test(characters)) return true;
  const otherCharacters = characters.replace(/[\d._*?=+xX\u00b7\u2500-\u25ff-]/g, '');
  return input.length >= 12 && otherCharacters.length <= 0.2 * characters.length;
}

/** Replaces an archive or a workbook with its members. */
export async function expandInput(input: string): Promise<string[]> {
  if (!isZipFile(input) || resolveInputFormat(input) !== 'text') return [input];
  return (await import('./containers/members.ts')).listMemberPaths(input);
}

/** As `expandInput`, where only one member is accepted. */
export async function resolveSingleInput(argument: string): Promise<string> {
  const [input, ...otherMembers] = await expandInput(argument);
  if (otherMembers.length > 0) {
    throw new UsageError(`${argument} has several members; name one, such as ${input}`, { code: 'invalid-input' });
  }
  return input;
}

/** Opens a path, `-` for standard input, or a grid literal, and detects its layout. */
export async function openSource(argument: string, readOptions: ReadOptions): Promise<OpenedSource> {
  const options = resolveReadOptions(readOptions);
  const input = await resolveSingleInput(argument);
  const isLiteral = isGridLiteral(input) && !isFilePath(input);
  const format = isLiteral ? 'text' : resolveInputFormat(input);
  const reader = await loadReader(format);
  const source = isLiteral
    ? await (await import('./readers/literal-source.ts')).createLiteralSource(input, options)
    : await reader.openSource(input === '/dev/stdin' ? '-' : input, options);
  return {
    ...source,
    format,
    decodeChunk: (chunk) => reader.decodeChunk(chunk, source.layout),
    [Symbol.asyncDispose]: () => source.close(),
  };
}
