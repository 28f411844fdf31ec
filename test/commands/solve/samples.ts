import {
  createConflictingPuzzle,
  createMultiSolutionPuzzle,
  createPuzzleRows,
  createSolvedGrid,
  createUnsolvablePuzzle,
  formatGrid,
} from '../../support/puzzles.ts';

export const UNIQUE = createPuzzleRows(24, { clues: 28 });
export const MULTIPLE = formatGrid(createMultiSolutionPuzzle(1));
export const UNSOLVABLE = formatGrid(createUnsolvablePuzzle(2));
export const CONFLICTING = formatGrid(createConflictingPuzzle(3));
export const EMPTY = '.'.repeat(81);

/** A full grid without its first `digits` digits, which has a solution for every way to rename them, and more. */
export const createGridWithoutDigits = (digits) => createSolvedGrid(4).map((digit) => (digit <= digits ? 0 : digit));

export const joinLines = (...texts) => `${texts.flat().join('\n')}\n`;

/** `count` lines, going round the unique puzzles. */
export const createPuzzleLines = (count) =>
  joinLines(Array.from({ length: count }, (_, at) => UNIQUE[at % UNIQUE.length].puzzle));

/** A plugin that does `trouble` on one puzzle, and solves the others. */
export function createFaultyPlugin(puzzle, trouble) {
  return `const KNOWN = new Map(${JSON.stringify(UNIQUE.map(({ puzzle, solution }) => [puzzle, solution]))});
export default { problem: 'sudoku', search({ cells }, meter) {
  const text = cells.join('').replaceAll('0', '.');
  if (text === '${puzzle}') { ${trouble}; return; }
  meter.solution([...KNOWN.get(text)].map(Number));
} };`;
}
