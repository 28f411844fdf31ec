// Both ends of the cluster. BullMQ and piscina are slow to load, so they are imported only on use.

import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { parseAddress, type RedisAddress } from '../execution/cluster/address.ts';
import type { CodeVersion } from '../execution/cluster/protocol.ts';
import type { Executor } from '../execution/executor.ts';
import { hashSourceFiles } from '../problems/plugins/inspection.ts';
import { createPluginReferences } from '../problems/plugins/references.ts';
import { inspectStrategyRegistry } from '../problems/strategy-registry.ts';
import { UsageError } from '../util/errors.ts';
import { formatCount } from '../util/format.ts';
import { getVersion } from '../util/version.ts';
import type { ExecutorOptions } from './executor.ts';
import { resolveWorkerCount } from './options.ts';

export interface WorkerOptions extends ExecutorOptions {
  redis: string;
  /** A problem file whose jobs the worker also serves. */
  problem?: string;
}

/** Long enough to hide the trip through Redis, and short enough that a dead worker loses little. */
const SLICE_MS = 1000;

/** The jobs that may come from the queue. None of them may hold a path, a command or code. */
const ALLOWED_JOB_KINDS = ['sudoku-batch', 'sudoku-count', 'queens', 'queens-table', 'problem'];

/** Serves the jobs of a Redis server on this machine's threads, until `signal` is aborted. */
export async function serveJobs(options: WorkerOptions): Promise<void> {
  const { onNotice, signal = new AbortController().signal } = options;
  const address = parseRedisUrl(options.redis);
  const threads = resolveWorkerCount(options);
  const code = await computeCodeVersion(options);
  const { openPool } = await import('./local-pool.ts');
  const pool = openPool(threads, createPluginReferences(options), SLICE_MS);
  const onReady = (): void =>
    onNotice?.(`Serving jobs from ${address.redactedUrl} on ${formatCount(threads, 'thread')}`);
  try {
    const { serveQueue } = await import('../execution/cluster/server.ts');
    await serveQueue({
      address,
      codeVersion: code,
      pool,
      threadCount: threads,
      allowedJobKinds: ALLOWED_JOB_KINDS,
      signal,
      onNotice,
      onReady,
    }).catch(rethrowAsUsageError);
  } finally {
    await pool.close();
  }
}

export async function openCluster(options: WorkerOptions): Promise<Executor> {
  const { redis, signal, onNotice } = options;
  const address = parseRedisUrl(redis);
  const { ClusterExecutor } = await import('../execution/cluster/driver.ts');
  return ClusterExecutor.open({ address, codeVersion: await computeCodeVersion(options), signal, onNotice }).catch(
    rethrowAsUsageError,
  );
}

function parseRedisUrl(url: string): RedisAddress {
  const address = parseAddress(url);
  if (address) return address;
  // The URL is not shown, since there is no telling which part of it is a password.
  throw new UsageError(
    'the Redis URL must be redis://[[user]:password@]host[:port][/database], or rediss:// for TLS; ' +
      'in a password, write / ? # % as %2F %3F %23 %25',
  );
}

async function computeCodeVersion(options: WorkerOptions): Promise<CodeVersion> {
  const descriptions = (await inspectStrategyRegistry(options)).plugins;
  // The strategies of a problem file come first, and share its modules.
  const filesByEntry = new Map(descriptions.map(({ moduleFiles }) => [moduleFiles[0], moduleFiles]));
  const plugins = [...filesByEntry].map(([file, moduleFiles], index) => ({
    name: basename(file),
    digest: hash('sha256', hashSourceFiles(moduleFiles).sort().join()),
    ...(index === 0 && options.problem !== undefined && { isProblem: true }),
  }));
  return { version: getVersion(), plugins };
}

function rethrowAsUsageError(error: Error): never {
  throw error?.name === 'ConnectionError' ? new UsageError(error.message) : error;
}
