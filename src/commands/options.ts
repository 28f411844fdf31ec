import { availableParallelism } from 'node:os';
import { createOptionError } from '../util/errors.ts';
import { formatInteger } from '../util/format.ts';

export interface StrategyOptions {
  /** A built-in strategy or a plugin. The default is `auto`, or the plugin when exactly one is given. */
  strategy?: string;
  /** Plugin files. */
  plugins?: readonly string[];
}

export interface LimitOptions {
  /** The timeout for each search. `Infinity` disables it. */
  timeoutMs?: number;
  /** The node limit for each search. */
  maxNodes?: number;
}

export interface PoolOptions {
  /** The number of worker threads. The default is the number of available cores. */
  workers?: number;
  /** Aborts the run, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface RecordOptions {
  /** The directory for the results file. Without it nothing is recorded. */
  results?: string;
  /** The command line to store in the results file. */
  command?: readonly string[];
}

export interface Progress {
  /** The input or phase in progress. */
  label: string;
  /** How many `unit`s are finished. */
  done: number;
  /** What `done` counts, such as `puzzles`. */
  unit: string;
  /** The finished fraction of the work, if the total is known. */
  share?: number;
}

export interface ProgressOptions {
  /** Called after each finished job. */
  onProgress?(progress: Progress): void;
  /** Called with a message for the user, such as a warning. */
  onNotice?(message: string): void;
}

const MAX_WORKER_COUNT = 1024;

/** Returns `value`, or throws an error that names `optionName`. */
export function validateInteger(optionName: string, value: number, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const isUnbounded = max === Number.MAX_SAFE_INTEGER && value <= max;
  const range = isUnbounded ? `of at least ${min}` : `from ${min} to ${formatInteger(max)}`;
  throw createOptionError(optionName, `must be an integer ${range}; received ${value}`);
}

export function resolveWorkerCount({ workers = availableParallelism() }: PoolOptions): number {
  return validateInteger('workers', workers, 1, MAX_WORKER_COUNT);
}

export function resolveSearchLimits(options: LimitOptions, defaultTimeoutMs: number): { nodes: number; ms: number } {
  const { timeoutMs = defaultTimeoutMs, maxNodes = Infinity } = options;
  if (!(timeoutMs > 0)) throw createOptionError('timeoutMs', `must be greater than 0; received ${timeoutMs}`);
  return { ms: timeoutMs, nodes: maxNodes === Infinity ? maxNodes : validateInteger('maxNodes', maxNodes, 1) };
}
