import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { runQueens } from '../../../src/commands/queens/run.ts';
import { SwapSearch } from '../../../src/queens/swap-search.ts';
import { Random } from '../../../src/util/random.ts';
import { createTemporaryDirectory } from '../../support/command.ts';

const FIRST_OPTIONS = { question: 'first', format: 'csv' };
const LARGE_SIZE = 1_000_000;

test('the local search yields early in the initialization of a large board', () => {
  const search = new SwapSearch(LARGE_SIZE, [], new Random(1));
  search.runSearch().next();
  expect(search.columns.indexOf(0, LARGE_SIZE / 10)).toBe(LARGE_SIZE / 10);
});

test('runQueens rejects on abort when the output stream writes synchronously', async () => {
  const controller = new AbortController();
  let bytes = 0;
  const output = new Writable({
    write(chunk, _encoding, done) {
      bytes += chunk.length;
      if (bytes > 1000) setImmediate(() => controller.abort(new Error('interrupted')));
      done();
    },
  });
  await expect(runQueens([LARGE_SIZE], { ...FIRST_OPTIONS, output, signal: controller.signal })).rejects.toThrow(
    'interrupted',
  );
  expect(bytes).toBeLessThan(LARGE_SIZE);
});

test.each([
  [[4, LARGE_SIZE], ['n,columns\n4,2 4 1 3\n']],
  [[LARGE_SIZE], []],
])('for sizes %j, an abort keeps only complete boards', async (sizes, expectedContents) => {
  const outputDirectory = createTemporaryDirectory();
  const controller = new AbortController();
  let foundCount = 0;
  const onBeforeWrite = () => ++foundCount === sizes.length && controller.abort(new Error('interrupted'));
  const options = {
    ...FIRST_OPTIONS,
    output: join(outputDirectory, 'boards.csv'),
    onBeforeWrite,
    signal: controller.signal,
  };
  await expect(runQueens(sizes, options)).rejects.toThrow('interrupted');
  expect(readdirSync(outputDirectory).map((name) => readFileSync(join(outputDirectory, name), 'utf8'))).toEqual(
    expectedContents,
  );
});
