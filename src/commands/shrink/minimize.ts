// Delta debugging on the blanks of a puzzle: fills as many as possible while the solver still fails.
import { UNLIMITED } from '../../search/limits.ts';
import { findConflict } from '../../sudoku/conflict.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import { selectStrategy } from '../../sudoku/registry.ts';
import { Random } from '../../util/random.ts';
import type { Failure, Grid } from './failure.ts';

/** Runs the solver on a grid. Resolves to undefined unless its answer is wrong. */
export type GridTester = (cells: Uint8Array) => Promise<Failure | undefined>;

type Clue = [cell: number, digit: number];

/** The result depends on the order of the clues, so several orders are tried. */
const ATTEMPT_COUNT = 8;
/** The built-in solver blocks the main thread. A node limit, unlike a timeout, keeps the result reproducible. */
const MAX_REFERENCE_NODES = 200_000;

export function countBlanks(cells: Uint8Array): number {
  return cells.reduce((count, digit) => count + +(digit === 0), 0);
}

/** Returns up to two solutions from the built-in solver. */
export function findSolutions({ box, cells }: Grid): Uint8Array[] {
  const limits = { ...UNLIMITED, solutions: 2, keep: 2, nodes: MAX_REFERENCE_NODES };
  const { found, grids } = selectStrategy(getGeometry(box).size).solve({ box, count: 1, cells }, limits);
  return Array.from({ length: found[0] }, (_, index) => grids.slice(index * cells.length, (index + 1) * cells.length));
}

export async function minimizeFailure(original: Failure, testGrid: GridTester): Promise<Failure> {
  let best = original;
  for (let attempt = 0; attempt < ATTEMPT_COUNT && countBlanks(best.cells) > 1; attempt++) {
    const random = new Random(attempt);
    let failure = original;
    let previous: Failure;
    do {
      previous = failure;
      for (const clues of listClueSets(previous)) {
        failure = await addClues(failure, random.shuffleItems(clues), testGrid);
        // The other sets may contradict the clues just added.
        if (failure !== previous) break;
      }
    } while (failure !== previous);
    if (countBlanks(failure.cells) < countBlanks(best.cells)) best = failure;
  }
  return best;
}

/** Clues come from a solution, so that a solvable puzzle stays solvable. Without a solution, any digit is a candidate. */
function listClueSets(grid: Grid): Clue[][] {
  const blanks = [...grid.cells.keys()].filter((cell) => grid.cells[cell] === 0);
  const solutions = findSolutions(grid);
  if (solutions.length > 0) return solutions.map((solution) => blanks.map((cell) => [cell, solution[cell]]));
  const digits = Array.from({ length: getGeometry(grid.box).size }, (_, index) => index + 1);
  return [blanks.flatMap((cell) => digits.map((digit): Clue => [cell, digit]))];
}

/** Adds all of `clues` if the solver then still fails, and otherwise tries each half. Skips conflicting clues. */
async function addClues(failure: Failure, clues: Clue[], testGrid: GridTester): Promise<Failure> {
  const geometry = getGeometry(failure.box);
  const cells = failure.cells.slice();
  for (const [cell, digit] of clues) {
    if (cells[cell] !== 0) continue;
    cells[cell] = digit;
    if (findConflict(geometry, cells)) cells[cell] = 0;
  }
  if (countBlanks(cells) === countBlanks(failure.cells)) return failure;
  const smallerFailure = await testGrid(cells);
  if (smallerFailure || clues.length === 1) return smallerFailure ?? failure;
  const middle = clues.length >> 1;
  return addClues(await addClues(failure, clues.slice(0, middle), testGrid), clues.slice(middle), testGrid);
}
