import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { benchmark, listStrategies, runCheck, runProblem, trace } from '../../src/index.ts';
import { Random } from '../../src/util/random.ts';
import { createTemporaryDirectory, ROOT, runCli } from '../support/command.ts';

const EXAMPLES = join(ROOT, 'examples/problems');
const COLORING = join(EXAMPLES, 'graph-coloring.ts');
const getGraph = (name) => join(EXAMPLES, 'graphs', `${name}.col`);

/** The solutions of the instance n are the integers below n. */
const createProblemSource = (strategies, extraKeys = '') => `
  const listAll = (n, meter) => { for (let value = 0; value < n && meter.place(0, value, false) && meter.solution(value); value++); };
  export default {
    name: 'range',
    parseInstance(text) { if (!/^\\d+$/.test(text)) throw new Error('expected digits'); return Number(text); },
    verifySolution: (n, value) => value < n || 'too large',
    formatSolution: String,
    strategies: { ${strategies} },
    ${extraKeys}
  };`;

function createProblem(strategies, extraKeys, files = {}) {
  const directory = createTemporaryDirectory({ 'range.js': createProblemSource(strategies, extraKeys), ...files });
  return { directory, problem: join(directory, 'range.js') };
}

async function collectRows(inputs, options) {
  const output = join(createTemporaryDirectory(), 'rows.json');
  await runProblem(inputs, { workers: 1, output, ...options });
  return JSON.parse(readFileSync(output, 'utf8'));
}

test.each(['static', 'dsatur'])('%s finds the chromatic numbers of the Mycielski graphs', async (strategy) => {
  const options = { problem: COLORING, strategy, first: true, parameters: { colors: [3, 4] } };
  const rows = await collectRows([getGraph('mycielski-11'), getGraph('mycielski-23')], options);
  expect(rows.map(({ status }) => status)).toEqual(['unsolvable', 'solved', 'unsolvable', 'unsolvable']);
});

test('the examples have their known solution counts', async () => {
  expect(await collectRows([getGraph('petersen')], { problem: COLORING })).toMatchObject([{ solutions: 120 }]);
  expect(await collectRows(['SEND + MORE = MONEY'], { problem: join(EXAMPLES, 'verbal-arithmetic.ts') })).toMatchObject(
    [{ status: 'unique', solution: '9567 + 1085 = 10652' }],
  );
  const rows = await collectRows(['aab'], { problem: join(EXAMPLES, 'permutations.ts'), all: true });
  expect(rows.map(({ solution }) => solution)).toEqual(['aab', 'aba', 'baa']);
});

test.each(['ascending', 'bounded'])('%s counts random subset sums like dynamic programming', async (strategy) => {
  const random = new Random(1);
  const cases = Array.from({ length: 300 }, () => Array.from({ length: 9 }, () => 1 + random.nextInteger(12)));
  const expectedCounts = cases.map(([target, ...numbers]) => {
    const counts = [1, ...Array(target).fill(0)];
    for (const number of numbers) for (let sum = target; sum >= number; sum--) counts[sum] += counts[sum - number];
    return counts[target];
  });
  const inputs = cases.map(([target, ...numbers]) => `${target}: ${numbers.join(' ')}`);
  const rows = await collectRows(inputs, { problem: join(EXAMPLES, 'subset-sum.ts'), strategy });
  expect(rows.map(({ solutions }) => solutions)).toEqual(expectedCounts);
});

test('a failure affects only its own instance', async () => {
  const search = `(n, meter) => {
    if (n === 2) throw new Error('broken');
    while (n === 3);
    if (n === 4) try { meter.solution(9); } catch {}
    if (n === 5) process.exit(1);
    listAll(n, meter);
  }`;
  const files = { 'in.txt': '\ufeff1\r\n# comment\r\n\r\n2\r\n3\r\n4\r\n5\r\nx\r\n6' };
  const { directory, problem } = createProblem(`faulty: { search: ${search} }`, '', files);
  const words = ['run', '--problem', problem, 'in.txt', '--timeout', '300ms', '--format', 'json', '-j', '1'];
  const { code, stdout } = await runCli(words, { cwd: directory });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject([
    { instance: '1', status: 'unique', solution: '0' },
    { status: 'error', note: expect.stringMatching(/^broken \(range.js:\d+\)$/) },
    { status: 'gave-up' },
    { status: 'error', solution: null, note: 'invalid solution: too large' },
    { status: 'error' },
    { status: 'unreadable', note: 'in.txt line 8: expected digits' },
    { status: 'multiple', solutions: 6 },
  ]);
});

test.each([
  ['all: { search: listAll }', 'verifySolution: 3', 'verifySolution must be a function'],
  ['all: { search: listAll }', 'paramters: {}', 'unknown key paramters'],
  ['all: {}', '', 'exactly one of strategies.all.explore and strategies.all.search'],
])('an invalid definition is rejected by key: %s %s', async (strategies, extraKeys, message) => {
  await expect(listStrategies({ problem: createProblem(strategies, extraKeys).problem })).rejects.toThrow(message);
});

test('bench compares the strategies with each other', async () => {
  const { problem } = createProblem(
    'all: { search: listAll }, none: { search() {} }, short: { search: (n, meter) => listAll(n - 1, meter) }',
  );
  const { lines } = await benchmark({ problem, files: ['3'], rounds: 1 });
  const outcomes = lines.filter(({ type }) => type === 'outcome');
  expect(outcomes.map(({ wrongAnswers }) => wrongAnswers[0].reason)).toEqual([
    'all counted 3 solutions, but short 2',
    'none answered unsolvable, but short found a verified solution',
    'short counted 2 solutions, but all 3',
  ]);
});

test('check reports an unconfirmed count, and fails on one extra node', async () => {
  const { directory, problem } = createProblem('all: { search: listAll }');
  const options = { problem, files: ['3'], baseline: join(directory, 'baseline.json') };
  const { cases } = await runCheck({ ...options, update: true });
  expect(cases).toMatchObject([
    { verdict: 'pass', detail: expect.stringContaining('no other strategy could confirm') },
  ]);
  writeFileSync(
    problem,
    createProblemSource('all: { search: (n, meter) => meter.place(0, 0, false) && listAll(n, meter) }'),
  );
  expect((await runCheck(options)).cases).toMatchObject([{ verdict: 'regressed', detail: 'nodes rose from 3 to 4' }]);
});

test('trace records the choices of an explore strategy', async () => {
  const { events } = await trace({ problem: join(EXAMPLES, 'permutations.ts'), instance: 'ab' }, { all: true });
  expect(events.map(({ event, value, solution }) => `${event} ${value ?? solution}`).join()).toBe(
    'place a,reject a,place b,solution ab,undo b,undo a,place b,reject b,place a,solution ba,undo a,undo b',
  );
});
