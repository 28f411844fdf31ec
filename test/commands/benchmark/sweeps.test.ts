import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runExternal } from '../../../src/commands/benchmark/external/invocation.ts';
import { createExternalSolver } from '../../../src/commands/benchmark/external/solver.ts';
import { benchmark, compareResults, createReport, listStrategies, runCheck } from '../../../src/index.ts';
import { resolvePluginSources } from '../../../src/problems/plugins/sources.ts';
import { createTemporaryDirectory, parseCsvRows, runCli } from '../../support/command.ts';
import { createBatch, createUniquePuzzle, findReferenceSolutions, formatGrid } from '../../support/puzzles.ts';

const { signal } = new AbortController();
/** Ample on a loaded machine, so that nothing here depends on speed. */
const SINGLE_ROUND = { rounds: 1, budgetMs: 1_200_000 };
const filterOutcomes = (lines) => lines.filter(({ type }) => type === 'outcome');
const readCsv = (...path) => parseCsvRows(readFileSync(join(...path), 'utf8'));

/** A queens plugin that runs `prologue` on its second line. It visits 16 nodes on the 4 x 4 board. */
function createQueensPlugin(prologue = '', parameters = '{}') {
  return `export default { problem: 'queens', parameters: ${parameters}, search({ n, allowed }, meter, parameters) {
  ${prologue}
  function fillRows(queens) {
    const row = queens.length;
    if (row === n) return meter.solution(queens);
    const isSafe = (column) => queens.every((at, above) => at !== column && Math.abs(at - column) !== row - above);
    const columns = [...Array(n).keys()].filter((column) => (allowed[row] >>> column) & 1 && isSafe(column));
    return columns.every((column) => meter.place(row, column, false) && fillRows([...queens, column]));
  }
  fillRows([]);
} };`;
}

const EXTRA_NODES = 'for (let index = 0; index < parameters.extra; index++) meter.place(0, 0, false);';

test('each variant has its own row, profile and baseline case', async () => {
  const suite = { format: 1, plugins: ['tuned=mine.js'], parameters: { extra: [1, 2] }, workloads: [{ queens: 4 }] };
  const directory = createTemporaryDirectory({
    'mine.js': createQueensPlugin(EXTRA_NODES, '{ extra: 0 }'),
    'suite.json': JSON.stringify(suite),
  });
  const options = { suite: join(directory, 'suite.json'), strategies: ['tuned'] };
  const { lines, path } = await benchmark({
    ...options,
    ...SINGLE_ROUND,
    reference: 'tuned[extra=2]',
    results: directory,
  });
  expect(lines[1]).toMatchObject({ type: 'workload', reference: 'tuned[extra=2]' });
  expect(filterOutcomes(lines)).toMatchObject([
    { strategy: 'tuned[extra=1]', status: 'ok', baseName: 'tuned', parameters: { extra: 1 }, instanceNodes: [17] },
    { strategy: 'tuned[extra=2]', status: 'ok', baseName: 'tuned', parameters: { extra: 2 }, instanceNodes: [18] },
  ]);
  expect(parseCsvRows((await createReport(path)).text).map(({ nodes }) => nodes)).toContain('18');
  expect((await compareResults(path, path)).cases).toHaveLength(2);

  const gate = { ...options, baseline: join(directory, 'baseline.json') };
  expect((await runCheck({ ...gate, update: true })).passed).toBe(true);
  const changedSource = createQueensPlugin(EXTRA_NODES.replace('.extra', '.extra ** 2'), '{ extra: 0 }');
  writeFileSync(join(directory, 'mine.js'), changedSource);
  const profile = join(directory, 'profiles');
  const { cases } = await runCheck({ ...gate, strategies: ['tuned[extra=2]'], profile });
  expect(cases).toMatchObject([{ verdict: 'regressed', detail: 'nodes rose from 18 to 20' }]);
  expect(readdirSync(profile)).toEqual(['tuned[extra=2].cpuprofile']);
  const { nodes } = JSON.parse(readFileSync(join(profile, 'tuned[extra=2].cpuprofile'), 'utf8'));
  expect(nodes.map(({ callFrame }) => callFrame.functionName)).toContain('fillRows');
});

test('queens runs a plugin with its defaults, and an exception names its file and line', async () => {
  const source = createQueensPlugin('throw new Error("extra is " + parameters.extra);', '{ extra: 7 }');
  const cwd = createTemporaryDirectory({ 'mine.js': source });
  const { stdout, stderr } = await runCli(['queens', '4', '--plugin', 'mine.js', '--no-record'], { cwd });
  expect(stdout + stderr).toContain('extra is 7 (mine.js:2)');
  const strategies = await listStrategies({ plugins: [join(cwd, 'mine.js')] });
  expect(strategies.at(-1)).toMatchObject({ problem: 'queens', strategy: 'mine' });
});

test('a directory is graded with a status and a reason for each solver', async () => {
  const cwd = createTemporaryDirectory({
    'class/ann/solver.js': createQueensPlugin(),
    'class/invalid.js': createQueensPlugin('meter.solution([0, 1, 2, 3]);'),
    'class/loops.js': createQueensPlugin('for (;;);'),
    'class/syntax.js': createQueensPlugin('let = = 1;'),
    'class/throws.js': createQueensPlugin('null.length;'),
  });
  const args = ['--queens', '4', '--plugin', 'class', '-s', 'ann,invalid,loops,syntax,throws', '--instances', 'i.csv'];
  const limits = ['--rounds', '1', '--budget', '20m', '--timeout', '500ms'];
  const { code, stdout, stderr } = await runCli(['bench', ...args, ...limits], { cwd });
  expect(code).toBe(1);
  expect(parseCsvRows(stdout).flatMap((row) => (row.ns_per_instance ? row.strategy : []))).toEqual(['ann']);
  expect(stderr).toMatch(/syntax failed to load: .*\(class\/syntax\.js:2\)/);
  expect(stderr).toMatch(/throws .*\(class\/throws\.js:2\)/);
  const [file] = readdirSync(join(cwd, 'results'));
  const lines = readFileSync(join(cwd, 'results', file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const expected = { ann: 'ok', invalid: 'wrong', loops: 'timeout', syntax: 'load-error', throws: 'crashed' };
  for (const rows of [filterOutcomes(lines), readCsv(cwd, 'i.csv')]) {
    expect(Object.fromEntries(rows.map(({ strategy, status }) => [strategy, status]))).toEqual(expected);
  }
});

test('a directory names its solvers, and reports what it renames or skips', () => {
  const names = [
    'a.ts',
    'a.d.ts',
    '.b.js',
    'mrv.js',
    'notes.txt',
    'c/src/x.js',
    'c/node_modules/y.js',
    'd/x.js',
    'd/y.js',
  ];
  const directory = createTemporaryDirectory(Object.fromEntries(names.map((name) => [name, ''])));
  const notices = [];
  const sources = resolvePluginSources([{ file: directory }], { onNotice: (notice) => notices.push(notice) });
  expect(sources.map(({ name }) => name)).toEqual(['a', 'c', join(directory, 'mrv.js')]);
  expect(notices).toEqual([expect.stringContaining('2 source files'), expect.stringContaining('"mrv" is taken')]);
});

test.each([
  [{ parameters: { depth: 1 } }, 'depth is not declared by any plugin'],
  [{ parameters: { n: 1 }, externals: { c: 'echo {n}' } }, '{n} is reserved'],
  [{ reference: 'mrv', strategies: ['naive'] }, 'reference must be naive; received "mrv"'],
  [{ instances: 'rows.html' }, 'instances must be a csv'],
])('%j is rejected', async (options, message) => {
  await expect(benchmark({ queens: 4, ...options })).rejects.toThrow(message);
});

test('the instances file cannot replace a module that a plugin imports', async () => {
  const directory = createTemporaryDirectory({
    'mine.js': `import './helper.mjs';${createQueensPlugin()}`,
    'helper.mjs': '//',
  });
  const options = { queens: 4, plugins: [join(directory, 'mine.js')], instances: join(directory, 'helper.mjs') };
  await expect(benchmark(options)).rejects.toThrow('it is also the input');
  expect(readFileSync(join(directory, 'helper.mjs'), 'utf8')).toBe('//');
});

const puzzles = [1, 2, 3].map((seed) => createUniquePuzzle(seed).puzzle);
const solutions = puzzles.map((puzzle) => formatGrid(findReferenceSolutions(puzzle)[0]));
const createWork = (grids, question) => ({ problem: 'sudoku', question, batch: createBatch(grids) });
const EXHAUSTIVE_LIMITS = { timeoutMs: 700, maxNodes: Infinity, budgetMs: Infinity, isExhaustive: true };

test('exhaustive covers every instance whatever the budget, in the order of the input', async () => {
  const directory = createTemporaryDirectory({ 'a.txt': puzzles.map((puzzle) => formatGrid(puzzle)).join('\n') });
  const options = { files: [join(directory, 'a.txt')], strategies: ['mrv'], instances: join(directory, 'i.csv') };
  const { lines } = await benchmark({ ...options, exhaustive: true, budgetMs: 1 });
  const rows = readCsv(directory, 'i.csv');
  expect(Object.keys(rows[0]).join()).toBe('workload,line,puzzle,strategy,status,ns,nodes,guesses,note');
  expect(rows).toMatchObject(
    puzzles.map((puzzle, index) => ({ line: `${index + 1}`, puzzle: formatGrid(puzzle), status: 'ok' })),
  );
  expect(filterOutcomes(lines)[0].instanceNodes).toEqual(lines[1].lines.map((line) => Number(rows[line - 1].nodes)));
});

test.each([
  ['unique', `${solutions[0]} solutions=1 nodes=41 guesses=2`, { answer: 'unique', nodes: 41, guesses: 2 }],
  ['unique', `${solutions[0]} solutions=2`, { answer: 'multiple' }],
  ['first', `${solutions[0]} solutions=2`, { answer: 'solved' }],
  ['unique', 'none solutions=0 nodes=5', { answer: 'unsolvable', nodes: 5 }],
  ['unique', solutions[0], { answer: 'error' }],
  ['unique', `${solutions[0]} solutions=0`, { answer: 'error' }],
  ['unique', 'none solutions=1', { answer: 'error' }],
  ['unique', `${solutions[1]} solutions=1`, { answer: 'error' }],
  ['count', '92 nodes=2056', { answer: '92', nodes: 2056 }],
  ['count', 'solutions=92 in 3 ms', { answer: '92' }],
])('in mode %s, an external that writes %s', async (question, output, expected) => {
  const work = question === 'count' ? { problem: 'queens', question, n: 8 } : createWork([puzzles[0]], question);
  const { answers } = await runExternal({ command: `echo ${output}`, workingDirectory: '.' }, work, 30_000, signal);
  expect(answers).toMatchObject([expected]);
});

test('an external is gated by its counters, and must prove uniqueness', async () => {
  const baseline = join(createTemporaryDirectory(), 'baseline.json');
  const checkCommand = (command, options) => runCheck({ baseline, externals: { c: command }, ...options });
  const options = { queens: 4, parameters: { depth: 3 } };
  await checkCommand('echo {n} 2 nodes=1{depth}', { ...options, update: true });
  expect((await checkCommand('echo {n} 2 nodes=2{depth}', options)).cases).toMatchObject([
    { strategy: 'c[depth=3]', verdict: 'regressed', detail: 'nodes rose from 13 to 23' },
  ]);
  const directory = createTemporaryDirectory({ 'a.txt': formatGrid(puzzles[0]) });
  const patternGrid = '123456789456789123789123456234567891567891234891234567345678912678912345912345678';
  const claimsUnique = `read grid; [ $grid = ${formatGrid(puzzles[0])} ] && grid=${solutions[0]} || grid=${patternGrid}; echo $grid solutions=1`;
  const { cases } = await checkCommand(claimsUnique, { files: [join(directory, 'a.txt')], update: true });
  expect(cases).toMatchObject([{ verdict: 'wrong', detail: expect.stringContaining('several solutions') }]);
});

test('under exhaustive, the timeout of an external affects only its own instance', async () => {
  const branches = [0, 2].map((index) => `${formatGrid(puzzles[index])}) echo ${solutions[index]};;`).join(' ');
  const command = `while read grid; do case $grid in ${branches} ${formatGrid(puzzles[1])}) sleep 600;; *) echo none;; esac; done`;
  const solver = createExternalSolver('c', { command, workingDirectory: '.' });
  const { instanceResults } = await solver.runVerification(createWork(puzzles, 'first'), EXHAUSTIVE_LIMITS, signal);
  expect(instanceResults.map(({ answer }) => answer)).toEqual(['solved', 'gave-up', 'solved']);
});
