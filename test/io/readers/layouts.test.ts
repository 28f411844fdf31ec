import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { createPuzzleRows } from '../../support/puzzles.ts';
import {
  formatAsSpreadsheet,
  formatWithBorders,
  PUZZLE_A,
  PUZZLE_B,
  PUZZLE_C,
  readInput,
  readPuzzles,
  readRows,
  replaceDotsWithZeros,
  SOLUTION_A,
  SOLUTION_B,
  splitText,
  toNestedArray,
  toNumberArray,
  writeInputFile,
} from './support.ts';

const formatTwoPuzzles = (formatPuzzle, separator = '\n') => [PUZZLE_A, PUZZLE_B].map(formatPuzzle).join(separator);
const createCellNames = (prefix) => Array.from({ length: 81 }, (_, cell) => prefix + cell).join();
const PAIRS = `puzzle,solution\n${PUZZLE_A},${SOLUTION_A}\n${PUZZLE_B},${SOLUTION_B}\n`;

describe('two puzzles in each supported layout', () => {
  test.each(
    Object.entries({
      'one puzzle per line': formatTwoPuzzles(String),
      'other blanks': `${PUZZLE_A.replaceAll('.', '_')}\n${PUZZLE_B.replaceAll('.', 'X')}`,
      'dashes for blanks, and a separator line': formatTwoPuzzles(
        (grid) => grid.replaceAll('.', '-'),
        `\n${'-'.repeat(81)}\n`,
      ),
      'a title, a count and comments': `My puzzles, vol. 2\n2\n# "a\n${PUZZLE_A}\n\n// b\n# ${PUZZLE_C}\nGrid 02\n${PUZZLE_B}\n`,
      'a hash and a rating': formatTwoPuzzles((grid) => `00015097c6c3 ${replaceDotsWithZeros(grid)}  7.2`),
      'names of several words': `Easter Monster ${PUZZLE_A}\nEscargot ${PUZZLE_B}`,
      'names that start with #': `#,puzzle\n#1,${PUZZLE_A}\n# 2,${PUZZLE_C}\n#3,${PUZZLE_B}`,
      'an id that could be a 4x4 grid': formatTwoPuzzles((grid) => `1234123412341230,${grid}`),
      'files joined with their headers': formatTwoPuzzles((grid) => `\ufeffid;puzzle\r\n1;${grid}`),
      'rows in groups': formatTwoPuzzles((grid) => splitText(grid).join(' ')),
      'Excel text escapes': `puzzle\n"=""${replaceDotsWithZeros(PUZZLE_A)}"""\n'${replaceDotsWithZeros(PUZZLE_B)}`,
      'a Markdown table': `| id | puzzle |\n|---|---|\n${formatTwoPuzzles((grid) => `| 1 | ${grid} |`)}`,
      'a field for each cell': formatTwoPuzzles((grid) => formatAsSpreadsheet(grid).replaceAll('\n', ',')),
      'cells after an index': `,${createCellNames('')}\n${formatTwoPuzzles((grid, index) => `${index},${toNumberArray(grid)}`)}`,
      'cells below a padded title': `Title${','.repeat(80)}\n${formatTwoPuzzles(toNumberArray)}`,
      'labels as floats': formatTwoPuzzles((grid) =>
        [',1,2,3,4,5,6,7,8,9', ...toNestedArray(grid).map((row, index) => `${index + 1},${row}`)]
          .join('\n')
          .replace(/\d/g, '$&.0'),
      ),
      'cells delimited by spaces': formatTwoPuzzles((grid) => toNumberArray(grid).join(' ')),
      'an array on each line': formatTwoPuzzles((grid) => JSON.stringify(toNestedArray(grid))),
      'drawings in quoted fields': `id,puzzle\n${formatTwoPuzzles((grid) => `1,"${formatWithBorders(grid)}"`)}`,
      'labelled blocks': formatTwoPuzzles(
        (grid, index) => `Grid 0${index}\r\n${splitText(replaceDotsWithZeros(grid)).join('\r\n')}`,
      ),
      'blocks without separators': `2\n${formatTwoPuzzles((grid) => splitText(grid).join('\n'))}`,
      'spaces for blanks, with trimmed lines': formatTwoPuzzles(
        (grid) => formatWithBorders(grid).replaceAll('.', ' ').replace(/ +$/gm, ''),
        '\n\n',
      ),
      'spaces for blanks, without borders': formatTwoPuzzles(
        (grid) => splitText(grid.replaceAll('.', ' ')).join('\n'),
        '\n\n',
      ),
      'saved games': formatTwoPuzzles((grid) =>
        ['[Puzzle]', ...splitText(grid), '[State]', ...splitText(SOLUTION_A), '[PencilMarks]', ',12,,,,,,,'].join('\n'),
      ),
      'a named line after a drawing': `${formatWithBorders(PUZZLE_A)}\nAlso try this: ${PUZZLE_B}`,
      'drawings without separators': formatTwoPuzzles(formatWithBorders),
      'the grid format': formatTwoPuzzles((grid) => `# line 3: unique\n${formatWithBorders(grid)}\n`),
      'box-drawing characters': formatTwoPuzzles(
        (grid) => formatWithBorders(grid).replaceAll('|', '│').replaceAll('-', '─').replaceAll('+', '┼'),
        '\n\n',
      ),
      'empty lines between bands': formatTwoPuzzles((grid) => formatWithBorders(grid).replace(/^-.*/gm, ''), '\n\n'),
      'sheets with empty rows around them': `Title,,,,,,,,\n,,,,,,,,\n${formatTwoPuzzles(formatAsSpreadsheet, '\n,,,,,,,,\n')}\n,,,,,,,,\n`,
      'sheets of floats': formatTwoPuzzles((grid) => formatAsSpreadsheet(grid).replace(/\d/g, '$&.0'), '\n\n'),
      'labels along both edges': formatTwoPuzzles(
        (grid) =>
          `,1,2,3,4,5,6,7,8,9\n${toNestedArray(grid)
            .map((row, index) => `${index + 1},${row}`)
            .join('\n')}`,
      ),
      Python: formatTwoPuzzles(
        (grid) =>
          `board = np.array([${toNestedArray(grid)
            .map((row) => `[${row}]`)
            .join(',\n  ')}], dtype=int)`,
      ),
      C: formatTwoPuzzles(
        (grid) =>
          `int grid[9][9] = {\n${toNestedArray(grid)
            .map((row) => `  {${row}}, // row`)
            .join('\n')}\n};`,
      ),
    }),
  )('%s', async (_, content) => {
    expect(await readPuzzles(content)).toEqual([PUZZLE_A, PUZZLE_B]);
  });
});

describe('puzzles with answers', () => {
  test.each(
    Object.entries({
      'a header': PAIRS,
      'no header': `${PUZZLE_A}:1:${SOLUTION_A}\n${PUZZLE_B}:1:${SOLUTION_B}`,
      'the solution first': `${SOLUTION_A},${PUZZLE_A}\n${SOLUTION_B},${PUZZLE_B}`,
      'a title above the header': `Puzzles,\n,\nA,B\n${PUZZLE_A},${SOLUTION_A}\n${PUZZLE_B},${SOLUTION_B}`,
      'semicolons and CR': PAIRS.replaceAll(',', ';').replaceAll('\n', '\r'),
      'quotes and trailing separators': PAIRS.replace(/[^,\n]+/g, '"$&"').replaceAll('\n', ',\r\n'),
      'spaces around fields': PAIRS.replaceAll(',', ' , '),
      'UTF-16': Buffer.from(`\ufeff${PAIRS.replaceAll(',', '\t')}`, 'utf16le'),
      'UTF-16, big-endian': Buffer.from(`\ufeff${PAIRS}`, 'utf16le').swap16(),
      gzip: gzipSync(`\ufeff${PAIRS}`),
      "R's row names": `"puzzle" "solution"\n"1" "${PUZZLE_A}" "${SOLUTION_A}"\n"2" "${PUZZLE_B}" "${SOLUTION_B}"`,
      'a field for each cell': `id,${createCellNames('p')},${createCellNames('s')}\n7,${toNumberArray(PUZZLE_A)},${[...SOLUTION_A]}\n3,${toNumberArray(PUZZLE_B)},${[...SOLUTION_B]}`,
      'JSON Lines': [
        { solution: SOLUTION_A, puzzle: PUZZLE_A },
        { puzzle: toNestedArray(PUZZLE_B), solution: toNumberArray(SOLUTION_B) },
      ]
        .map((row) => JSON.stringify(row))
        .join('\n'),
      'prompts and responses': `id,prompt,response\n1,"Solve: ${PUZZLE_A}","It is\n${SOLUTION_A}"\n2,Solve ${PUZZLE_B},"So, ${SOLUTION_B}"`,
      'the output of solve': `line,puzzle,solution,status,solutions,input_puzzle,note\n1,${PUZZLE_A},${SOLUTION_A},unique,1,${PUZZLE_C},\n2,${PUZZLE_B},${SOLUTION_B},unique,1,${PUZZLE_C},`,
    }),
  )('%s', async (_, content) => {
    expect(await readRows(content)).toMatchObject([
      { puzzle: PUZZLE_A, answer: SOLUTION_A },
      { puzzle: PUZZLE_B, answer: SOLUTION_B },
    ]);
  });

  test('a prediction may be partial, malformed or missing', async () => {
    const predictions = [PUZZLE_C, SOLUTION_A.slice(1), '', 'NaN', `"${formatWithBorders(SOLUTION_A)}"`];
    const content = `puzzle,solution,guess\n${predictions.map((prediction) => `${PUZZLE_A},${SOLUTION_A},${prediction}`).join('\n')}`;
    const rows = await readRows(content, { answers: 'Guess' });
    expect(rows.map(({ answer }) => answer)).toEqual([PUZZLE_C, 'malformed', 'missing', 'missing', SOLUTION_A]);
  });

  test('a quoted reply may have grids on lines of their own', async () => {
    const content = `puzzle,answer,model\n${PUZZLE_A},"Given\n${PUZZLE_A}\nI get\n${SOLUTION_A}",a\n${PUZZLE_B},${SOLUTION_B},b`;
    expect(await readRows(content)).toEqual([
      { line: 2, puzzle: PUZZLE_A, answer: SOLUTION_A },
      { line: 6, puzzle: PUZZLE_B, answer: SOLUTION_B },
    ]);
  });

  test('answers that a spreadsheet rounded are malformed, even with no header', async () => {
    expect(await readRows(`${PUZZLE_A},8.64371E+80`)).toEqual([{ line: 1, puzzle: PUZZLE_A, answer: 'malformed' }]);
  });

  test('a count of solutions is not an answer column', async () => {
    expect(await readRows(`puzzle,solutions\n${PUZZLE_A},1`)).toEqual([{ line: 2, puzzle: PUZZLE_A }]);
  });
});

describe('columns', () => {
  test('two candidate puzzle columns require the column option', async () => {
    const content = `a,b\n${PUZZLE_A},${PUZZLE_B}`;
    await expect(readRows(content)).rejects.toThrow("column 'a' or 'b'; choose one with column");
    expect(await readPuzzles(content, { column: 'b' })).toEqual([PUZZLE_B]);
    expect(await readPuzzles(content, { column: 1 })).toEqual([PUZZLE_A]);
    await expect(readRows(content, { column: 'c' })).rejects.toThrow("no column 'c'; its columns are 'a', 'b'");
  });

  test('a rating that could be a cell requires the column option', async () => {
    const content = `3,${toNumberArray(PUZZLE_A)}\n1,${toNumberArray(PUZZLE_B)}`;
    await expect(readRows(content)).rejects.toMatchObject({ code: 'invalid-input', optionNames: ['column'] });
    expect(await readPuzzles(content, { column: 2 })).toEqual([PUZZLE_A, PUZZLE_B]);
  });

  test('an unknown kept column is reported as an invalid keep option', async () => {
    await expect(readRows(PAIRS, { keep: ['rating'] })).rejects.toMatchObject({
      code: 'invalid-option',
      optionNames: ['keep'],
    });
  });

  test('kept values are unquoted', async () => {
    const content = `,puzzle,note\n0,${PUZZLE_A},"a ""b""\nç"\n# x\n1,${PUZZLE_B},"c,d"\n2,${PUZZLE_C}`;
    const { rows, layout } = await readInput(writeInputFile(content), { keep: 'all' });
    expect(layout.kept).toEqual(['column_1', 'puzzle', 'note']);
    expect(rows.map(({ line, kept }) => [line, ...kept])).toEqual([
      [2, '0', PUZZLE_A, 'a "b"\nç'],
      [5, '1', PUZZLE_B, 'c,d'],
      [6, '2', PUZZLE_C, ''],
    ]);
  });

  test('a long id in JSON keeps its digits', async () => {
    const rows = await readRows(`{"id":12345678901234567891,"tags":["a"],"puzzle":"${PUZZLE_A}"}`, {
      keep: ['id', 'tags'],
    });
    expect(rows[0].kept).toEqual(['12345678901234567891', '["a"]']);
  });
});

describe('sizes and alphabets', () => {
  const [{ puzzle: large, solution: full }] = createPuzzleRows(1, { box: [4, 4] });
  const replaceSymbols = (grid, symbols) =>
    toNumberArray(grid)
      .map((digit) => symbols[digit - 1] ?? '.')
      .join('');
  const HEX = '0123456789ABCDEF';

  test.each([
    [2, 2],
    [2, 3],
    [2, 4],
    [3, 4],
    [4, 4],
    [5, 5],
  ])('boxes of %i by %i', async (...box) => {
    const [{ puzzle }] = createPuzzleRows(1, { box, clues: Math.floor((box[0] * box[1]) ** 2 * 0.9) });
    const letters = replaceSymbols(puzzle, 'ABCDEFGHIJKLMNOPQRSTUVWXY');
    const forms = [puzzle, replaceDotsWithZeros(puzzle).toLowerCase(), letters, `${toNumberArray(puzzle)}`];
    for (const content of [
      ...forms,
      splitText(puzzle).join('\n'),
      splitText(letters).join('\n'),
      toNestedArray(puzzle).join('\n'),
    ]) {
      const { rows, layout } = await readInput(writeInputFile(content));
      expect({ rows, box: layout.box }).toEqual({ rows: [{ line: 1, puzzle }], box });
    }
  });

  test('0 is a value beside another blank, or in a full grid', async () => {
    const { rows, layout } = await readInput(writeInputFile(replaceSymbols(large, HEX)));
    expect([rows[0].puzzle, layout.symbols]).toEqual([large, HEX]);
    expect(await readPuzzles(replaceSymbols(full, HEX))).toEqual([full]);
  });

  test('0 as both a value and a blank requires the symbols option', async () => {
    const content = `${replaceDotsWithZeros(replaceSymbols(large, HEX))},${replaceSymbols(full, HEX)}`;
    await expect(readRows(content)).rejects.toMatchObject({ code: 'invalid-input', optionNames: ['symbols'] });
  });

  test('custom symbols require the symbols option', async () => {
    const content = replaceSymbols(PUZZLE_A, 'WORDPUZLE');
    await expect(readRows(content)).rejects.toMatchObject({ code: 'invalid-input', optionNames: ['symbols'] });
    expect(await readPuzzles(content, { symbols: 'WORDPUZLE' })).toEqual([PUZZLE_A]);
  });

  test('sixteen lines of sixteen cells with no value above 4 are 4x4 puzzles', async () => {
    const small = createPuzzleRows(16, { box: [2, 2] }).map(({ puzzle }) => puzzle);
    expect(await readPuzzles(small.join('\n'))).toEqual(small);
    const sparse = `${'1'.padEnd(17, '.')}G`.padEnd(256, '.');
    expect(await readPuzzles(splitText(sparse).join('\n'))).toEqual([sparse]);
  });

  test.each([
    [{ size: 7 }, 'no prime sizes'],
    [{ size: 9, box: [2, 3] }, 'size implies 9x9, but box implies 6x6'],
    [{ symbols: '112345678' }, 'repeats'],
    [{ size: 16 }, 'no puzzles'],
  ])('%o is rejected', async (options, message) => {
    await expect(readRows(PUZZLE_A, options)).rejects.toThrow(message);
  });
});

test('an empty row of a sheet is a row of blanks only inside a grid', async () => {
  const grids = [PUZZLE_A, '.'.repeat(9) + PUZZLE_B.slice(9), PUZZLE_C.slice(0, 72).padEnd(81, '.'), PUZZLE_B];
  expect(await readPuzzles(grids.map(formatAsSpreadsheet).join('\n,,,,,,,,\n'))).toEqual(grids);
  expect(await readPuzzles(grids.map(formatAsSpreadsheet).join('\n'))).toEqual(grids);
});

test.each([
  PUZZLE_A,
  replaceDotsWithZeros(PUZZLE_A),
  formatWithBorders(PUZZLE_A),
  formatAsSpreadsheet(PUZZLE_A),
  splitText(PUZZLE_A).join('/'),
  JSON.stringify(toNestedArray(PUZZLE_A)),
])('an argument: %j', async (text) => {
  expect((await readInput(text)).rows).toEqual([{ line: 1, puzzle: PUZZLE_A }]);
});
