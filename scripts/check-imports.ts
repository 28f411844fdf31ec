// Part of `npm run lint`: each directory of src/ may import only itself, util/ and the directories listed here.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const FEATURES = ['search', 'sudoku', 'queens', 'io', 'problems', 'execution', 'results', 'report'];

const ALLOWED_IMPORTS: Record<string, string[]> = {
  sudoku: ['search'],
  queens: ['search'],
  io: ['sudoku'],
  problems: ['search', 'sudoku', 'queens', 'io'],
  report: ['results'],
  commands: FEATURES,
  library: ['commands', 'io', 'results'],
  cli: ['commands', 'io', 'problems', 'queens', 'report'],
  'index.ts': ['library', 'commands', 'problems', 'results'],
  'worker.ts': ['commands', 'execution', 'problems'],
};

for (const file of globSync('src/**/*.ts')) {
  const importer = file.split(sep)[1];
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
    const imported = join(dirname(file), specifier).split(sep)[1];
    if ([importer, 'util', ...(ALLOWED_IMPORTS[importer] ?? [])].includes(imported)) continue;
    console.error(`${file}: src/${importer} may not import src/${imported} (${specifier})`);
    process.exitCode = 1;
  }
}
