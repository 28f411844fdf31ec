import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startRecording } from '../../src/commands/recording.ts';
import { createHistoryFigures } from '../../src/report/plots/history.ts';
import { renderSummaries } from '../../src/report/render.ts';
import { compareRuns } from '../../src/results/comparison.ts';
import { readResults } from '../../src/results/read-results.ts';
import { summarizeRun } from '../../src/results/runs.ts';
import {
  createHeaderLine,
  createOutcomeLine,
  createRunLine,
  createSampleLines,
  createWorkloadLine,
  END_LINE,
} from '../report/synthetic.ts';
import { createTemporaryDirectory, runCli } from '../support/command.ts';

const BOARD = { problem: 'queens', n: 8, instances: 1, solved: 1 };
const COUNT = { question: 'count' };

function createRun(header, runFields = {}) {
  return summarizeRun({ name: 'run', lines: [header, createRunLine('a', runFields), END_LINE] });
}

/** A run as this release records it from the options of a library call. */
async function recordRun(verb, options, runFields) {
  const limits = { ms: options.timeoutMs ?? Infinity, nodes: options.maxNodes ?? Infinity };
  const [header] = (await startRecording(verb, options, limits)).lines;
  return createRun({ ...header, machine: createHeaderLine().machine }, runFields);
}

/** A run as release 0.1.0 recorded it, without `settings`. */
function createLegacyRun(verb, flags, runFields, { seed, maxNodes, timeoutMs } = {}) {
  const command = [verb, 'a', ...flags.split(' ')];
  return createRun(createHeaderLine({ verb, command, seed, limits: { maxNodes, timeoutMs } }), runFields);
}

async function listSeriesNames(runs, format = 'bencher') {
  const document = JSON.parse(await renderSummaries(runs, format));
  return format === 'bencher'
    ? Object.keys(document)
    : document.flatMap(({ name, unit }) => (unit === 'ns' ? name : []));
}

// The verb, the options of both runs, the changed options, the same as flags, and the expected difference.
const CHANGES = [
  ['solve', { count: 2 }, { count: 1000 }, '--count 1_000', 'count: 2 before, 1000 after', COUNT],
  ['solve', {}, { column: 2 }, '--column=2', 'column: default before, 2 after'],
  ['solve', {}, { box: [3, 2] }, '--box 3X2', 'box: default before, 3x2 after'],
  ['solve', {}, { symbols: 'ABCD' }, '--symbols ABCD', 'symbols: default before, ABCD after'],
  ['solve', {}, { size: 4 }, '--size 4', 'size: default before, 4 after'],
  ['solve', {}, { answers: 'guess' }, '--answers guess', 'answers: default before, guess after'],
  ['solve', {}, { keep: ['id', 'x'] }, '--keep id --keep x', 'keep: default before, id,x after'],
  ['solve', {}, { stats: true }, '--stats', 'stats: default before, set after'],
  ['solve', {}, { format: 'grid' }, '--format grid', 'format: default before, grid after'],
  ['solve', {}, { output: 'x.ndjson' }, '-qo x.ndjson', 'format: default before, jsonl after'],
  ['solve', {}, { maxNodes: 50 }, '', 'maxNodes: default before, 50 after'],
  ['solve', { timeoutMs: 9 }, { timeoutMs: 1 }, '', 'timeoutMs: 9 before, 1 after', { solved: 999, gaveUp: 1 }],
  ['solve', {}, { resume: true }, '--resume', 'resume: default before, set after'],
  [
    'solve',
    {},
    { redis: 'redis://queue.invalid' },
    '--redis redis://queue.invalid',
    'redis: default before, set after',
  ],
  ['queens', { question: 'first' }, { seed: 1 }, '', 'seed: default before, 1 after', { ...BOARD, question: 'first' }],
  ['queens', COUNT, { fundamental: true }, '--fundamental', 'fundamental: default', { ...BOARD, ...COUNT }],
  [
    'queens',
    { question: 'all' },
    { format: 'grid' },
    '--format grid',
    'format: default',
    { ...BOARD, question: 'all' },
  ],
];

describe.each(CHANGES)('%s %j with %j', (verb, baseOptions, changedOptions, flags, difference, runFields) => {
  const options = { ...baseOptions, ...changedOptions };

  test('is not comparable, and is a separate series in history and exports', async () => {
    const runs = [await recordRun(verb, baseOptions, runFields), await recordRun(verb, options, runFields)];
    expect(() => compareRuns(...runs)).toThrow(`Not comparable (${difference}`);
    expect(createHistoryFigures(runs)).toEqual([]);
    expect(await listSeriesNames(runs)).toHaveLength(2);
    expect(await listSeriesNames(runs, 'github-action')).toHaveLength(2);
  });

  test('matches the same run recorded by 0.1.0', async () => {
    const runs = [createLegacyRun(verb, flags, runFields, options), await recordRun(verb, options, runFields)];
    expect(compareRuns(...runs)).toMatchObject({ cases: [{ time: { value: 1 } }], warnings: [] });
    expect(createHistoryFigures(runs)).toHaveLength(1);
    expect(await listSeriesNames(runs)).toHaveLength(1);
  });
});

test.each([
  ['solve', { timeoutMs: 5, blank: '0', output: 'x.csv', stats: false, restart: true, onNotice() {} }, {}],
  ['queens', { ...COUNT, format: 'table' }, { ...BOARD, ...COUNT }],
])('%s options that do not change the work are comparable: %j', async (verb, options, runFields) => {
  const before = createLegacyRun(verb, '--stats false -j 2 --results count', runFields);
  expect(compareRuns(before, await recordRun(verb, options, runFields)).cases).toHaveLength(1);
});

test('compression, the solve mode and the worker count are named', async () => {
  const after = await recordRun('solve', { output: 'x.csv.gz' }, { question: 'first', workers: 1 });
  expect(() => compareRuns(createLegacyRun('solve', ''), after)).toThrow(
    '(question: unique before, first after; workers: 2 before, 1 after; compression: default before, gzip after)',
  );
});

test('a count limit that 0.1.0 did not record is never assumed equal', () => {
  const run = createRun(createHeaderLine({ verb: 'solve', command: [], seed: undefined }), COUNT);
  expect(() => compareRuns(run, run)).toThrow('count: not recorded before, not recorded after');
});

test('solve runs that time out under the same limit have no time ratio', async () => {
  const before = await recordRun('solve', { timeoutMs: 5 });
  const after = await recordRun('solve', { timeoutMs: 5 }, { solved: 990, gaveUp: 10, ms: 10 });
  expect(compareRuns(before, after)).toMatchObject({
    cases: [{ time: undefined, countersCompare: false }],
    warnings: [expect.stringMatching(/^Not comparable in time/)],
  });
});

describe('bench', () => {
  const createBenchRun = (headerFields, work, outcomeFields = {}, ns = 1000) =>
    summarizeRun({
      name: 'run',
      lines: [
        createHeaderLine(headerFields),
        createWorkloadLine('a', { work, instances: 3 }),
        createOutcomeLine('a', 'simd', { instances: 3, solved: 3, ...outcomeFields }),
        ...createSampleLines('a', 'simd', ns),
        END_LINE,
      ],
    });

  test('sampling options separate cases, unless they selected the same puzzles', async () => {
    const [before, header] = [createBenchRun({}, 'x'), { seed: 2, command: ['bench', '--sample', '3'] }];
    const after = createBenchRun(header, 'y');
    expect(() => compareRuns(before, after)).toThrow(/sample: default before, 3 after; seed: default before, 2 after/);
    expect(await listSeriesNames([before, after])).toEqual([
      'a / simd / unique / 1 worker',
      'a / simd / unique / 1 worker / sample=3 / seed=2',
    ]);
    expect(compareRuns(before, createBenchRun(header, 'x')).cases).toHaveLength(1);
  });

  test('a slowdown that times out on the hardest puzzle is not reported as an improvement', async () => {
    const before = createBenchRun({}, 'x', { instanceMs: [1, 2, 297] }, 100e6);
    const after = createBenchRun({}, 'x', { instanceMs: [4, 8, null], solved: 2, gaveUp: 1 }, 6e6);
    expect(compareRuns(before, after).cases[0].time).toEqual({ value: 4, instances: 2, difference: 'unknown' });
    expect(await listSeriesNames([before, after])).toHaveLength(2);
    expect(createHistoryFigures([before, after])).toEqual([]);
  });
});

test('the commands record only settings that differ from the defaults', async () => {
  const cwd = createTemporaryDirectory({ 'a.txt': '1...............\n' });
  await runCli(['queens', '6', '--results', 'plain'], { cwd });
  await runCli(['solve', 'a.txt', '--results', 'plain'], { cwd });
  for (const count of ['2', '1000']) await runCli(['solve', 'a.txt', '--count', count, '--results', count], { cwd });
  expect((await readResults(join(cwd, 'plain'))).map(({ header }) => header.settings)).toEqual([{}, {}]);
  expect(await runCli(['compare', '2', '1000'], { cwd })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('Not comparable (count: 2 before, 1000 after)'),
  });
});
