// How `bench` and `check` run and verify a problem's strategies.
import type { Limits } from '../search/limits.ts';
import type { Random } from '../util/random.ts';
import type { InstanceSet } from './definition.ts';

export const GAVE_UP = 'gave-up';
export const ERROR = 'error';

/** The result for one instance. */
export interface InstanceResult {
  /** A status or a solution count; else `GAVE_UP` or `ERROR`. */
  answer: string;
  note?: string;
  /** The search reached the timeout, not the node limit. */
  timedOut?: boolean;
  /** The `ERROR` is an exception, not a wrong answer. */
  crashed?: boolean;
  /** How many solutions passed the verifier, where strategies are compared with each other. */
  solutionCount?: number;
  ms: number;
  nodes: number;
  guesses: number;
}

/** The limits of a verification run. */
export interface RunLimits {
  /** For each instance. */
  timeoutMs: number;
  maxNodes: number;
  /** No instance but the first starts later than this into the pass. */
  budgetMs: number;
  /** How many of the first instances to time one by one. */
  individuallyTimedCount: number;
  stopAtTimeout?: boolean;
  /** A timeout must affect only the instance that caused it. */
  isExhaustive?: boolean;
}

export interface TimingOptions {
  /** The work is repeated until one pass takes this long. */
  passMs: number;
  warmUpMs: number;
  /** Passes are timed until they have taken this long, and at least once. */
  timedMs: number;
}

export interface BenchmarkTask {
  timingOptions?: TimingOptions;
  /** Prepares a pass that does the work at least `copies` times. `run` may stop early after `timeoutMs`. */
  preparePass(copies: number): { instances: number; run(timeoutMs: number): void | Promise<void> };
}

export interface VerifiableTask extends BenchmarkTask {
  /** The answers of the last pass. */
  getAnswers(): string[];
}

/** One strategy and its instances, on this thread. */
export interface InProcessSolver extends VerifiableTask {
  /** Answers at least one instance, and starts none after `sliceMs`. A solution that fails its check is an `ERROR`. */
  runVerification(limits: RunLimits, sliceMs: number): InstanceResult[];
}

/** Small random inputs for a plugin's `search`, on which a cache of answers can be detected. */
export interface AuditInputs<Input = unknown> {
  createInput(random: Random): Input;
  /** Copies the parts that a search may modify. */
  copyInput(input: Input): Input;
  /** Inputs that expose a cache whose key is coarser than the input. */
  fixedInputs?: Input[];
}

export interface PluginVerdict {
  failure?: string;
  /** What could not be verified. */
  note?: string;
}

export interface Harness<Instances extends InstanceSet, Strategy> {
  createSolver(strategy: Strategy, instances: Instances): InProcessSolver;
  /** Published answers, for a problem without a reference strategy. They are compared with answers and never replace one. */
  getKnownAnswers?(instances: Instances): (string | undefined)[];
  /** An untimed test for defects that correct `answers` would hide. `answers` has each distinct answer once. */
  verifyPlugin?(strategy: Strategy, instances: Instances, limits: RunLimits, answers: string[]): PluginVerdict;
  createAuditInputs?(instances: Instances, firstOnly: boolean): AuditInputs;
}

const SOLUTION_LIMITS = { first: 1, unique: 2, count: Infinity, all: Infinity };

export function createSearchLimits({ question }: InstanceSet, ms = Infinity, nodes = Infinity): Limits {
  return { solutions: SOLUTION_LIMITS[question], nodes, ms };
}

export function createResultWithoutCounters(answer: string, ms: number, note?: string): InstanceResult {
  return { answer, note, ms, nodes: 0, guesses: 0, timedOut: answer === GAVE_UP };
}
