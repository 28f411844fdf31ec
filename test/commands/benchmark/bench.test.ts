import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planRound } from '../../../src/commands/benchmark/round-plan.ts';
import { getBalancedOrder, selectRepresentativeBatch } from '../../../src/commands/benchmark/rounds.ts';
import { benchmarkGroups } from '../../../src/commands/benchmark/scheduler.ts';
import { SolverError } from '../../../src/commands/benchmark/solver.ts';
import { summarizeResults } from '../../../src/results/summary.ts';
import { createFakeSolver, createQueensWorkload, createSessionSpy } from './support.ts';

async function runFakeBenchmark(solvers, { budgetMs = 600_000, signal } = {}) {
  const heard = createSessionSpy(signal);
  const settings = { deadline: performance.now() + budgetMs, workers: [1], rounds: 10 };
  await benchmarkGroups([{ workload: createQueensWorkload(), solvers }], settings, heard.session);
  return { ...heard, rows: Object.fromEntries(summarizeResults(heard.lines).rows.map((row) => [row.strategy, row])) };
}

const waitUntilAborted = (_work, _terms, signal) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

test('pairing cancels a drift that is much larger than the difference', async () => {
  const getDriftingNs = (round) => 100 * (round + 1);
  const { rows } = await runFakeBenchmark([
    createFakeSolver('quick', { ns: getDriftingNs }),
    createFakeSolver('slow', { ns: (round) => 1.5 * getDriftingNs(round) }),
    createFakeSolver('copy', { ns: (round) => getDriftingNs(round) * (round % 2 ? 1.02 : 0.99) }),
  ]);
  expect(rows.quick).toMatchObject({ ns: { value: 550, low: 200, high: 900 }, ratio: { difference: 'fastest' } });
  expect(rows.slow.ratio).toMatchObject({ to: 'quick', low: 1.5, high: 1.5, difference: 'slower' });
  expect(rows.copy.ratio.difference).toBe('no clear difference');
});

test('a wrong answer or a crash gets no time, and affects no other row', async () => {
  const crashing = createFakeSolver('crashing');
  crashing.runReplicate = () => Promise.reject(new SolverError('its process ended with SIGSEGV'));
  const incorrectSolver = createFakeSolver('liar', { resultOverrides: { answer: '0' } });
  const { rows } = await runFakeBenchmark([createFakeSolver('sound'), incorrectSolver, crashing]);
  expect(rows.liar.wrongAnswers).toEqual([{ reason: 'answered 0, but the right answer is 92' }]);
  expect(rows.crashing.wrongAnswers[0].reason).toContain('SIGSEGV');
  expect([incorrectSolver.replicates, rows.liar.ns, rows.crashing.ns]).toEqual([0, undefined, undefined]);
  expect(rows.sound.rounds).toHaveLength(10);
});

test('a board that was given up costs twice the timeout', async () => {
  const { rows } = await runFakeBenchmark([createFakeSolver('slow', { resultOverrides: { answer: 'gave-up' } })]);
  expect(rows.slow).toMatchObject({ solved: 0, gaveUp: 1, par2: 2 * rows.slow.timeoutMs * 1e6 });
});

test('the budget ends a solver that never answers, and says what was not reached', async () => {
  const { rows, notices } = await runFakeBenchmark(
    [{ ...createFakeSolver('stuck'), runVerification: waitUntilAborted }],
    {
      budgetMs: 30,
    },
  );
  expect(rows.stuck).toMatchObject({ instances: 0, note: 'the budget ended before it was measured' });
  expect(notices.join()).toContain('raise the budget');
});

test('an interruption is not mistaken for the end of the budget', async () => {
  const signal = AbortSignal.abort(new Error('interrupted'));
  await expect(runFakeBenchmark([createFakeSolver('any')], { signal })).rejects.toThrow('interrupted');
});

function createVerifiedSolver(name, msEach, solved) {
  const results = Array.from({ length: 1000 }, () => ({ ms: msEach, nodes: 1 }));
  const outcome = { wrong: 0, solved: solved.length, solvedMs: msEach * solved.length };
  return { solver: { name }, verification: { instanceResults: results, launchMs: 50 }, outcome, solvedIndices: solved };
}

const allIndices = [...Array(1000).keys()];
const planFakeRound = (passes, remainingMs) =>
  planRound([{ workload: {}, verifiedSolvers: passes }], [1], remainingMs)
    .flat()
    .map(({ verifiedSolver, instanceIndices, labels }) => [
      verifiedSolver.solver.name,
      labels.batch,
      instanceIndices.length,
      instanceIndices[0],
    ]);

test('a slow strategy is timed on fewer instances, which the anchor is timed on too', () => {
  const passes = [
    createVerifiedSolver('slow', 10, allIndices.slice(1, 100)),
    createVerifiedSolver('quick', 0.01, allIndices),
  ];
  const getExpectedMeasurements = (count) => [
    ['quick', 0, 1000, 0],
    ['slow', 1, count, 1],
    ['quick', 1, count, 1],
  ];
  expect(planFakeRound(passes, 60_000)).toEqual(getExpectedMeasurements(40));
  expect(planFakeRound(passes, 1000)).toEqual(getExpectedMeasurements(5));
});

test('solvers of similar speed share a batch only if the rounds would not fit', () => {
  const passes = [0.01, 1, 1.25, 10].map((ms) => createVerifiedSolver(`${ms} ms`, ms, allIndices));
  const listBatches = (remainingMs) =>
    planFakeRound(passes, remainingMs).flatMap(([name, batch]) => (name === '0.01 ms' ? [] : batch));
  expect(listBatches(600_000)).toEqual([1, 2, 3]);
  expect(listBatches(1000)).toEqual([1, 1, 2]);
});

test('a small batch is typical of all that was solved, whatever comes first', () => {
  const slow = createVerifiedSolver('slow', 0, [0, 1, 2, 3, 4, 5, 6, 7]);
  slow.verification.instanceResults = [99, 1, 1, 1, 30, 20, 40, 8].map((cost) => ({ ms: cost, nodes: 1000 * cost }));
  // The mean is 25.
  expect(selectRepresentativeBatch(slow, createVerifiedSolver('quick', 0.01, allIndices), 50)).toEqual([4, 5]);
});

test('a strategy whose one instance exceeds the time for the rounds is excluded from them', () => {
  const passes = [createVerifiedSolver('slow', 3000, [0]), createVerifiedSolver('quick', 0.01, allIndices)];
  expect(planFakeRound(passes, 10_000)).toEqual([['quick', 0, 1000, 0]]);
  expect(planFakeRound(passes, 30_000)).toHaveLength(3);
});

test('in any two rounds that belong together, each solver precedes each other once', () => {
  const property = fc.property(fc.uniqueArray(fc.nat()), fc.nat(50), fc.nat(), (items, pair, seed) => {
    const first = getBalancedOrder(items, 2 * pair, seed);
    expect(first.toSorted()).toEqual(items.toSorted());
    expect(getBalancedOrder(items, 2 * pair + 1, seed)).toEqual(first.toReversed());
  });
  fc.assert(property, { seed: 1 });
});
