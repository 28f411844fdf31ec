import { describe, expect, test } from 'vitest';
import { decodeRecords } from '../../../src/io/readers/records/decode.ts';
import { detectRecordLayout } from '../../../src/io/readers/records/detect.ts';
import { Utf8Text } from '../../../src/io/readers/records/values.ts';
import { createPuzzleRows } from '../../support/puzzles.ts';
import {
  formatWithBorders,
  listRows,
  PUZZLE_A,
  PUZZLE_B,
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

function decodeObjects(objects, options = {}) {
  const records = objects.map(Object.values);
  const sample = { inputName: 'in', fieldNames: Object.keys(objects[0]), records };
  const { layout, selection } = detectRecordLayout(sample, options);
  return listRows(decodeRecords({ lines: records.map((_, row) => row + 1), records }, layout, selection), layout);
}

const createPuzzles = (count, box) => createPuzzleRows(count, { box }).map(({ puzzle }) => puzzle);
const replaceSymbols = (grid, symbols) =>
  toNumberArray(grid)
    .map((digit) => symbols[digit - 1] ?? '.')
    .join('');

describe('typed values', () => {
  test('each form of a grid is read, in any order', () => {
    const cells = toNumberArray(PUZZLE_A);
    const forms = [
      PUZZLE_A,
      new Utf8Text(Buffer.from(PUZZLE_A)),
      Uint8Array.from(cells),
      Float32Array.from(cells),
      BigInt64Array.from(cells, BigInt),
      cells.map((cell) => cell || null),
      toNestedArray(PUZZLE_A),
      splitText(PUZZLE_A.replaceAll('.', ' ')),
    ];
    for (const first of forms) {
      const rows = decodeObjects([first, ...forms].map((puzzle) => ({ puzzle })));
      expect(rows.map(({ puzzle }) => puzzle)).toEqual(Array(9).fill(PUZZLE_A));
    }
  });

  test.each([257, 1.5, -2])('the cell value %d is not wrapped or rounded', (value) => {
    const [, row] = decodeObjects([{ puzzle: PUZZLE_A }, { puzzle: toNumberArray(PUZZLE_A).with(0, value) }]);
    expect(row.error).toBe(`cell 1 is '${value}': neither a value nor a blank`);
  });

  test('token arrays require the offset option', async () => {
    const [inputs, labels] = [PUZZLE_A, SOLUTION_A].map((grid) => toNumberArray(grid).map((cell) => cell + 1));
    expect(() => decodeObjects([{ inputs, labels }])).toThrow('set offset to 1');
    expect(decodeObjects([{ inputs, labels }], { offset: 1 })).toEqual([
      { line: 1, puzzle: PUZZLE_A, answer: SOLUTION_A },
    ]);
    await expect(readPuzzles(`${inputs}`)).rejects.toThrow('set offset to 1');
    expect(await readPuzzles(`${inputs}`, { offset: 1 })).toEqual([PUZZLE_A]);
  });
});

describe('answers', () => {
  const spacedRows = toNestedArray(SOLUTION_A).map((row) => row.join(' '));

  test.each([
    `<answer>${SOLUTION_B}</answer> No: <answer>\n${spacedRows.join('\n')}\n</answer> and not ${SOLUTION_B}`,
    `First ${SOLUTION_B}, then **${SOLUTION_A}**.`,
    `\\boxed{${SOLUTION_A}}`,
    `The answer is ${SOLUTION_A}.`,
    `${formatWithBorders(SOLUTION_B)}\n\n${formatWithBorders(SOLUTION_A)}\nIt solves\n${formatWithBorders(PUZZLE_A)}`,
    `\`\`\`json\n${JSON.stringify({ solution: toNestedArray(SOLUTION_A) })}\n\`\`\``,
    `Result:\n${JSON.stringify(toNestedArray(SOLUTION_A), null, 1)}\nDone.`,
    spacedRows.map((row, index) => `Row ${index + 1}: ${row}`).join('\n'),
    `Done.\n${spacedRows.map((row, index) => `${index + 1}. ${row}`).join('\n')}`,
    `Here:\n|1|2|3|4|5|6|7|8|9|\n${'|---'.repeat(9)}|\n${spacedRows.map((row) => `| ${row.replaceAll(' ', ' | ')} |`).join('\n')}`,
    `\\begin{array}{ccc}\n${spacedRows.map((row) => row.replaceAll(' ', ' & ')).join(' \\\\\n\\hline\n')}\n\\end{array}`,
  ])('the final answer is taken from free text (%#)', (response) => {
    expect(decodeObjects([{ puzzle: PUZZLE_A, solution: SOLUTION_B, response }])[0].answer).toBe(SOLUTION_A);
  });

  test.each([
    `${SOLUTION_A} <answer>I give up</answer>`,
    `It is ${SOLUTION_A}1`,
    `Here:\n${spacedRows.slice(1).join('\n')}`,
  ])('free text without a final grid is malformed (%#)', (prediction) => {
    expect(decodeObjects([{ puzzle: PUZZLE_A, prediction }])[0].answer).toBe('malformed');
  });

  test.each(['', 'timeout', SOLUTION_B])('a prediction of %j outranks the solution', async (prediction) => {
    const content = `puzzle,solution,prediction_ms,prediction\n${`${PUZZLE_A},${SOLUTION_A},3,${prediction}\n`.repeat(70)}`;
    expect((await readInput(writeInputFile(content))).layout.answerName).toBe('prediction');
  });

  test('a prompt with two puzzles is unreadable', () => {
    const rows = decodeObjects([{ prompt: `Solve ${PUZZLE_A}` }, { prompt: `Unlike ${PUZZLE_A}, solve ${PUZZLE_B}` }]);
    expect(rows.map(({ puzzle, error }) => puzzle ?? error)).toEqual([PUZZLE_A, 'the text contains 2 puzzles']);
  });
});

describe('sizes and alphabets', () => {
  const [small, medium, large] = [createPuzzles(2, [2, 2]), createPuzzles(2, [2, 3]), createPuzzles(2, [4, 4])];
  const mixedPuzzles = [small[0], PUZZLE_A, medium[0], large[0], small[1], medium[1], PUZZLE_B];

  test.each(
    Object.entries({
      lines: (grid) => grid,
      'JSON Lines': (grid) => JSON.stringify({ puzzle: toNestedArray(grid) }),
      'drawn grids': (grid) => `${splitText(grid).join('\n')}\n`,
      'stacked numbers': (grid) => toNestedArray(grid).join('\n'),
    }),
  )('%s may mix sizes, within and after the sample', async (_, formatPuzzle) => {
    for (const puzzles of [
      mixedPuzzles,
      ...[small[0], PUZZLE_A].map((first) => [...Array(70).fill(first), ...mixedPuzzles]),
    ])
      expect(await readPuzzles(puzzles.map(formatPuzzle).join('\n'))).toEqual(puzzles);
  });

  test('a truncated line is not read as a smaller puzzle', async () => {
    expect(await readPuzzles(`${PUZZLE_A}\n.......1.4......`)).toEqual([PUZZLE_A, '16 cells instead of 81']);
  });

  test('each record has its own alphabet', async () => {
    const forms = ['123456789ABCDEFG', '0123456789ABCDEF', 'ABCDEFGHIJKLMNOP'].map((symbols) =>
      replaceSymbols(large[0], symbols),
    );
    forms.push(replaceDotsWithZeros(large[0]));
    for (const first of forms)
      expect(await readPuzzles([...Array(64).fill(first), ...forms].join('\n'))).toEqual(Array(68).fill(large[0]));
    const blocks = [PUZZLE_A, replaceSymbols(PUZZLE_B, 'ABCDEFGHI'), PUZZLE_A].map((grid) =>
      splitText(grid).join('\n'),
    );
    expect(await readPuzzles(blocks.join('\n\n'))).toEqual([PUZZLE_A, PUZZLE_B, PUZZLE_A]);
  });

  test('transposed boxes require the box option', async () => {
    const puzzles = createPuzzles(4, [3, 2]);
    await expect(readRows(puzzles.join('\n'))).rejects.toThrow('set box to 3x2');
    expect(await readPuzzles(puzzles.join('\n'), { box: [3, 2] })).toEqual(puzzles);
  });

  test.each([
    [2, 2],
    [2, 3],
    [2, 4],
    [3, 3],
  ])('rounded grids with boxes of %i by %i are rejected', async (...box) => {
    const conversions = [
      (digits) => digits.replace(/(?<=^0*[1-9]\d{14})\d+/, (rest) => '0'.repeat(rest.length)),
      (digits) => String(BigInt(Number(digits))),
      (digits) => Number(digits).toExponential(5).toUpperCase(),
    ];
    const rows = createPuzzleRows(12, { box }).map(({ puzzle, solution }) => [replaceDotsWithZeros(puzzle), solution]);
    for (const convertGrid of conversions) {
      const content = `puzzle,solution\n${rows.map((row) => row.map(convertGrid)).join('\n')}`;
      await expect(readRows(content)).rejects.toThrow('rounded to a number, as a spreadsheet does');
    }
  });
});
