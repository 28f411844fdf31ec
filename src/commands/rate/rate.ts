// The library's functions for rating one puzzle synchronously, or many on the pool.
import { type Grid, packGrids } from '../../io/readers/grids.ts';
import { maskUnreadableRows } from '../../io/rows.ts';
import type { ReadOptions } from '../../io/types.ts';
import { BUILT_IN_STRATEGIES } from '../../problems/strategy-registry.ts';
import { flattenBatches } from '../../util/flatten-batches.ts';
import type { LimitOptions, PoolOptions } from '../options.ts';
import type { GridIterable } from '../pipeline/iterable-input.ts';
import { createSolveTask } from '../solve/options.ts';
import { createRateResults, type RateResult, rateTransform } from './transform.ts';

export type { Difficulty, Technique } from '../../sudoku/rating/levels.ts';
export type { RateResult };

/** The options of `rate`. The limits apply to the uniqueness test. */
export type RateOptions = LimitOptions & Pick<ReadOptions, 'symbols' | 'offset'>;
/** The options of `rateMany`. */
export type RateManyOptions = RateOptions & PoolOptions & Pick<ReadOptions, 'column' | 'keep'>;

export function ratePuzzle(grid: Grid, options: RateOptions): RateResult {
  const task = createSolveTask(options, BUILT_IN_STRATEGIES);
  const { rows, layout } = packGrids([grid], options);
  const { batch } = maskUnreadableRows(rows);
  const { result } = rateTransform.computeBatch({ task, batch }, { registry: BUILT_IN_STRATEGIES, sliceEnd: Infinity });
  return createRateResults(rateTransform.verifyResult(rows, result, task), layout)[0];
}

export function rateMany(input: string | GridIterable, options: RateManyOptions): AsyncIterableIterator<RateResult> {
  async function* generateBatches(): AsyncGenerator<RateResult[]> {
    yield* (await import('../solve/solve-many.ts')).solveInBatches(input, options, rateTransform, createRateResults);
  }
  return flattenBatches(generateBatches(), options.signal);
}
