import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { detectCache } from '../../../src/commands/benchmark/external/cache-probe.ts';
import { createExternalSolver } from '../../../src/commands/benchmark/external/solver.ts';
import { createRunnerSolver } from '../../../src/commands/benchmark/runner/client.ts';
import { getLocalRunnerConfig } from '../../../src/commands/benchmark/solver-registry.ts';
import { verifyAnswers } from '../../../src/commands/benchmark/verification.ts';
import { createResultWithoutCounters } from '../../../src/problems/harness.ts';
import { getGrid } from '../../../src/problems/sudoku/instances.ts';
import { createTemporaryDirectory, parseCsvRows, ROOT, runCli } from '../../support/command.ts';
import {
  createBatch,
  createMultiSolutionPuzzle,
  createRandom,
  createUniquePuzzle,
  formatGrid,
} from '../../support/puzzles.ts';

const { signal } = new AbortController();
const LIMITS = { timeoutMs: 30_000, maxNodes: Infinity, budgetMs: Infinity, individuallyTimedCount: 0 };
const WORK = {
  sudoku: { problem: 'sudoku', question: 'unique', batch: createBatch([createMultiSolutionPuzzle(2)]) },
  queens: { problem: 'queens', question: 'count', n: 8 },
};
const EXAMPLES = { sudoku: 'first-empty.ts', queens: 'row-by-row.ts' };
const CACHES = expect.stringContaining('it caches answers');

/** The files of a plugin `mine.js`, whose search is `body` and may call the example plugin as `inner`. */
function createPluginFiles(problem, body) {
  return {
    'package.json': '{ "type": "module" }',
    'inner.ts': readFileSync(join(ROOT, 'examples/plugins', EXAMPLES[problem]), 'utf8'),
    'mine.js': `import inner from './inner.ts';
import fs from 'node:fs';
const map = new Map();
const disk = {
  get: (key) => fs.existsSync(key) && JSON.parse(fs.readFileSync(key, 'utf8')),
  set: (key, value) => fs.writeFileSync(key, JSON.stringify(value)),
};
export default { problem: '${problem}', search(input, meter) { ${body} } };`,
  };
}

function createCachingSearch(store, replay = '', key = 'String(input.cells ?? input.allowed)') {
  return `const key = ${key};
let entry = ${store}.get(key);
if (!entry) {
  entry = { nodes: 0, solutions: [] };
  inner.search(input, { place: () => ++entry.nodes > 0, solution: (s) => entry.solutions.push([...s]) > 0 });
  ${store}.set(key, entry);
}
${replay}
for (const solution of entry.solutions) if (!meter.solution(solution)) return;`;
}

async function getPluginFailure(problem, body) {
  const directory = createTemporaryDirectory(createPluginFiles(problem, body));
  const runnerConfig = { ...getLocalRunnerConfig([join(directory, 'mine.js')]), workingDirectory: directory };
  const solver = createRunnerSolver({ name: 'mine', problem, origin: 'plugin' }, runnerConfig);
  const { instanceResults, failure } = await solver.runVerification(WORK[problem], LIMITS, signal);
  expect(instanceResults[0].answer).toBe(problem === 'sudoku' ? 'multiple' : '92');
  return failure;
}

describe.each(['sudoku', 'queens'])('a %s plugin', (problem) => {
  const replay = 'for (let node = 0; node < entry.nodes; node++) meter.place(0, 1, false);';
  test.each([
    ['a module-level Map', createCachingSearch('map')],
    ['globalThis, replaying its nodes', createCachingSearch('(globalThis.cache ??= new Map())', replay)],
    ['files', createCachingSearch('disk')],
  ])('that caches in %s is wrong', async (_, body) => {
    expect(await getPluginFailure(problem, body)).toEqual(CACHES);
  });

  test.each([
    ['builds a table once', 'if (!map.size) for (let i = 0; i < 1e6; i++) map.set(i & 255, i);'],
    ['does a random amount of work', 'for (let i = 10 ** (5 * Math.random()); i > 0; i--);'],
  ])('that %s is not wrong', async (_, body) => {
    expect(await getPluginFailure(problem, `${body} inner.search(input, meter);`)).toBeUndefined();
  });

  test('that reports half of the solutions twice is wrong', async () => {
    const body = `let index = 0;
const solution = (s) => index++ % 2 > 0 || (meter.solution(s) && meter.solution(s));
inner.search(input, { place: () => true, solution });`;
    expect(await getPluginFailure(problem, body)).toContain('the same solution twice');
  });
});

test('a queens plugin that caches by n alone is wrong', async () => {
  expect(await getPluginFailure('queens', createCachingSearch('map', '', 'input.n'))).toEqual(CACHES);
});

test('a queens plugin that repeats solutions only at the benchmarked size is wrong', async () => {
  // Six queens have four solutions: two of them reported twice give the published count.
  const body = `let index = 0;
const solution = (s) => (input.n !== 6 ? meter.solution(s) : index++ % 2 > 0 || (meter.solution(s) && meter.solution(s)));
inner.search(input, { place: () => true, solution });`;
  const directory = createTemporaryDirectory(createPluginFiles('queens', body));
  const runnerConfig = getLocalRunnerConfig([join(directory, 'mine.js')]);
  const solver = createRunnerSolver({ name: 'mine', problem: 'queens', origin: 'plugin' }, runnerConfig);
  expect(await solver.runVerification({ ...WORK.queens, n: 6 }, LIMITS, signal)).toMatchObject({
    instanceResults: [{ answer: '4' }],
    failure: 'it reported the same solution twice for n = 6',
  });
});

test('bench -j gives a caching plugin no time, and exits with 1', async () => {
  const cwd = createTemporaryDirectory({
    ...createPluginFiles('sudoku', createCachingSearch('map')),
    'a.txt': formatGrid(createUniquePuzzle(1).puzzle),
  });
  const args = ['bench', 'a.txt', '--plugin', 'mine.js', '-s', 'mine', '-j', '2', '--rounds', '1', '--budget', '20m'];
  const { code, stdout, stderr } = await runCli(args, { cwd });
  expect([code, stderr, parseCsvRows(stdout)[0].ns_per_instance]).toEqual([1, CACHES, '']);
});

describe('an external with simulated times', () => {
  const COUNTS = { 8: 92, 9: 352, 10: 724, 11: 2680, 12: 14200, 13: 73712, 14: 365596 };

  function simulateProbe(problem, cacheScope, getDelayMs = () => 0) {
    const cache = new Set();
    async function runCommand(work) {
      if (cacheScope === 'process') cache.clear();
      const keys = work.n ? [work.n] : Array.from({ length: work.batch.count }, (_, i) => `${getGrid(work.batch, i)}`);
      let ms = 5 + getDelayMs(work);
      for (const key of keys) {
        if (!cache.has(key)) ms += work.n ? 6 ** (work.n - 8) : 1;
        if (cacheScope) cache.add(key);
      }
      return { ms, answers: [{ answer: String(COUNTS[work.n]) }] };
    }
    return detectCache(WORK[problem], { runCommand, startupMs: 5, deadline: Infinity });
  }

  test.each([
    ['sudoku', 'process'],
    ['sudoku', 'disk'],
    ['queens', 'disk'],
  ])('is wrong if it caches %s answers with %s scope', async (problem, cacheScope) => {
    expect(await simulateProbe(problem, cacheScope)).toEqual(CACHES);
  });

  test.each(['sudoku', 'queens'])('for %s is not wrong when a third of its runs are delayed', async (problem) => {
    const random = createRandom(3);
    const getDelayMs = () => (random(3) === 0 ? 100 + random(150) : 0);
    for (let run = 0; run < 100; run++) expect(await simulateProbe(problem, undefined, getDelayMs)).toBeUndefined();
  });

  test('is not wrong if a few permutations of a puzzle cost far more than the rest', async () => {
    const isCostly = (grid) => grid.find(Boolean) === 1 && grid.findLast(Boolean) < 5;
    const getDelayMs = ({ batch }) =>
      1000 * Array.from({ length: batch.count }, (_, index) => getGrid(batch, index)).filter(isCostly).length;
    for (let run = 0; run < 100; run++) expect(await simulateProbe('sudoku', undefined, getDelayMs)).toBeUndefined();
  });

  test('is wrong if a warm-up in each process hides the cache on small batches', async () => {
    expect(await simulateProbe('sudoku', 'process', ({ batch }) => Math.min(25, batch.count))).toEqual(CACHES);
  });

  test('is not wrong if it compiles once for each n', async () => {
    const compiledSizes = new Set();
    const getDelayMs = ({ n }) => (compiledSizes.has(n) ? 0 : compiledSizes.add(n) && 500);
    expect(await simulateProbe('queens', undefined, getDelayMs)).toBeUndefined();
  });
});

test('a sudoku command with a cache file is wrong', async () => {
  // The puzzle has one blank, whose digit is the one that the first row lacks.
  const script = `while read grid; do
  grep -qxF "$grid" cache || { sleep 0.5; echo "$grid" >> cache; }
  digit=$(echo 123456789 | tr -d "$(echo "$grid" | cut -c2-9)")
  echo "$digit\${grid#.}"
done`;
  const grid = createUniquePuzzle(1).solution.slice();
  grid[0] = 0;
  const solver = createExternalSolver('x', {
    command: 'sh solver.sh',
    workingDirectory: createTemporaryDirectory({ 'solver.sh': script, cache: '' }),
  });
  const work = { problem: 'sudoku', question: 'first', batch: createBatch([grid]) };
  expect((await solver.runVerification(work, LIMITS, signal)).failure).toEqual(CACHES);
});

test('a status that no reference confirms is not counted as solved', () => {
  const workload = { name: 'a', work: WORK.sudoku, lines: [1] };
  const pass = {
    instanceResults: [createResultWithoutCounters('unsolvable', 1)],
    individuallyTimedCount: 0,
    launchMs: 0,
  };
  const { outcome } = verifyAnswers(workload, { name: 'mine', origin: 'plugin' }, pass, [undefined]);
  expect(outcome).toMatchObject({ solved: 0, wrong: 0, note: 'no reference could confirm 1 answer' });
});
