import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderRuns } from '../../src/report/render.ts';
import { readResults } from '../../src/results/read-results.ts';
import { createTemporaryDirectory, parseCsvRows, ROOT, runCli } from '../support/command.ts';

// Users keep files like these, so every later release must open them. Never edit or record them again.
const FORMAT_1 = join(import.meta.dirname, '../fixtures/release-0.1.0/results');

const readRawLines = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('files of format 1 still open, with their values', async () => {
  const runs = await readResults(FORMAT_1);
  const rows = parseCsvRows(await renderRuns(runs, 'csv'));
  const findRow = (verb, strategy) =>
    rows.find((row) => row.run.endsWith(`${verb}.jsonl`) && row.strategy === strategy);
  expect(findRow('bench', 'dlx')).toMatchObject({ workload: 'few.csv', solved: '8', nodes: `${797 / 8}`, ratio: '1' });
  expect(findRow('bench', 'liar')).toMatchObject({ solved: '0', ns_per_instance: '', nodes: '' });
  expect(findRow('queens', 'symmetry')).toMatchObject({
    workload: 'queens 7',
    ns_per_instance: '1692250',
    nodes: '149',
  });
  expect(findRow('solve', 'simd')).toMatchObject({ question: 'unique', instances: '8', solved: '8' });
  // The gate's one cold pass is not a timing.
  expect(findRow('check', 'mrv')).toMatchObject({ nodes: `${5736 / 8}`, ns_per_instance: '' });
  expect(await renderRuns(runs, 'html')).toContain('liar, line 3: answered unsolvable');
});

test('the reader keeps every field that the commands record', async () => {
  const cwd = createTemporaryDirectory();
  const workArguments = [join(ROOT, 'datasets/easy.csv'), '--sample', '4', '-s', 'simd,mrv'];
  await runCli(['bench', ...workArguments, '--rounds', '1'], { cwd });
  await runCli(['check', ...workArguments, '--baseline', 'results/baseline.json', '--update'], { cwd });
  await runCli(['queens', '6'], { cwd });
  await runCli(['solve', workArguments[0]], { cwd });
  const runs = await readResults(join(cwd, 'results'));
  expect(runs.map((run) => run.header.verb)).toEqual(['bench', 'check', 'queens', 'solve']);
  for (const { path, lines } of runs) expect(lines).toEqual(readRawLines(path));
});
