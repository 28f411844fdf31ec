import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solveFiles } from '../../src/index.ts';
import { redactArguments, redactSecrets } from '../../src/util/secrets.ts';
import { createTemporaryDirectory, runCli } from '../support/command.ts';

test.each([
  [['queens', '8', '--redis', ':hunter2@127.0.0.1:1']],
  [['queens', '8', '--redis=hunter2']],
  [['queens', 'redis://:hunter2,x@127.0.0.1:1']],
  [['solve', 'redis://:hunter2@127.0.0.1:1']],
  [['solve', 'redis://me:hunter2 x hunter2@127.0.0.1:1']],
  [['solve', 'me:hunter2@127.0.0.1:1']],
  [['redis://:hunter2@127.0.0.1:1']],
  [['queens', '8', '--timeout', 'redis://127.0.0.1:1?password=hunter2']],
  [['check', '--queens', '4', '--update', '--external', 'c=echo {n} http://me:hunter2@127.0.0.1:1 >&2; false']],
])('%j prints and stores no password', async (words) => {
  const cwd = createTemporaryDirectory();
  const { code, stdout, stderr } = await runCli(words, { cwd });
  const stored = globSync('results/*', { cwd }).map((file) => readFileSync(join(cwd, file), 'utf8'));
  expect(code).not.toBe(0);
  expect([stdout, stderr, ...stored].join()).not.toContain('hunter2');
});

test("the library's errors hold no password", async () => {
  const error = await solveFiles(['redis://:hunter2@127.0.0.1:1'], { output: process.stdout }).catch((cause) => cause);
  expect(error.message).toContain('127.0.0.1:1');
  expect(error.stack).not.toContain('hunter2');
});

test.each([
  'cannot use the Redis server at redis://localhost:6379: connection refused',
  'redis://[::1]:6379/2',
  'redis://[[user]:password@]host[:port][/database]',
  'see https://example.org/@scope/name, or write to me@example.org',
  'data@2.csv line 3: "a:b"',
])('text without credentials is unchanged: %s', (text) => {
  expect(redactSecrets(text)).toBe(text);
});

test('no password survives in a recorded argument', () => {
  const prefixes = fc.constantFrom('redis://:', 'rediss://me:', 'REDIS://:', 'redis:/:', 'http://me:', ':', 'me:', '');
  const property = fc.property(prefixes, fc.string(), fc.string(), (prefix, before, after) => {
    const url = `${prefix}${before}hunter2${after}@localhost:6379`;
    expect(redactArguments(['--redis', url, `--redis=${url}`]).join()).not.toContain('hunter2');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
