import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createTemporaryDirectory, parseCsvRows, ROOT, spawnProcess } from './support/command.ts';

const PROGRAM = `import { countQueens, type SolveResult, solve, solveMany } from 'backtrack-bench';
const one: SolveResult = solve('1.3434.221.343.1');
const statuses: string[] = [];
for await (const { status } of solveMany('node_modules/backtrack-bench/datasets/easy.csv')) statuses.push(status);
console.log(one.solution, statuses.length, String((await countQueens(8)).solutions));`;

const TSC = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', '--types', 'node'];

/** Unpacks the packed package beside its declared dependencies and nothing else, with no use of the network. */
async function installPackage(cwd) {
  const { files, dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // Packing runs the build, which other tests are using, so a copy without scripts is packed.
  const copy = createTemporaryDirectory({
    'package.json': readFileSync(join(ROOT, 'package.json'), 'utf8').replace('"prepare"', '"unused"'),
  });
  for (const directory of new Set(files.map((entry) => entry.replace('!', '').split('/')[0]))) {
    cpSync(join(ROOT, directory), join(copy, directory), { recursive: true });
  }
  const { stdout: tarball } = await spawnProcess('npm', ['pack', '--silent'], { cwd: copy }).done;
  const target = join(cwd, 'node_modules/backtrack-bench');
  mkdirSync(target, { recursive: true });
  await spawnProcess('tar', ['xzf', join(copy, tarball.trim()), '--strip-components=1'], { cwd: target }).done;
  for (const name of [...Object.keys(dependencies), '@types/node']) {
    mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name));
  }
  return target;
}

test('the packed package serves as a command, with a plugin, and as a strictly typed library', async () => {
  const cwd = createTemporaryDirectory({ 'package.json': '{"type":"module"}', 'program.ts': PROGRAM });
  const target = await installPackage(cwd);
  const node = (...words) => spawnProcess(process.execPath, words, { cwd }).done;
  cpSync(join(target, 'examples/plugins'), join(cwd, 'plugins'), { recursive: true });
  const plugin = 'plugins/first-empty.ts';
  const command = join(target, 'dist/cli/main.js');
  const [compiled, solved, counted] = await Promise.all([
    node(...TSC, 'program.ts'),
    node(command, 'solve', join(target, 'datasets/easy.csv'), '--plugin', plugin, '--strict'),
    node(command, 'queens', '14'),
  ]);
  expect(compiled).toMatchObject({ code: 0, stdout: '' });
  expect([solved.code, parseCsvRows(solved.stdout).length]).toEqual([0, 100]);
  expect(parseCsvRows(counted.stdout)[0].solutions).toBe('365596');
  expect((await node('program.js')).stdout).toBe('1234341221434321 100 92\n');
});

test('the bundle exports exactly the public names', async () => {
  expect(Object.keys(await import(join(ROOT, 'dist/index.js'))).sort()).toEqual([
    'UsageError',
    'analyzeFiles',
    'augmentFiles',
    'benchmark',
    'compareResults',
    'countQueens',
    'createReport',
    'dedupeFiles',
    'explore',
    'findQueens',
    'generate',
    'listQueens',
    'listStrategies',
    'rate',
    'rateMany',
    'readResults',
    'runCheck',
    'runProblem',
    'serveJobs',
    'shrinkPuzzle',
    'solve',
    'solveFiles',
    'solveMany',
    'trace',
  ]);
});
