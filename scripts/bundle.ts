// Bundles each entry apart, since loading a hundred small modules would double the start of every command and worker.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { build } from 'rolldown';

const ENTRIES = [
  'index',
  'cli/main',
  'worker',
  'problems/plugins/inspection-worker',
  'commands/benchmark/runner/main',
  'commands/trace/page/main',
];

/**
 * Each of these modules stays in one chunk with its static imports, however many lazy modules share them.
 * A module belongs to the first group that imports it, so a group precedes the groups that depend on it.
 */
const CHUNK_GROUPS = [
  { name: 'util', test: /src[/\\]util[/\\](errors|format|escape|buffer|version)\.ts$/ },
  { name: 'options', test: /(commands[/\\]options|plugins[/\\]references|io[/\\]input-paths)\.ts$/ },
  { name: 'problems', test: /src[/\\]problems[/\\]strategy-registry\.ts$/ },
  { name: 'formats', test: /src[/\\]io[/\\]formats\.ts$/ },
  { name: 'rows', test: /src[/\\]io[/\\]rows\.ts$/ },
  { name: 'abort', test: /src[/\\]util[/\\]abort\.ts$/ },
  { name: 'text-reader', test: /readers[/\\]text[/\\]reader\.ts$/ },
  { name: 'text-source', test: /readers[/\\]text[/\\]file-source\.ts$/ },
  { name: 'cli', test: /src[/\\]cli[/\\](arguments|command|terminal)\.ts$/ },
  { name: 'csv-writer', test: /io[/\\](writers[/\\]csv|row-output)\.ts$/ },
  { name: 'solve-transform', test: /(solve[/\\]transform|pipeline[/\\]jobs)\.ts$/ },
  { name: 'output', test: /(sink[/\\](sink|write-guard)|commands[/\\]recording|execution[/\\]dispatcher)\.ts$/ },
];

/** Only yargs is bundled too, since every command loads its fifty modules. As a dependency it is still audited. */
function isExternal(name: string, importer = '.'): boolean {
  return /^[^./]/.test(name) && name !== 'yargs' && relative('.', importer).startsWith('src');
}

export async function bundle(): Promise<void> {
  const packages = new Set<string>();
  for (const entry of ENTRIES) {
    const { output } = await build({
      input: `./src/${entry}.ts`,
      platform: 'node',
      external: (name, importer, isResolved) => !isResolved && isExternal(name, importer),
      resolve: { alias: { 'string-width': join(import.meta.dirname, 'ascii-width.ts') } },
      checks: { ineffectiveDynamicImport: false },
      output: {
        dir: dirname(`dist/${entry}`),
        chunkFileNames: 'chunks/[name]-[hash].js',
        // The trace page inlines its script, which therefore cannot import a chunk.
        codeSplitting: entry !== 'commands/trace/page/main' && { groups: CHUNK_GROUPS },
      },
    });
    for (const file of output.flatMap((chunk) => (chunk.type === 'chunk' ? chunk.moduleIds : []))) {
      const [directory] = /^.*node_modules[/\\][^/\\]+/.exec(relative('.', file)) ?? [];
      if (directory) packages.add(directory);
    }
  }
  const licences = [...packages].sort().map((directory) => {
    const [file] = globSync('[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*', { cwd: directory });
    return `${basename(directory)}\n\n${readFileSync(join(directory, file), 'utf8')}`;
  });
  writeFileSync('dist/BUNDLED-LICENSES.txt', [...new Set(licences)].join('\n\n'));
}
