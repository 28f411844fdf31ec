import { resolve } from 'node:path';
import { ThreadPool } from '../execution/thread-pool.ts';
import type { PluginReference } from '../problems/plugins/references.ts';

import { SLICE_MS } from './job-handler.ts';

export function openPool(workers: number, plugins: readonly PluginReference[] = [], sliceMs = SLICE_MS): ThreadPool {
  const workerData = { plugins: plugins.map(resolveReference) };
  return new ThreadPool({ entry: import.meta.resolve('#dist/worker.js'), workers, sliceMs, workerData });
}

function resolveReference(plugin: PluginReference): PluginReference {
  if (typeof plugin === 'string') return resolve(plugin);
  return { ...plugin, file: resolve(plugin.file), problemFile: plugin.problemFile && resolve(plugin.problemFile) };
}
