import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { constants, gzipSync, zstdCompressSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { solveMany } from '../../../src/index.ts';
import { createTemporaryDirectory, parseCsvRows, runCli } from '../../support/command.ts';
import { createPuzzleRows, createRandom } from '../../support/puzzles.ts';
import { encodeNpy, encodeXlsx, encodeZip } from './binary-formats.ts';
import { ROWS, readInput, toNestedArray, toNumberArray } from './support.ts';

const PUZZLES = ROWS.map(({ puzzle }) => puzzle);
const SOLUTIONS = ROWS.map(({ solution }) => solution);
const EXPECTED = ROWS.map(({ puzzle, solution }) => ({ puzzle, answer: solution }));
const CSV = `puzzle,solution\n${ROWS.map(({ puzzle, solution }) => `${puzzle},${solution}\n`).join('')}`;
const CELLS = PUZZLES.flatMap(toNumberArray);

function encodeParquet(columns, options = {}) {
  const columnData = Object.entries(columns).map(([name, data]) => ({ name, data }));
  return Buffer.from(parquetWriteBuffer({ columnData, ...options }));
}

const encodeZstd = (text) => zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });
const encodeGrids = (grids) => encodeNpy('|u1', [grids.length, 81], Uint8Array.from(grids.flatMap(toNumberArray)));
const writeFile = (name, content) => join(createTemporaryDirectory({ [name]: content }), name);
const readFile = async (name, content, options = {}) => (await readInput(writeFile(name, content), options)).rows;
const PARQUET = encodeParquet({ puzzle: PUZZLES, solution: SOLUTIONS });

const FILES = {
  'a.parquet': PARQUET,
  'parquet-without-extension': PARQUET,
  'groups.parquet': encodeParquet({ solution: SOLUTIONS, puzzle: PUZZLES }, { rowGroupSize: 3 }),
  'a.parquet.gz': gzipSync(PARQUET),
  'parquet.zip': encodeZip({ 'README.md': 'Text', '__MACOSX/._a': 'x', 'data/a.parquet': PARQUET }),
  'csv.zip': encodeZip({ LICENSE: 'Text', '.DS_Store': 'x', 'a.csv': CSV }),
  'a.csv.zst': encodeZstd(CSV),
  'frames.csv.zst': Buffer.concat([encodeZstd(CSV.slice(0, 99)), encodeZstd(CSV.slice(99))]),
  'a.npz': encodeZip({ 'arr_0.npy': encodeGrids(PUZZLES), 'arr_1.npy': encodeGrids(SOLUTIONS) }),
  'splits.npz': encodeZip({
    'solution.npy': encodeGrids(SOLUTIONS.slice(1)),
    'x.npy': encodeGrids(PUZZLES),
    'y.npy': encodeGrids(SOLUTIONS),
  }),
  'a.xlsx': encodeXlsx([['puzzle', 'solution'], ...ROWS.map(({ puzzle, solution }) => [puzzle, solution])]),
};

describe.each(Object.entries(FILES))('%s', (name, content) => {
  test('yields its puzzles and answers', async () => {
    expect(await readFile(name, content)).toMatchObject(EXPECTED);
  });

  test('is rejected by name when truncated', async () => {
    for (const length of [content.length - 1, content.length - 9, content.length >> 2]) {
      await expect(readFile(name, content.subarray(0, length))).rejects.toThrow(name);
    }
  });

  test('yields rows or an input error when a byte is corrupt', async () => {
    const random = createRandom(content.length);
    for (let trial = 0; trial < 20; trial++) {
      const corrupt = Buffer.from(content);
      corrupt[random(corrupt.length)] ^= 1 << random(8);
      const outcome = await readFile(name, corrupt).catch((error) => error);
      if (Array.isArray(outcome)) expect(outcome).toHaveLength(ROWS.length);
      else expect(outcome).toMatchObject({ name: 'UsageError' });
    }
  });
});

test('text with the extension of a binary format is read as text', async () => {
  expect(await readFile('a.parquet', CSV)).toMatchObject(EXPECTED);
});

test('Parquet rows keep their numbers and columns across pages, and a null is unreadable', async () => {
  const ids = Array.from({ length: 20_000 }, (_, index) => index);
  const puzzles = ids.map((id) => (id % 6000 === 345 ? null : PUZZLES[id % 4]));
  const rows = await readFile('a.parquet', encodeParquet({ id: ids, puzzle: puzzles }, { pageSize: 9000 }), {
    keep: ['id'],
  });
  expect(rows.map(({ line, puzzle, kept }) => `${line} ${puzzle ?? null} ${kept}`)).toEqual(
    ids.map((id) => `${id + 1} ${puzzles[id]} ${id}`),
  );
});

test.each(
  Object.entries({
    int64: encodeNpy('<i8', [4, 9, 9], BigInt64Array.from(CELLS, BigInt)),
    float32: encodeNpy('<f4', [4, 81], Float32Array.from(CELLS)),
    'big-endian int16': encodeNpy(
      '>i2',
      [4, 81],
      Int16Array.from(CELLS, (cell) => cell << 8),
    ),
    'Fortran order': encodeNpy(
      '|u1',
      [4, 81],
      Uint8Array.from(CELLS, (_, index) => CELLS[(index % 4) * 81 + (index >> 2)]),
      true,
    ),
    bytes: encodeNpy('|S81', [4], Buffer.from(PUZZLES.join(''))),
    Unicode: encodeNpy('<U81', [4], Uint32Array.from(Buffer.from(PUZZLES.join('')))),
  }),
)('a NumPy array of %s', async (_, content) => {
  expect((await readFile('a.npy', content)).map(({ puzzle }) => puzzle)).toEqual(PUZZLES);
});

test('a Parquet page that understates the length of its repetition levels is rejected', async () => {
  const schema = [
    { name: 'root', num_children: 1 },
    { name: 'puzzle', repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', repetition_type: 'REQUIRED', type: 'INT32' },
  ];
  const content = encodeParquet({ puzzle: PUZZLES.map(toNumberArray) }, { schema, codec: 'UNCOMPRESSED' });
  expect((await readFile('a.parquet', content)).map(({ puzzle }) => puzzle)).toEqual(PUZZLES);
  // In Thrift, a backslash opens the version 2 header, and the length is the last of its six integers.
  const { index, 0: header } = /\\(.[\x80-\xff]*[^\x80-\xff]){6}/s.exec(content.toString('latin1'));
  content[index + header.length - 1] = 2;
  await expect(readFile('a.parquet', content)).rejects.toThrow('repetition levels');
});

test('a square array is one grid, unless it holds sixteen 4x4 grids', async () => {
  const readSquare = async (side, grids) => {
    const content = encodeNpy('|u1', [side, side], Uint8Array.from(grids.flatMap(toNumberArray)));
    expect((await readFile('a.npy', content)).map(({ puzzle }) => puzzle)).toEqual(grids);
  };
  await readSquare(9, PUZZLES.slice(0, 1));
  await readSquare(
    16,
    createPuzzleRows(16, { box: [2, 2] }).map(({ puzzle }) => puzzle),
  );
  await readSquare(
    16,
    createPuzzleRows(1, { box: [4, 4], clues: 230 }).map(({ puzzle }) => puzzle),
  );
});

test('token arrays need --offset', async () => {
  const path = writeFile(
    'a.npy',
    encodeNpy(
      '|u1',
      [4, 81],
      Uint8Array.from(CELLS, (cell) => cell + 1),
    ),
  );
  expect(await runCli(['solve', path])).toMatchObject({ code: 2, stderr: expect.stringContaining('--offset to 1') });
  const { stdout } = await runCli(['solve', path, '--offset', '1']);
  expect(parseCsvRows(stdout).map(({ solution }) => solution)).toEqual(SOLUTIONS);
});

test('a grid drawn in a sheet', async () => {
  const cells = toNestedArray(PUZZLES[0]).map((row) => row.map((cell) => cell || undefined));
  expect(await readFile('a.xlsx', encodeXlsx(cells))).toMatchObject([{ puzzle: PUZZLES[0] }]);
});

test('the command and the library read every data member of an archive', async () => {
  const path = writeFile('a.zip', encodeZip({ 'a.csv': CSV, 'b.npy': encodeGrids(PUZZLES) }));
  const rows = parseCsvRows((await runCli(['solve', path])).stdout);
  expect(rows.map(({ solution }) => solution)).toEqual([...SOLUTIONS, ...SOLUTIONS]);
  expect(rows.at(-1).file).toBe(`${path}/b.npy`);
  const results = await Array.fromAsync(solveMany(path, { workers: 1 }));
  expect(results.map(({ solution }) => solution)).toEqual([...SOLUTIONS, ...SOLUTIONS]);
});

test('a truncated array leaves no output file', async () => {
  const content = encodeGrids(Array(20).fill(PUZZLES).flat());
  const cwd = createTemporaryDirectory({ 'a.npy': content.subarray(0, -1) });
  expect(await runCli(['solve', 'a.npy', '-o', 'out.csv'], { cwd })).toMatchObject({ code: 2 });
  expect(existsSync(join(cwd, 'out.csv'))).toBe(false);
});

test.each(['a.json', 'a.parquet', 'a.csv.gz', 'a.jsonl.zst', 'a.json.gz'])('the output %s reads back', async (name) => {
  const cwd = createTemporaryDirectory({ 'in.csv': CSV });
  expect(await runCli(['solve', 'in.csv', '-o', name], { cwd })).toMatchObject({ code: 0 });
  expect((await readInput(join(cwd, name))).rows).toMatchObject(EXPECTED);
});
