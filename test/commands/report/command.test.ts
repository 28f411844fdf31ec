import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  createBenchLines,
  createHeaderLine,
  createRunLine,
  END_LINE,
  formatJsonLines,
} from '../../report/synthetic.ts';
import { createTemporaryDirectory, parseCsvRows, runCli } from '../../support/command.ts';

const RUN = formatJsonLines(createBenchLines());

test('report writes CSV to a pipe, and warns about an interrupted run', async () => {
  const cwd = createTemporaryDirectory({ 'results/a.jsonl': RUN.slice(0, -30), 'results/baseline.json': '{}' });
  const { code, stdout, stderr } = await runCli(['report', 'results'], { cwd });
  expect(code).toBe(0);
  expect(parseCsvRows(stdout)[0]).toMatchObject({ strategy: 'simd', ns_per_instance: '2000' });
  expect(stderr).toContain('a.jsonl is incomplete');
  expect(readdirSync(join(cwd, 'results'))).toEqual(['a.jsonl', 'baseline.json']);
});

test('svg writes each plot into the directory, with a sanitized file name', async () => {
  const cwd = createTemporaryDirectory({
    'a.jsonl': formatJsonLines(createBenchLines({ name: '../<img src=x>|a.csv' })),
  });
  expect((await runCli(['report', 'a.jsonl', '--format', 'svg', '-o', 'out/plots'], { cwd })).code).toBe(0);
  expect(readdirSync(join(cwd, 'out/plots'))).toEqual([
    'cactus-img-src-x-a-csv.svg',
    'queens-count-j1.svg',
    'scaling-img-src-x-a-csv.svg',
    'scatter-img-src-x-a-csv.svg',
    'strategies-img-src-x-a-csv.svg',
    'strategies-queens-10.svg',
  ]);
});

test.each([
  [['report'], /name a results file/],
  [['report', 'a.jsonl', 'bad.jsonl', '-o', 'existing.md'], /bad\.jsonl, line 2: /],
  [['report', '.', '--format', 'pdf'], /--format must be .*received "pdf"/],
  [['report', 'a.jsonl', '-o', 'a.jsonl'], /also the input/],
  [['report', 'a.jsonl', '-o', 'plots.png'], /writes no \.png file/],
  [['compare', 'a.jsonl', 'a.jsonl', '-o', 'page.HTML'], /writes no \.html file/],
  [['compare', 'a.jsonl'], /name two/],
  [['compare', 'a.jsonl', 'solve.jsonl', '-o', 'existing.md'], /no case in common/],
])('%j exits with 2 and overwrites nothing', async (commandArguments, message) => {
  const cwd = createTemporaryDirectory({
    'a.jsonl': RUN,
    'bad.jsonl': formatJsonLines([createHeaderLine(), { type: 'sample' }]),
    'solve.jsonl': formatJsonLines([createHeaderLine(), createRunLine('hard.csv'), END_LINE]),
    'existing.md': 'original',
  });
  expect(await runCli(commandArguments, { cwd })).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(['a.jsonl', 'existing.md'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual([RUN, 'original']);
});

test('an explicit format overrides the extension, and the output path is printed', async () => {
  const cwd = createTemporaryDirectory({ 'a.jsonl': RUN });
  const { code, stderr } = await runCli(['compare', 'a.jsonl', 'a.jsonl', '--format', 'csv', '-o', 'b.html'], {
    cwd,
  });
  expect([code, stderr]).toEqual([0, 'Wrote b.html\n']);
  expect(readFileSync(join(cwd, 'b.html'), 'utf8')).toMatch(/^workload,strategy,/);
});

test("compare takes a directory's latest run, and prints CSV warnings to stderr", async () => {
  const latest = createBenchLines({ timeFactor: 2, started: '2026-08-01T00:00:00Z' }).slice(0, -1);
  const cwd = createTemporaryDirectory({
    'old.jsonl': RUN,
    'new/a.jsonl': formatJsonLines(latest),
    'new/b.jsonl': RUN,
  });
  const { code, stdout, stderr } = await runCli(['compare', 'old.jsonl', 'new'], { cwd });
  expect(code).toBe(0);
  expect(parseCsvRows(stdout)[0]).toMatchObject({
    ns_before: '2000',
    ns_after: '4000',
    ratio: '2',
    difference: 'slower',
  });
  expect(stderr).toContain('incomplete');
});
