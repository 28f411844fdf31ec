import type { Search } from '../search/meter.ts';
import type { StrategyInfo } from '../search/strategy.ts';

/** An n x n board. Bit c of `allowed[row]` is set if that row's queen may be placed in column c. */
export interface Board {
  n: number;
  allowed: Uint32Array;
}

/** A partial solution: the prefix of a search. */
export interface Position {
  n: number;
  /** Mask of the rows without a queen. */
  openRows: number;
  /** For each open row, the allowed squares that no queen attacks. */
  free: Uint32Array;
  /** For each filled row, its queen's column. */
  columns: Uint8Array;
}

/** The row that a search fills next, and the mask of its candidate squares. */
export interface Branch {
  row: number;
  squares: number;
}

/** Counts the empty board by subproblem, from a precomputed table and without enumerating the solutions. */
export interface TableCounter {
  maxSize: number;
  /** Peak memory of a count on `workers` threads. */
  estimateMemoryBytes(n: number, workers: number): number;
  getSubproblemCount(n: number): number;
  /** Builds the table in shared memory, for `createCounter` on any thread. */
  buildSharedTable(n: number): unknown;
  /** Returns a function that counts one subproblem. Builds a table if `sharedTable` is undefined. */
  createCounter(n: number, sharedTable?: unknown): (index: number) => { tripledSolutionCount: bigint; nodes: number };
}

export interface QueensStrategy extends StrategyInfo {
  /** Reports each solution as the 0-based column of every row. */
  search?: Search<Board>;
  /** The search's branching rule. Default: every free square of the topmost open row. */
  selectBranch?(position: Position): Branch;
  /** For a search that reports one representative per orbit: the number of solutions that `columns` represents. */
  getSolutionWeight?(columns: ArrayLike<number>): number;
  counter?: TableCounter;
  /** It relies on the symmetry of the empty board, so it supports neither listing nor fixed queens. */
  countOnly?: boolean;
  /** The approximate, fractional board size that one worker counts in a minute. */
  sizeCountedPerMinute?: number;
}
