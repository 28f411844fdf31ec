// Runs a user's strategy on instances, and verifies every solution.
import { isDeepStrictEqual } from 'node:util';
import type { Limits } from '../../search/limits.ts';
import { CountingMeter } from '../../search/meter.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { formatDuration, formatInteger } from '../../util/format.ts';
import { resolveParameters } from '../parameters.ts';
import { locateSearchError } from '../plugins/errors.ts';
import { runWithTimeout } from '../plugins/timeout.ts';
import type { InstanceInput } from './instances.ts';
import type { LoadedProblem, UserStrategy } from './loader.ts';

export type InstanceStatus = 'solved' | 'unique' | 'multiple' | 'unsolvable' | 'gave-up' | 'unreadable' | 'error';

export interface InstanceOutcome {
  status: InstanceStatus;
  /** The first solution, or with `listsSolutions` all of them. */
  solutionTexts: string[];
  /** The number of solutions that passed the verifier. */
  solutionCount: number;
  nodes: number;
  guesses: number;
  ms: number;
  note?: string;
  /** The line of an `unreadable` instance's text that its error names. */
  errorLine?: number;
  timedOut?: boolean;
  crashed?: boolean;
}

export interface SolveSettings {
  limits: Limits;
  listsSolutions?: boolean;
  /** Also rejects a repeated solution and a modified instance, which would falsify repeated timing. */
  isAudited?: boolean;
  /** Parses the instances without searching. Those that parse are `gave-up`. */
  parsesOnly?: boolean;
}

/** A search that ignores the meter is terminated this long after its timeout. */
const TERMINATION_GRACE_MS = 50;
const MAX_LISTED_COUNT = 1_000_000;
const MAX_LISTED_LENGTH = 64 << 20;
const MAX_AUDITED_COUNT = 100_000;

export function createOutcome(status: InstanceStatus, note?: string): InstanceOutcome {
  return { status, solutionTexts: [], solutionCount: 0, nodes: 0, guesses: 0, ms: 0, note };
}

export function parseInstance({ definition, defaults }: LoadedProblem, { text, parameters }: InstanceInput): unknown {
  return definition.parseInstance(text, resolveParameters(defaults, parameters));
}

/** Returns undefined if the problem's verifier accepts `solution`. */
export function findSolutionError(problem: LoadedProblem, instance: unknown, solution: unknown): string | undefined {
  let verdict: unknown;
  try {
    verdict = problem.definition.verifySolution(instance, solution);
  } catch (error) {
    return `verifySolution threw: ${getErrorMessage(locateSearchError(error, problem.file))}`;
  }
  if (verdict === true) return undefined;
  if (typeof verdict === 'string') return `invalid solution: ${verdict}`;
  if (verdict === false) return 'invalid solution: verifySolution returned false';
  return `verifySolution must return true, false or a reason; received ${typeof verdict}`;
}

/** Solves at least one instance, and starts none after `sliceEnd`. */
export function solveInstances(
  strategy: UserStrategy,
  inputs: readonly InstanceInput[],
  settings: SolveSettings,
  sliceEnd: number,
): InstanceOutcome[] {
  const outcomes: InstanceOutcome[] = [];
  let current: { index: number; search: InstanceSearch } | undefined;
  const solveSlice = (): void => {
    do {
      current = { index: outcomes.length, search: new InstanceSearch(strategy, inputs[outcomes.length], settings) };
      outcomes.push(current.search.runSearch());
    } while (outcomes.length < inputs.length && performance.now() < sliceEnd);
  };
  // One watchdog for the whole slice, since starting one costs more than a small search.
  const timeoutMs = Math.max(0, sliceEnd - performance.now()) + settings.limits.ms + TERMINATION_GRACE_MS;
  if (!runWithTimeout(solveSlice, timeoutMs) && current?.index === outcomes.length)
    outcomes.push(current.search.createOutcome(true));
  return outcomes;
}

class InstanceSearch {
  readonly #strategy: UserStrategy;
  readonly #input: InstanceInput;
  readonly #settings: SolveSettings;
  readonly #solutionTexts = new Set<string>();
  #listedLength = 0;
  /** The verifier's own copy, which a search cannot modify. */
  #verifierInstance: unknown;
  #meter?: CountingMeter;
  #startTime = performance.now();
  /** Takes precedence over the search's own result, even if the search catches the exception that announced it. */
  #failure?: Pick<InstanceOutcome, 'status' | 'note' | 'crashed'>;

  constructor(strategy: UserStrategy, input: InstanceInput, settings: SolveSettings) {
    this.#strategy = strategy;
    this.#input = input;
    this.#settings = settings;
  }

  runSearch(): InstanceOutcome {
    const { userProblem } = this.#strategy;
    const { limits, isAudited, parsesOnly } = this.#settings;
    let instance: unknown;
    try {
      instance = parseInstance(userProblem, this.#input);
      if (parsesOnly) return createOutcome('gave-up');
      this.#verifierInstance = parseInstance(userProblem, this.#input);
    } catch (error) {
      const { line } = Object(error);
      // A TypeError or a ReferenceError is more likely a defect of the parser, so its location is useful.
      const isDefect = error instanceof TypeError || error instanceof ReferenceError;
      const note = getErrorMessage(isDefect ? locateSearchError(error, userProblem.file) : error);
      return { ...createOutcome('unreadable', note), errorLine: Number.isInteger(line) ? line : undefined };
    }
    // Two parses of an instance that holds closures are never equal.
    const isComparable = isAudited && isDeepStrictEqual(instance, this.#verifierInstance);
    this.#startTime = performance.now();
    this.#meter = new CountingMeter(limits, (solution, index) => this.#acceptSolution(solution, index));
    try {
      this.#strategy.search({ instance, parameters: this.#input.parameters }, this.#meter);
    } catch (error) {
      this.#failure ??= { status: 'error', note: getErrorMessage(error), crashed: true };
    }
    const outcome = this.createOutcome(false);
    if (!isComparable || this.#failure || isDeepStrictEqual(instance, parseInstance(userProblem, this.#input))) {
      return outcome;
    }
    return { ...outcome, status: 'error', note: 'the search modified its instance; copy the parts that it changes' };
  }

  createOutcome(isTerminated: boolean): InstanceOutcome {
    const { limits } = this.#settings;
    if (!this.#meter) {
      return createOutcome('unreadable', `parseInstance did not finish within ${formatDuration(limits.ms)}`);
    }
    const ms = performance.now() - this.#startTime;
    const { solutionCount, nodes, guesses, gaveUp } = this.#meter;
    const solutionTexts = this.#settings.listsSolutions
      ? [...this.#solutionTexts]
      : [...this.#solutionTexts.keys().take(1)];
    const outcome: InstanceOutcome = { status: 'multiple', solutionTexts, solutionCount, nodes, guesses, ms };
    if (this.#failure) return { ...outcome, ...this.#failure };
    if (solutionCount >= limits.solutions) {
      if (limits.solutions === 1) outcome.status = 'solved';
      else outcome.note = `stopped at the limit of ${formatInteger(limits.solutions)} solutions`;
    } else if (gaveUp || isTerminated) {
      outcome.status = 'gave-up';
      outcome.timedOut = isTerminated || nodes < limits.nodes;
      outcome.note = outcome.timedOut ? `timed out after ${formatDuration(limits.ms)}` : 'reached the node limit';
    } else if (solutionCount < 2) outcome.status = solutionCount === 0 ? 'unsolvable' : 'unique';
    return outcome;
  }

  #acceptSolution(solution: unknown, index: number): void {
    const { userProblem } = this.#strategy;
    const { listsSolutions, isAudited } = this.#settings;
    const error = findSolutionError(userProblem, this.#verifierInstance, solution);
    if (error) this.#stopSearch('error', error);
    if (index > 0 && !listsSolutions && !(isAudited && index < MAX_AUDITED_COUNT)) return;
    if (index >= MAX_LISTED_COUNT || this.#listedLength > MAX_LISTED_LENGTH) {
      if (!listsSolutions) return;
      this.#stopSearch('gave-up', `a list is limited to ${formatInteger(MAX_LISTED_COUNT)} solutions and 64 MB`);
    }
    const text = userProblem.definition.formatSolution(solution, this.#verifierInstance);
    if (typeof text !== 'string')
      this.#stopSearch('error', `formatSolution must return a string; received ${typeof text}`);
    if (this.#solutionTexts.has(text)) this.#stopSearch('error', `the search reported a solution twice: ${text}`);
    this.#solutionTexts.add(text);
    this.#listedLength += text.length;
  }

  #stopSearch(status: InstanceStatus, note: string): never {
    this.#failure ??= { status, note };
    throw new Error(note);
  }
}
