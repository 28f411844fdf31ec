// The library's functions for solving one puzzle synchronously, or many on the pool.
import { type Grid, packGrids } from '../../io/readers/grids.ts';
import { maskUnreadableRows } from '../../io/rows.ts';
import { BUILT_IN_STRATEGIES } from '../../problems/strategy-registry.ts';
import { flattenBatches } from '../../util/flatten-batches.ts';
import type { ExecutorOptions } from '../executor.ts';
import { createSolveTask, type SolveOptions } from './options.ts';
import { createResultObjects, type SolveResult } from './result-objects.ts';
import { solveTransform } from './transform.ts';

export type { Grid, SolveResult };

/** The options of `solve`. */
export type SolveOneOptions = Omit<SolveOptions, 'all' | 'plugins' | 'column' | 'answers' | 'keep'>;
/** The options of `solveMany`. */
export type SolveManyOptions = SolveOptions & ExecutorOptions;

/** Solves one puzzle on this thread. A grid that cannot be read gives the status `unreadable`. */
export function solvePuzzle(grid: Grid, options: SolveOneOptions = {}): SolveResult {
  const task = createSolveTask(options, BUILT_IN_STRATEGIES);
  const { rows, layout } = packGrids([grid], options);
  const { batch } = maskUnreadableRows(rows);
  const { result } = solveTransform.computeBatch(
    { task, batch },
    { registry: BUILT_IN_STRATEGIES, sliceEnd: Infinity },
  );
  return createResultObjects(solveTransform.verifyResult(rows, result, task), layout)[0];
}

/**
 * Solves puzzles on the pool, and yields their results in order. A string is a file, or one grid.
 * Leaving the loop, or aborting `signal`, ends the workers.
 */
export function solveMany(
  input: string | Iterable<Grid> | AsyncIterable<Grid>,
  options: SolveManyOptions = {},
): AsyncIterableIterator<SolveResult> {
  async function* generateBatches(): AsyncGenerator<SolveResult[]> {
    yield* (await import('./solve-many.ts')).solveInBatches(input, options, solveTransform, createResultObjects);
  }
  return flattenBatches(generateBatches(), options.signal);
}
