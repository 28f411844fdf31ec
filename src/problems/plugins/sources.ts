// Resolves the forms of the option `plugins` of `bench` and `check`: FILE, NAME=FILE and DIRECTORY.
import { existsSync, globSync, readdirSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { getErrorMessage, UsageError } from '../../util/errors.ts';
import { formatCount } from '../../util/format.ts';
import { listProblems } from '../registry.ts';

export interface PluginSource {
  file: string;
  /** Replaces the name that the plugin declares. */
  name?: string;
  /** A directory supplied it, so the user has not asked for this file in particular. */
  isDiscovered?: boolean;
  /** It is a problem file, which supplies its own strategies. */
  isProblem?: boolean;
}

export interface PluginSourceOptions {
  /** The names of other solvers. */
  takenNames?: readonly string[];
  onNotice?(message: string): void;
}

const SOURCE_FILE = /(?<!\.d)\.[cm]?[jt]s$/;

/** Splits `NAME=FILE`, unless the whole text is an existing path in `baseDirectory`. */
export function parsePluginOption(text: string, baseDirectory = '.'): PluginSource {
  const [, name, file] = /^([^\s=,/\\]+)=(.+)$/s.exec(text) ?? [];
  return name && !existsSync(resolve(baseDirectory, text)) ? { name, file } : { file: text };
}

export function resolvePluginSources(
  options: readonly PluginSource[],
  { takenNames = [], onNotice }: PluginSourceOptions = {},
): PluginSource[] {
  const builtInNames = listProblems().flatMap(({ strategies }) => strategies.map(({ name }) => name));
  const names = new Set(['auto', ...builtInNames, ...takenNames, ...options.flatMap(({ name }) => name ?? [])]);
  const uniqueOptions = new Map(options.map((option) => [`${option.name}=${resolve(option.file)}`, option]));
  return [...uniqueOptions.values()].flatMap((option): PluginSource | PluginSource[] => {
    if (!isDirectory(option.file)) return option;
    if (option.name !== undefined) throw createDirectoryError(option.file, `"${option.name}" can name only a file`);
    return listSolverFiles(option.file, onNotice).map(({ file, name }) => {
      // One solver's name must not end the run of all the others.
      if (names.has(name)) onNotice?.(`The name "${name}" is taken, so ${file} is named by its path.`);
      const uniqueName = names.has(name) ? file : name;
      names.add(uniqueName);
      return { file, name: uniqueName, isDiscovered: true };
    });
  });
}

function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function isIgnored(path: string): boolean {
  return /^(\.|node_modules$|__MACOSX$)/.test(basename(path));
}

function createDirectoryError(directory: string, reason: string): UsageError {
  return new UsageError(`cannot use the plugin directory ${directory}: ${reason}`, { code: 'invalid-plugin' });
}

function listEntries(directory: string): string[] {
  try {
    return readdirSync(directory).filter((entry) => !isIgnored(entry));
  } catch (error) {
    throw createDirectoryError(directory, getErrorMessage(error));
  }
}

function listSolverFiles(directory: string, onNotice?: (message: string) => void): { file: string; name: string }[] {
  const solverFiles = listEntries(directory)
    .sort()
    .flatMap((entry) => {
      const path = join(directory, entry);
      if (!isDirectory(path))
        return SOURCE_FILE.test(entry) ? { file: path, name: basename(entry, extname(entry)) } : [];
      const files = globSync('**/*', { cwd: path, exclude: isIgnored }).filter((file) => SOURCE_FILE.test(file));
      if (files.length === 1) return { file: join(path, files[0]), name: entry };
      onNotice?.(`Skipped ${path}: it has ${formatCount(files.length, 'source file')}, not 1.`);
      return [];
    });
  if (solverFiles.length === 0) throw createDirectoryError(directory, 'it has no .ts or .js solver');
  return solverFiles;
}
