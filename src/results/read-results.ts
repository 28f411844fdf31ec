import { type FileHandle, open, readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { getErrorMessage, UsageError } from '../util/errors.ts';
import type { HeaderLine, RecordedRun } from './format.ts';

export type { ResultsLine } from './format.ts';

/** A run that was read from a results file. */
export interface SavedRun extends RecordedRun {
  /** The results file. */
  path: string;
  /** The first of `lines`. */
  header: HeaderLine;
  /** False if the run was interrupted. */
  complete: boolean;
}

/** The options of `readResults`. */
export interface ReadResultsOptions {
  /** Called for each file in a directory that is skipped. */
  onNotice?(message: string): void;
}

/** Returns the runs in `paths`, oldest first. A directory selects its `.jsonl` files. */
export function readResults(paths: string | readonly string[], options: ReadResultsOptions = {}): Promise<SavedRun[]> {
  return readEachRun(paths, options, (run) => run);
}

/** Applies `mapRun` to each run as it is read, so that only one file's lines are in memory at a time. */
export async function readEachRun<Mapped extends Pick<SavedRun, 'header'>>(
  paths: string | readonly string[],
  { onNotice }: ReadResultsOptions,
  mapRun: (run: SavedRun) => Mapped,
): Promise<Mapped[]> {
  const runsByFile = new Map<string, Mapped[]>();
  for (const path of [paths].flat()) {
    const directoryFiles = await wrapReadErrors(path, () => listResultsFiles(path));
    let runCount = 0;
    for (const file of directoryFiles ?? [path]) {
      const runs = await wrapReadErrors(file, () => readRuns(file));
      if (directoryFiles && runs.length === 0)
        onNotice?.(`Skipped ${file}, which does not begin with a results header`);
      runCount += runs.length;
      // Deduplicate a file that is named twice, or also through its directory.
      runsByFile.set(resolve(file), runs.map(mapRun));
    }
    if (runCount === 0)
      throw createInputError(directoryFiles ? `${path} contains no results files` : formatNotResultsMessage(path));
  }
  return [...runsByFile.values()].flat().sort((a, b) => Date.parse(a.header.started) - Date.parse(b.header.started));
}

function formatNotResultsMessage(path: string): string {
  return `${path} is not a results file: expected UTF-8 JSON Lines that begin with a header line`;
}

function createInputError(message: string): UsageError {
  return new UsageError(message, { code: 'invalid-input' });
}

/** Returns undefined if `path` is not a directory. */
async function listResultsFiles(path: string): Promise<string[] | undefined> {
  if (!(await stat(path)).isDirectory()) return undefined;
  const entries = await readdir(path, { withFileTypes: true });
  const files = entries.filter((entry) => !entry.isDirectory() && /^[^.].*\.jsonl$/is.test(entry.name));
  return files.map((entry) => join(path, entry.name)).sort();
}

async function readRuns(path: string): Promise<SavedRun[]> {
  // Imported here, so that importing the library does not load zod.
  const { LineError, parseRuns } = await import('./reader.ts');
  await using file = await open(path);
  const runs = await parseRuns(readLines(file)).catch((error) => {
    throw error instanceof LineError ? createInputError(`${path}, line ${error.line}: ${error.message}`) : error;
  });
  return runs.map((lines, index) => ({
    name: runs.length > 1 ? `${path} (run ${index + 1})` : path,
    path,
    header: lines[0] as HeaderLine,
    complete: lines.at(-1)?.type === 'end',
    lines,
  }));
}

/** Readline's own iterator allocates large queues for each file, which over many files grew the heap by 100 MB. */
function readLines(file: FileHandle): AsyncIterable<string> {
  const reader = file.readLines();
  const lines = new PassThrough({ objectMode: true }).on('drain', () => reader.resume());
  reader.on('line', (line) => lines.write(line) || reader.pause());
  reader.on('error', (error) => lines.destroy(error)).on('close', () => lines.end());
  return lines;
}

async function wrapReadErrors<Result>(path: string, readPath: () => Promise<Result>): Promise<Result> {
  try {
    return await readPath();
  } catch (error) {
    throw error instanceof UsageError ? error : createInputError(`cannot read ${path}: ${getErrorMessage(error)}`);
  }
}
