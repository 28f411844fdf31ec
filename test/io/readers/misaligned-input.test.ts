import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openSource } from '../../../src/io/source.ts';
import { ROOT } from '../../support/command.ts';
import { createPuzzleRows } from '../../support/puzzles.ts';
import {
  formatAsSpreadsheet,
  PUZZLE_A,
  PUZZLE_B,
  PUZZLE_C,
  readPuzzles,
  readRows,
  SOLUTION_A,
  SOLUTION_B,
  splitText,
  writeInputFile,
} from './support.ts';
import { LINE_MUTATIONS } from './text-formats.ts';

describe('a labelled grid', () => {
  const rows = formatAsSpreadsheet(PUZZLE_A)
    .split('\n')
    .map((row, index) => `${index + 1},${row}`);

  test.each([',1,2,3,4,5,6,7,7,9', ',1,2,3,,5,6,7,8,9'])('is read under the column labels %s', async (columnLabels) => {
    expect(await readPuzzles([columnLabels, ...rows].join('\n'))).toEqual([PUZZLE_A]);
  });

  test('is rejected with a row label out of order', async () => {
    const text = [',1,2,3,4,5,6,7,8,9', ...rows.with(4, rows[3])].join('\n');
    await expect(readPuzzles(text)).rejects.toThrow('labels are out of order');
  });
});

describe('stacked grids without separators', () => {
  const puzzles = createPuzzleRows(8).map(({ puzzle }) => puzzle);
  const lines = puzzles.flatMap((puzzle) => splitText(puzzle));

  test.each([9, 13, 17, 30, 49])('are rejected on opening when line %i is missing or duplicated', async (index) => {
    const firstLine = index - (index % 9) + 1;
    await expect(openSource(writeInputFile(lines.toSpliced(index, 1).join('\n')), {})).rejects.toThrow(
      `probably at lines ${firstLine} to ${firstLine + 8}`,
    );
    await expect(openSource(writeInputFile(lines.toSpliced(index, 0, lines[index]).join('\n')), {})).rejects.toThrow(
      `probably at line ${index + 2}`,
    );
  });

  test('are validated beyond the first chunk, in a file and in a pipe', async () => {
    const content = Array(4000).fill(lines).flat().toSpliced(150_000, 1).join('\n');
    const message = 'probably at lines 149995 to 150003';
    await expect(openSource(writeInputFile(content), {})).rejects.toThrow(message);
    const run = spawnSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'solve', '-', '--no-record'], {
      input: content,
      encoding: 'utf8',
    });
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('keeps grids whose givens conflict', async () => {
    const conflictingPuzzles = puzzles.map((puzzle) => `${puzzle.slice(0, 27)}1........1........${puzzle.slice(45)}`);
    expect(await readPuzzles(conflictingPuzzles.flatMap((puzzle) => splitText(puzzle)).join('\n'))).toEqual(
      conflictingPuzzles,
    );
  });
});

test('sheets whose grids all start with a row of blanks are not shifted', async () => {
  const puzzles = [PUZZLE_A, PUZZLE_B, PUZZLE_C].map((puzzle) => '.'.repeat(9) + puzzle.slice(9));
  const lines = puzzles.map(formatAsSpreadsheet).join('\n,,,,,,,,\n').split('\n');
  expect(await readPuzzles(lines.join('\n'))).toEqual(puzzles);
  await expect(readPuzzles(lines.toSpliced(3, 0, lines[3]).join('\n'))).rejects.toThrow('missing or extra line');
  for (const mutateLines of Object.values(LINE_MUTATIONS)) {
    for (const index of [1, 10, 14, 18]) {
      const rows = await readRows(mutateLines(lines, index, 0).join('\n')).catch(() => []);
      expect(puzzles).toEqual(expect.arrayContaining(rows.flatMap(({ puzzle }) => puzzle ?? [])));
    }
  }
});

describe('a row with an unexpected field count', () => {
  test('never has its answer read as the puzzle', async () => {
    expect(
      await readPuzzles(
        `id,puzzle,solution\n1,${PUZZLE_A},${SOLUTION_A}\n${PUZZLE_B},${SOLUTION_B}\n3,${PUZZLE_C}\n4,${SOLUTION_A}\n5,${PUZZLE_A},${SOLUTION_A}`,
      ),
    ).toEqual([PUZZLE_A, '2 fields instead of 3', PUZZLE_C, SOLUTION_A, PUZZLE_A]);
    const answerFirst = `name,solution,puzzle\na,${SOLUTION_A},${PUZZLE_A}\nb,c,${SOLUTION_B},${PUZZLE_B}\nd,${SOLUTION_A},${PUZZLE_A}`;
    expect(await readPuzzles(answerFirst)).toEqual([PUZZLE_A, '4 fields instead of 3', PUZZLE_A]);
  });

  test('does not split a two-word name', async () => {
    const text = `name\tpuzzle\tsolution\na\t${PUZZLE_A}\t${SOLUTION_A}\nb c\t${PUZZLE_B}\nd\t${PUZZLE_A}\t${SOLUTION_A}`;
    expect(await readPuzzles(text)).toEqual([PUZZLE_A, PUZZLE_B, PUZZLE_A]);
  });

  test.each([
    ['\t', ' '],
    [' ', '\t'],
  ])('may be delimited by %j or by %j', async (delimiter, otherDelimiter) => {
    const text = [
      `a,${PUZZLE_A},${SOLUTION_A}`,
      `b;${PUZZLE_B},${SOLUTION_B}`,
      `c,${PUZZLE_A};${SOLUTION_A}`,
      `d;${PUZZLE_B};${SOLUTION_B}`,
      `e,${PUZZLE_A},${SOLUTION_A}`,
      `f,${PUZZLE_B},${SOLUTION_B}`,
    ]
      .join('\n')
      .replaceAll(',', delimiter)
      .replaceAll(';', otherDelimiter);
    const rows = await readRows(text, { keep: ['1'] });
    expect(rows.map(({ kept, puzzle, answer }) => [kept[0], puzzle, answer])).toEqual(
      Array.from('abcdef', (id, index) => (index % 2 ? [id, PUZZLE_B, SOLUTION_B] : [id, PUZZLE_A, SOLUTION_A])),
    );
  });
});
