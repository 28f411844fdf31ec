import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTemporaryDirectory, ROOT } from '../../support/command.ts';
import { PUZZLE_A } from './support.ts';

test('500,000 unreadable rows need less than 300 MB on two workers', { timeout: 120_000 }, () => {
  const directory = createTemporaryDirectory({
    'in.txt': `${PUZZLE_A}\n`.repeat(100) + `${PUZZLE_A.slice(1)}\n`.repeat(500_000),
    'peak.cjs': "process.on('exit', () => console.log(process.resourceUsage().maxRSS));",
  });
  const command = [join(ROOT, 'dist/cli/main.js'), 'solve', 'in.txt', '-j', '2', '--no-record', '-o', 'out.csv'];
  const options = { cwd: directory, encoding: 'utf8' };
  const { stdout, stderr } = spawnSync(process.execPath, ['--require', './peak.cjs', ...command], options);
  expect(stderr).toContain('500,000 unreadable');
  expect(Number.parseInt(stdout, 10) * 1024).toBeLessThan(300e6);
});
