// `list` for programs.
import { inspectStrategyRegistry } from '../problems/strategy-registry.ts';
import { listStrategies } from './list.ts';
import type { StrategyOptions } from './options.ts';

/** The options of `listStrategies`. */
export interface ListStrategiesOptions extends Pick<StrategyOptions, 'plugins'> {
  /** A problem file. Only its strategies are listed. */
  problem?: string;
  /** Aborts the import of the plugins. */
  signal?: AbortSignal;
}

/** One row of `backtrack list`. */
export type ListedStrategy = Awaited<ReturnType<typeof listStrategies>>[number];

export async function inspectStrategies(options: ListStrategiesOptions): Promise<ListedStrategy[]> {
  return listStrategies(await inspectStrategyRegistry(options));
}
