// An *attempt* removes clues from one random solution, and yields a puzzle if the result satisfies the options. It
// depends on the seed, its index and properties of puzzles (solution count, solvability by propagation, rating), never on a
// solver's search order.
import { UNLIMITED } from '../../search/limits.ts';
import { CountingMeter } from '../../search/meter.ts';
import { Random } from '../../util/random.ts';
import { getOrbits, type Symmetry } from '../clue-symmetry.ts';
import { type Box, type Geometry, getGeometry } from '../geometry.ts';
import { getPropagator, NO_CONSTRAINT, type Propagator } from '../propagator.ts';
import type { Difficulty } from '../rating/levels.ts';
import { ClueRemover } from './clue-remover.ts';
import { DifficultyTarget } from './difficulty.ts';
import { SolutionGenerator } from './solution-generator.ts';
import { UniquenessProver } from './uniqueness-prover.ts';

/** Both bounds are included. */
export type ClueRange = readonly [min: number, max: number];

/** At most one of `clues`, `minimal` and `hard` is set. */
export interface GeneratorOptions {
  box: Box;
  seed: number;
  clues?: ClueRange;
  minimal?: boolean;
  hard?: boolean;
  /** Only for 3x3 boxes. */
  difficulty?: Difficulty;
  symmetry?: Symmetry;
}

export interface Attempt {
  /** The lowest clue count at which the solution was proved unique. */
  clueCount: number;
  /** Undefined if the result does not satisfy the options or the attempt timed out. */
  generated?: { puzzle: Uint8Array; solution: Uint8Array };
  /** A rated puzzle that does not satisfy the options. Difficulty outweighs the clue count in `distance`. */
  rejected?: { puzzle: Uint8Array; distance: number };
}

/** Above this size a uniqueness search can be very slow, so propagation is used first, and search only on request. */
const MAX_SEARCH_SIZE = 12;

/** Runs attempts `startIndex` to `endIndex` (exclusive) in lockstep, so that the solver receives full batches. */
export function runAttempts(
  options: GeneratorOptions,
  startIndex: number,
  endIndex: number,
  timeoutMs: number,
): Attempt[] {
  const geometry = getGeometry(options.box);
  const removers = createRemovers(options, geometry, startIndex, endIndex);
  const prover = new UniquenessProver(geometry, removers.length, performance.now() + timeoutMs);
  const maxClueCount = options.clues?.[1] ?? Infinity;
  if (geometry.size <= MAX_SEARCH_SIZE) reduceBySearch(removers, prover);
  else for (const remover of removers) reduceLargeGrid(remover, options, geometry, prover);

  let eligible = removers;
  if (options.hard) eligible = eligible.filter(({ cells }) => !runPropagation(geometry, cells).isSolved);
  if (options.minimal && isSymmetric(options)) eligible = selectMinimalPuzzles(eligible, geometry, prover);
  const target = options.difficulty && new DifficultyTarget(options.difficulty);
  const computeDistance = (remover: ClueRemover): number => {
    const comparison = target?.adjustPuzzle(remover, options.minimal ? remover.clueCount : maxClueCount) ?? 0;
    return Math.abs(comparison) * geometry.cellCount + Math.max(0, remover.clueCount - maxClueCount);
  };
  const distances = new Map(eligible.map((remover) => [remover, computeDistance(remover)]));
  prover.verifyPuzzles(eligible.filter((remover) => distances.get(remover) === 0));

  return removers.map((remover) => {
    const { clueCount, cells: puzzle, solution } = remover;
    const distance = distances.get(remover);
    return {
      clueCount,
      generated: distance === 0 && !prover.timedOut ? { puzzle, solution } : undefined,
      rejected: target && distance ? { puzzle, distance } : undefined,
    };
  });
}

/** Whether some attempts yield no puzzle, even without a timeout. */
export function canAttemptFail(options: GeneratorOptions): boolean {
  return Boolean(options.clues || options.hard || options.difficulty || (options.minimal && isSymmetric(options)));
}

function isSymmetric({ symmetry = 'none' }: GeneratorOptions): boolean {
  return symmetry !== 'none';
}

function createRemovers(
  { seed, symmetry = 'none', clues: [min, max] = [0, 0] }: GeneratorOptions,
  geometry: Geometry,
  startIndex: number,
  endIndex: number,
): ClueRemover[] {
  const solutionGenerator = new SolutionGenerator(geometry);
  const orbits = getOrbits(geometry.size, symmetry);
  return Array.from({ length: endIndex - startIndex }, (_, index) => {
    const random = new Random(seed, startIndex + index);
    const solution = solutionGenerator.generateSolution(random);
    const remover = new ClueRemover(geometry, solution, random.shuffleItems(orbits.slice()));
    remover.minClueCount = min;
    remover.targetClueCount = min + random.nextInteger(max - min + 1);
    return remover;
  });
}

function reduceLargeGrid(
  remover: ClueRemover,
  { hard, minimal, clues }: GeneratorOptions,
  geometry: Geometry,
  prover: UniquenessProver,
): void {
  reduceByPropagation(remover, geometry);
  if (hard) removeRequiredClue(remover, geometry);
  else if (minimal || clues) {
    remover.targetClueCount = clues?.[1] ?? 0;
    reduceBySearch([remover], prover);
  }
}

function runPropagation(geometry: Geometry, cells: Uint8Array): Propagator {
  const propagator = getPropagator(geometry);
  propagator.loadGivens(cells);
  propagator.propagateConstraints(new CountingMeter(UNLIMITED));
  return propagator;
}

function reduceByPropagation(remover: ClueRemover, geometry: Geometry): void {
  while (remover.removeNextClues()) if (!runPropagation(geometry, remover.cells).isSolved) remover.restoreOrbit();
  remover.resetCursor();
}

/**
 * Propagation needs every orbit that `reduceByPropagation` left, so removing any one makes the puzzle hard. This removes
 * the first orbit whose alternatives propagation refutes, which proves uniqueness without a search.
 */
function removeRequiredClue(remover: ClueRemover, geometry: Geometry): void {
  remover.targetClueCount = remover.clueCount - 1;
  while (remover.removeNextClues()) {
    if (
      remover
        .getAlternativePuzzles()
        .some((cells) => runPropagation(geometry, cells).failedConstraint === NO_CONSTRAINT)
    )
      remover.restoreOrbit();
  }
}

function reduceBySearch(removers: ClueRemover[], prover: UniquenessProver): void {
  for (let active = removers; active.length > 0 && !prover.timedOut; ) {
    active = active.filter((remover) => remover.removeNextClues());
    const found = prover.countSolutions(active);
    for (let index = 0; index < active.length; index++) {
      if (found[index] !== 1 || prover.timedOut) active[index].restoreOrbit();
    }
  }
}

/** A symmetric puzzle from which no orbit can be removed may still have a redundant clue. */
function selectMinimalPuzzles(removers: ClueRemover[], geometry: Geometry, prover: UniquenessProver): ClueRemover[] {
  const singleCells = getOrbits(geometry.size, 'none');
  const copies = removers.map((remover) => {
    const copy = new ClueRemover(geometry, remover.solution, singleCells);
    for (const orbit of remover.getRemovedOrbits()) copy.removeOrbit(orbit);
    copy.targetClueCount = copy.clueCount - 1;
    return copy;
  });
  reduceBySearch(copies, prover);
  return removers.filter((remover, index) => copies[index].clueCount === remover.clueCount);
}
