import { cpSync, existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createTemporaryDirectory, ROOT, spawnProcess } from './support/command.ts';

const PAGES = globSync(['README.md', 'docs/*.md', '{datasets,results}/README.md'], { cwd: ROOT }).map((page) => ({
  page,
  text: readFileSync(join(ROOT, page), 'utf8'),
}));

const SAMPLES = PAGES.flatMap(({ page, text }) =>
  [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({ page, number: index + 1, code })),
);

const unspaced = (text) => text.replace(/\s/g, '');

test.each(SAMPLES)('sample $number of $page runs', async ({ code }) => {
  const cwd = createTemporaryDirectory({ 'sample.ts': code, 'package.json': '{"type":"module"}' });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/backtrack-bench'));
  for (const directory of ['datasets', 'examples'])
    cpSync(join(ROOT, directory), join(cwd, directory), { recursive: true });
  const { code: exit, stdout, stderr } = await spawnProcess(process.execPath, ['sample.ts'], { cwd }).done;
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: '' });
  // A comment after a `console.log` is what it prints.
  for (const [, printed] of code.matchAll(/^\s*console\.log\(.*\); \/\/ (.*)$/gm))
    expect(unspaced(stdout)).toContain(unspaced(printed));
});

test.each(PAGES)('every link in $page leads to a file', ({ page, text }) => {
  const links = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});
