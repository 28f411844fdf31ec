import type { Executor } from '../../execution/executor.ts';
import { MAX_INLINE_PUZZLE_COUNT, openExecutor } from '../executor.ts';
import { estimatePuzzleCount, validateRunArguments } from '../pipeline/run-arguments.ts';
import type { SolveRunOptions } from './options.ts';
import type { SolveSummary } from './summary.ts';

/** Solves files, `-` for standard input, or grids, and writes a row for each puzzle: what `backtrack solve` does. */
export async function solveFiles(inputs: readonly string[], options: SolveRunOptions): Promise<SolveSummary> {
  validateRunArguments(inputs, options);
  const isLocal = options.redis === undefined;
  const isSmallInput = isLocal && estimatePuzzleCount(inputs) <= MAX_INLINE_PUZZLE_COUNT;
  await using cleanup = new AsyncDisposableStack();
  let executor: Executor | undefined;
  const getExecutor = async (): Promise<Executor> => (executor ??= cleanup.use(await openExecutor(options)));
  // The workers start while the remaining modules load and the inputs are opened.
  if (isLocal && !isSmallInput) await getExecutor();
  const { solveInputs } = await import('./run.ts');
  return await solveInputs(inputs, options, isSmallInput, getExecutor);
}
