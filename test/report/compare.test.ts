import { expect, test } from 'vitest';
import { renderComparison } from '../../src/report/render-comparison.ts';
import { compareRuns } from '../../src/results/comparison.ts';
import { summarizeRun } from '../../src/results/runs.ts';
import { parseCsvRows } from '../support/command.ts';
import {
  createBenchLines,
  createHeaderLine,
  createOutcomeLine,
  createRunLine,
  createSampleLines,
  createWorkloadLine,
  END_LINE,
  MACHINE,
} from './synthetic.ts';

const compareLines = (before, after) =>
  compareRuns(summarizeRun({ name: 'old', lines: before }), summarizeRun({ name: 'new', lines: after }));
const OTHER_MACHINE = { machine: { ...MACHINE, cpu: 'Other CPU' } };

function createLines({ headerFields = {}, outcomeFields = {}, sampleFields = {}, ns = 1000 } = {}) {
  return [
    createHeaderLine(headerFields),
    createWorkloadLine('a'),
    createOutcomeLine('a', 'simd', outcomeFields),
    ...createSampleLines('a', 'simd', ns, sampleFields),
    END_LINE,
  ];
}

test.each([
  [2000, 'slower'],
  [1050, 'no clear difference'],
  [500, 'faster'],
])('%d ns after 1000 ns is %s', (ns, difference) => {
  const [{ time }] = compareLines(createLines(), createLines({ ns })).cases;
  const [low, high] = [0.97 / 1.03, 1.03 / 0.97].map((factor) => expect.closeTo((factor * ns) / 1000));
  expect(time).toEqual({ value: ns / 1000, low, high, difference });
});

test('times of different batches have no verdict', () => {
  const [{ time }] = compareLines(createLines(), createLines({ ns: 2000, sampleFields: { instances: 40 } })).cases;
  expect(time).toEqual({ value: 2, difference: 'unknown' });
});

test('only counters are compared between different machines', async () => {
  const comparison = compareLines(
    createLines(),
    createLines({ headerFields: OTHER_MACHINE, outcomeFields: { nodes: 6000 } }),
  );
  const table = await renderComparison(comparison, 'table');
  expect(table).toContain('The machine differs');
  expect(table).toMatch(/simd +50 +60 +\+20% +2\.5 +2\.5 +same/);
  expect(table).not.toContain('µs');
  expect(parseCsvRows(await renderComparison(comparison, 'csv'))).toMatchObject([{ ratio: '', nodes_after: '60' }]);
});

test('cases match across file paths, and across worker counts on different machines', () => {
  const before = [createHeaderLine(), createRunLine('a.csv'), END_LINE];
  const after = [createHeaderLine(OTHER_MACHINE), createRunLine('data/a.csv', { work: 'a.csv', workers: 8 }), END_LINE];
  expect(compareLines(before, after).cases).toMatchObject([{ countersCompare: true }]);
});

test('a different Node.js version gives a warning, and times are still compared', () => {
  const { warnings, cases } = compareLines(
    createLines(),
    createLines({ headerFields: { machine: { ...MACHINE, node: '26.0.0' } } }),
  );
  expect(warnings).toEqual([expect.stringMatching(/software differs.*24\.1\.0.*26\.0\.0/)]);
  expect(cases[0].time.value).toBe(1);
});

test.each([
  ['were truncated by a limit', { solved: 99, gaveUp: 1 }],
  ['cover fewer puzzles', { instances: 10, solved: 10 }],
  ['have a different unit', { nodeUnit: 'passes' }],
  ['are missing', { nodes: null, guesses: null }],
])('counters that %s are not compared', (_, outcomeFields) => {
  expect(compareLines(createLines(), createLines({ outcomeFields })).cases).toMatchObject([{ countersCompare: false }]);
});

test('changed work, missing cases and an interruption each give a warning', () => {
  const after = createBenchLines()
    .filter((line) => line.workload !== 'queens 8' && line.type !== 'end')
    .map((line) => (line.work === 'queens 9' ? { ...line, work: 'with a fixed queen' } : line));
  const { warnings, cases } = compareLines(createBenchLines(), after);
  expect(warnings).toEqual([
    expect.stringContaining('new is incomplete'),
    expect.stringMatching(/work differs.*queens 9 \/ bitmask/),
    expect.stringMatching(/Only in old: queens 8 \/ bitmask/),
  ]);
  expect(new Set(cases.map((compared) => compared.workload))).toEqual(new Set(['hard.csv', 'queens 10']));
});

test('runs with no case in common are rejected, with the reason', () => {
  const after = createLines().with(1, createWorkloadLine('a', { work: 'other grids' }));
  expect(() => compareLines(createLines(), after)).toThrow(/no case in common\nNot comparable \(the work differs/);
});
