import { arrays } from './strategies/arrays.ts';
import { bitmask } from './strategies/bitmask.ts';
import { mrv } from './strategies/mrv.ts';
import { naive } from './strategies/naive.ts';
import { quadrants } from './strategies/quadrants.ts';
import { symmetry } from './strategies/symmetry.ts';
import type { QueensStrategy } from './strategy.ts';

export const QUEENS_STRATEGIES: readonly QueensStrategy[] = [naive, arrays, bitmask, mrv, symmetry, quadrants];

/** Below this size, `symmetry` finishes before the kernel would have loaded. */
const MIN_TABLE_SIZE = 12;

/** Returns the strategy that `auto` uses to count the empty board. */
export function selectCountStrategy(n: number, workers = 1): QueensStrategy {
  const { maxSize, estimateMemoryBytes } = quadrants.counter;
  const canUseTable =
    n >= MIN_TABLE_SIZE && n <= maxSize && estimateMemoryBytes(n, workers) <= process.availableMemory();
  return canUseTable ? quadrants : symmetry;
}

/** Returns the strategy that `auto` uses to list solutions, and to count with fixed queens. */
export function selectListStrategy(): QueensStrategy {
  return bitmask;
}
