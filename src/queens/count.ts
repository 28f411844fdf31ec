import type { Limits } from '../search/limits.ts';
import { CountingMeter } from '../search/meter.ts';
import { createEmptyBoard } from './board.ts';
import { createSolutionValidator } from './checker.ts';
import type { Board, QueensStrategy, TableCounter } from './strategy.ts';
import { getSearchSubproblemCount, getSplitDepth, type SubproblemRange, visitSubproblems } from './subproblems.ts';

export interface SearchCounters {
  nodes: number;
  guesses: number;
  gaveUp: boolean;
  /** The built-in solver could not decide a plugin's claim within the limits. */
  isUnconfirmed?: boolean;
}

export interface BoardCount extends SearchCounters {
  /** A lower bound if `gaveUp` is true. */
  solutions: bigint;
}

/** The contribution of a range of subproblems to a count. */
export interface PartialCount extends SearchCounters {
  /** Three times the solution count, because symmetry may divide an orbit of 8 solutions among 3 subproblems. */
  tripledSolutionCount: bigint;
  /** Index of the first subproblem that is not included. */
  next: bigint;
}

/** A range of subproblems of one board, with its stop conditions. */
export interface WorkSlice extends SubproblemRange {
  board: Board;
  limits: Limits;
  /** Polled between subproblems. */
  shouldPause(): boolean;
  /** Called with every verified solution, in any mode. */
  onSolution?(columns: ArrayLike<number>): void;
}

export function getSubproblemCount({ counter, selectBranch }: QueensStrategy, n: number): bigint {
  return counter ? BigInt(counter.getSubproblemCount(n)) : getSearchSubproblemCount(n, selectBranch);
}

/** Counts the empty n x n board on this thread. Throws if `strategy` throws or reports an invalid solution. */
export function countBoard(strategy: QueensStrategy, n: number, limits: Limits): BoardCount {
  const board = createEmptyBoard(n);
  if (strategy.counter) {
    const fullSlice = { board, limits, from: 0n, to: getSubproblemCount(strategy, n), shouldPause: () => false };
    const { tripledSolutionCount, nodes, guesses, gaveUp } = countFromTable(strategy.counter, fullSlice);
    return { solutions: tripledSolutionCount / 3n, nodes, guesses, gaveUp };
  }
  let solutions = 0;
  const counters = searchBoard(strategy, board, limits, (columns) => {
    solutions += strategy.getSolutionWeight?.(columns) ?? 1;
  });
  return { solutions: BigInt(solutions), ...counters };
}

/** Searches the whole board, and verifies each solution before calling `onSolution`. */
export function searchBoard(
  strategy: QueensStrategy,
  { n, allowed }: Board,
  limits: Limits,
  onSolution: (columns: ArrayLike<number>) => void,
): SearchCounters {
  const validateSolution = createSolutionValidator(n);
  const meter = new CountingMeter(limits, (columns) => {
    validateSolution(columns, allowed);
    onSolution(columns);
  });
  // Copy `allowed`, since a plugin may mutate it.
  strategy.search?.({ n, allowed: allowed.slice() }, meter);
  return { nodes: meter.nodes, guesses: meter.guesses, gaveUp: meter.gaveUp };
}

/** Searches the subproblems of `slice` in order. The counters of all slices sum to those of an unsplit search. */
export function searchSlice(
  strategy: QueensStrategy,
  slice: WorkSlice,
  onSolution: (columns: ArrayLike<number>) => void,
): SearchCounters & { next: bigint } {
  const { board, limits } = slice;
  const deadline = performance.now() + limits.ms;
  const depth = getSplitDepth(board.n);
  const total = { nodes: 0, guesses: 0, gaveUp: false };
  const reportSolution = slice.onSolution
    ? (columns: ArrayLike<number>): void => {
        slice.onSolution?.(columns);
        onSolution(columns);
      }
    : onSolution;
  const visitor = {
    visitPlacement(guess: boolean): void {
      total.guesses += +guess;
      total.gaveUp ||= ++total.nodes > limits.nodes;
    },
    visitSubproblem(subproblem: Board): void {
      // The search repeats the `depth` prefix placements, which are already counted.
      const remainingLimits = {
        ...limits,
        nodes: limits.nodes - total.nodes + depth,
        ms: deadline - performance.now(),
      };
      const { nodes, guesses, gaveUp } = searchBoard(strategy, subproblem, remainingLimits, reportSolution);
      total.nodes += Math.max(0, nodes - depth);
      total.guesses += guesses;
      total.gaveUp ||= gaveUp;
    },
    shouldStop: (): boolean => total.gaveUp || slice.shouldPause(),
  };
  const next = visitSubproblems(board, slice, visitor, strategy.selectBranch);
  return { ...total, next };
}

export function countSlice(strategy: QueensStrategy, slice: WorkSlice, table?: unknown): PartialCount {
  if (strategy.counter) return countFromTable(strategy.counter, slice, table);
  let solutions = 0;
  const counters = searchSlice(strategy, slice, (columns) => {
    solutions += strategy.getSolutionWeight?.(columns) ?? 1;
  });
  return { tripledSolutionCount: 3n * BigInt(solutions), ...counters };
}

function countFromTable(
  counter: TableCounter,
  { board, from, to, limits, shouldPause }: WorkSlice,
  table?: unknown,
): PartialCount {
  const deadline = performance.now() + limits.ms;
  const countSubproblem = counter.createCounter(board.n, table);
  const partialCount = { tripledSolutionCount: 0n, nodes: 0, guesses: 0, gaveUp: false, next: from };
  do {
    const { tripledSolutionCount, nodes } = countSubproblem(Number(partialCount.next++));
    partialCount.tripledSolutionCount += tripledSolutionCount;
    partialCount.nodes += nodes;
    partialCount.gaveUp = partialCount.nodes > limits.nodes || (partialCount.next < to && performance.now() > deadline);
  } while (partialCount.next < to && !partialCount.gaveUp && !shouldPause());
  return partialCount;
}
