import { spawnSync } from 'node:child_process';
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createPuzzleLines, UNIQUE } from '../../commands/solve/samples.ts';
import { CLI_PATH, createTemporaryDirectory, parseCsvRows, ROOT, runCli, spawnProcess } from '../../support/command.ts';

const reexport = (file) => `export { default } from ${JSON.stringify(file)};`;
const FILES = {
  'data.txt': createPuzzleLines(3),
  'data.txt.checkpoint': createPuzzleLines(3),
  'suite.json': '{"format":1,"plugins":["sudoku.mjs"],"workloads":[{"file":"data.txt"}]}',
  'sudoku.mjs': reexport('./sudoku-search.mjs'),
  'sudoku-search.mjs': reexport(join(ROOT, 'examples/plugins/first-empty.ts')),
  'queens.mjs': reexport('./queens-search.mjs'),
  'queens-search.mjs': reexport(join(ROOT, 'examples/plugins/row-by-row.ts')),
  'solver.sh': 'echo 92',
  'baseline.json': '{"format":1,"cases":[]}',
  'runs/bench.jsonl': readFileSync(join(ROOT, 'test/fixtures/release-0.1.0/results/bench.jsonl'), 'utf8'),
};

const BENCHMARK_INPUTS = [
  ['data.txt', 'data.txt'],
  ['--suite suite.json', 'suite.json', 'data.txt', 'sudoku.mjs', 'sudoku-search.mjs'],
  ['--queens 8 --plugin queens.mjs', 'queens.mjs', 'queens-search.mjs'],
  ['--queens 8 --external c=sh<solver.sh;:{n}', 'solver.sh'],
];
const COMMAND_INPUTS = [
  ['solve data.txt --plugin sudoku.mjs', 'data.txt', 'sudoku.mjs', 'sudoku-search.mjs'],
  ['queens 6 --plugin queens.mjs', 'queens.mjs', 'queens-search.mjs'],
  ['list --plugin sudoku.mjs', 'sudoku.mjs', 'sudoku-search.mjs'],
  ['trace sudoku data.txt', 'data.txt'],
  ['report runs', 'runs/bench.jsonl'],
  ['compare runs runs/bench.jsonl', 'runs/bench.jsonl'],
  ['check --queens 6 --baseline baseline.json', 'baseline.json'],
  ...['bench', 'check'].flatMap((name) =>
    BENCHMARK_INPUTS.map(([options, ...files]) => [`${name} ${options}`, ...files]),
  ),
];

const readText = (cwd, name) => readFileSync(join(cwd, name), 'utf8');
const runShell = (script, cwd, prefix = []) => {
  const [program, ...words] = [...prefix, 'bash', '-c', `backtrack() { "$0" "${CLI_PATH}" "$@"; }; ${script}`];
  return spawnProcess(program, [...words, process.execPath], { cwd }).done;
};

test.each(
  COMMAND_INPUTS.flatMap(([command, ...files]) => files.map((file) => [command, file])),
)('%s does not overwrite a hard link to %s', async (command, file) => {
  const cwd = createTemporaryDirectory(FILES);
  linkSync(join(cwd, file), join(cwd, 'alias'));
  const { code, stderr } = await runCli([...command.split(' '), '-o', 'alias'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot write alias: it is also the input')]);
  expect(readText(cwd, 'alias')).toBe(FILES[file]);
});

test('--restart does not remove an input that has the name of the checkpoint', async () => {
  const cwd = createTemporaryDirectory(FILES);
  const { code } = await runCli(['solve', 'data.txt.checkpoint', '-o', 'data.txt', '--restart'], { cwd });
  expect([code, readText(cwd, 'data.txt.checkpoint')]).toEqual([2, FILES['data.txt.checkpoint']]);
});

describe('check --update', () => {
  const runCheck = (cwd, options) => runCli(['check', 'data.txt', ...options.split(' ')], { cwd });
  const listStrategies = (cwd) => JSON.parse(readText(cwd, 'new.json')).cases.map(({ strategy }) => strategy);

  test.each(['suite.json', 'data.txt'])('does not overwrite %s, which is not a baseline', async (file) => {
    const cwd = createTemporaryDirectory(FILES);
    expect((await runCheck(cwd, `-s mrv --update --baseline ${file}`)).code).toBe(2);
    expect(readText(cwd, file)).toBe(FILES[file]);
  });

  test('does not write the report over a new baseline', async () => {
    const { code, stderr } = await runCheck(
      createTemporaryDirectory(FILES),
      '-s mrv --update --baseline new.json -o ./new.json',
    );
    expect([code, stderr]).toEqual([2, expect.stringContaining('also written as new.json')]);
  });

  test('keeps the other cases unless --prune is given', async () => {
    const cwd = createTemporaryDirectory(FILES);
    for (const name of ['mrv', 'dlx']) await runCheck(cwd, `-s ${name} --update --baseline new.json`);
    expect(listStrategies(cwd)).toEqual(['mrv', 'dlx']);
    expect((await runCheck(cwd, '-s mrv --baseline new.json')).code).toBe(0);
    await runCheck(cwd, '-s dlx --update --prune --baseline new.json');
    expect(listStrategies(cwd)).toEqual(['dlx']);
  });
});

describe('replacing an output', () => {
  const SOLVE = 'backtrack solve data.txt -q --no-record';
  const expectSolved = (text) =>
    expect(parseCsvRows(text).map(({ solution }) => solution)).toEqual(
      UNIQUE.slice(0, 3).map(({ solution }) => solution),
    );

  test.each([
    '-o /dev/stdout >> log',
    '-o /dev/stderr 2>> log',
    '-o /dev/fd/7 7>> log',
    '-o link-to-stdout >> log',
  ])('%s appends', async (redirection) => {
    const cwd = createTemporaryDirectory({ ...FILES, log: 'earlier\n' });
    symlinkSync('/dev/stdout', join(cwd, 'link-to-stdout'));
    expect((await runShell(`${SOLVE} ${redirection}`, cwd)).code).toBe(0);
    expect(readText(cwd, 'log')).toMatch(/^earlier\n/);
    expectSolved(readText(cwd, 'log').slice('earlier\n'.length));
  });

  test('keeps its mode, whatever the umask', async () => {
    const cwd = createTemporaryDirectory({ ...FILES, 'out.csv': 'old' });
    chmodSync(join(cwd, 'out.csv'), 0o666);
    await runShell(`umask 077; ${SOLVE} -o out.csv`, cwd);
    expect(statSync(join(cwd, 'out.csv')).mode & 0o777).toBe(0o666);
    expectSolved(readText(cwd, 'out.csv'));
  });

  test('keeps a dangling symbolic link', async () => {
    const cwd = createTemporaryDirectory(FILES);
    symlinkSync('runs/out.csv', join(cwd, 'link.csv'));
    await runShell(`${SOLVE} -o link.csv`, cwd);
    expect(lstatSync(join(cwd, 'link.csv')).isSymbolicLink()).toBe(true);
    expectSolved(readText(cwd, 'runs/out.csv'));
  });

  const UNSHARE = ['unshare', '--map-root-user', '--mount'];
  const canMount = spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'mount', '--bind', ROOT, ROOT]).status === 0;

  test.skipIf(!canMount).each([
    ['writable', 'true'],
    ['read-only', 'mount --bind -o ro mounts mounts'],
  ])('works on a file that is bind-mounted in a %s directory', async (_name, setup) => {
    const cwd = createTemporaryDirectory({ ...FILES, 'host.csv': 'old'.repeat(1000), 'mounts/out.csv': '' });
    const script = `${setup} && mount --bind host.csv mounts/out.csv && ${SOLVE} -o mounts/out.csv`;
    expect(await runShell(script, cwd, UNSHARE)).toMatchObject({ code: 0, stderr: '' });
    expectSolved(readText(cwd, 'host.csv'));
    expect(readdirSync(join(cwd, 'mounts'))).toEqual(['out.csv']);
  });
});
