// Refuses a base that would run the same code as the head, because such a comparison always passes.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, relative } from 'node:path';
import { inspectStrategyFile } from '../../../problems/plugins/inspection.ts';
import { waitWithTimeout } from '../../../util/abort.ts';
import { UsageError } from '../../../util/errors.ts';
import { ManagedProcess } from '../child-process.ts';
import {
  getFileOrigin,
  getRealPath,
  isDataPath,
  isOnSearchPath,
  isProgramFile,
  type TreeRoots,
} from './file-origin.ts';
import { detectSyntax, findPathReferences, type PathReference, type SourceText } from './path-references.ts';
import type { ComparisonTrees, TreeOptions } from './trees.ts';

type IsolationOptions = TreeRoots &
  Pick<TreeOptions, 'externals' | 'strategies' | 'setup' | 'signal' | 'hasProblemFile'>;

const MAX_SCANNED_BYTES = 256 << 10;
const TRACE_TIMEOUT_MS = 3000;
/** Interpreters and the dynamic linker load code from these directories without a command naming them. */
const LIBRARY_PATH_VARIABLES = ['PYTHONPATH', 'CLASSPATH', 'NODE_PATH', 'RUBYLIB', 'PERL5LIB', 'LD_LIBRARY_PATH'];
/** Build tools that run the project in their working directory, by the manifest that identifies it. */
const BUILD_TOOLS: Record<string, string[]> = {
  Makefile: ['make'],
  makefile: ['make'],
  justfile: ['just'],
  'package.json': ['npm', 'npx', 'pnpm', 'yarn', 'bun'],
  'deno.json': ['deno'],
  'Cargo.toml': ['cargo'],
  'go.mod': ['go'],
  'pyproject.toml': ['uv', 'poetry', 'pdm', 'hatch'],
  'pom.xml': ['mvn'],
  'build.gradle': ['gradle'],
  'build.gradle.kts': ['gradle'],
  'build.zig': ['zig'],
  'Package.swift': ['swift'],
  'stack.yaml': ['stack'],
  'mix.exs': ['mix'],
  'dune-project': ['dune'],
  '.': ['dotnet', 'cabal', 'sbt', 'bazel'],
};

export async function assertBaseIsolated(trees: ComparisonTrees, options: IsolationOptions): Promise<void> {
  const { externals = {}, strategies, setup, signal } = options;
  const { workingDirectory, entry, plugins } = trees.base;
  // A selector may name one variant, as in `name[key=value]`.
  const isSelected = (name: string): boolean =>
    strategies?.some((selector) => selector === name || selector.startsWith(`${name}[`)) ?? true;
  const createChecker = (owner: string, environment = { ...process.env, PWD: workingDirectory }): IsolationChecker =>
    new IsolationChecker(owner, workingDirectory, environment, options);

  if (trees.hasSeparateBuilds) createChecker('the build').assertNotInWorkingTree(realpathSync(entry));
  if (setup) createChecker('the setup command').scanSource({ text: setup, syntax: 'shell' });
  for (const [name, command] of Object.entries(externals)) {
    if (!isSelected(name)) continue;
    const expandedCommand = await expandSubstitutions(command, workingDirectory, signal);
    createChecker(`the external "${name}"`).checkCommand(expandedCommand, trees.head.workingDirectory);
  }
  for (const plugin of plugins) {
    const descriptions = await inspectStrategyFile(plugin, {
      signal,
      problem: options.hasProblemFile ? plugins[0] : undefined,
    });
    // Only a shell updates PWD, so a runner inherits the working tree's.
    const environment = { PWD: workingDirectory, ...process.env };
    const checker = createChecker(`the plugin ${relative(workingDirectory, plugin)}`, environment);
    if (descriptions.some(({ name }) => isSelected(name))) checker.checkModules(descriptions[0].moduleFiles);
  }
}

/** Replaces the words that have command substitutions with the shell's trace of one run on a trivial input. */
async function expandSubstitutions(command: string, cwd: string, signal: AbortSignal): Promise<string> {
  const literalCommand = command.replace(/(\$\(.*?\)|`.*?`)\S*/gs, '');
  if (literalCommand === command) return command;
  const script = `PS4='+ '; set -x; ${command.replaceAll('{n}', '4').replaceAll('{input}', '/dev/null')}`;
  using child = new ManagedProcess(script, [], { cwd, shell: true, stdio: ['ignore', 'ignore', 'pipe'] });
  let trace = '';
  child.process.stderr?.on('data', (text: string) => {
    if (trace.length < MAX_SCANNED_BYTES) trace += text;
  });
  await waitWithTimeout(child.exitDescription, TRACE_TIMEOUT_MS, () => '', signal);
  return [...(trace.match(/(?<=^\++ ).*/gm) ?? []), literalCommand].join('\n');
}

/** Checks the files that one solver uses on the base. `owner` names the solver in messages. */
class IsolationChecker {
  readonly #owner: string;
  readonly #workingDirectory: string;
  readonly #environment: NodeJS.ProcessEnv;
  readonly #roots: TreeRoots;
  readonly #scannedFiles = new Set<string>();
  /** The first outside program that a command or shell script runs instead of any code of the base. */
  #outsideProgram?: string;

  constructor(owner: string, workingDirectory: string, environment: NodeJS.ProcessEnv, roots: TreeRoots) {
    this.#owner = owner;
    this.#workingDirectory = workingDirectory;
    this.#environment = environment;
    this.#roots = roots;
  }

  checkCommand(command: string, headDirectory: string): void {
    for (const variable of LIBRARY_PATH_VARIABLES) {
      const directories = (this.#environment[variable] ?? '').split(delimiter).filter(isAbsolute);
      for (const path of directories.flatMap((directory) => getRealPath(directory) ?? [])) {
        this.assertNotInWorkingTree(path, ` (from ${variable})`);
      }
    }
    const source: SourceText = { text: command, syntax: 'shell' };
    const references = this.scanSource(source);
    if (this.#outsideProgram) throw this.#createSharedFileError(this.#outsideProgram);
    // A bare word may match the name of a directory by coincidence.
    const usesBase = references.some(
      ({ word, path }) => this.#isInBase(path) && (statSync(path).isFile() || /[./]/.test(word)),
    );
    if (usesBase) return;
    const headPaths = this.#findReferences(source, headDirectory).map(({ path }) => path);
    const headOnlyPath = headPaths.find((path) => !references.some((reference) => reference.path === path));
    const program = references.find(({ path }) => isProgramFile(path))?.path ?? 'the same command';
    throw new UsageError(
      (nameOption) =>
        `${this.#owner} uses no file of the base` +
        (headOnlyPath
          ? `, which has no counterpart of ${headOnlyPath}; commit it, or build it inside the tree with ${nameOption('setup')}`
          : `, so both sides would run ${program}; name the solver by a relative path inside the tree, and commit it or build it with ${nameOption('setup')}`),
      { code: 'setup-failed' },
    );
  }

  checkModules(moduleFiles: readonly string[]): void {
    for (const path of moduleFiles) {
      this.assertNotInWorkingTree(path);
      if (getFileOrigin(path, this.#roots) === 'outside' && !isDataPath(path)) throw this.#createSharedFileError(path);
      // A module may also load a file, or start a program, during its search.
      this.#scanFile(path);
    }
  }

  /** Both sides may read a data file of the working tree, unless the base has a different version of it. */
  assertNotInWorkingTree(path: string, detail = ''): void {
    if (getFileOrigin(path, this.#roots) !== 'working-tree') return;
    const { baseRoot, workingRoot } = this.#roots;
    const basePath = join(baseRoot, relative(workingRoot, path));
    const isComparable = [path, basePath].every((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
    if (isDataPath(path) && (!isComparable || readFileSync(path).equals(readFileSync(basePath)))) return;
    throw this.#createSharedFileError(path + detail);
  }

  /** Checks the paths in `source` and in the text files that it names. Returns those that are not only assigned. */
  scanSource(source: SourceText): PathReference[] {
    const allReferences = this.#findReferences(source, this.#workingDirectory);
    const { file } = source;
    // A relative word in a script is resolved against several directories, and a match in the base is the likeliest.
    const baseWords = new Set(allReferences.filter(({ path }) => file && this.#isInBase(path)).map(({ word }) => word));
    for (const { word, path } of allReferences) {
      if (!(word.includes('..') && baseWords.has(word))) this.assertNotInWorkingTree(path);
    }
    const references = allReferences.filter(({ isAssignment }) => !isAssignment);
    const manifests = references.flatMap(({ word }) => this.#findManifests(word));
    const paths = references.map(({ path }) => path).filter((path) => path !== file && statSync(path).isFile());
    // Beside code of the base, an outside program is its interpreter or a tool.
    const runsBaseCode = manifests.length > 0 || paths.some((path) => this.#isInBase(path) && !isDataPath(path));
    if (source.syntax === 'shell' && !runsBaseCode) {
      this.#outsideProgram ??= references.find(
        ({ word, path }) =>
          isProgramFile(path) &&
          getFileOrigin(path, this.#roots) === 'outside' &&
          !isOnSearchPath(path, basename(word)),
      )?.path;
    }
    for (const { path } of [...allReferences, ...manifests]) this.#scanFile(path);
    return [...references, ...manifests];
  }

  #findManifests(word: string): PathReference[] {
    return Object.entries(BUILD_TOOLS).flatMap(([manifest, tools]) => {
      if (!tools.includes(basename(word))) return [];
      const directories = [this.#workingDirectory, this.#roots.baseRoot];
      const path = directories.map((directory) => getRealPath(join(directory, manifest))).find(Boolean);
      if (path) this.assertNotInWorkingTree(path);
      return path ? { word: `./${manifest}`, path, isAssignment: false } : [];
    });
  }

  #scanFile(file: string): void {
    if (this.#scannedFiles.has(file)) return;
    this.#scannedFiles.add(file);
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_SCANNED_BYTES || !this.#isUserFile(file)) return;
    const text = readFileSync(file, 'utf8');
    // A compiled program names its source directory in its debug information.
    if (text.includes('\0')) return;
    const interpreter = /^#!(.*)/.exec(text)?.[1] ?? '';
    for (const { path } of this.#findReferences({ text: interpreter, syntax: 'shell' }, this.#workingDirectory)) {
      this.assertNotInWorkingTree(path);
    }
    this.scanSource({ text, file, syntax: isDataPath(file) ? 'data' : detectSyntax(file, text) });
  }

  #findReferences(source: SourceText, workingDirectory: string): PathReference[] {
    const { workingRoot } = this.#roots;
    return findPathReferences(source, { workingDirectory, environment: this.#environment, workingRoot });
  }

  #isUserFile(path: string): boolean {
    const origin = getFileOrigin(path, this.#roots);
    return origin === 'base' || (origin !== 'installed' && !isProgramFile(path));
  }

  #isInBase(path: string): boolean {
    return getFileOrigin(path, this.#roots) === 'base';
  }

  #createSharedFileError(path: string): UsageError {
    return new UsageError(
      `${this.#owner} uses ${path} on the base too, so both sides would run the same file; use a relative path inside the tree`,
      { code: 'setup-failed' },
    );
  }
}
