import { describe, expect, test } from 'vitest';
import { NonFiniteFilter } from '../../../src/io/readers/json/non-finite.ts';
import { createPuzzleRows } from '../../support/puzzles.ts';
import {
  formatWithBorders,
  PUZZLE_A,
  PUZZLE_B,
  readInput,
  readPuzzles,
  readRows,
  SOLUTION_A,
  SOLUTION_B,
  splitText,
  toNestedArray,
  toNumberArray,
  writeInputFile,
} from './support.ts';

const PUZZLES = [PUZZLE_A, PUZZLE_B];
const SOLUTIONS = [SOLUTION_A, SOLUTION_B];
const mapPairs = (createRecord) => PUZZLES.map((puzzle, index) => createRecord(puzzle, SOLUTIONS[index], index));
const OBJECTS = mapPairs((puzzle, solution, id) => ({ id, puzzle, solution }));
const formatLines = (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join('');

describe.each([0, 2])('a document with an indentation of %i', (indentation) => {
  test.each(
    Object.entries({
      'objects in a list': OBJECTS,
      'a wrapped list': { count: 2, tags: ['a'], data: { items: OBJECTS } },
      'several lists': { train: [OBJECTS[0]], test: [OBJECTS[1]] },
      'a list of groups': OBJECTS.map((object) => ({ level: 'easy', puzzles: [object] })),
      'a map of ids': { first: OBJECTS[0], second: OBJECTS[1] },
      'columns as lists': { id: [7, 8], solutions: SOLUTIONS, puzzles: PUZZLES.map(toNestedArray) },
      'columns as maps': { quizzes: { ...PUZZLES }, solutions: { ...SOLUTIONS } },
      'unnamed columns': { x: PUZZLES, y: SOLUTIONS },
      'pairs as lists': mapPairs((puzzle, solution) => [puzzle, solution]),
      'the split form of pandas': {
        columns: ['id', 'puzzle', 'solution'],
        index: [0, 1],
        data: OBJECTS.map(Object.values),
      },
      'nested fields': mapPairs((puzzle, solution) => ({
        input: { grid: splitText(puzzle) },
        answer: { grid: solution },
      })),
      'chat messages': mapPairs((puzzle, solution) => ({
        messages: [
          { role: 'system', content: `A grid looks like ${PUZZLE_B}` },
          { role: 'user', content: [{ type: 'text', text: `Solve this:\n${formatWithBorders(puzzle)}\nBe brief.` }] },
          { role: 'assistant', content: `It is ${solution}.` },
        ],
      })),
    }),
  )('has puzzles and answers in %s', async (_, value) => {
    expect(await readRows(JSON.stringify(value, null, indentation))).toEqual(
      mapPairs((puzzle, answer, index) => ({ line: index + 1, puzzle, answer })),
    );
  });

  test.each(
    Object.entries({
      strings: PUZZLES,
      'flat arrays': PUZZLES.map(toNumberArray),
      'nested arrays': PUZZLES.map(toNestedArray),
      'a map of ids': { ...PUZZLES.map(toNestedArray) },
      'a map of names': { title: 'Two', easy: PUZZLE_A, hard: PUZZLE_B },
      'a map of lists': { easy: [PUZZLE_A], medium: [], hard: [PUZZLE_B] },
      'a field for each cell': PUZZLES.map((puzzle) => ({ ...toNumberArray(puzzle) })),
    }),
  )('has puzzles as %s', async (_, value) => {
    expect(await readPuzzles(JSON.stringify(value, null, indentation))).toEqual(PUZZLES);
  });
});

test('a list of small grids is not read as one large grid', async () => {
  const puzzles = createPuzzleRows(16, { box: [2, 2] }).map(({ puzzle }) => puzzle);
  expect(await readPuzzles(JSON.stringify(puzzles))).toEqual(puzzles);
  expect(await readPuzzles(JSON.stringify(puzzles.slice(0, 4).map(toNestedArray)))).toEqual(puzzles.slice(0, 4));
});

test('NaN and Infinity are null outside strings, wherever the text is split', async () => {
  const line = `{"a":NaN,"b":"\\\\\\" NaN","c":[-Infinity],"puzzle":"${PUZZLE_A}"}`;
  for (const content of [line, `[${line}]`])
    expect((await readRows(content, { keep: ['a', 'b', 'c'] }))[0].kept).toEqual(['', '\\" NaN', '[null]']);
  for (let index = 0; index < 45; index++) {
    const filter = new NonFiniteFilter();
    expect(filter.filterText(line.slice(0, index)) + filter.filterText(line.slice(index))).toBe(
      line.replace('NaN', 'null').replace('-Infinity', 'null'),
    );
  }
});

test('a document may be in a code fence, below a comment', async () => {
  const content = `// Exported\n\`\`\`json\n${JSON.stringify({ items: OBJECTS }, null, 2)}\n\`\`\`\n`;
  expect(await readPuzzles(content)).toEqual(PUZZLES);
});

test('a column name of any type is accepted', async () => {
  const document = { columns: [{ toString: 1 }, 'solution'], data: [[PUZZLE_A, SOLUTION_A]] };
  expect(await readRows(JSON.stringify(document))).toEqual([{ line: 1, puzzle: PUZZLE_A, answer: SOLUTION_A }]);
});

test('every item of a list yields a row', async () => {
  expect(await readPuzzles(JSON.stringify([null, PUZZLE_A, PUZZLE_B.slice(1), { a: 1 }]))).toEqual([
    'the puzzle is empty',
    PUZZLE_A,
    '80 cells instead of 81',
    "the object has no 'puzzle'",
  ]);
});

test('columns that exceed the memory limit are joined through a temporary file', async () => {
  const repeatValues = (values) => Array.from({ length: 1000 }, (_, index) => values[index % 2]);
  const columns = {
    text: repeatValues(['é'.repeat(9000), '"\t']),
    puzzle: repeatValues(PUZZLES),
    id: repeatValues([0, 1]),
  };
  const rows = await readRows(JSON.stringify(columns), { keep: ['id', 'text'] });
  expect(rows).toEqual(
    columns.puzzle.map((puzzle, row) => ({ line: row + 1, puzzle, kept: [String(row % 2), columns.text[row]] })),
  );
});

test.each([
  ['truncated', JSON.stringify(OBJECTS, null, 1).slice(0, -2)],
  ['truncated', JSON.stringify(PUZZLES).slice(0, -30)],
  ['invalid JSON', JSON.stringify(OBJECTS).replace('},{', '}{')],
  ['invalid JSON', `${JSON.stringify(OBJECTS)} "x`],
  ['line 7: invalid JSON', JSON.stringify(OBJECTS, null, 1).replace('},', '}')],
  ['differ in length', JSON.stringify({ puzzles: PUZZLES, solutions: [SOLUTION_B] })],
  ['ids differ', JSON.stringify({ puzzles: { a: PUZZLE_A }, solutions: { b: SOLUTION_B } })],
  ['limit of 64 levels', '['.repeat(100_000)],
  ['limit of 16 MiB', JSON.stringify([{ puzzle: PUZZLE_A, text: 'x'.repeat(17 << 20) }])],
])('an invalid document yields no row: %s (%#)', async (message, content) => {
  const rows = [];
  await expect(readInput(writeInputFile(content), {}, rows)).rejects.toThrow(new RegExp(`in\\.txt.*${message}`));
  expect(rows).toEqual([]);
});

describe('JSON Lines', () => {
  const earlierLines = formatLines(Array(25_000).fill({ puzzle: PUZZLE_A }));

  test('options name nested fields', async () => {
    const content = formatLines([{ a: { b: PUZZLE_A, c: PUZZLE_B, id: 7 }, choices: [{ text: SOLUTION_B }] }]);
    expect(await readRows(content, { column: 'a.c', answers: 'choices.0.text', keep: ['a.id'] })).toEqual([
      { line: 1, puzzle: PUZZLE_B, answer: SOLUTION_B, kept: ['7'] },
    ]);
  });

  test('an answer key counts wherever it first appears', async () => {
    const rows = await readRows(earlierLines + formatLines([OBJECTS[1]]));
    expect(rows.slice(-2).map(({ answer }) => answer)).toEqual(['missing', SOLUTION_B]);
  });

  test('a late prediction is never ignored in favor of the solution', async () => {
    const content = formatLines([OBJECTS[0]]) + earlierLines + formatLines([{ ...OBJECTS[1], prediction: SOLUTION_A }]);
    await expect(readRows(content)).rejects.toThrow("line 25002: the key 'prediction' first appears here; set answers");
    expect((await readRows(content, { answers: 'prediction' })).at(-1).answer).toBe(SOLUTION_A);
  });

  test('a record may exceed 1 MiB, but not the nesting limit', async () => {
    const deepLine = `{"puzzle":"${PUZZLE_B}","a":${'['.repeat(65)}${']'.repeat(65)}}`;
    expect(await readPuzzles(formatLines([{ puzzle: PUZZLE_A, text: 'x'.repeat(3 << 20) }]) + deepLine)).toEqual([
      PUZZLE_A,
      'the nesting is deeper than the limit of 64 levels',
    ]);
  });
});
