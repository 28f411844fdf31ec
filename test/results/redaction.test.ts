import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startRecording } from '../../src/commands/recording.ts';
import { renderRuns } from '../../src/report/render.ts';
import { readResults } from '../../src/results/read-results.ts';
import {
  createHeaderLine,
  createOutcomeLine,
  createRunLine,
  createWorkloadLine,
  END_LINE,
  formatJsonLines,
} from '../report/synthetic.ts';
import { createTemporaryDirectory } from '../support/command.ts';

const ADDRESSES = [
  ':hunter2@queue.invalid:1',
  'redis://:hunter2@queue.invalid:1',
  'redis://me:a hunter2@queue.invalid',
];

function createRecordLines(address) {
  return [
    createRunLine(address),
    createWorkloadLine(address),
    createOutcomeLine(address, 'mine', { wrong: 1, wrongAnswers: [{ reason: `cannot reach ${address}` }] }),
  ];
}

test.each(ADDRESSES)('the recorder stores no password from %s in any line', async (address) => {
  const options = { results: createTemporaryDirectory(), command: ['solve', '--redis', address], redis: address };
  const recorder = await startRecording('solve', options, { ms: 1, nodes: 1 });
  for (const line of createRecordLines(address)) recorder.recordLine(line);
  const text = readFileSync(recorder.path, 'utf8');
  expect(text).toMatch(/cannot reach \S*queue\.invalid/);
  expect(text + JSON.stringify(recorder.lines)).not.toContain('hunter2');
});

test.each(ADDRESSES)('a password from %s in a file of 0.1.0 is not returned or rendered', async (address) => {
  const lines = [createHeaderLine({ command: ['solve', '--redis', address] }), ...createRecordLines(address), END_LINE];
  const runs = await readResults(join(createTemporaryDirectory({ 'a.jsonl': formatJsonLines(lines) }), 'a.jsonl'));
  expect(runs[0].lines).toHaveLength(5);
  const outputs = await Promise.all(['table', 'json', 'csv', 'bencher'].map((format) => renderRuns(runs, format)));
  for (const text of [JSON.stringify(runs), ...outputs]) {
    expect(text).toContain('queue.invalid');
    expect(text).not.toContain('hunter2');
  }
});
