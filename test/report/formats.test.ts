import { describe, expect, test } from 'vitest';
import { formatMagnitude, formatTimeInterval } from '../../src/report/format.ts';
import { renderFiles } from '../../src/report/formats/svg.ts';
import { renderRuns } from '../../src/report/render.ts';
import { parseRuns } from '../../src/results/reader.ts';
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
} from './synthetic.ts';

const renderLines = (lines, format) => renderRuns([{ name: 'run', lines }], format);
/** Returns a table's lines, with cells delimited by `|`. */
const splitCells = (text) => text.split('\n').map((line) => line.trim().replace(/ {2,}/g, '|'));
const unwrapText = (text) => text.replace(/\s+/g, ' ');

describe('the table', () => {
  test('ranks the strategies, with intervals, ties and solved counts', async () => {
    const lines = splitCells(await renderLines(createBenchLines(), 'table'));
    const first = lines.indexOf('hard.csv: solve and prove unique, 100 puzzles, 1 worker') + 1;
    expect(lines.slice(first, first + 10)).toEqual([
      'Fastest: simd, with no clear difference from twin.',
      'strategy|ratio to fastest|time|95% interval|solved|PAR-2',
      'simd|fastest|2 µs|1.94–2.06 µs|100/100|2 µs',
      'twin|no clear difference|2.01 µs|1.95–2.07 µs|100/100|2.01 µs',
      'mrv|20x (±0.1%)|40 µs|38.8–41.2 µs|100/100|40 µs',
      'outside|150x (±0.1%)|300 µs|291–309 µs|100/100|300 µs',
      // The time is 50 ms, scaled by the mean of 1.05^i over i < 100 divided by that over i < 8, which is 21.9.
      // PAR-2 is (400 ms + 2 x 2 x 1 s) / 10.
      'naive|~547,000x|≈1.09 s|8/10|†440 ms',
      '',
      'not ranked|status|solved',
      'liar|wrong|99/100',
    ]);
    expect(lines).toContain('mrv|25x (±0.1%)|25 µs|24.3–25.7 µs|1.6x|60 MB');
  });

  test('shows counters and their distribution, marks other units, and has none for an external', async () => {
    const text = await renderLines(createBenchLines(), 'table');
    expect(splitCells(text)).toContain('mrv|50|2.5|40|310|1,234|17 4 92|60 MB');
    expect(splitCells(text)).toContain('simd|*50|*2.5|*40|*310|*1,234|17 4 92|60 MB');
    expect(splitCells(text)).toContain('outside');
    expect(text).toContain('* Not comparable with other strategies: simd counts passes');
  });

  test('notes wrong answers and partial measurements, within 80 columns', async () => {
    const text = await renderLines(createBenchLines(), 'table');
    expect(unwrapText(text)).toContain('liar, line 7: said unsolvable, but it has a solution 1...............');
    expect(unwrapText(text)).toContain('naive: attempted 10 of 100 puzzles; gave up on 2 (timeout 1 s).');
    expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
  });

  test('shows runs of solve, queens and check', async () => {
    const board = { problem: 'queens', n: 27, question: 'count', instances: 1, solved: 1, nodes: null, guesses: null };
    const verdict = { workload: 'a', strategy: 'mrv', layer: 'timing', verdict: 'regressed', detail: 'it is slower' };
    const lines = [
      createRunLine('easy.csv', { statuses: { unique: 998, multiple: 2 } }),
      createRunLine('queens 27', { ...board, solutions: '234907967154122528' }),
      { type: 'verdict', ...verdict, ratio: 1.2, low: 1.1, high: 1.3, rounds: 10 },
    ];
    const text = await renderLines([createHeaderLine(), ...lines, END_LINE], 'table');
    expect(splitCells(text)).toContain('easy.csv|mrv|2|1,000/1,000|20 ms|20 µs|60|3');
    expect(splitCells(text)).toContain('easy.csv: 998 unique, 2 multiple.');
    expect(splitCells(text)).toContain('queens 27|mrv|2|234,907,967,154,122,528|20 ms');
    expect(splitCells(text)).toContain('a|mrv|regressed|timing|+20.0%|+10.0% to +30.0%|10');
  });
});

test.each([
  [0, '0'],
  [2.345, '2.35'],
  [99.96, '100'],
  [12_345.6, '12,346'],
  [999_999, '1M'],
  [1.234e9, '1.23G'],
])('formatMagnitude(%d) is %s', (value, text) => {
  expect(formatMagnitude(value)).toBe(text);
});

test('an interval across two units names both', () => {
  expect(formatTimeInterval({ value: 1000, low: 990, high: 1100 })).toBe('990 ns–1.1 µs');
});

test('CSV has the documented columns, with empty fields for missing values', async () => {
  const lines = (await renderLines(createBenchLines(), 'csv')).split('\n');
  expect(lines[0]).toBe(
    'workload,strategy,workers,question,instances,solved,gave_up,ns_per_instance,low,high,ratio,par2,nodes,guesses,peak_mb,status',
  );
  expect(lines).toContain('hard.csv,mrv,1,unique,100,100,0,40000,38800,41200,20,40000,50,2.5,60,ok');
  expect(lines).toContain('hard.csv,outside,1,unique,100,100,0,300000,291000,309000,150,300000,,,,ok');
  expect(lines).toContain('hard.csv,liar,1,unique,100,99,0,,,,,,50,2.5,60,wrong');
});

describe('several runs', () => {
  const runs = [1, 3].map((timeFactor) => ({ name: `run ${timeFactor}`, lines: createBenchLines({ timeFactor }) }));

  test('have a run column in CSV', async () => {
    const rows = parseCsvRows(await renderRuns(runs, 'csv')).filter((row) => row.strategy === 'twin');
    expect(rows.map((row) => [row.run, row.ns_per_instance])).toEqual([
      ['run 1', '2010'],
      ['run 3', '6030'],
    ]);
  });

  test('github-action has the latest value of each measured case', async () => {
    const entries = JSON.parse(await renderRuns(runs, 'github-action'));
    const names = entries.map((entry) => entry.name);
    expect(new Set(names).size).toBe(names.length);
    expect(entries.filter((entry) => !(entry.value > 0) || /liar|(naive|outside).*nodes/.test(entry.name))).toEqual([]);
    expect(entries).toContainEqual(
      expect.objectContaining({ name: 'hard.csv / simd / unique / 1 worker', unit: 'ns', value: 6000 }),
    );
    expect(entries).toContainEqual({ name: 'hard.csv / mrv / unique / 1 worker / nodes', unit: 'nodes', value: 50 });
  });

  test('bencher has latencies in nanoseconds', async () => {
    const benchmarks = JSON.parse(await renderRuns(runs, 'bencher'));
    expect(benchmarks['hard.csv / simd / unique / 1 worker']).toEqual({
      latency: { value: 6000, lower_value: 5820, upper_value: 6180 },
      nodes: { value: 50 },
      guesses: { value: 2.5 },
    });
    expect(Object.keys(benchmarks).join()).not.toContain('liar');
  });

  test('bencher-v1 maps each benchmark to an array of variants', async () => {
    const benchmarks = JSON.parse(await renderRuns(runs, 'bencher-v1'));
    const latency = { value: 6000, lower_value: 5820, upper_value: 6180 };
    expect(benchmarks['hard.csv / simd / unique / 1 worker']).toEqual([
      { measures: { latency, nodes: { value: 50 }, guesses: { value: 2.5 } } },
    ]);
    expect(Object.values(benchmarks).every(Array.isArray)).toBe(true);
  });
});

test.each(['table', 'markdown', 'html', 'svg'])('%s marks an interrupted run, and no other', async (format) => {
  expect(await renderLines(createBenchLines().slice(0, -1), format)).toContain('Incomplete');
  expect(await renderLines(createBenchLines(), format)).not.toContain('Incomplete');
});

test('a run that was interrupted after any line renders no NaN, undefined or null', async () => {
  const lines = createBenchLines();
  for (const length of [1, 2, 3, 9, 12, 18, 40, 52, 54]) {
    for (const format of ['table', 'csv', 'html', 'github-action']) {
      expect(await renderLines(lines.slice(0, length), format)).not.toMatch(/NaN|undefined|Infinity|null/);
    }
  }
});

test('a problem other than sudoku and queens is read, tabulated and plotted', async () => {
  const lines = createBenchLines().map((line) => JSON.stringify(line).replaceAll('queens', 'knights'));
  const queensLines = createBenchLines().filter((line) => line.workload === 'queens 8');
  const [runLines] = await parseRuns(lines.toSpliced(-1, 0, ...queensLines.map((line) => JSON.stringify(line))));
  expect(splitCells(await renderLines(runLines, 'table'))).toContain('knights 9: count the solutions, 1 worker');
  const fileNames = renderFiles([summarizeRun({ name: 'run', lines: runLines })]).map(({ name }) => name);
  expect(fileNames.filter((name) => !name.includes('hard-csv')).sort()).toEqual([
    'knights-count-j1.svg',
    'strategies-knights-10.svg',
    'strategies-queens-8.svg',
  ]);
});

describe('user text is escaped', () => {
  const createLinesWithName = (name) => [
    createHeaderLine(),
    createWorkloadLine(name),
    createOutcomeLine(name, name),
    ...createSampleLines(name, name, 1000),
    END_LINE,
  ];
  const NAME = '<img src=x>|a.csv';

  test('in Markdown', async () => {
    const text = await renderLines(createLinesWithName(NAME), 'markdown');
    expect(text).toContain('### &lt;img src=x&gt;\\|a.csv: ');
    expect(text).toContain('| &lt;img src=x&gt;\\|a.csv | 1 µs |');
    expect(await renderLines(createLinesWithName('[a](b) *c* `d`'), 'markdown')).toContain(
      '| \\[a\\](b) \\*c\\* \\`d\\` |',
    );
  });

  test('in a spreadsheet', async () => {
    expect(parseCsvRows(await renderLines(createLinesWithName(NAME), 'csv'))[0].workload).toBe(NAME);
    expect(parseCsvRows(await renderLines(createLinesWithName('=A1,"b"'), 'csv'))[0].workload).toBe(`'=A1,"b"`);
  });

  test('in JSON', async () => {
    expect(JSON.parse(await renderLines(createLinesWithName(NAME), 'json')).runs[0].rows[0].workload).toBe(NAME);
    expect(JSON.parse(await renderLines(createLinesWithName(NAME), 'github-action'))[0].name).toContain(NAME);
    expect(Object.keys(JSON.parse(await renderLines(createLinesWithName(NAME), 'bencher')))[0]).toContain(NAME);
  });

  test.each([
    'table',
    'markdown',
    'csv',
    'json',
    'html',
    'svg',
    'github-action',
    'bencher',
  ])('when %s is printed on a terminal', async (format) => {
    expect(await renderLines(createLinesWithName('a\x1b[2J\x9b\r'), format)).not.toMatch(/[^\P{Cc}\n]/u);
  });
});
