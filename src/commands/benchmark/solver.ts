import type { InstanceSet } from '../../problems/definition.ts';
import type { InstanceResult, RunLimits } from '../../problems/harness.ts';
import type { ParameterValues } from '../../problems/parameters.ts';
import type { StrategyInfo } from '../../search/strategy.ts';

/** One solver's attempt at the first instances of some work. */
export interface VerificationRun {
  instanceResults: InstanceResult[];
  /** How many of the first instances were timed one by one. */
  individuallyTimedCount: number;
  /** A failure that cannot be attributed to one instance. */
  failure?: string;
  /** Without it, `failure` is a wrong answer. */
  failureStatus?: 'crashed' | 'load-error';
  /** The counters that an external wrote. */
  reportedCounters?: { nodes: boolean; guesses: boolean };
  /** How long its process took to start. */
  launchMs: number;
  /** An external's start-up, if its times leave that out. */
  startupMs?: number;
  peakMb?: number;
  note?: string;
}

export interface ReplicateOptions {
  /** What the work took in the verification run. */
  expectedMs: number;
  /** The threads of the pool to time. Without it, the strategy is timed alone, on one thread. */
  workers?: number;
  /** An external's start-up is measured again and left out. */
  subtractStartup: boolean;
}

export interface Replicate {
  /** For each pass, the nanoseconds that one instance took. */
  ns: number[];
  /** The last pass's answers. */
  answers: string[];
  peakMb?: number;
}

export interface SolverInfo extends StrategyInfo {
  problem: string;
  origin: 'built-in' | 'plugin' | 'external';
  /** The parameters that a plugin declares. */
  defaults?: ParameterValues;
  /** For a variant of a sweep: the name without parameters, and the swept values. */
  baseName?: string;
  parameters?: ParameterValues;
  /** It came from a plugin directory. */
  isDiscovered?: boolean;
  /** Why the plugin failed to load. Its `problem` is then unknown. */
  loadError?: string;
}

/** A strategy, a plugin or an external command, in one tree. Each call runs in a fresh process. */
export interface BenchmarkSolver extends SolverInfo {
  runVerification(work: InstanceSet, limits: RunLimits, signal: AbortSignal): Promise<VerificationRun>;
  /** Rejects with a `SolverError` if it crashes or hangs. */
  runReplicate(work: InstanceSet, limits: ReplicateOptions, signal: AbortSignal): Promise<Replicate>;
  /** Returns the content of a `.cpuprofile` file. Rejects like `runReplicate`. */
  recordProfile?(instanceSets: InstanceSet[], signal: AbortSignal): Promise<string>;
  /** For an external: whether it writes `solutions=N`, which overrides `firstOnly`. */
  reportsSolutionCount?(work: InstanceSet, signal: AbortSignal): Promise<boolean>;
}

/** A solver failed. The run continues without it. */
export class SolverError extends Error {}

/** The solver was killed after a timeout. */
export class SolverTimeoutError extends SolverError {}

/** Returns the timeout for a replicate whose expected duration is `expectedMs`. */
export function computeTimeoutMs(expectedMs: number): number {
  return 20_000 + 20 * expectedMs;
}
