import { bitmask } from './strategies/bitmask.ts';
import { cdcl } from './strategies/cdcl.ts';
import { dlx } from './strategies/dlx.ts';
import { mrv } from './strategies/mrv.ts';
import { naive } from './strategies/naive.ts';
import { propagate } from './strategies/propagate.ts';
import { simd } from './strategies/simd.ts';
import type { SudokuStrategy } from './strategy.ts';

export const SUDOKU_STRATEGIES: readonly SudokuStrategy[] = [naive, bitmask, mrv, propagate, dlx, simd, cdcl];

/** What `auto` selects for the sizes that `simd` does not take. */
export const GENERAL_STRATEGY = cdcl;

/** Returns the strategy that `auto` selects for a grid of side `size`. */
export function selectStrategy(size: number, generalStrategy = GENERAL_STRATEGY): SudokuStrategy {
  return size === simd.onlySize ? simd : generalStrategy;
}
