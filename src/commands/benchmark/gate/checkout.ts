// Copies commits and working trees. The user's tree, index and refs are only read.
import { execFile } from 'node:child_process';
import { existsSync, lstatSync, statSync } from 'node:fs';
import { cp, mkdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { createOptionError, getErrorMessage, UsageError } from '../../../util/errors.ts';

export async function runGit(args: string[], cwd = '.', env = {}): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: Infinity };
  return (await promisify(execFile)('git', args, options)).stdout.replace(/\n$/, '');
}

function resolveCommit(ref: string, repository = '.'): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  return runGit(args, repository).catch(() => undefined);
}

/** Undefined if `base` is a directory. A name that is both means the ref; `./name` means the directory. */
export async function findBaseCommit(base: string): Promise<string | undefined> {
  const commit = await resolveCommit(base);
  if (commit || statSync(base, { throwIfNoEntry: false })?.isDirectory()) return commit;
  const isShallow = await runGit(['rev-parse', '--is-shallow-repository'], '.', { LC_ALL: 'C' }).catch((error) => {
    // For "dubious ownership", git's own message includes the safe.directory command that fixes it.
    const message: string = error.stderr?.trim() || getErrorMessage(error);
    const cause = message.includes('not a git repository') ? 'finds no repository here' : `failed: ${message}`;
    throw createOptionError('base', `${base} is not a directory, and git ${cause}`);
  });
  throw createOptionError(
    'base',
    isShallow === 'false'
      ? `${base} is neither a commit of this repository nor a directory`
      : `${base} is not in this shallow clone; fetch it first (git fetch --unshallow, or fetch-depth: 0 on GitHub)`,
  );
}

/** Includes the submodules that the working tree has initialised, at the commits that `commit` records. */
export async function checkOutCommit(commit: string, repository: string, target: string): Promise<void> {
  await mkdir(target, { recursive: true });
  // Unlike `git worktree`, a separate index stores nothing in the repository. No tracked path can be named .git.
  const env = { GIT_INDEX_FILE: join(target, '.git') };
  await runGit(['-c', 'core.splitIndex=false', 'read-tree', commit], repository, env);
  await runGit(['checkout-index', '--all', `--prefix=${target}/`], repository, env);
  await rm(env.GIT_INDEX_FILE);
  for (const entry of (await runGit(['ls-tree', '-r', '-z', commit], repository)).split('\0')) {
    const [, submoduleCommit, path] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? [];
    if (!path || !isRepositoryRoot(join(repository, path))) continue;
    const submodule = join(repository, path);
    if (!(await resolveCommit(submoduleCommit, submodule))) {
      throw new UsageError(`the submodule ${submodule} lacks the base's commit ${submoduleCommit}; fetch it first`, {
        code: 'setup-failed',
      });
    }
    await checkOutCommit(submoduleCommit, submodule, join(target, path));
  }
}

function isRepositoryRoot(directory: string): boolean {
  return existsSync(join(directory, '.git'));
}

/** Copies every file that git does not ignore, in submodules too, with its uncommitted changes. */
export async function copyWorkingTree(root: string, target: string): Promise<void> {
  const files = await runGit(['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--deduplicate'], root);
  await mkdir(target, { recursive: true });
  for (const file of files.split('\0').filter(Boolean)) {
    const source = join(root, file);
    const stats = lstatSync(source, { throwIfNoEntry: false });
    if (stats?.isDirectory() && isRepositoryRoot(source)) await copyWorkingTree(source, join(target, file));
    else if (stats) await copyPath(source, join(target, file));
  }
}

/** Preserves modification times, without which `make` could keep a binary that is older than its source. */
export async function copyPath(source: string, target: string): Promise<void> {
  const shouldCopy = (path: string): boolean => basename(path) !== '.git';
  const options = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter: shouldCopy };
  await cp(source, target, options).catch((error) => {
    throw new UsageError(`cannot copy ${source}: ${getErrorMessage(error)}`, { code: 'setup-failed' });
  });
}
