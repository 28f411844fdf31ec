import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { trace } from '../../../src/index.ts';
import { createTemporaryDirectory, ROOT, runCli, spawnProcess } from '../../support/command.ts';

const PUZZLE = '1.3434.2214343.1';
const FILE = `puzzle\n${PUZZLE}\n.234341221434321\n11..............\n`;
const parseEvents = (text) => text.trimEnd().split('\n').map(JSON.parse);

test('text shows numbered boards beside the steps', async () => {
  const { code, stdout, stderr } = await runCli(['trace', 'queens', '4']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain(`
   1 2 3 4
1  Q . . .     2. Reject (2,1): same column as the queen on (1,1)
2  x x Q .     3. Reject (2,2): same diagonal as the queen on (1,1)
3  . . . .     4. Place (2,3)
4  . . . .
`);
  expect(stdout).toMatch(/4 {2}x x Q \. {4}31\. Solution: 2 4 1 3\n\nFirst solution: 31 steps, 8 placements\.\n$/);
});

test('text draws sudoku box separators and brackets the current cell', async () => {
  const { stdout } = await runCli(['trace', 'sudoku', PUZZLE]);
  expect(stdout).toContain(`
   1 2   3 4
1  1[2]| 3 4    1. Reject 1 at (1,2): same row as the 1 at (1,1)
2  3 4 | . 2    2. Place 2 at (1,2)
  -----+-----
3  2 1 | 4 3
4  4 3 | . 1
`);
});

test('the format is inferred from the extension, and JSON Lines has one event per line', async () => {
  const cwd = createTemporaryDirectory();
  const { code, stdout } = await runCli(['trace', 'sudoku', PUZZLE, '-s', 'mrv', '-o', 'steps.jsonl'], { cwd });
  expect({ code, stdout }).toEqual({ code: 0, stdout: '' });
  expect(parseEvents(readFileSync(join(cwd, 'steps.jsonl'), 'utf8'))).toEqual([
    { event: 'reject', row: 1, column: 2, digit: 1, reason: 'row', by: { row: 1, column: 1 } },
    { event: 'place', row: 1, column: 2, digit: 2 },
    { event: 'place', row: 2, column: 3, digit: 1 },
    { event: 'reject', row: 4, column: 3, digit: 1, reason: 'row', by: { row: 4, column: 4 } },
    { event: 'place', row: 4, column: 3, digit: 2 },
    { event: 'solution', solution: '1234341221434321' },
  ]);
});

test('a trace over the step limit is truncated, which is reported even with --quiet', async () => {
  const text = await runCli(['trace', 'queens', '30', '-q']);
  expect(text.stdout.trimEnd().split('\n').at(-1)).toMatch(/^Truncated at 2,000 steps/);
  const jsonl = await runCli(['trace', 'queens', '30', '-q', '--format', 'jsonl', '--max-steps', '50']);
  expect(parseEvents(jsonl.stdout)).toHaveLength(50);
  expect(jsonl).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Truncated at 50 steps/) });
});

test('trace rejects on abort when the output stream writes synchronously', async () => {
  const controller = new AbortController();
  let writes = 0;
  const output = new Writable({
    write(_chunk, _encoding, done) {
      writes++;
      setImmediate(() => controller.abort(new Error('interrupted')));
      done();
    },
  });
  await expect(trace({ queens: 30 }, { output, signal: controller.signal })).rejects.toThrow('interrupted');
  expect(writes).toBe(1);
});

test('trace rejects on abort while it waits for standard input', async () => {
  const program = `import { trace } from ${JSON.stringify(join(ROOT, 'dist/index.js'))};
    await trace({ sudoku: '-' }, { signal: AbortSignal.timeout(100) }).catch(({ name }) => console.log(name));`;
  const { output } = spawnProcess(process.execPath, ['--input-type=module', '-e', program], { input: null });
  await vi.waitFor(() => expect(output.stdout).toBe('TimeoutError\n'), 10_000);
});

test("a file's first puzzle is traced, or the one on --line", async () => {
  const cwd = createTemporaryDirectory({ 'set.csv': FILE });
  const first = await runCli(['trace', 'sudoku', 'set.csv'], { cwd });
  expect(first.stdout).toContain('Place 2 at (1,2)');
  expect(first.stderr).toContain('Tracing line 2 of set.csv');
  const second = await runCli(['trace', 'sudoku', '-', '--line', '3'], { input: FILE });
  expect(second.stdout).toContain('1. Place 1 at (1,1)');
});

test.each([
  ['queens', 'name one search to trace'],
  ['queens 4..8', 'one board size'],
  ['queens 33', 'up to 32 queens'],
  ['queens 4 --line 2', '--line does not apply to queens'],
  ['queens 4 -s quadrants', 'choose naive, arrays, bitmask or mrv'],
  ['queens 4 --max-steps 1000001', 'from 1 to 1,000,000'],
  ['sudoku set.csv -s arrays', 'choose naive, bitmask or mrv'],
  ['sudoku set.csv --line 4 -o out.html', 'set.csv, line 4: 1 appears twice in row 1'],
  ['sudoku 11..............', 'cannot use the grid: 1 appears twice in row 1'],
  ['sudoku set.csv --line 9', 'no puzzle starts on line 9'],
  ['sudoku set.csv -o set.csv', 'it is also the input'],
])('trace %s exits with code 2 and writes no output', async (args, message) => {
  const cwd = createTemporaryDirectory({ 'set.csv': FILE });
  const result = await runCli(['trace', ...args.split(' ')], { cwd });
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect([readdirSync(cwd), readFileSync(join(cwd, 'set.csv'), 'utf8')]).toEqual([['set.csv'], FILE]);
});
