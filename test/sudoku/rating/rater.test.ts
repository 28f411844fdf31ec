import { expect, test } from 'vitest';
import { runAttempts } from '../../../src/sudoku/generator/attempts.ts';
import { LEVELS } from '../../../src/sudoku/rating/levels.ts';
import { computeLevel } from '../../../src/sudoku/rating/rater.ts';
import { shuffleBatch } from '../../../src/sudoku/symmetry.ts';
import { Random } from '../../../src/util/random.ts';
import { parseGrid } from '../../support/puzzles.ts';
import { isSolvedByTrialAndError } from '../../support/trial-and-error.ts';
import { kernel, loadPuzzle, MAX_LEVEL } from './support.ts';

const BOX = [3, 3];
const SAMPLES = runAttempts({ box: BOX, seed: 3 }, 0, 3000, Infinity).map(({ generated }) => generated);
/** By Arto Inkala, 2012. */
const EXTREME_PUZZLE = '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..';

// The puzzles are from `generate`, and their ratings from sukaku-forge 0.6.0.
test.each([
  [1.2, 'hidden-single-box', '.5....8..7....3..1.....25.....17..621.......3.98.2.....21..9.....36...7..........'],
  [1.5, 'hidden-single-line', '.4..2.5........76.16...3.9.4.9...2...2....4.1.7..12..6..41.........7..8.3..5.....'],
  [1.7, 'direct-pointing', '...326..8.35.8..7.9....7.......1.8.38...............2.1.6..425.4......6...9.5.1..'],
  [2.0, 'direct-hidden-pair', '..1.86.47..6....3.74.5...9..75...1.....3.84.2...9......5.6...7.....2.3...........'],
  [2.3, 'naked-single', '.3...9..........851..5.4.........3......1..577..4...96...9.......87.2..352...3.1.'],
  [2.5, 'direct-hidden-triple', '.8.1.35...9.5.....16......3..6...1.......4.......2...48.7.9...29......7..53....8.'],
  [2.6, 'pointing', '4...6.1.....2...9....3.4..219.43.7.8.....9......7.8....1....6...72....5...4...8.3'],
  [2.8, 'claiming', '........2.....968..6.3.......175...3......92.3...1....65......77....8.9.19....256'],
  [3.0, 'naked-pair', '..5...7.....4...19....923..4.73...688.........2.......3.87..5........6.3..46.1...'],
  [3.2, 'x-wing', '.......588.....6......4..9196........75....4...8..1....4.1....265.4.8..32...3...6'],
  [3.4, 'hidden-pair', '.5.1.38.............4.....26....8.....1...2..2..954.3.....6..4.4....5.....8...1.7'],
  [3.6, 'naked-triple', '.75....3.1....95...387......53...6......98..........2.2.....8...4.3....7....5729.'],
  [3.8, 'swordfish', '...5...8.4...39...5.1....2..5.2.7.1..9...83......9.2.......1...379...8...8.9.....'],
  [4.0, 'hidden-triple', '....28.93...9..6......3.....1.........45.1..8.67.821...5....7..64.........8..43.9'],
  [4.2, 'xy-wing', '..53.1..8...4..3........5..32......9....9...756.8.....27.6...1...4.3.2....37..4..'],
  [4.4, 'xyz-wing', '.6.....1..72.1..5...93..26...5.2.........7..3.9.8.5...8.....9......5867...7...43.'],
  [4.5, 'unique-rectangle', '3...48...2..3..1.4.1...........9..5..96..........139.8......4..68.5......7.6...29'],
  [4.6, 'unique-loop', '...7.6.43..5.932.......1..5......8...31.4.5..846...3...2....16.6.......8.....5...'],
  [4.6, 'unique-rectangle', '..79.1...1...6.8.3..5...........934..4..736...6.....2.....861.....3..48..2..4..3.'],
  [4.7, 'unique-loop', '7.....6..5.673.81...1....7...7..6.5..8..2....2..4.9....59.83..2.......9.....6....'],
  [4.7, 'unique-rectangle', '1.8....6..643......3...1....7.2..54...2.1....9.....3...2...4...8....5.9.7...39..1'],
])('a puzzle is rated %d, for %s', (rating, technique, puzzle) => {
  const difficulty = rating < 1.5 ? 'easy' : rating < 2.5 ? 'medium' : 'hard';
  expect(LEVELS[computeLevel(parseGrid(puzzle))]).toEqual({ difficulty, rating, technique });
});

test('a full grid is rated 0, and one blank makes it 1', () => {
  const [{ solution }] = SAMPLES;
  expect(LEVELS[computeLevel(solution)]).toEqual({ difficulty: 'easy', rating: 0 });
  expect(LEVELS[computeLevel(solution.with(40, 0))]).toEqual({
    difficulty: 'easy',
    rating: 1,
    technique: 'last-value',
  });
});

test("no step removes the solution's digit or places another", () => {
  const techniques = new Set();
  for (const { puzzle, solution } of SAMPLES) {
    loadPuzzle(puzzle);
    for (let level = kernel.applyEasiestStep(MAX_LEVEL); level > 0; level = kernel.applyEasiestStep(MAX_LEVEL)) {
      const { technique } = LEVELS[level];
      techniques.add(technique);
      if (!solution.every((digit, cell) => kernel.isCandidate(cell, digit - 1) || kernel.isPlaced(cell, digit - 1)))
        expect.fail(`${technique} is wrong in ${puzzle.join('')}`);
    }
  }
  const unusedTechniques = new Set(LEVELS.flatMap(({ technique }) => technique ?? [])).difference(techniques);
  expect([...unusedTechniques]).toEqual(['direct-claiming']);
});

test('equivalent puzzles have the same level', () => {
  const random = new Random(1);
  const shufflePuzzle = (cells) => shuffleBatch({ box: BOX, count: 1, cells }, random).cells;
  expect(SAMPLES.map(({ puzzle }) => computeLevel(shufflePuzzle(puzzle)))).toEqual(
    SAMPLES.map(({ puzzle }) => computeLevel(puzzle)),
  );
});

test('a level is exact up to maxLevel', () => {
  for (const { puzzle } of SAMPLES.slice(0, 60)) {
    const level = computeLevel(puzzle);
    expect(computeLevel(puzzle, level)).toBe(level);
    expect(computeLevel(puzzle, level - 1)).toBeGreaterThan(level - 1);
  }
});

test('an unrated puzzle is diabolical if one level of trial and error solves it, and otherwise extreme', () => {
  // Adding a clue moves the extreme puzzle to either side of the boundary.
  const extremePuzzle = parseGrid(EXTREME_PUZZLE);
  const solution = parseGrid('812753649943682175675491283154237896369845721287169534521974368438526917796318452');
  const puzzles = solution.map((digit, cell) => extremePuzzle.with(cell, digit));
  const unrated = puzzles.filter((puzzle) => LEVELS[computeLevel(puzzle)].rating === undefined);
  const expected = unrated.map((puzzle) => (isSolvedByTrialAndError(puzzle) ? 'diabolical' : 'extreme'));
  expect(unrated.map((puzzle) => LEVELS[computeLevel(puzzle)].difficulty)).toEqual(expected);
  expect(new Set(expected).size).toBe(2);
});
