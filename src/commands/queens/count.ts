import { getStrategyByName } from '../../problems/strategy-registry.ts';
import { getSubproblemCount, type PartialCount } from '../../queens/count.ts';
import { computeFundamentalCount } from '../../queens/fundamental.ts';
import { getPublishedCounts } from '../../queens/known.ts';
import { selectCountStrategy, selectListStrategy } from '../../queens/registry.ts';
import type { QueensStrategy } from '../../queens/strategy.ts';
import { createOptionError } from '../../util/errors.ts';
import { formatDuration, formatInteger } from '../../util/format.ts';
import type { CountState } from './checkpoint-state.ts';
import {
  type BoardRunState,
  createBoardResult,
  createBoardRunState,
  estimateDurationMs,
  markFailed,
  type QueensOptions,
  QueensSession,
} from './session.ts';

/** Options of `countQueens`. */
export interface QueensCountOptions extends QueensOptions {
  /** Also count the solutions that differ under rotation and reflection. */
  fundamental?: boolean;
}

/** The result of `countQueens`. */
export interface QueensCount extends Omit<BoardRunState, 'stopped'> {
  /** `gave-up`: a limit was reached. `error`: the strategy failed. `note` gives the cause. */
  status: 'counted' | 'gave-up' | 'error';
  /** Number of solutions. Present only if `status` is `counted`. */
  solutions?: bigint;
  /** Number of solutions distinct under rotation and reflection. Present if requested and `status` is `counted`. */
  fundamental?: bigint;
}

const MINUTE_MS = 60_000;
/** After this duration, the measured rate predicts the remaining time better than the board size does. */
const MIN_RATE_SAMPLE_MS = 3000;

/** Counts the solutions of an n x n board. Large boards use a worker pool. */
export async function countQueens(n: number, options: QueensCountOptions = {}): Promise<QueensCount> {
  await using session = await QueensSession.open(options);
  validateCountRequest(session, [n], options.fundamental);
  const state = createCountState(session, n);
  await advanceCount(session, state);
  return finalizeCount(session, state, options.fundamental);
}

export function validateCountRequest(session: QueensSession, sizes: readonly number[], fundamental?: boolean): void {
  session.validateMode('count', fundamental);
  const { name, counter } = session.strategy ?? {};
  for (const n of sizes) {
    session.validateBoard(n);
    if (!counter) continue;
    if (n > counter.maxSize) {
      throw createOptionError('strategy', `${name} supports up to ${counter.maxSize} queens; received ${n}; use auto`);
    }
    const bytes = counter.estimateMemoryBytes(n, session.workers);
    const availableBytes = process.availableMemory();
    if (bytes > availableBytes && !session.options.redis) {
      throw createOptionError(
        'strategy',
        `${name} needs ${formatInteger(bytes / 1e6)} MB for ${n} queens, which exceeds the available memory (${formatInteger(availableBytes / 1e6)} MB); use auto`,
      );
    }
  }
}

export function createCountState(session: QueensSession, n: number): CountState {
  const strategy =
    session.strategy ??
    (session.fixedQueens.length > 0 ? selectListStrategy() : selectCountStrategy(n, session.workers));
  return { runState: createBoardRunState(n, strategy), tripledSolutionCount: '0', nextSubproblem: '0' };
}

/** Counts the remaining subproblems of `state`, and calls `onStep` after each update of it. */
export async function advanceCount(session: QueensSession, state: CountState, onStep?: () => void): Promise<void> {
  const { runState } = state;
  const strategy = getStrategyByName(session.registry.queens, runState.strategy);
  const range = { from: BigInt(state.nextSubproblem), to: getSubproblemCount(strategy, runState.n) };
  if (range.from === range.to) return;
  const notifyIfLong = createLongCountNotifier(session, strategy, runState.n);
  notifyIfLong(runState.ms, Number(range.from) / Number(range.to));
  for await (const { tripledSolutionCount, next } of session.runJobs<PartialCount>(runState, 'count', range)) {
    state.tripledSolutionCount = String(BigInt(state.tripledSolutionCount) + tripledSolutionCount);
    state.nextSubproblem = String(next);
    const share = Number(next) / Number(range.to);
    notifyIfLong(runState.ms, share);
    const done = Number(state.tripledSolutionCount) / 3;
    session.options.onProgress?.({ label: `queens ${runState.n}`, done, unit: 'solutions', share });
    onStep?.();
  }
}

export function finalizeCount(session: QueensSession, state: CountState, fundamental = false): QueensCount {
  const runState = { ...state.runState };
  const solutions = BigInt(state.tripledSolutionCount) / 3n;
  if (session.fixedQueens.length === 0) verifyPublishedCount(runState, solutions, 'total');
  const count = createBoardResult(runState, 'counted' as const);
  if (runState.stopped) return count;
  return { ...count, solutions, ...(fundamental && { fundamental: computeFundamentalCount(runState.n, solutions) }) };
}

/** Detects missed and duplicate solutions, which the checker cannot. */
export function verifyPublishedCount(
  runState: BoardRunState,
  actualCount: bigint,
  kind: 'total' | 'fundamental',
): void {
  const publishedCount = getPublishedCounts(runState.n)?.[kind] ?? actualCount;
  if (runState.stopped || actualCount === publishedCount) return;
  markFailed(
    runState,
    `it found ${formatInteger(actualCount)} solutions, and the published count is ${formatInteger(publishedCount)}`,
  );
}

/**
 * Emits at most one notice for a long count: from the size estimate if there is one, otherwise from the measured rate.
 */
function createLongCountNotifier(
  session: QueensSession,
  strategy: QueensStrategy,
  n: number,
): (ms: number, completedFraction: number) => void {
  const { onNotice, redis } = session.options;
  const estimatedMs = session.fixedQueens.length > 0 ? 0 : (estimateDurationMs(strategy, n) ?? 0) / session.workers;
  let isSuppressed = session.limits.ms < MINUTE_MS;
  return (ms, completedFraction) => {
    const remainingMs =
      (ms > MIN_RATE_SAMPLE_MS && completedFraction > 0 ? ms / completedFraction : estimatedMs) *
      (1 - completedFraction);
    if (isSuppressed || remainingMs < MINUTE_MS) return;
    isSuppressed = true;
    const years = remainingMs / (365 * 24 * 60 * MINUTE_MS);
    const roundedDuration = formatDuration(remainingMs).replace(/^[\d.]+(?= )/, (amount) =>
      String(Math.round(Number(amount))),
    );
    const time = years > 1000 ? 'millennia' : years > 2 ? 'years' : `roughly ${roundedDuration}`;
    onNotice?.(
      `Counting ${n} queens with ${strategy.name} is expected to take over a minute${redis ? '' : `: ${time}`}`,
    );
  };
}
