import { describe, expect, test } from 'vitest';
import { runGate } from '../../../src/commands/benchmark/gate/gate.ts';
import { evaluateCounters } from '../../../src/commands/benchmark/gate/verdicts.ts';
import { createGateReport, renderGate } from '../../../src/report/gate.ts';
import { createRandom } from '../../support/puzzles.ts';
import { createFakeSolver, createQueensWorkload, createSessionSpy } from './support.ts';

const STORED = {
  workload: 'queens 8',
  strategy: 'mine',
  nodes: 1000,
  guesses: 100,
  instances: 1,
  gaveUp: [],
  question: 'count',
  work: 'queens 8',
};

async function runFakeGate(head, { base, cases, optional = false } = {}) {
  const heard = createSessionSpy();
  const baseline = cases && { cases, optional };
  const settings = { base: base && [base], baseline, tolerance: 0.05, timeoutMs: 1000 };
  await runGate([{ workload: createQueensWorkload(), solvers: [head] }], settings, heard.session);
  const report = createGateReport(heard.lines);
  return { ...heard, ...report, verdict: report.cases[0] };
}

describe('against a baseline', () => {
  test.each([
    ['nothing changed', {}, 'pass', 'counters', true],
    ['one more node', { nodes: 1001 }, 'regressed', 'counters', false],
    ['one more guess, though fewer nodes', { nodes: 900, guesses: 101 }, 'regressed', 'counters', false],
    ['one node fewer', { nodes: 999 }, 'improved', 'counters', true],
    ['a wrong count', { answer: '91' }, 'wrong', 'answers', false],
    ['newly given up', { answer: 'gave-up', nodes: 10 }, 'regressed', 'answers', false],
    ['a hang', { answer: 'gave-up', timedOut: true }, 'regressed', 'answers', false],
    ['no counters', { nodes: 0, guesses: 0 }, 'error', 'setup', false],
  ])('%s', async (_, resultOverrides, verdict, layer, passed) => {
    expect(await runFakeGate(createFakeSolver('mine', { resultOverrides }), { cases: [STORED] })).toMatchObject({
      passed,
      verdict: { verdict, layer },
    });
  });

  test.each([
    [[], /baseline lacks this case/],
    [[{ ...STORED, work: 'other' }], /data, sample or seed has changed/],
    [[{ ...STORED, question: 'first' }], /question was "first"/],
    [[{ ...STORED, maxNodes: 5000 }], /node limit differs/],
    [[STORED, { ...STORED, strategy: 'gone' }], /this run does not/],
  ])('work that cannot be compared fails with its own message', async (cases, message) => {
    const { passed, verdict } = await runFakeGate(createFakeSolver('mine'), { cases });
    expect(passed).toBe(false);
    expect(verdict).toMatchObject({ verdict: 'error', detail: expect.stringMatching(message) });
  });

  test('giving up on another puzzle is a regression, though the totals are equal', () => {
    const workload = { work: { problem: 'sudoku' }, lines: [40, 50, 60] };
    const result = evaluateCounters(workload, { ...STORED, gaveUp: [2] }, { ...STORED, gaveUp: [0] });
    expect(result).toMatchObject({ verdict: 'regressed', detail: 'gave up on line 60, which it solved before' });
  });
});

describe('against a base', () => {
  const runTimedGate = (ns, options) =>
    runFakeGate(createFakeSolver('mine', { ns }), { base: createFakeSolver('mine'), ...options });

  test('a clear slowdown is decided at the first look, between the least and greatest ratio', async () => {
    const { verdict, passed } = await runTimedGate((round) => 110 + round);
    expect(passed).toBe(false);
    // One case: the tail is 0.05 / 3, and P(Binomial(10) < 2) = 11 / 1024 is within it.
    expect(verdict).toMatchObject({ verdict: 'regressed', layer: 'timing', rounds: 10, low: 1.11, high: 1.18 });
    expect(verdict.ratio).toBeCloseTo(Math.sqrt(1.14 * 1.15), 12);
  });

  test('a few disturbed rounds only postpone a pass', async () => {
    const { verdict } = await runTimedGate((round) => (round < 3 ? 300 : 100));
    expect(verdict).toMatchObject({ verdict: 'pass', rounds: 20, ratio: 1, high: 1 });
  });

  test('noise that straddles the tolerance is inconclusive after 40 rounds, which fails only when strict', async () => {
    const { verdict, passed, lines } = await runTimedGate((round) => (round % 2 ? 90 : 120));
    expect(verdict).toMatchObject({ verdict: 'inconclusive', rounds: 40 });
    expect([passed, createGateReport(lines, true).passed]).toEqual([true, false]);
  });

  test('each side goes first equally often', async () => {
    const { getLinesByType, verdict } = await runTimedGate(() => 50);
    expect(verdict.verdict).toBe('improved');
    const firsts = getLinesByType('sample').filter((_, index) => index % 2 === 0);
    expect(firsts.filter(({ side }) => side === 'base')).toHaveLength(5);
  });

  test('under 4% of noise a round, unchanged code never fails and 12% slower code does', async () => {
    const random = createRandom(7);
    const createNoisyTimer = (mean) => () => mean * (1 + (random(2001) - 1000) / 1000 / 25);
    for (let run = 0; run < 50; run++) {
      const base = () => createFakeSolver('mine', { ns: createNoisyTimer(100) });
      expect(
        (await runFakeGate(createFakeSolver('mine', { ns: createNoisyTimer(100) }), { base: base() })).passed,
      ).toBe(true);
      expect(
        (await runFakeGate(createFakeSolver('mine', { ns: createNoisyTimer(112) }), { base: base() })).passed,
      ).toBe(false);
    }
  });

  test('more nodes than the base fail, unless the baseline has accepted them', async () => {
    const base = () => createFakeSolver('mine', { resultOverrides: { nodes: 900 } });
    expect((await runFakeGate(createFakeSolver('mine'), { base: base() })).verdict).toMatchObject({
      verdict: 'regressed',
    });
    const accepted = await runFakeGate(createFakeSolver('mine'), { base: base(), cases: [STORED], optional: true });
    expect(accepted.verdict).toMatchObject({ verdict: 'pass', layer: 'timing' });
  });

  test('an answer that changes while it is timed is wrong', async () => {
    const { verdict } = await runFakeGate(createFakeSolver('mine', { replicate: { answers: ['0'] } }), {
      base: createFakeSolver('mine'),
    });
    expect(verdict).toMatchObject({ verdict: 'wrong', detail: 'answered 0 while it was timed, but 92 before' });
  });

  test.each([
    [createFakeSolver('other'), /no such strategy/],
    [createFakeSolver('mine', { resultOverrides: { answer: '1' } }), /nothing to time/],
  ])('a base with nothing to compare never passes', async (base, message) => {
    const { passed, verdict } = await runFakeGate(createFakeSolver('mine'), { base });
    expect([passed, verdict.detail]).toEqual([false, expect.stringMatching(message)]);
  });
});

test('a gate with no cases fails', () => {
  expect(createGateReport([]).passed).toBe(false);
});

test('the verdict table gives the change, its interval and what to do, and keeps names as text', () => {
  const found = { layer: 'timing', verdict: 'regressed', ratio: 1.125, low: 1.08, high: 1.2, rounds: 10 };
  const cases = [{ workload: '<b>|a.csv', strategy: 'mine', ...found, detail: 'slower', advice: 'undo it' }];
  const text = renderGate({ passed: false, cases }, 'markdown');
  expect(text).toContain('| &lt;b&gt;\\|a.csv | mine | regressed | timing | \\+12.5% | \\+8.0% to +20.0% | 10 |');
  expect(text).toMatch(/Next: undo it\.\n\nFAILED: 1 case, 1 regressed\.\n$/);
});
