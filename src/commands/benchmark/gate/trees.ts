// Prepares the base and the head of `check --base`.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { waitWithSignal } from '../../../util/abort.ts';
import { createOptionError, type MessageTemplate, UsageError } from '../../../util/errors.ts';
import { createTemporaryDirectory, ManagedProcess } from '../child-process.ts';
import type { RunnerConfig } from '../runner/client.ts';
import { getLocalRunnerConfig, RUNNER_SCRIPT } from '../solver-registry.ts';
import { checkOutCommit, copyPath, copyWorkingTree, findBaseCommit, runGit } from './checkout.ts';
import { isInsideDirectory } from './file-origin.ts';
import { assertBaseIsolated } from './shared-files.ts';

export interface TreeOptions {
  /** A git ref or a directory. */
  base: string;
  setup?: string;
  plugins: readonly string[];
  /** The first of `plugins` is a problem file. */
  hasProblemFile?: boolean;
  externals?: Readonly<Record<string, string>>;
  /** The names of the selected solvers. Default: all. */
  strategies?: readonly string[];
  signal: AbortSignal;
  onNotice?(message: string): void;
}

export interface ComparisonTrees {
  base: RunnerConfig;
  head: RunnerConfig;
  /** The trees are backtrack-bench itself, so each has its own built-in strategies. */
  hasSeparateBuilds: boolean;
}

type Side = 'base' | 'head';

const MAX_SETUP_OUTPUT_LINES = 20;

function createSetupError(message: string | MessageTemplate): UsageError {
  return new UsageError(message, { code: 'setup-failed' });
}

/** The trees exist until `callback` settles. */
export async function withComparisonTrees<Value>(
  options: TreeOptions,
  callback: (trees: ComparisonTrees) => Promise<Value>,
): Promise<Value> {
  const { base, setup } = options;
  const commit = await findBaseCommit(base);
  const workingRoot = realpathSync(commit ? await runGit(['rev-parse', '--show-toplevel']) : '.');
  if (!commit && realpathSync(base) === workingRoot) {
    throw createOptionError(
      'base',
      `${base} is the working tree ${workingRoot}, so both sides would run the same files`,
    );
  }
  const plugins = options.plugins.map((file) => getRelativePluginPath(workingRoot, file));
  using temporaryDirectory = createTemporaryDirectory('check');
  const roots = {
    base: commit || setup ? join(temporaryDirectory.path, 'base') : realpathSync(base),
    head: setup ? join(temporaryDirectory.path, 'head') : workingRoot,
  };
  if (commit) await checkOutCommit(commit, workingRoot, roots.base);
  else if (setup) await copyPath(realpathSync(base), roots.base);
  if (setup) await (commit ? copyWorkingTree : copyPath)(workingRoot, roots.head);
  const subdirectory = relative(workingRoot, process.cwd());

  async function prepareRunnerConfig(side: Side): Promise<RunnerConfig> {
    const workingDirectory = join(roots[side], subdirectory);
    if (!existsSync(workingDirectory)) throw createSetupError(`the ${side} has no directory ${subdirectory}`);
    if (setup) await runSetupCommand(setup, workingDirectory, side, options);
    const missingPlugin = plugins.find((file) => !existsSync(join(roots[side], file)));
    if (missingPlugin) {
      throw createSetupError(`the ${side} has no ${missingPlugin}; a plugin must be on both sides to be timed`);
    }
    return {
      entry: resolveRunnerEntry(roots[side], side),
      workingDirectory,
      plugins: plugins.map((file) => join(roots[side], file)),
    };
  }

  const trees = {
    base: await prepareRunnerConfig('base'),
    head: await prepareRunnerConfig('head'),
    hasSeparateBuilds: isBacktrackPackage(workingRoot),
  };
  await assertBaseIsolated(trees, { ...options, workingRoot, baseRoot: roots.base });
  return await callback(trees);
}

function getRelativePluginPath(root: string, file: string): string {
  if (isInsideDirectory(root, resolve(file))) return relative(root, resolve(file));
  throw new UsageError(`the plugin ${file} is outside ${root}, so both sides would run the same file`, {
    code: 'invalid-plugin',
  });
}

async function runSetupCommand(
  command: string,
  cwd: string,
  side: Side,
  { signal, onNotice }: TreeOptions,
): Promise<void> {
  onNotice?.(`Setting up the ${side}: ${command}`);
  using child = new ManagedProcess(command, [], { cwd, shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  child.captureOutput(child.process.stdout);
  const exitDescription = await waitWithSignal(child.exitDescription, signal);
  if (child.process.exitCode === 0) return;
  const lastLines = child.stderrTail.trim().split('\n').slice(-MAX_SETUP_OUTPUT_LINES).filter(Boolean);
  throw createSetupError((nameOption) =>
    [`${nameOption('setup')} failed on the ${side} with ${exitDescription}`, ...lastLines].join('\n  '),
  );
}

function isBacktrackPackage(root: string): boolean {
  try {
    return JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).name === 'backtrack-bench';
  } catch {
    return false;
  }
}

/** A tree of backtrack-bench runs its own build. Any other tree's plugins run in this installation. */
function resolveRunnerEntry(root: string, side: Side): string {
  if (!isBacktrackPackage(root)) return getLocalRunnerConfig().entry;
  const entry = join(root, 'dist', RUNNER_SCRIPT);
  if (existsSync(entry)) return entry;
  throw createSetupError(
    (nameOption) => `the ${side} has no dist/${RUNNER_SCRIPT}; build both sides with ${nameOption('setup')} "npm ci"`,
  );
}
