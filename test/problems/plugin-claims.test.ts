import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countQueens, findQueens, listQueens, solveMany } from '../../src/library/functions.ts';
import { createTemporaryDirectory, parseCsvRows, ROOT, runCli, spawnProcess } from '../support/command.ts';

const UNIQUE = '.234341221434321';
/** A 4x4 grid has 288 completions, and the first row has 24 permutations, so this has 12. */
const MULTIPLE = '1234............';

/** Writes a plugin that searches correctly, except that `report` replaces `meter.solution`. It counts no nodes. */
function writePlugin(problem, report) {
  const strategy = join(ROOT, `src/${problem}/strategies/naive.ts`);
  const source = `import { naive } from ${JSON.stringify(strategy)};
    export default { problem: '${problem}', search(start, meter) {
      let count = 0;
      const solution = (values) => (count++, ${report});
      naive.search(start, { visit() {}, undo() {}, place: () => true, solution });
    } };`;
  return [join(createTemporaryDirectory({ 'claims.js': source }), 'claims.js')];
}

const CORRECT = 'meter.solution(values)';
const FIRST_ONLY = 'meter.solution(values) && false';
const TWICE = 'meter.solution(values) && meter.solution(values)';
const HALF_TWICE = `count % 2 === 0 || (${TWICE})`;

function solveWithPlugin(report, grid, options) {
  return Array.fromAsync(solveMany([grid], { plugins: writePlugin('sudoku', report), workers: 1, ...options }));
}

test.each([
  ['unsolvable', 'false', UNIQUE, {}],
  ['unsolvable under first', 'false', UNIQUE, { first: true }],
  ['unique', FIRST_ONLY, MULTIPLE, {}],
  ['multiple', TWICE, UNIQUE, {}],
  ['count', 'meter.solution(values) && count < 5', MULTIPLE, { count: 100 }],
  ['incomplete list', 'meter.solution(values) && count < 5', MULTIPLE, { all: true }],
  ['list with duplicates', HALF_TWICE, MULTIPLE, { all: true }],
])('refutes a sudoku claim: %s', async (_claim, report, grid, options) => {
  expect(await solveWithPlugin(report, grid, options)).toMatchObject([
    { status: 'error', note: expect.stringMatching(/built-in solver|twice/) },
  ]);
});

test('accepts a correct sudoku list', async () => {
  const results = await solveWithPlugin(CORRECT, MULTIPLE, { all: true });
  expect(results.map(({ status, note }) => note ?? status)).toEqual(Array(12).fill('multiple'));
});

test('marks a sudoku status that the built-in solver cannot decide', async () => {
  expect(await solveWithPlugin('false', MULTIPLE, { maxNodes: 1 })).toMatchObject([
    { status: 'unsolvable', note: expect.stringContaining('unconfirmed') },
  ]);
});

test('solve exits with 1 for an empty search', async () => {
  const cwd = createTemporaryDirectory({ 'empty.js': "export default { problem: 'sudoku', search() {} };" });
  const dataset = join(ROOT, 'datasets/easy.csv');
  const { code, stdout } = await runCli(['solve', dataset, '--plugin', 'empty.js', '-j', '1'], { cwd });
  expect([code, ...new Set(parseCsvRows(stdout).map(({ status }) => status))]).toEqual([1, 'error']);
});

const getQueensOptions = (report, options) => ({ plugins: writePlugin('queens', report), workers: 1, ...options });
const place = [[1, 1]];

test.each([
  ['duplicates that total 92', countQueens, HALF_TWICE, {}, 'twice'],
  ['a count around a fixed queen', countQueens, FIRST_ONLY, { place }, 'missed'],
  ['unsolvable around a fixed queen', findQueens, 'false', { place }, 'this board has one'],
])('refutes a queens claim: %s', async (_claim, run, report, options, cause) => {
  const result = await run(8, getQueensOptions(report, options));
  expect(result).toMatchObject({ status: 'error', note: expect.stringContaining(cause) });
});

test('refutes an incomplete queens list around a fixed queen', async () => {
  await expect(Array.fromAsync(listQueens(8, getQueensOptions(FIRST_ONLY, { place })))).rejects.toThrow('missed');
});

test('marks a queens count that the built-in solver cannot decide', async () => {
  const result = await countQueens(8, getQueensOptions(CORRECT, { place, maxNodes: 2 }));
  expect(result).toMatchObject({ solutions: 4n, note: expect.stringContaining('unconfirmed') });
});

test.runIf(process.platform === 'linux')('an address space limit gives a remedy that works', async () => {
  const script = `import { solve } from ${JSON.stringify(join(ROOT, 'dist/index.js'))}; solve('${UNIQUE}');`;
  const words = [
    '-c',
    'ulimit -v 4000000; exec "$@"',
    'sh',
    process.execPath,
    join(createTemporaryDirectory({ 'a.mjs': script }), 'a.mjs'),
  ];
  const { stderr } = await spawnProcess('sh', words).done;
  const [, flag] = stderr.match(/^Error: .*ulimit -v.*NODE_OPTIONS=([\w-]+)/m);
  expect(await spawnProcess('sh', words, { env: { NODE_OPTIONS: flag } }).done).toMatchObject({ code: 0 });
});
