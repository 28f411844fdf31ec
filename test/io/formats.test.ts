import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTemporaryDirectory, runCli } from '../support/command.ts';

test.each([
  [['solve', '1.3434.221.343.1'], 'out.xlsx'],
  [['generate'], 'out.csv.xz'],
  [['queens', '8'], 'out.html'],
])('%j refuses to write plain text under the name %s, unless given a format', async (words, name) => {
  const cwd = createTemporaryDirectory();
  const refused = await runCli([...words, '-o', name], { cwd });
  expect([refused.code, refused.stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining('writes no .'), []]);
  expect((await runCli([...words, '-o', name, '--format', 'csv'], { cwd })).code).toBe(0);
});
