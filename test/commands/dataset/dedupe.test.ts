import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { dedupeFiles } from '../../../src/index.ts';
import { runCli } from '../../support/command.ts';
import { createEquivalent, findMinlexByBruteForce } from '../../support/equivalence.ts';
import { createPuzzleRows, createUniquePuzzle, formatGrid, parseGrid } from '../../support/puzzles.ts';
import { createFiles, joinLines } from './support.ts';

const ROWS = createPuzzleRows(4);
const [A, B, C, D] = ROWS.map(({ puzzle }) => puzzle);
const transformPuzzle = (puzzle, seed) => formatGrid(createEquivalent(parseGrid(puzzle), seed));

test('keeps the first record of each class that a brute-force search finds, across batches', async () => {
  const box = [2, 2];
  const originals = Array.from({ length: 150 }, (_, seed) => createUniquePuzzle(seed, box, 4 + (seed % 8)).puzzle);
  const forms = originals.map((grid) => String(findMinlexByBruteForce(grid, box)));
  const records = Array.from({ length: 4500 }, (_, id) => {
    const grid = createEquivalent(originals[Math.floor(id / 30)], id, box);
    return { form: forms[Math.floor(id / 30)], text: `r${id},${formatGrid(grid)}` };
  });
  const { getPath, readText } = createFiles({ 'in.csv': joinLines(['id,puzzle', ...records.map(({ text }) => text)]) });
  await dedupeFiles([getPath('in.csv')], { output: getPath('out.csv') });
  const firstRecords = [...Map.groupBy(records, ({ form }) => form).values()].map(([{ text }]) => text);
  expect(readText('out.csv')).toBe(joinLines(['id,puzzle', ...firstRecords]));
});

test('the command lists each match with its line and relation, and --strict fails', async () => {
  const [a1, a2, c1] = [transformPuzzle(A, 1), transformPuzzle(A, 2), transformPuzzle(C, 3)];
  const { directory, readText } = createFiles({
    'train.txt': joinLines([A, B, a1]),
    'test.csv': joinLines(['id,quiz,tag', `1,${C},"x,y"`, `2,${a1},`, `3,${a2},`, `4,${c1},`, `5,${C},`, `6,${D},z`]),
  });
  const commandArguments = ['dedupe', 'test.csv', '--against', 'train.txt', '--duplicates', 'removed.csv', '--strict'];
  const { code, stdout, stderr } = await runCli(commandArguments, { cwd: directory });
  expect([code, stdout]).toEqual([1, joinLines(['id,quiz,tag', `1,${C},"x,y"`, `6,${D},z`])]);
  expect(stderr).toContain('2 of 6 puzzles have an equivalent in train.txt (1 identical, 1 equivalent)');
  expect(readText('removed.csv')).toBe(
    joinLines([
      'file,line,puzzle,match_file,match_line,relation',
      `test.csv,3,${a1},train.txt,3,identical`,
      `test.csv,4,${a2},train.txt,1,equivalent`,
      `test.csv,5,${c1},test.csv,2,equivalent`,
      `test.csv,6,${C},test.csv,2,identical`,
    ]),
  );
});

test('keeps and reports unreadable records, even identical ones', async () => {
  const text = joinLines(['id,puzzle', `1,${A}`, `2,${B.slice(1)}`, `3,${B.slice(1)}`, `4,${C}`, `5,${D}`]);
  const { getPath, readText } = createFiles({ 'in.csv': text });
  const notices = [];
  const options = { output: getPath('out.csv'), onNotice: (notice) => notices.push(notice) };
  expect(await dedupeFiles([getPath('in.csv')], options)).toMatchObject({ puzzles: 5, rows: 5, unchecked: 2 });
  expect(readText('out.csv')).toBe(text);
  expect(notices).toEqual([3, 4].map((line) => expect.stringContaining(`in.csv line ${line}: not compared`)));
});

test('inputs of different layouts share one puzzle column and one solution column', async () => {
  const { getPath, readText } = createFiles({
    'a.csv': joinLines(['quizzes,solutions,id', `${A},${ROWS[0].solution},7`]),
    'b.txt': joinLines([`${B} ${ROWS[1].solution}`]),
    'c.txt': C.replace(/.{9}/g, '$&\n'),
    'd.jsonl': joinLines([JSON.stringify({ id: 8, puzzle: D })]),
  });
  await dedupeFiles(['a.csv', 'b.txt', 'c.txt', 'd.jsonl'].map(getPath), { output: getPath('out.csv') });
  expect(readText('out.csv')).toBe(
    joinLines(['quizzes,solutions,id', `${A},${ROWS[0].solution},7`, `${B},${ROWS[1].solution},`, `${C},,`, `${D},,8`]),
  );
});

test('a document without rows is valid in every format', async () => {
  const { getPath, readText } = createFiles({ 'in.csv': joinLines(['id,puzzle', `1,${A}`]) });
  for (const name of ['out.csv', 'out.json', 'out.jsonl', 'out.jsonl.gz', 'out.parquet', 'out.grid']) {
    await dedupeFiles([getPath('in.csv')], { against: [getPath('in.csv')], output: getPath(name) });
  }
  expect(['out.csv', 'out.jsonl', 'out.grid'].map(readText)).toEqual(['id,puzzle\n', '', '']);
  expect(JSON.parse(readText('out.json'))).toEqual([]);
  expect(gunzipSync(readFileSync(getPath('out.jsonl.gz')))).toHaveLength(0);
  const { num_rows, schema } = parquetMetadata(new Uint8Array(readFileSync(getPath('out.parquet'))).buffer);
  expect([num_rows, schema.slice(1).map(({ name }) => name)]).toEqual([0n, ['id', 'puzzle']]);
});

test('rejects an output that is also an input or the other output, and grids above 9x9', async () => {
  const large = formatGrid(createUniquePuzzle(1, [3, 4]).puzzle);
  const { getPath, readText } = createFiles({ 'in.txt': A, 'train.txt': B, 'large.txt': large });
  const [input, train, output] = ['in.txt', 'train.txt', 'out.csv'].map(getPath);
  await expect(dedupeFiles([input], { against: [train], output: train })).rejects.toThrow('it is also the input');
  await expect(dedupeFiles([input], { output, duplicates: input })).rejects.toThrow('it is also the input');
  await expect(dedupeFiles([input], { output, duplicates: output })).rejects.toThrow('must differ');
  await expect(dedupeFiles([getPath('large.txt')], { output })).rejects.toThrow('unsupported above 9x9');
  expect([readText('in.txt'), readText('train.txt'), existsSync(output)]).toEqual([A, B, false]);
});
