// Classifies the files that the base of `check --base` uses.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Real paths. Either may contain the other. */
export interface TreeRoots {
  workingRoot: string;
  baseRoot: string;
}

/** `installed` is an interpreter, a system tool or a third-party package; `outside` is anything else in neither tree. */
export type FileOrigin = 'base' | 'working-tree' | 'installed' | 'outside';

const DATA_EXTENSION = /\.(txt|[ct]sv|jsonl?|ya?ml|toml|ini|cfg|conf|xml|dat|bin|db|sqlite|sd[km]|parquet|gz|log|md)$/i;
const SOURCE_EXTENSION = /\.(sh|bash|[cm]?[jt]s|py|rb|pl|php|lua|jl|r|awk|go|java|jar|class|wasm|so|dylib|dll|exe)$/i;
const SYSTEM_PATH = /^\/(usr|s?bin|lib\w*|etc|dev|proc|sys|nix|snap|System|Library|opt\/homebrew)\//;
const PACKAGE_DIRECTORY = /(^|[/\\])(node_modules|site-packages)([/\\]|$)/;
/** The root of a Python or conda environment contains one of these. */
const ENVIRONMENT_MARKERS = ['pyvenv.cfg', 'conda-meta'];

export function isInsideDirectory(directory: string, path: string): boolean {
  const relativePath = relative(directory, path);
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath);
}

/** From `path` itself to the root of the file system. */
export function listAncestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...listAncestors(dirname(path))];
}

/** `path` is a real path, so a workspace link in node_modules has the origin of its source. */
export function getFileOrigin(path: string, { workingRoot, baseRoot }: TreeRoots): FileOrigin {
  const ancestors = listAncestors(path);
  const rootIndex = ancestors.findIndex((ancestor) => ancestor === baseRoot || ancestor === workingRoot);
  const root = ancestors[rootIndex] as string | undefined;
  if (root === baseRoot) return 'base';
  const isInPackage =
    PACKAGE_DIRECTORY.test(root ? relative(root, path) : path) ||
    ancestors
      .slice(0, rootIndex)
      .some((ancestor) => ENVIRONMENT_MARKERS.some((name) => existsSync(join(ancestor, name))));
  if (isInPackage) return 'installed';
  if (root) return 'working-tree';
  const ownRoot = dirname(fileURLToPath(import.meta.resolve('#root/package.json')));
  return SYSTEM_PATH.test(path) || isInsideDirectory(ownRoot, path) ? 'installed' : 'outside';
}

/** Whether the inherited PATH has `path` under `name`, possibly as a link. */
export function isOnSearchPath(path: string, name: string): boolean {
  const directories = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return directories.some((directory) => getRealPath(join(directory, name)) === path);
}

/** Undefined if `path` does not exist. */
export function getRealPath(path: string): string | undefined {
  return existsSync(path) ? realpathSync(path) : undefined;
}

/** A non-executable file in a data format, a special file, or a directory that contains only these. */
export function isDataPath(path: string): boolean {
  const stats = statSync(path);
  if (stats.isFile()) return DATA_EXTENSION.test(path) && !isProgramFile(path);
  if (!stats.isDirectory()) return true;
  return readdirSync(path, { withFileTypes: true }).every(
    (entry) => !entry.isSymbolicLink() && isDataPath(join(path, entry.name)),
  );
}

export function isProgramFile(path: string): boolean {
  const stats = statSync(path);
  return stats.isFile() && ((stats.mode & 0o111) !== 0 || SOURCE_EXTENSION.test(path));
}
