import {
  cpSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withComparisonTrees } from '../../../src/commands/benchmark/gate/trees.ts';
import { createTemporaryDirectory, runCli } from '../../support/command.ts';
import { commitAllFiles, createRepository, runGit } from './repository.ts';

const SOLVER = '#!/bin/sh\necho 92\n';
const SEARCH = 'export function search() {}';
const createPlugin = (specifier) =>
  `import { search } from '${specifier}'; export default { problem: 'queens', search };`;

function prepareTrees(cwd, options, callback = async () => 'accepted') {
  const initialDirectory = process.cwd();
  process.chdir(cwd);
  vi.stubEnv('PWD', cwd);
  onTestFinished(() => {
    process.chdir(initialDirectory);
    vi.unstubAllEnvs();
  });
  return withComparisonTrees({ base: 'HEAD', plugins: [], signal: new AbortController().signal, ...options }, callback);
}

/**
 * `@TREE` is the working tree and `@OUT` a sibling directory. File names are relative to the tree, and `-> x` is a link.
 * Any `base` but HEAD is a copy of the tree.
 */
function checkScenario({
  command,
  plugin,
  files = {},
  changes = {},
  env = {},
  base = 'HEAD',
  name = 'tree',
  ...options
}) {
  const parent = realpathSync(createTemporaryDirectory());
  const root = join(parent, name);
  const expandPaths = (text) => text.replaceAll('@TREE', root).replaceAll('@OUT', join(parent, 'out'));
  const writeFiles = (entries) => {
    for (const [file, content] of Object.entries(entries)) {
      const path = join(root, file);
      mkdirSync(dirname(path), { recursive: true });
      if (content.startsWith('-> ')) symlinkSync(expandPaths(content.slice(3)), path);
      else writeFileSync(path, expandPaths(content), { mode: content.startsWith('#!') ? 0o755 : 0o644 });
    }
  };
  writeFiles({ 'solver.sh': SOLVER, 'lib/search.mjs': SEARCH, 'lib/tool': SOLVER, 'data/table.txt': '92' });
  writeFiles({ '../out/solver': SOLVER, '../out/search.mjs': SEARCH, ...files });
  if (plugin) writeFiles({ 'plugin.mjs': plugin });
  if (base === 'HEAD') commitAllFiles(root);
  else {
    cpSync(root, join(parent, 'copy'), { recursive: true, verbatimSymlinks: true });
    cpSync(join(parent, 'copy'), join(root, base), { recursive: true, verbatimSymlinks: true });
    runGit(root, 'init', '-q');
  }
  writeFiles(changes);
  for (const [variable, value] of Object.entries(env)) vi.stubEnv(variable, expandPaths(value));
  const result = prepareTrees(root, {
    ...options,
    base,
    setup: options.setup && expandPaths(options.setup),
    externals: command && { c: expandPaths(command) },
    plugins: plugin ? ['plugin.mjs'] : [],
  });
  return { result, expandPaths };
}

const createWrapper = (body) => ({ command: './run.sh {n}', files: { 'run.sh': `#!/bin/sh\n${body}\n` } });
const WORKSPACE_LINK = { 'node_modules/mine': '-> @TREE/lib' };
const PACKAGE = { 'node_modules/dep/search.mjs': SEARCH };

test.each([
  ['an absolute path', { command: '"@TREE/solver.sh" {n}' }, '@TREE/solver.sh'],
  ['a path with spaces', { command: `sh -c '"@TREE/solver.sh" {n}'`, name: 'my tree' }, '@TREE/solver.sh'],
  ['a home path', { command: '~/solver.sh {n}', env: { HOME: '@TREE' } }, '@TREE/solver.sh'],
  ['a variable', { command: '$SOLVER {n}', env: { SOLVER: '@TREE/solver.sh' } }, '@TREE/solver.sh'],
  ['a PATH entry', { command: 'solver.sh {n}', env: { PATH: `@TREE:${process.env.PATH}` } }, '@TREE/solver.sh'],
  ['an inline PATH', { command: 'PATH=/bin:@TREE/lib tool {n}' }, '@TREE/lib'],
  ['an inline PATH outside', { command: 'PATH=.:@OUT:$PATH solver {n}' }, '@OUT/solver'],
  ['a library path', { command: './solver.sh {n}', env: { PYTHONPATH: '@TREE/lib' } }, '@TREE/lib'],
  ['a change of directory', { command: 'cd @TREE && ./solver.sh {n}' }, '@TREE'],
  ['a file link', { command: './link {n}', files: { link: '-> @TREE/solver.sh' } }, '@TREE/solver.sh'],
  ['a directory link', { command: 'bin/tool {n}', files: { bin: '-> @TREE/lib' } }, '@TREE/lib/tool'],
  ['a link to an outside file', { command: './link {n}', files: { link: '-> @OUT/solver' } }, '@OUT/solver'],
  ['../ into the tree', { command: '../tree/solver.sh {n}', base: '../old' }, '@TREE/solver.sh'],
  ['../ from a nested base', { command: '../solver.sh {n}', base: './old' }, '@TREE/solver.sh'],
  ['../ from a sibling base', { command: '../out/solver {n}', base: '../old' }, '@OUT/solver'],
  ['../ from a commit', { command: '../out/solver {n}' }, '@OUT/solver'],
  ['an outside solver', { command: '@OUT/solver {n}' }, '@OUT/solver'],
  ['an outside solver with data', { command: '@OUT/solver data/table.txt {n}' }, '@OUT/solver'],
  ['an installed solver', { command: 'solver {n}', env: { PATH: `@OUT:${process.env.PATH}` } }, '@OUT/solver'],
  ['a command substitution', { command: '$(echo @OUT | sed s/out$/tree/)/solver.sh {n}' }, '@TREE/solver.sh'],
  ['backticks', { command: '`dirname @OUT`/tree/solver.sh {n}' }, '@TREE/solver.sh'],
  [
    'a substitution of an outside directory',
    { command: '$(dirname @OUT/x)/solver {n}', files: { solver: SOLVER } },
    '@OUT/solver',
  ],
  ['a wrapper with a glob', createWrapper('exec @TREE/solver.* "$@"'), '@TREE/solver.sh'],
  ['a wrapper', createWrapper('exec @TREE/solver.sh "$@"'), '@TREE/solver.sh'],
  ['a wrapper with a variable', createWrapper('parent=@OUT/..\n"$parent"/tree/solver.sh'), '@TREE/solver.sh'],
  ['a wrapper of an outside solver', createWrapper('cd "$(dirname "$0")"; exec @OUT/solver'), '@OUT/solver'],
  [
    'a wrapper that asks git',
    { ...createWrapper('$(git rev-parse --show-toplevel)/solver.sh'), base: './old' },
    '@TREE',
  ],
  [
    'nested wrappers',
    { command: 'sh a {n}', files: { a: 'node b.js', 'b.js': 'execFileSync("@TREE/solver.sh")' } },
    '@TREE/solver.sh',
  ],
  [
    'a variable that a script reads',
    { command: 'node a.js {n}', files: { 'a.js': 'run(process.env.SOLVER)' }, env: { SOLVER: '@TREE/solver.sh' } },
    '@TREE/solver.sh',
  ],
  ['a makefile', { command: 'make -s N={n}', files: { Makefile: 'all:\n\t@TREE/solver.sh' } }, '@TREE/solver.sh'],
  ['a setup command', { command: './built {n}', setup: 'cp @TREE/solver.sh built' }, '@TREE/solver.sh'],
  [
    'a data file that differs from the base',
    { command: './solver.sh @TREE/data/table.txt {n}', changes: { 'data/table.txt': '0' } },
    '@TREE/data/table.txt',
  ],
  [
    "an external's workspace link",
    { command: 'node a.js {n}', files: { ...WORKSPACE_LINK, 'a.js': 'import "mine/search.mjs"' } },
    '@TREE/lib/search.mjs',
  ],
  ['an absolute import', { plugin: createPlugin('@TREE/lib/search.mjs') }, '@TREE/lib/search.mjs'],
  ['a ../ import', { plugin: createPlugin('../out/search.mjs'), base: '../old' }, '@OUT/search.mjs'],
  ['a workspace import', { plugin: createPlugin('mine/search.mjs'), files: WORKSPACE_LINK }, '@TREE/lib/search.mjs'],
  [
    'an import through a directory link',
    { plugin: createPlugin('./src/search.mjs'), files: { src: '-> @TREE/lib' } },
    '@TREE/lib/search.mjs',
  ],
  [
    'a re-export of an outside plugin',
    { plugin: "export { default } from '@OUT/p.mjs'", files: { '../out/p.mjs': createPlugin('./search.mjs') } },
    '@OUT/p.mjs',
  ],
  [
    'a path that a plugin uses in its search',
    { plugin: "export default { problem: 'queens', search() { run('@TREE/solver.sh'); } }" },
    '@TREE/solver.sh',
  ],
])('refuses %s', async (_, scenario, expectedPath) => {
  const { result, expandPaths } = checkScenario(scenario);
  const error = await result.catch((reason) => reason);
  expect(error).toMatchObject({ name: 'UsageError', code: 'setup-failed' });
  expect(error.message.replaceAll(';', ' ')).toContain(` ${expandPaths(expectedPath)} `);
});

test.each([
  ['a relative path', { command: './solver.sh {n}' }],
  ['system tools', { command: `/usr/bin/env ${process.execPath} lib/search.mjs {n} | tail -1 2>/dev/null` }],
  ['an outside interpreter', { command: '@OUT/solver lib/search.mjs {n}' }],
  ['a module name', { command: 'PYTHONPATH=src python3 -m a.b {n}', files: { 'src/a/b.py': 'print(9 / 2)' } }],
  ['a virtual environment', { command: '@TREE/v/py solver.sh', changes: { 'v/py': SOLVER, 'v/pyvenv.cfg': '' } }],
  ['a build tool', { command: 'cargo run --release -- {n}', files: { 'Cargo.toml': '' } }],
  ['a relative PATH entry', { command: 'PATH=lib:$PATH tool {n}' }],
  ['substitutions within the base', { command: '"$(pwd)/solver.sh" -j $(echo 2) {n}' }],
  ['a data file', { command: './solver.sh --table=@TREE/data/table.txt {n}' }],
  ['an untracked data file', { command: './solver.sh @TREE/new.dat {n}', changes: { 'new.dat': '1' } }],
  ['a data directory', { command: './solver.sh @TREE/data {n}' }],
  ['a log file', { command: './solver.sh {n} 2>> @TREE/errors', changes: { errors: '' } }],
  ['a wrapper within the base', createWrapper('# was @TREE/solver.sh\nexec "$(dirname "$0")/solver.sh" "$@"')],
  [
    'a wrapper in a nested base',
    { command: 'bin/run {n}', files: { 'bin/run': '#!/bin/sh\ncd "$(dirname "$0")/.."\n./solver.sh' }, base: './old' },
  ],
  ['an external that is not selected', { command: '@OUT/solver {n}', strategies: ['other'] }],
  ['a relative import', { plugin: createPlugin('./lib/search.mjs') }],
  ['a third-party package', { plugin: createPlugin('dep/search.mjs'), changes: PACKAGE, base: './old' }],
  [
    'a relative workspace link',
    { plugin: createPlugin('mine/search.mjs'), files: { 'node_modules/mine': '-> ../lib' } },
  ],
])('accepts %s', async (_, scenario) => {
  expect(await checkScenario(scenario).result).toBe('accepted');
});

test('checks out a submodule at the commit of the base, and copies it without ignored files', async () => {
  const root = createRepository({ 'a.txt': '' });
  runGit(root, 'submodule', 'add', '-q', createRepository({ version: 'old', '.gitignore': 'built' }), 'sub');
  commitAllFiles(root);
  writeFileSync(join(root, 'sub/version'), 'new');
  commitAllFiles(join(root, 'sub'));
  writeFileSync(join(root, 'sub/built'), 'stale');
  const readBuilds = async ({ base, head }) =>
    [base, head].map(({ workingDirectory }) => readFileSync(join(workingDirectory, 'sub/built'), 'utf8'));
  const setup = 'cd sub && { test -e built || cp version built; }';
  expect(await prepareTrees(root, { setup }, readBuilds)).toEqual(['old', 'new']);
});

test('setup copies keep their modification times, on which make depends', async () => {
  const root = realpathSync(createTemporaryDirectory({ target: 'stale' }));
  utimesSync(join(root, 'target'), 1, 1);
  const getModificationTime = async ({ head }) => statSync(join(head.workingDirectory, 'target')).mtimeMs;
  expect(await prepareTrees(root, { base: createTemporaryDirectory(), setup: 'true' }, getModificationTime)).toBe(1000);
});

function runCheck(base, env = {}) {
  const cwd = createRepository({ 'solver.sh': SOLVER });
  const args = ['--queens', '8', '--no-record', '--external', `c=sh ${cwd}/solver.sh {n}`, '--base', base];
  return runCli(['check', ...args], { cwd, env });
}

test('check exits with 2 and names the shared file', async () => {
  const { code, stderr } = await runCheck('HEAD');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/uses \/.*\/solver\.sh on the base too/)]);
});

test('refuses the working tree as the base', async () => {
  expect((await runCheck('.')).stderr).toContain('is the working tree');
});

test('reports dubious ownership with its remedy', async () => {
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  expect((await runCheck('HEAD', env)).stderr).toMatch(/dubious ownership.*safe\.directory/s);
});
