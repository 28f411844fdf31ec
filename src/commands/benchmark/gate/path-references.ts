// Finds the paths that a shell command, a script or a data file refers to, without running it.
import { existsSync, globSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { getRealPath, listAncestors } from './file-origin.ts';

export interface SourceText {
  text: string;
  syntax: 'shell' | 'program' | 'data';
  /** Undefined for a command line. */
  file?: string;
}

export interface ReferenceContext {
  workingDirectory: string;
  environment: NodeJS.ProcessEnv;
  /** Matched literally, since it may contain spaces. */
  workingRoot: string;
}

export interface PathReference {
  word: string;
  /** A real path. */
  path: string;
  /** The word is only the value of a shell variable. */
  isAssignment: boolean;
}

/** Interpreters accept a module's name for its file. */
const MODULE_SUFFIXES = ['', '.py', '/__main__.py', '.js', '.class'];
const DIRECTORY_OPTIONS = ['cd', 'pushd', '-C', '-cp', '-classpath'];
const SHELL_WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s<>()`])+/g;
const SCRIPT_DIRECTORY = /\$\(dirname (-- )?"?\$\{?(0|BASH_SOURCE)[^)]*\)|\$\{0%\/\*\}/g;
/** The path after any other command substitution is taken as relative. */
const SUBSTITUTED_PREFIX = /([)`]"?)\//g;
const STRING_OR_IMPORT = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`|^\s*(?:import|from)\s.*|\benv\.\w+/gm;

export function findPathReferences(source: SourceText, context: ReferenceContext): PathReference[] {
  const { file, syntax } = source;
  const { workingDirectory } = context;
  const variables = { ...context.environment };
  const directories = new Set([workingDirectory, ...(file ? [dirname(file)] : [])]);
  const packageDirectories = syntax === 'program' && file ? listAncestors(dirname(file)) : [];
  const fragmentPattern = new RegExp(`(?:${RegExp.escape(context.workingRoot)}|[^\\s"'\`;|&<>()[\\]{},:=\\\\])+`, 'g');

  function resolveWord(word: string): string[] {
    // An environment variable that is read by name, as in `printenv SOLVER` or `os.environ["SOLVER"]`.
    const value = variables[/^(?:env\.)?([A-Z]\w+)$/.exec(word)?.[1] ?? ''];
    if (value && isAbsolute(value) && existsSync(value)) return [value];
    if (word === '--show-toplevel') {
      return listAncestors(workingDirectory)
        .filter((directory) => existsSync(join(directory, '.git')))
        .slice(0, 1);
    }
    if (syntax === 'shell' && /[*?]/.test(word) && word.includes('/')) {
      // In a POSIX shell, `**` is not recursive.
      return globSync(resolve(workingDirectory, word.replace(/\*+/g, '*')));
    }
    const names = [...MODULE_SUFFIXES.map((suffix) => word + suffix), `${word.replaceAll('.', '/')}.py`];
    const localPaths = [...directories].flatMap((directory) => names.map((name) => resolve(directory, name)));
    if (word.startsWith('.') || isAbsolute(word)) return localPaths.filter(existsSync);
    const executables = (variables.PATH ?? '').split(delimiter).map((entry) => resolve(workingDirectory, entry, word));
    const packages = packageDirectories.map((directory) => join(directory, 'node_modules', word));
    return [
      ...localPaths.filter(existsSync),
      executables.find(existsSync) ?? [],
      packages.find(existsSync) ?? [],
    ].flat();
  }

  const references: PathReference[] = [];
  const scriptDirectory = `./${relative(workingDirectory, file ? dirname(file) : workingDirectory)}`;
  for (const rawStatement of splitStatements(source)) {
    const statement = rawStatement.replace(SCRIPT_DIRECTORY, () => scriptDirectory);
    const words = syntax === 'shell' ? splitShellWords(expandVariables(statement, variables)) : [statement];
    for (const [index, word] of words.entries()) {
      const [, variable, value = word] = (syntax === 'shell' && /^(\w+)=(.*)$/s.exec(word)) || [];
      // A quoted word may be one path with spaces, or a command for another interpreter.
      const fragments = new Set([value.replace(/^["'`]|["'`]$/g, ''), ...(value.match(fragmentPattern) ?? [])]);
      const inheritedEntries = variable === 'PATH' ? (context.environment.PATH ?? '').split(delimiter) : [];
      for (const fragment of fragments) {
        if (!fragment || inheritedEntries.includes(fragment)) continue;
        if (syntax === 'data' && !fragment.includes('/')) continue;
        const paths = resolveWord(fragment.replace(/^~(?=\/)/, homedir).replace(/^-[A-Za-z](?=\/)/, ''));
        for (const path of paths.flatMap((candidate) => getRealPath(candidate) ?? [])) {
          references.push({ word: fragment, path, isAssignment: variable !== undefined });
          if (/.PATH$/.test(variable ?? '') || DIRECTORY_OPTIONS.includes(words[index - 1])) directories.add(path);
        }
      }
      // A remaining `$` starts a command substitution.
      if (variable) variables[variable] = value.includes('$') ? '.' : value;
    }
  }
  return references;
}

export function detectSyntax(file: string, text: string): 'shell' | 'program' {
  const isShell = text.startsWith('#!')
    ? /^#!.*\b(ba|da|k|z)?sh\b/.test(text)
    : /^[^.]*$|\.(ba)?sh$/.test(basename(file));
  return isShell ? 'shell' : 'program';
}

/** Omits comments, and the targets of output redirections. */
function splitStatements({ text, syntax }: SourceText): string[] {
  if (syntax === 'data') return [text];
  if (syntax === 'program') return [...new Set(text.replace(/^\s*(#|\/\/|\/?\*).*/gm, '').match(STRING_OR_IMPORT))];
  return text
    .replace(/(^|\s)#\s.*|^\s*#.*/gm, '')
    .replace(/>+\s*("[^"\n]*"|[^\s;|&)"']+)/g, '')
    .split(/[\n;|&]/);
}

function expandVariables(statement: string, variables: NodeJS.ProcessEnv): string {
  return statement
    .replace(/\$(\w+)|\$\{(\w+)(?::?[-=]([^}]*))?\}/g, (_, name, bracedName, defaultValue = '') => {
      return variables[name ?? bracedName] ?? defaultValue;
    })
    .replace(SUBSTITUTED_PREFIX, '$1 ./');
}

function splitShellWords(statement: string): string[] {
  return (statement.match(SHELL_WORD) ?? []).map((word) => word.replace(/\\(.)|["']/g, '$1'));
}
