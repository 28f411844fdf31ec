import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTemporaryDirectory, parseCsvRows } from '../../support/command.ts';

export const joinLines = (lines) => `${lines.join('\n')}\n`;

/** Creates `files`, and returns functions that resolve and read the files of their directory by name. */
export function createFiles(files) {
  const directory = createTemporaryDirectory(files);
  const getPath = (name) => join(directory, name);
  const readText = (name) => readFileSync(getPath(name), 'utf8');
  return { directory, getPath, readText, readRows: (name) => parseCsvRows(readText(name)) };
}
