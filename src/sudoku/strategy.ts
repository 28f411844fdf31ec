import type { Limits } from '../search/limits.ts';
import type { Search } from '../search/meter.ts';
import type { StrategyInfo } from '../search/strategy.ts';
import type { CountOptions, CountResult } from './counting/count-batch.ts';
import type { Box, Geometry } from './geometry.ts';

/** Contiguous grids of one box shape, one byte per cell. */
export interface Batch {
  box: Box;
  count: number;
  cells: Uint8Array;
}

/** The input of a single-puzzle search. Its givens do not conflict, and the search may modify `cells`. */
export interface Puzzle extends Geometry {
  cells: Uint8Array;
}

export interface BatchLimits extends Limits {
  /** The maximum number of solutions returned per puzzle. Default: 1. */
  keep?: number;
  /** A `performance.now()` deadline after which no puzzle except the first is started. */
  sliceEnd?: number;
}

/** A strategy's results. The arrays may be views of memory that its next call overwrites. */
export interface Answers {
  /** The number of leading puzzles of the batch that were processed. */
  done: number;
  /** `keep` grids for each puzzle, of which the first `found` are solutions. */
  grids: Uint8Array;
  /** Solution counts; 0 where the givens conflict. */
  found: Float64Array;
  gaveUp: Uint8Array;
  nodes: Float64Array;
  guesses: Float64Array;
  /** The time spent starting and stopping the watchdog, which is not search time. */
  watchdogMs?: number;
  /** Exception messages, by puzzle index. */
  crashes?: Map<number, string>;
  /** Why a plugin's claim is wrong, by puzzle. */
  refutations?: Map<number, string>;
  /** The puzzles whose claim the built-in solver could not decide within the limits. */
  unconfirmed?: Set<number>;
}

export interface SudokuStrategy extends StrategyInfo {
  /** The only supported grid size. Default: all sizes. */
  onlySize?: number;
  /** The single-puzzle search that `solve` wraps, if any. */
  search?: Search<Puzzle>;
  /** `limits` applies to each puzzle separately. `batch` is not modified. */
  solve(batch: Batch, limits: BatchLimits): Answers;
  /** Gives the answers of `solve`, but can suspend and resume the count of one puzzle. */
  count?(batch: Batch, limits: BatchLimits, options: CountOptions): CountResult;
}
