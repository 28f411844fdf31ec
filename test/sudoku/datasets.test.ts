import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, runCli } from '../support/command.ts';

const datasetDirectory = join(ROOT, 'datasets');
const readme = readFileSync(join(datasetDirectory, 'README.md'), 'utf8');

test.each(
  readdirSync(datasetDirectory).filter((name) => name.endsWith('.csv')),
)('%s matches the output of its documented command', async (name) => {
  const row = readme.split('\n').find((line) => line.startsWith(`| ${name} `));
  const [, command] = /`backtrack (.*)`/.exec(row);
  const { stdout, code } = await runCli(command.split(' '));
  expect(code).toBe(0);
  expect(stdout).toBe(readFileSync(join(datasetDirectory, name), 'utf8'));
});
