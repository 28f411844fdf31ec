import { expect, test } from 'vitest';
import { formatRatio, formatTimeInterval } from '../../src/report/format.ts';
import { renderRuns } from '../../src/report/render.ts';
import { summarizeResults } from '../../src/results/summary.ts';
import { Random } from '../../src/util/random.ts';
import { parseCsvRows } from '../support/command.ts';
import { createHeaderLine, createOutcomeLine, createSampleLines, createWorkloadLine, END_LINE } from './synthetic.ts';

const renderLines = (lines, format) =>
  renderRuns([{ name: 'run', lines: [createHeaderLine(), ...lines, END_LINE] }], format);
const renderCells = async (lines) =>
  (await renderLines(lines, 'table')).split('\n').map((line) => line.trim().replace(/ {2,}/g, '|'));

/** Both solvers search the same tree. `naive` attempted two puzzles, which cost `simd` half its mean. */
function createPartialLines(workloadFields = {}) {
  const batch = { batch: 1, instances: 2 };
  return [
    createWorkloadLine('a', { instances: 4, ...workloadFields }),
    createOutcomeLine('a', 'simd', {
      instances: 4,
      solved: 4,
      nodes: 160,
      guesses: null,
      instanceNodes: [10, 30, 50, 70],
    }),
    createOutcomeLine('a', 'naive', { instances: 2, solved: 2, nodes: 40, guesses: null, instanceNodes: [10, 30] }),
    ...createSampleLines('a', 'simd', 2000, { instances: 4 }),
    ...createSampleLines('a', 'simd', 1000, { ...batch, forRatio: true }),
    ...createSampleLines('a', 'naive', 50_000, batch),
  ];
}

test('a time on another batch is scaled and marked, and counters cover the common instances', async () => {
  const cells = await renderCells(createPartialLines());
  expect(cells).toContain('Fastest: simd, 50x as fast as naive.');
  expect(cells).toContainEqual(expect.stringMatching(/^naive\|50x \(±0.1%\)\|≈100 µs\|/));
  const start = cells.indexOf('Counters on the 2 puzzles that all of these solved:');
  expect(cells.slice(start + 1, start + 4)).toEqual(['strategy|nodes', 'simd|20', 'naive|20']);
  expect(cells).toEqual(expect.arrayContaining(['simd|40|60 MB', 'naive †|20|60 MB']));
});

test('CSV has the scaled time, and omits the counters of a partial row', async () => {
  expect(parseCsvRows(await renderLines(createPartialLines(), 'csv'))).toMatchObject([
    { strategy: 'simd', ns_per_instance: '2000', ratio: '1', nodes: '40', guesses: '' },
    { strategy: 'naive', ns_per_instance: '100000', ratio: '50', nodes: '' },
  ]);
});

test('the reference is the denominator of the ratios', async () => {
  const lines = createPartialLines({ reference: 'naive' });
  expect(summarizeResults(lines).rows.map(({ ratio }) => ratio)).toMatchObject([
    { value: expect.closeTo(0.02), to: 'naive', difference: 'faster' },
    { value: 1, to: 'naive', difference: 'reference' },
  ]);
  expect(await renderCells(lines)).toContain('Fastest: simd, 50x as fast as naive.');
});

test('a reference that failed is replaced by the fastest solver, with a warning', async () => {
  const failure = { status: 'crashed', wrong: 1, wrongAnswers: [{ reason: 'oops' }] };
  const cells = await renderCells([
    ...createPartialLines({ reference: 'mine' }),
    createOutcomeLine('a', 'mine', failure),
  ]);
  expect(cells).toContain('! The reference mine has no comparable time, so ratios are to simd.');
});

test('each ratio is the quotient of the common times, within its interval, for noisy rounds', () => {
  const random = new Random(1);
  for (let trial = 0; trial < 20; trial++) {
    const createSamples = (strategy, ns, fields) =>
      createSampleLines(
        'a',
        strategy,
        ns,
        fields,
        Array.from({ length: 7 }, () => 1 + random.nextInteger(100) / 100),
      );
    const { rows } = summarizeResults([
      createWorkloadLine('a', { reference: trial % 2 ? 'mrv' : undefined }),
      ...['simd', 'twin', 'mrv'].map((strategy) => createOutcomeLine('a', strategy)),
      ...createSamples('simd', 1000),
      ...createSamples('twin', 1000),
      ...createSamples('simd', 700, { batch: 1, instances: 9, forRatio: true }),
      ...createSamples('mrv', 9000, { batch: 1, instances: 9 }),
    ]);
    const reference = rows.find((row) => row.strategy === rows[0].ratio.to);
    for (const { ratio, commonNs } of rows.filter((row) => row !== reference)) {
      expect(ratio.value).toBeCloseTo(commonNs.value / reference.commonNs.value);
      expect(ratio.low <= ratio.value && ratio.value <= ratio.high).toBe(true);
    }
  }
});

test('each status is in the CSV and in the table', async () => {
  const statuses = ['wrong', 'crashed', 'load-error', 'timeout'];
  const failure = { solved: 0, wrong: 1, wrongAnswers: [{ reason: 'oops' }] };
  const lines = [
    createWorkloadLine('a'),
    ...statuses.map((status) =>
      createOutcomeLine('a', `is-${status}`, {
        status,
        ...(status === 'timeout' ? { solved: 0, gaveUp: 100 } : failure),
      }),
    ),
  ];
  const csvRows = parseCsvRows(await renderLines(lines, 'csv'));
  const cells = await renderCells(lines);
  for (const status of statuses) {
    expect(csvRows).toContainEqual(expect.objectContaining({ strategy: `is-${status}`, status }));
    expect(cells).toContainEqual(expect.stringContaining(`is-${status}|${status}|0/100`));
  }
});

test('an interval whose bounds round to the same text is a relative error', () => {
  expect(formatTimeInterval({ value: 155, low: 154.6, high: 155.2 })).toBe('±0.3%');
  expect(formatRatio({ value: 2, low: 1.999, high: 2.003 })).toBe('2x (±0.2%)');
});
