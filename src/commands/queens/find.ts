import { MAX_SEARCH_SIZE } from '../../queens/board.ts';
import { Checker } from '../../queens/checker.ts';
import { constructSolution, type SolutionReader } from '../../queens/construction.ts';
import { mrv } from '../../queens/strategies/mrv.ts';
import { SwapSearch } from '../../queens/swap-search.ts';
import { yieldAndCheckAbort } from '../../util/abort.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import { Random } from '../../util/random.ts';
import { validateInteger } from '../options.ts';
import type { FoundBoards } from './plan.ts';
import {
  type BoardRunState,
  createBoardResult,
  createBoardRunState,
  markFailed,
  type QueensOptions,
  QueensSession,
} from './session.ts';

/** Options of `findQueens`. */
export interface QueensFindOptions extends QueensOptions {
  /** Selects a random solution. The same seed gives the same solution. */
  seed?: number;
}

/** The result of `findQueens`. */
export interface QueensFound extends Omit<BoardRunState, 'stopped'> {
  /** `unsolvable` follows only an exhaustive search. For `gave-up` and `error`, `note` gives the cause. */
  status: 'solved' | 'unsolvable' | 'gave-up' | 'error';
  /** The 1-based column of each row. Present only if `status` is `solved`. */
  columns?: Uint32Array;
}

export const MAX_FIND_SIZE = 100_000_000;
const ROWS_PER_CHECK = 1 << 20;

/** Finds one solution of an n x n board, and checks it. */
export async function findQueens(n: number, options: QueensFindOptions = {}): Promise<QueensFound> {
  await using session = await QueensSession.open(options);
  validateFindRequest(session, [n], options.seed);
  const { found, readColumns } = await findBoard(session, n, options.seed);
  return readColumns ? { ...found, columns: readColumns(0, n).map((column) => column + 1) } : found;
}

export function validateFindRequest(session: QueensSession, sizes: readonly number[], seed?: number): void {
  session.validateMode('first');
  const name = session.strategy?.name;
  if (seed !== undefined) validateInteger('seed', seed, 0);
  if (seed !== undefined && name) {
    throw new UsageError(
      (nameOption) => `${nameOption('seed')} requires ${nameOption('strategy')} auto; ${name} is deterministic`,
      { code: 'conflicting-options' },
    );
  }
  for (const n of sizes) {
    session.validateBoard(n, MAX_FIND_SIZE);
    if (name && n > MAX_SEARCH_SIZE) {
      throw createOptionError('strategy', `${name} supports up to ${MAX_SEARCH_SIZE} queens; received ${n}; use auto`);
    }
  }
}

export async function findBoard(
  session: QueensSession,
  n: number,
  seed?: number,
): Promise<{ found: QueensFound; readColumns?: SolutionReader }> {
  const startTime = performance.now();
  const runState = createBoardRunState(n, session.strategy ?? { name: 'auto' });
  let readColumns: SolutionReader | undefined;
  // The construction does not cover n = 2 and n = 3, and only a search can prove unsolvability.
  if (!session.strategy && n > 3) {
    const isUnconstrained = seed === undefined && session.fixedQueens.length === 0;
    readColumns = isUnconstrained ? constructSolution(n) : await findByLocalSearch(session, runState, seed ?? 0);
  }
  if (!readColumns && !runState.stopped) readColumns = await findByBacktracking(session, runState);
  if (readColumns && !(await verifyPlacement(session, n, readColumns))) {
    markFailed(runState, 'its solution failed the checker');
    readColumns = undefined;
  }
  runState.ms = performance.now() - startTime;
  return { found: createBoardResult(runState, readColumns ? 'solved' : 'unsolvable'), readColumns };
}

async function findByLocalSearch(
  session: QueensSession,
  runState: BoardRunState,
  seed: number,
): Promise<SolutionReader | undefined> {
  const { n } = runState;
  const { limits, options } = session;
  const deadline = performance.now() + limits.ms;
  const search = new SwapSearch(n, session.fixedQueens, new Random(seed));
  for (const steps = search.runSearch(); ; await yieldAndCheckAbort(options.signal)) {
    const { done, value: isSolved } = steps.next();
    runState.nodes = search.nodes;
    if (runState.nodes > limits.nodes || (!done && performance.now() > deadline))
      return void session.markLimitExceeded(runState);
    if (done) return isSolved ? (from, to) => search.columns.subarray(from, to) : undefined;
    const placedCount = Math.min(n, search.nodes);
    options.onProgress?.({ label: `queens ${n}`, done: placedCount, unit: 'queens', share: placedCount / n });
  }
}

async function findByBacktracking(
  session: QueensSession,
  runState: BoardRunState,
): Promise<SolutionReader | undefined> {
  if (runState.n > MAX_SEARCH_SIZE) {
    runState.stopped = 'gave-up';
    runState.note = `no solution was found, and only boards of up to ${MAX_SEARCH_SIZE} are searched exhaustively`;
    return undefined;
  }
  runState.strategy = (session.strategy ?? mrv).name;
  let columns = new Uint32Array(0);
  for await (const { boards } of session.runJobs<FoundBoards>(runState, 'first', { from: 0n, to: 1n })) {
    columns = Uint32Array.from(boards);
  }
  if (columns.length > 0) return (from, to) => columns.subarray(from, to);
  if (!runState.stopped && session.fixedQueens.length === 0 && runState.n !== 2 && runState.n !== 3) {
    markFailed(runState, 'it found no solution, and this board has one');
  }
  return undefined;
}

async function verifyPlacement(session: QueensSession, n: number, readColumns: SolutionReader): Promise<boolean> {
  const checker = new Checker(n);
  for (let from = 0; from < n; from += ROWS_PER_CHECK) {
    const to = Math.min(n, from + ROWS_PER_CHECK);
    const columns = readColumns(from, to);
    if (columns.length !== to - from || !checker.checkRows(columns, from)) return false;
    await yieldAndCheckAbort(session.options.signal);
  }
  return session.fixedQueens.every(([row, column]) => readColumns(row - 1, row)[0] === column - 1);
}
