// Describes a plugin without importing it on this thread, which must stay free to handle signals and timeouts.

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { waitWithTimeout } from '../../util/abort.ts';
import { getErrorMessage, UsageError } from '../../util/errors.ts';
import { formatDuration } from '../../util/format.ts';
import type { ParameterValues } from '../parameters.ts';
import type { ProblemDescription } from '../user/loader.ts';

export interface PluginDescription {
  problem: string;
  name: string;
  summary: string;
  firstOnly: boolean;
  defaults: ParameterValues;
  userProblem?: ProblemDescription;
  /** The real path of the plugin file, then those of the modules that it imports, directly or not. */
  moduleFiles: string[];
}

export type InspectionReply = { descriptions: PluginDescription[] } | { errorMessage: string };

export interface InspectionOptions {
  signal?: AbortSignal;
  /** A problem file. */
  problem?: string;
  /** The timeout for one search, which also limits the import. */
  timeoutMs?: number;
}

/** A short timeout for each search must not reject a plugin that is merely slow to compile. */
const MIN_IMPORT_TIMEOUT_MS = 5000;
const DEFAULT_IMPORT_TIMEOUT_MS = 20_000;

/** Imports a plugin, or the file `options.problem`, on a worker thread, and discards what it prints. */
export async function inspectStrategyFile(file: string, options: InspectionOptions = {}): Promise<PluginDescription[]> {
  const { signal, problem: problemFile, timeoutMs = DEFAULT_IMPORT_TIMEOUT_MS } = options;
  const importTimeoutMs = Math.max(MIN_IMPORT_TIMEOUT_MS, timeoutMs);
  const entry = new URL(import.meta.resolve('#dist/problems/plugins/inspection-worker.js'));
  const worker = new Worker(entry, { workerData: { file, problemFile }, execArgv: [], stdout: true, stderr: true });
  const { promise, resolve, reject } = Promise.withResolvers<InspectionReply>();
  const createError = (reason: string): UsageError =>
    new UsageError(`cannot use the ${file === problemFile ? 'problem' : 'plugin'} ${file}: ${reason}`, {
      code: 'invalid-plugin',
    });
  const handleTimeout = (): never => {
    throw createError(`its import did not finish within ${formatDuration(importTimeoutMs)}`);
  };
  worker.on('message', resolve);
  worker.on('error', (error) => reject(createError(getErrorMessage(error))));
  worker.on('exit', (exitCode) => reject(createError(`its import ended the thread with exit code ${exitCode}`)));
  try {
    const reply = await waitWithTimeout(promise, importTimeoutMs, handleTimeout, signal);
    if ('errorMessage' in reply) throw new UsageError(reply.errorMessage, { code: 'invalid-plugin' });
    return reply.descriptions;
  } finally {
    // Not awaited: a thread that is blocked in a system call would never terminate.
    void worker.terminate();
  }
}

/** Identifies source files by content alone, whatever their paths and the line ends that Git gave them. */
export function hashSourceFiles(files: readonly string[]): string[] {
  return files.map((file) => hash('sha256', readFileSync(file, 'utf8').replaceAll('\r\n', '\n')));
}
