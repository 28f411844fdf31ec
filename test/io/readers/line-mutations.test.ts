import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPuzzleRows } from '../../support/puzzles.ts';
import { readPuzzles, readRows } from './support.ts';
import { LINE_MUTATIONS, TEXT_FORMATS } from './text-formats.ts';

const ROWS = createPuzzleRows(5, { clues: 28 }).map(({ puzzle, solution }) => ({ puzzle, solution }));
const PUZZLES = ROWS.map(({ puzzle }) => puzzle);

describe.each(Object.entries(TEXT_FORMATS))('%s', (_, formatRows) => {
  const lines = formatRows(ROWS).split('\n');

  test('are read intact', async () => {
    expect(await readPuzzles(lines.join('\n'))).toEqual(PUZZLES);
  });

  test('never gain a puzzle, or lose one unreported, when a line is damaged', async () => {
    const checkMutation = async (mutationName, index, percent) => {
      const content = LINE_MUTATIONS[mutationName](lines, index, percent / 100).join('\n');
      const rows = await readRows(content).catch((error) => {
        if (error.code !== 'invalid-input') throw error;
      });
      if (!rows) return;
      const puzzles = rows.flatMap(({ puzzle }) => puzzle ?? []);
      expect(PUZZLES).toEqual(expect.arrayContaining(puzzles));
      // A puzzle on a deleted line is no longer in the file.
      const isDeleted = mutationName === 'delete' && lines[index].length > 80;
      const lostCount = PUZZLES.filter((puzzle) => !puzzles.includes(puzzle)).length - Number(isDeleted);
      if (lostCount > 0) expect(rows.length).toBeGreaterThan(puzzles.length);
    };
    const mutationName = fc.constantFrom(...Object.keys(LINE_MUTATIONS));
    await fc.assert(fc.asyncProperty(mutationName, fc.nat(lines.length - 1), fc.nat(99), checkMutation), {
      seed: 14,
      numRuns: 20,
    });
  });
});
