import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEachRun, readResults } from '../../src/results/read-results.ts';
import { parseRuns } from '../../src/results/reader.ts';
import { UsageError } from '../../src/util/errors.ts';
import {
  createBenchLines,
  createHeaderLine,
  createOutcomeLine,
  createRunLine,
  createSampleLines,
  createWorkloadLine,
  END_LINE,
  formatJsonLines,
} from '../report/synthetic.ts';
import { createTemporaryDirectory } from '../support/command.ts';

const LINES = [
  createHeaderLine(),
  createWorkloadLine('a'),
  createOutcomeLine('a', 'simd'),
  ...createSampleLines('a', 'simd', 1000, {}, [1]),
  END_LINE,
];
const TEXT = formatJsonLines(LINES);

const readText = (text) => readResults(join(createTemporaryDirectory({ 'run.jsonl': text }), 'run.jsonl'));

test.each([
  ['as written', TEXT],
  ['with Windows line endings', TEXT.replaceAll('\n', '\r\n')],
  ['with a byte-order mark', `\ufeff${TEXT}`],
  ['with empty lines', `\n${TEXT.replaceAll('\n', '\n \n')}`],
  ['without a final newline', TEXT.trimEnd()],
])('a file %s is parsed', async (_, text) => {
  expect(await readText(text)).toMatchObject([{ lines: LINES, header: LINES[0], complete: true }]);
});

test('a file truncated anywhere after its header keeps its complete lines, and is incomplete', async () => {
  const text = formatJsonLines(createBenchLines());
  const lengths = fc.integer({ min: text.indexOf('\n'), max: text.length - 2 });
  await fc.assert(
    fc.asyncProperty(lengths, async (length) => {
      const [lines] = await parseRuns(text.slice(0, length).split('\n'));
      const completeLines = text
        .slice(0, length + 1)
        .split('\n')
        .slice(0, -1);
      expect(lines).toEqual(completeLines.map((line) => JSON.parse(line)));
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(await readText(TEXT.slice(0, -5))).toMatchObject([{ complete: false }]);
});

test.each([
  ['a truncated line in the middle', TEXT.replace('"solved":100', '\n'), /run\.jsonl, line 3: .*not a JSON object/],
  ['text at the end', `${formatJsonLines(LINES.slice(0, 2))}oops`, /line 3: .*not a JSON object/],
  ['a wrong type', TEXT.replace('"solved":100', '"solved":"all"'), /line 3: "solved": expected number/],
  ['a negative time', TEXT.replace('[1000]', '[-1]'), /line 4: "ns\.0"/],
  ['a missing field', TEXT.replace('"cpu":"Test CPU",', ''), /line 1: "machine\.cpu"/],
  ['an unknown record', TEXT.replace('"outcome"', '"income"'), /line 3: "type"/],
  ['an undefined workload', formatJsonLines(LINES.toSpliced(1, 1)), /line 2: .*the workload "a"/],
  ['a record after the end', formatJsonLines([...LINES, createWorkloadLine('b')]), /line 6: .*end line/],
  ['a later format', '{"type":"header","format":2,"version":"3.0.0"}', /line 1: .*format 2.* 3\.0\.0.*format 1/],
  ['another kind of file', 'line,puzzle\n', /run\.jsonl is not a results file/],
  ['an empty file', '', /run\.jsonl is not a results file/],
])('%s is rejected', async (_, text, message) => {
  const error = await readText(text).catch((caught) => caught);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
});

test('a missing file and an empty directory are named in the error', async () => {
  const directory = createTemporaryDirectory();
  await expect(readResults(join(directory, 'missing'))).rejects.toThrow(/cannot read .*missing: no such file/);
  await expect(readResults(directory)).rejects.toThrow(/contains no results files/);
});

test('a directory yields each run once, oldest first, and other files are skipped', async () => {
  const directory = createTemporaryDirectory({
    'a.jsonl': formatJsonLines([createHeaderLine({ started: '2026-07-02T00:00:00Z' }), END_LINE]),
    'b.jsonl': formatJsonLines([createHeaderLine({ verb: 'solve' }), createRunLine('easy.csv'), END_LINE]),
    'baseline.json': '{"format":1}',
    'README.md': '# Results',
    'solved.jsonl': '{"line":1,"status":"unique"}\n',
  });
  const notices = [];
  const runs = await readResults([directory, join(directory, 'a.jsonl')], { onNotice: (text) => notices.push(text) });
  expect(runs.map((run) => run.path)).toEqual([join(directory, 'b.jsonl'), join(directory, 'a.jsonl')]);
  expect(notices).toEqual([expect.stringContaining('solved.jsonl')]);
});

test('concatenated files are parsed as several runs', async () => {
  const runs = await readText(formatJsonLines(LINES.slice(0, -1)) + TEXT);
  expect(runs.map((run) => run.complete)).toEqual([false, true]);
});

test('each run is mapped before the next file is read', async () => {
  const directory = createTemporaryDirectory({ 'a.jsonl': TEXT, 'b.jsonl': `${TEXT}oops` });
  const mappedPaths = [];
  const reading = readEachRun(directory, {}, (run) => mappedPaths.push(run.path) && run);
  await expect(reading).rejects.toThrow(/b\.jsonl, line 6/);
  expect(mappedPaths).toEqual([join(directory, 'a.jsonl')]);
});

test('a file of many chunks is read to its end, or up to its first invalid line', async () => {
  const longText = TEXT.repeat(1000);
  expect(await readText(longText)).toHaveLength(1000);
  await expect(readText(`${longText}oops\n${longText}`)).rejects.toThrow(/line 5001: /);
  await expect(readText(`line,puzzle\n${longText}`)).rejects.toThrow(/is not a results file/);
});
