import type { Executor } from '../execution/executor.ts';
import { createPluginReferences } from '../problems/plugins/references.ts';

import { type PoolOptions, type ProgressOptions, resolveWorkerCount, type StrategyOptions } from './options.ts';

export interface ExecutorOptions
  extends PoolOptions,
    Pick<StrategyOptions, 'plugins'>,
    Pick<ProgressOptions, 'onNotice'> {
  /** A `redis://` or `rediss://` URL. With it, the jobs go to the workers on that server, not to local threads. */
  redis?: string;
}

/** Up to this count, the fastest strategy solves the hardest 9x9 puzzles in less time than a pool takes to start. */
export const MAX_INLINE_PUZZLE_COUNT = 5000;

/** piscina and BullMQ are slow to load, so each is imported only on use. */
export async function openExecutor(options: ExecutorOptions & { problem?: string }): Promise<Executor> {
  const { redis } = options;
  if (redis === undefined)
    return (await import('./local-pool.ts')).openPool(resolveWorkerCount(options), createPluginReferences(options));
  const { openCluster } = await import('./cluster.ts');
  return openCluster({ ...options, redis });
}
