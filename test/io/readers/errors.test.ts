import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import {
  formatAsSpreadsheet,
  PUZZLE_A,
  PUZZLE_B,
  PUZZLE_C,
  readInput,
  readPuzzles,
  readRows,
  replaceDotsWithZeros,
  SOLUTION_A,
  splitText,
  toNestedArray,
  toNumberArray,
  writeInputFile,
} from './support.ts';

const roundGrid = (grid) => replaceDotsWithZeros(grid).slice(0, 15).padEnd(81, '0');
const formatBlock = (grid) => splitText(grid).join('\n');

describe('a malformed puzzle yields a row with an error message', () => {
  test('in a list, including the first line', async () => {
    const lines = [
      PUZZLE_A.slice(1),
      PUZZLE_B,
      'not a puzzle',
      '#NAME?',
      `${PUZZLE_C}1`,
      `é${PUZZLE_A.slice(1)}`,
      '4.3E+78',
      roundGrid(SOLUTION_A),
      PUZZLE_A,
      PUZZLE_C,
    ];
    expect(await readPuzzles(lines.join('\n'))).toEqual([
      '80 cells instead of 81',
      PUZZLE_B,
      "'not a puzzle' is not a grid",
      "'#NAME?' is not a grid",
      '82 cells instead of 81',
      "cell 1 is 'é': neither a value nor a blank",
      'the grid was rounded to a number, as a spreadsheet does',
      'the grid was rounded to a number, as a spreadsheet does',
      PUZZLE_A,
      PUZZLE_C,
    ]);
  });

  test.each(['#NAME?', PUZZLE_A.slice(0, 12), '0043', 'W.RD..PUZ'.repeat(9)])('%s is no title', async (line) => {
    expect(await readRows(`${line}\n${PUZZLE_B}`)).toEqual([
      { line: 1, error: expect.any(String) },
      { line: 2, puzzle: PUZZLE_B },
    ]);
  });

  test('with swapped columns or candidate eliminations after the sample', async () => {
    const swapped = `${PUZZLE_A},${SOLUTION_A}\n`.repeat(70) + [SOLUTION_A, PUZZLE_A];
    expect((await readPuzzles(swapped)).at(-1)).toContain('the columns are swapped');
    const eliminations = `${`:0000:x:${PUZZLE_A}:::\n`.repeat(70)}:0000:x:${PUZZLE_A}:111::`;
    expect((await readPuzzles(eliminations)).slice(-2)).toEqual([PUZZLE_A, expect.stringContaining('pencil marks')]);
  });

  test('its solution is never read as the puzzle', async () => {
    expect(await readPuzzles(`puzzle,solution\n,${SOLUTION_A}\n${PUZZLE_A.slice(2)},${SOLUTION_A}`)).toEqual([
      'the puzzle is empty',
      '79 cells instead of 81',
    ]);
  });

  test('in a field for each cell', async () => {
    const lines = [
      toNumberArray(PUZZLE_A).slice(1),
      toNumberArray(PUZZLE_B),
      toNumberArray(PUZZLE_C).with(4, 10),
      toNumberArray(PUZZLE_A),
    ];
    expect(await readPuzzles(lines.join('\n'))).toEqual([
      '80 fields instead of 81',
      PUZZLE_B,
      "cell 5 is '10': neither a value nor a blank",
      PUZZLE_A,
    ]);
  });

  test('in JSON Lines', async () => {
    const [first, second, ...rest] = toNestedArray(PUZZLE_A);
    const ragged = [[...first, second[0]], second.slice(1), ...rest];
    const lines = [
      '{"puzzle":null}',
      `{"puzzle":"${PUZZLE_A}"}`,
      '{"puz',
      '{"id":1}',
      JSON.stringify({ puzzle: ragged }),
    ];
    expect(await readPuzzles(lines.join('\n'))).toEqual([
      'the puzzle is empty',
      PUZZLE_A,
      'the line is not a JSON object',
      "the object has no 'puzzle'",
      'its rows are of unequal length',
    ]);
  });

  test.each([
    [formatBlock(PUZZLE_B).slice(10), 'line 11: a grid of 8 rows instead of 9'],
    [`${formatBlock(PUZZLE_B)}\n${splitText(PUZZLE_C)[0]}`, 'line 11: a grid of 10 rows instead of 9'],
    [formatBlock(PUZZLE_B).slice(0, -1), 'line 19: 8 cells instead of 9'],
    [`o${formatBlock(PUZZLE_B).slice(1)}`, "line 11: cell 1 is 'o': neither a value nor a blank"],
  ])('among blocks: %j', async (malformed, error) => {
    expect(await readPuzzles([formatBlock(PUZZLE_A), malformed, formatBlock(PUZZLE_C)].join('\n\n'))).toEqual([
      PUZZLE_A,
      error,
      PUZZLE_C,
    ]);
  });

  test('control characters in an error message are escaped', async () => {
    expect(await readPuzzles(`${PUZZLE_A}\n\x1b${PUZZLE_B.slice(1)}`)).toEqual([
      PUZZLE_A,
      "cell 1 is '\\u001b': neither a value nor a blank",
    ]);
  });

  test('a sparse grid is not detected as a rounded number', async () => {
    const grids = ['55', '123456789', ''].map((start) => start.padEnd(81, '.'));
    expect(await readPuzzles(grids.map(replaceDotsWithZeros).join('\n'))).toEqual(grids);
  });
});

describe('rejected inputs', () => {
  const pencilMarks = Array.from(PUZZLE_A, (cell) =>
    cell === '.' ? '123456789' : cell.padStart(Number(cell), '.').padEnd(9, '.'),
  );

  test.each([
    ['no puzzles', ''],
    ['no puzzles', 'puzzle,solution\n'],
    ['the closest match is line 1: 80 cells', PUZZLE_A.slice(1)],
    ['no prime sizes', '1'.padEnd(49, '.')],
    ['line 2: the grid was rounded', 'quizzes,solutions\n4.30021E+78,8.64371E+80\n'],
    ['line 1: the grid was rounded', '4,30021E+78;8,64371E+80\n'],
    ['line 2: the grid was rounded', `puzzle,solution\n4.3E+78,${SOLUTION_A}\n`],
    [
      'a spreadsheet',
      [PUZZLE_A, PUZZLE_B, PUZZLE_C].map((grid) => `${roundGrid(grid)},${roundGrid(SOLUTION_A)}`).join('\n'),
    ],
    ['git lfs pull', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n'],
    ['cannot read', 'PK\x03\x04....xl/workbook.xml'],
    ['Parquet', 'PAR1\0\0'],
    ['pencil marks', pencilMarks.join('')],
    ['line 1: these are pencil marks', `:0000:x:${PUZZLE_A}:111 211::`],
    ['the XML is truncated', `<opensudoku>\n<game data="${PUZZLE_A}"/>\n`],
    ['UTF-16', Buffer.from(PUZZLE_A, 'utf16le')],
    ['line 9: 10 fields instead of 9', `${formatAsSpreadsheet(PUZZLE_A)},1`],
    [
      "line 1: cell 1 is 'Infinity'",
      toNestedArray(PUZZLE_A)
        .with(0, toNumberArray(splitText(PUZZLE_A)[0]).with(0, Infinity))
        .join('\n'),
    ],
    ['line 3: a quote is never closed', `puzzle\n${PUZZLE_A}\n"${PUZZLE_B}\n${PUZZLE_C}\n`],
    [
      'line 2: an unbalanced quote spans lines 2 to 3',
      `id,puzzle,note\n1,${PUZZLE_A},"x\n2,${PUZZLE_B},y"\n3,${PUZZLE_C},z\n`,
    ],
    ['line 1: an unbalanced quote spans lines 1 to 2', `"${PUZZLE_A}\n${PUZZLE_B}"\n`],
  ])('%s (%#)', async (message, content) => {
    await expect(readRows(content)).rejects.toMatchObject({
      name: 'UsageError',
      code: 'invalid-input',
      message: expect.stringContaining(message),
    });
  });

  test('a missing file and a malformed argument', async () => {
    await expect(readInput('2024-01-05.csv')).rejects.toThrow('cannot read 2024-01-05.csv: no such file');
    await expect(readInput(PUZZLE_A.slice(1))).rejects.toThrow('80 cells instead of 81');
  });

  test('a record over the size limit, on the first or a later line', async () => {
    const long = '1'.repeat(3 << 20);
    await expect(readRows(long)).rejects.toThrow('line 1: the record is longer than the limit of 1 MiB');
    const rows = [];
    await expect(readInput(writeInputFile(`${PUZZLE_A}\n${PUZZLE_B}\n${long}\n${PUZZLE_C}`), {}, rows)).rejects.toThrow(
      'line 3: the record is longer',
    );
    expect(rows).toHaveLength(2);
    await expect(readRows(`${PUZZLE_A}\n"${`${PUZZLE_B}\n`.repeat(40_000)}`)).rejects.toThrow(
      'line 2: a quote is not closed within',
    );
  });

  test('a record of exactly 1 MiB is read', async () => {
    expect(await readPuzzles(`${PUZZLE_A},a\n${`${PUZZLE_B},`.padEnd(1 << 20, 'b')}\r\n${PUZZLE_C},c`)).toEqual([
      PUZZLE_A,
      PUZZLE_B,
      PUZZLE_C,
    ]);
  });

  test('a truncated gzip fails after its valid rows', async () => {
    const rows = [];
    const compressed = gzipSync(`${PUZZLE_A}\n`.repeat(30_000));
    await expect(readInput(writeInputFile(compressed.subarray(0, -100)), {}, rows)).rejects.toThrow(
      'gzip data is truncated',
    );
    expect(new Set(rows.map(({ puzzle }) => puzzle))).toEqual(new Set([PUZZLE_A]));
  });
});
