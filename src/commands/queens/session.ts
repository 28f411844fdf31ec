import { dispatchJobs } from '../../execution/dispatcher.ts';
import type { Executor, JobReply } from '../../execution/executor.ts';
import {
  BUILT_IN_STRATEGIES,
  getDefaultStrategyName,
  getStrategyByName,
  type InspectedRegistry,
  inspectStrategyRegistry,
} from '../../problems/strategy-registry.ts';
import type { SearchCounters } from '../../queens/count.ts';
import { createConstrainedBoard, type FixedQueen, validateFixedQueens } from '../../queens/fixed.ts';
import { validateBoardSize } from '../../queens/sizes.ts';
import type { QueensStrategy } from '../../queens/strategy.ts';
import type { SubproblemRange } from '../../queens/subproblems.ts';
import { UNCONFIRMED_NOTE } from '../../search/limits.ts';
import { createTimeoutSignal } from '../../util/abort.ts';
import { rejectCombination, UsageError } from '../../util/errors.ts';
import { type ExecutorOptions, openExecutor } from '../executor.ts';
import { createInlineExecutor } from '../inline-executor.ts';
import {
  type LimitOptions,
  type ProgressOptions,
  resolveSearchLimits,
  resolveWorkerCount,
  type StrategyOptions,
} from '../options.ts';
import { handleQueensJob } from './jobs.ts';
import { createQueensPlan, type JobFailure, type QueensJob } from './plan.ts';

/** Options common to `countQueens`, `findQueens` and `listQueens`. */
export interface QueensOptions extends StrategyOptions, LimitOptions, ExecutorOptions, ProgressOptions {
  /** Queens that every solution must contain, as 1-based `[row, column]`. */
  place?: readonly FixedQueen[];
}

/** Counters and status of the run for one board. */
export interface BoardRunState {
  /** Board size. */
  n: number;
  /** Name of the strategy that was used. */
  strategy: string;
  /** Number of threads used. */
  workers: number;
  /** Number of placements, or of `nodeUnit`. */
  nodes: number;
  /** Number of placements made while another legal square remained. */
  guesses: number;
  /** The unit of `nodes`, if it is not placements. */
  nodeUnit?: string;
  /** Wall time in milliseconds. */
  ms: number;
  /** The cause of a `gave-up` or `error` status, or a statement that the result is unconfirmed. */
  note?: string;
  stopped?: 'gave-up' | 'error';
}

/** Below these estimated durations, pool start-up costs more than it saves. */
const POOL_THRESHOLD_MS = { multipleWorkers: 100, singleWorker: 300 };
/** Jobs enforce the timeout themselves. The run stops waiting for them after this additional delay. */
const TIMEOUT_GRACE_MS = 2000;

/** Estimates one worker's time for the empty board: each size takes about n / 2.6 times as long as the previous one. */
export function estimateDurationMs({ sizeCountedPerMinute }: QueensStrategy, n: number): number | undefined {
  return sizeCountedPerMinute && 60_000 * ((n + sizeCountedPerMinute) / 2 / 2.6) ** (n - sizeCountedPerMinute);
}

/** State shared by the boards of one run: validated options and a lazily opened executor. */
export class QueensSession {
  readonly options: QueensOptions;
  readonly registry: InspectedRegistry;
  readonly limits: { nodes: number; ms: number };
  readonly workers: number;
  /** Deduplicated and sorted by row. */
  readonly fixedQueens: FixedQueen[];
  /** Undefined for `auto`. */
  readonly strategy?: QueensStrategy;
  #executor?: Executor;

  static async open(options: QueensOptions): Promise<QueensSession> {
    return new QueensSession(options, await inspectStrategyRegistry(options));
  }

  private constructor(options: QueensOptions, registry: InspectedRegistry) {
    const { strategy = getDefaultStrategyName(registry, 'queens'), place = [] } = options;
    this.options = options;
    this.registry = registry;
    this.limits = resolveSearchLimits(options, Infinity);
    this.workers = resolveWorkerCount(options);
    this.fixedQueens = [...new Map(place.map((queen) => [String(queen), queen])).values()].sort((a, b) => a[0] - b[0]);
    this.strategy = strategy === 'auto' ? undefined : getStrategyByName(registry.queens, strategy);
  }

  /** Throws if `n` or a fixed queen is invalid. */
  validateBoard(n: number, max?: number): void {
    validateFixedQueens(this.fixedQueens, validateBoardSize(n, max));
  }

  /** Throws if the strategy does not support the mode, or if the options conflict. */
  validateMode(mode: 'count' | 'all' | 'first', fundamental = false): void {
    const { name, countOnly, firstOnly } = this.strategy ?? {};
    if (firstOnly && mode !== 'first') {
      throw new UsageError(
        (nameOption) => `${nameOption('strategy')} ${name} finds only a first solution; it cannot count or list`,
        { code: 'conflicting-options' },
      );
    }
    if (countOnly && (mode !== 'count' || this.fixedQueens.length > 0)) {
      throw new UsageError(
        (nameOption) =>
          `${name} only counts the empty board; set ${nameOption('strategy')} to auto to find or list solutions, or to use ${nameOption('place')}`,
        { code: 'conflicting-options' },
      );
    }
    // Fixed queens are not invariant under rotation and reflection.
    rejectCombination({ fundamental, place: this.fixedQueens.length > 0 });
  }

  /**
   * Yields the values of a board's jobs in order, and updates `runState`. Sets `runState.stopped` if a limit is reached
   * or the strategy fails.
   */
  async *runJobs<Value extends SearchCounters & { next: bigint }>(
    runState: BoardRunState,
    mode: QueensJob['mode'],
    range: SubproblemRange,
  ): AsyncGenerator<Value> {
    const { limits } = this;
    const board = createConstrainedBoard(this.fixedQueens, runState.n);
    const fullJob: QueensJob = { kind: 'queens', mode, strategy: runState.strategy, board, limits, ...range };
    const [startTime, previousMs] = [performance.now(), runState.ms];
    const timeoutSignal = createTimeoutSignal(limits.ms + TIMEOUT_GRACE_MS);
    let isFinished = false;
    try {
      for await (const value of this.#dispatchJobs<Value>(runState, fullJob, timeoutSignal)) {
        if ('error' in value) return markFailed(runState, value.error);
        runState.nodes += value.nodes;
        runState.guesses += value.guesses;
        if (value.gaveUp || runState.nodes > limits.nodes) return this.markLimitExceeded(runState);
        if (value.isUnconfirmed && runState.note !== UNCONFIRMED_NOTE) {
          runState.note = UNCONFIRMED_NOTE;
          this.options.onNotice?.(`${runState.n} queens with ${runState.strategy}: ${UNCONFIRMED_NOTE}`);
        }
        runState.ms = previousMs + performance.now() - startTime;
        yield value;
        if (value.next < range.to && performance.now() - startTime > limits.ms) return this.markLimitExceeded(runState);
      }
      isFinished = true;
    } catch (error) {
      if (error !== timeoutSignal.reason) throw error;
      this.markLimitExceeded(runState);
    } finally {
      runState.ms = previousMs + performance.now() - startTime;
      // Jobs that are still running would delay the next board.
      if (!isFinished) await this.#closeExecutor();
    }
  }

  markLimitExceeded(runState: BoardRunState): void {
    const { nodes } = this.limits;
    runState.stopped = 'gave-up';
    runState.note = `the ${runState.nodes >= nodes ? 'node' : 'time'} limit was reached`;
    runState.nodes = Math.min(runState.nodes, nodes);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#closeExecutor();
  }

  async #closeExecutor(): Promise<void> {
    const executor = this.#executor;
    this.#executor = undefined;
    await executor?.close();
  }

  async *#dispatchJobs<Value extends object>(
    runState: BoardRunState,
    fullJob: QueensJob,
    timeoutSignal: AbortSignal,
  ): AsyncGenerator<Value | JobFailure> {
    const { options, registry } = this;
    const { n } = runState;
    const strategy = getStrategyByName(registry.queens, fullJob.strategy);
    const poolThresholdMs = this.workers > 1 ? POOL_THRESHOLD_MS.multipleWorkers : POOL_THRESHOLD_MS.singleWorker;
    const canRunInline =
      BUILT_IN_STRATEGIES.queens.includes(strategy) && (estimateDurationMs(strategy, n) ?? Infinity) < poolThresholdMs;
    if (canRunInline && !options.redis) {
      const inlineExecutor = createInlineExecutor(handleQueensJob);
      for (let job: QueensJob | undefined = fullJob; job; ) {
        options.signal?.throwIfAborted();
        const reply: JobReply<QueensJob, Value> = await inlineExecutor.runJob(job);
        yield reply.value;
        job = reply.remainingJob;
      }
      return;
    }
    runState.workers = fullJob.to > 1n ? this.workers : 1;
    this.#executor ??= await openExecutor(options);
    const dependency = strategy.counter && { kind: 'queens-table', strategy: strategy.name, n };
    const signal = AbortSignal.any(options.signal ? [timeoutSignal, options.signal] : [timeoutSignal]);
    for await (const { value } of dispatchJobs(
      createQueensPlan<Value>({ ...fullJob, dependency }),
      this.#executor,
      signal,
    ))
      yield value;
  }
}

export function createBoardRunState(
  n: number,
  { name, nodeUnit }: Pick<QueensStrategy, 'name' | 'nodeUnit'>,
): BoardRunState {
  return { n, strategy: name, workers: 1, nodes: 0, guesses: 0, ...(nodeUnit && { nodeUnit }), ms: 0 };
}

export function markFailed(runState: BoardRunState, cause: string): void {
  runState.stopped = 'error';
  runState.note = `${runState.strategy} failed: ${cause}`;
}

/** Converts `runState` to a public result. The status is `successStatus` unless the run was stopped. */
export function createBoardResult<Status>(
  { stopped, ...runState }: BoardRunState,
  successStatus: Status,
): Omit<BoardRunState, 'stopped'> & { status: Status | 'gave-up' | 'error' } {
  return { ...runState, status: stopped ?? successStatus };
}
