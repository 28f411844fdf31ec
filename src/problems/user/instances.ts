// Reads the texts of instances. Only a worker or a runner parses them, since parsing is the user's code.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createReadError, openByteSource } from '../../io/byte-source.ts';
import { UsageError } from '../../util/errors.ts';
import type { InstanceSet } from '../definition.ts';
import type { ParameterValues } from '../parameters.ts';
import type { ProblemDescription } from './loader.ts';

export interface InstanceText {
  /** Line ends are LF. */
  text: string;
  /** What rows and messages call the instance: its file, or else its text. */
  label: string;
  /** Absent for an argument. */
  file?: string;
  line: number;
}

export interface InstanceInput {
  text: string;
  parameters: ParameterValues;
}

export interface UserInstances extends InstanceSet {
  instances: (InstanceInput & { label: string })[];
}

type InstanceUnit = ProblemDescription['instanceUnit'];

const MAX_INSTANCE_LENGTH = 64 << 20;
/** An argument of this form is a mistyped path, not an instance. */
const FILE_NAME = /^\S+\.[a-z]{2,5}$/i;

/** The files of one argument: itself, those of a directory, or none if it is an instance. */
export function listInstanceFiles(input: string, unit: InstanceUnit): string[] {
  if (input === '-') return [input];
  if (!existsSync(input)) {
    if (unit === 'line' && !FILE_NAME.test(input)) return [];
    throw new UsageError(`cannot read ${input}: no such file or directory`, { code: 'invalid-input' });
  }
  if (!statSync(input).isDirectory()) return [input];
  const files = readdirSync(input)
    .filter((name) => !name.startsWith('.'))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(input, name))
    .filter((path) => !statSync(path, { throwIfNoEntry: false })?.isDirectory());
  if (files.length === 0) throw new UsageError(`the directory ${input} has no files`, { code: 'invalid-input' });
  return files;
}

/** Yields the instances of one argument as they arrive. */
export async function* readInstances(input: string, unit: InstanceUnit): AsyncGenerator<InstanceText[]> {
  const files = listInstanceFiles(input, unit);
  if (files.length === 0) yield [{ text: input, label: input, line: 1 }];
  for (const path of files) {
    const file = path === '-' ? 'standard input' : path;
    await using source = await openByteSource(path, file);
    const decoder = new TextDecoder();
    let pendingText = '';
    let lineCount = 0;
    const parseLines = (lines: string[]): InstanceText[] =>
      lines.flatMap((line) => {
        const text = line.trim();
        lineCount++;
        return text === '' || text.startsWith('#') ? [] : { text, label: text, file, line: lineCount };
      });
    for await (const bytes of { [Symbol.asyncIterator]: () => source.buffers }) {
      pendingText += decoder.decode(bytes, { stream: true });
      if (unit === 'line') {
        // A final CR may be the first half of a CRLF.
        const lines = pendingText.split(/\r?\n|\r(?!$)/);
        pendingText = lines.pop() as string;
        yield parseLines(lines);
      }
      if (pendingText.length > MAX_INSTANCE_LENGTH) {
        throw createReadError(file, new Error(`the instance at line ${lineCount + 1} exceeds 64 MB`));
      }
    }
    pendingText += decoder.decode();
    yield unit === 'line'
      ? parseLines([pendingText])
      : [{ text: pendingText.replace(/\r\n?/g, '\n'), label: file, file, line: 1 }];
  }
}

/** Prefixes `message` with the file and line. `errorLine` is relative to the instance's text. */
export function describeParseFailure({ file, line }: InstanceText, message = '', errorLine = 1): string {
  return file === undefined ? message : `${file} line ${line + errorLine - 1}: ${message}`;
}
