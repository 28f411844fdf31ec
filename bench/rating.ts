// Measures the rater and the generator on this thread. Build first.
//   node bench/rating.ts FILE... [--ms 1000]           times the uniqueness proof and the rating of every puzzle
//   node bench/rating.ts --difficulty NAME [--symmetry NAME] [--ms 1000]    times the generator
//   node bench/rating.ts --reference FILE              compares with the ratings in a TSV file of puzzle and rating
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { UNLIMITED } from '../src/search/limits.ts';
import type { Symmetry } from '../src/sudoku/clue-symmetry.ts';
import { runAttempts } from '../src/sudoku/generator/attempts.ts';
import { type Difficulty, LEVELS } from '../src/sudoku/rating/levels.ts';
import { computeLevel } from '../src/sudoku/rating/rater.ts';
import { selectStrategy } from '../src/sudoku/registry.ts';
import { shuffleBatch } from '../src/sudoku/symmetry.ts';
import { Random } from '../src/util/random.ts';
import { isSolvedByTrialAndError } from '../test/support/trial-and-error.ts';
import { printHeader, printRow } from './processes.ts';

const BOX = [3, 3] as const;
const ATTEMPTS_PER_CALL = 256;

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    difficulty: { type: 'string' },
    symmetry: { type: 'string', default: 'none' },
    reference: { type: 'string' },
    ms: { type: 'string', default: '1000' },
  },
});

/** The lines that start with a puzzle. `rating` is the number that follows it. */
function readPuzzles(file: string): { cells: Uint8Array; rating: number }[] {
  return Array.from(readFileSync(file, 'utf8').matchAll(/^([\d.]{81})\t?([\d.]*)/gm), ([, puzzle, rating]) => ({
    cells: Uint8Array.from(puzzle, (symbol) => Number(symbol) || 0),
    rating: Number(rating),
  }));
}

/** `processPuzzles` returns the number of puzzles that it finished. The first call is a warm-up. */
function measureMicroseconds(processPuzzles: (callIndex: number) => number): string {
  processPuzzles(0);
  const startTime = performance.now();
  let puzzleCount = 0;
  for (let callIndex = 1; puzzleCount === 0 || performance.now() - startTime < Number(options.ms); callIndex++)
    puzzleCount += processPuzzles(callIndex);
  return (((performance.now() - startTime) * 1000) / puzzleCount).toFixed(2);
}

function measureRating(file: string): string {
  const grids = readPuzzles(file).map(({ cells }) => cells);
  const batch = { box: BOX, count: grids.length, cells: Buffer.concat(grids) };
  return measureMicroseconds(() => {
    const { found } = selectStrategy(9).solve(batch, { ...UNLIMITED, solutions: 2 });
    for (let index = 0; index < grids.length; index++) {
      assert.ok(found[index] === 1, 'a puzzle does not have exactly one solution');
      computeLevel(grids[index]);
    }
    return grids.length;
  });
}

function measureGeneration(difficulty: Difficulty, symmetry: Symmetry): string {
  return measureMicroseconds((callIndex) => {
    const from = callIndex * ATTEMPTS_PER_CALL;
    const attempts = runAttempts({ box: BOX, seed: 1, difficulty, symmetry }, from, from + ATTEMPTS_PER_CALL, Infinity);
    return attempts.filter(({ generated }) => generated).length;
  });
}

function printAgreement(file: string): void {
  type Row = ReturnType<typeof readPuzzles>[number];
  const rows = readPuzzles(file);
  const ratedRows = rows.filter(({ rating }) => rating < 5);
  const random = new Random(1);
  const hasRating = ({ cells, rating }: Row): boolean => LEVELS[computeLevel(cells)].rating === rating;
  const hasDifficulty = ({ cells, rating }: Row): boolean => {
    const { difficulty } = LEVELS[computeLevel(cells)];
    if (rating >= 5) return difficulty === (isSolvedByTrialAndError(cells) ? 'diabolical' : 'extreme');
    return difficulty === (rating < 1.5 ? 'easy' : rating < 2.5 ? 'medium' : 'hard');
  };
  const shuffledRows = ratedRows.map(({ cells, rating }) => ({
    cells: shuffleBatch({ box: BOX, count: 1, cells }, random).cells,
    rating,
  }));
  printHeader(['Check', 'Matches', 'Puzzles']);
  printRow(['Rating below 5.0', ratedRows.filter(hasRating).length, ratedRows.length]);
  printRow(['The same, transformed', shuffledRows.filter(hasRating).length, ratedRows.length]);
  printRow(['Difficulty', rows.filter(hasDifficulty).length, rows.length]);
}

if (options.reference) printAgreement(options.reference);
else {
  printHeader(['Work', 'µs per puzzle']);
  for (const file of files) printRow([basename(file), measureRating(file)]);
  const { difficulty, symmetry } = options;
  if (difficulty)
    printRow([`${difficulty}, ${symmetry}`, measureGeneration(difficulty as Difficulty, symmetry as Symmetry)]);
}
