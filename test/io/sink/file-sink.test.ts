import { readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeText } from '../../../src/io/sink/sink.ts';
import { WriteGuard } from '../../../src/io/sink/write-guard.ts';
import { createTemporaryDirectory } from '../../support/command.ts';

async function spyOnDatasync(implementation) {
  await using handle = await open(import.meta.filename);
  const spy = vi.spyOn(Object.getPrototypeOf(handle), 'datasync').mockImplementation(implementation);
  onTestFinished(() => spy.mockRestore());
}

test('the data is synced before it replaces the output', async () => {
  const path = join(createTemporaryDirectory({ 'out.csv': 'old' }), 'out.csv');
  const contentsAtSync = [];
  await spyOnDatasync(async () =>
    contentsAtSync.push([path, `${path}.partial`].map((file) => readFileSync(file, 'utf8'))),
  );
  await writeText(path, new WriteGuard(), 'new');
  expect(contentsAtSync).toEqual([['old', 'new']]);
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test('a failed sync keeps the old output', async () => {
  const path = join(createTemporaryDirectory({ 'out.csv': 'old' }), 'out.csv');
  await spyOnDatasync(() => Promise.reject(new Error('i/o error')));
  await expect(writeText(path, new WriteGuard(), 'new')).rejects.toThrow('out.csv: i/o error');
  expect(readFileSync(path, 'utf8')).toBe('old');
});
