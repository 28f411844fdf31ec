import { createSolutionValidator } from '../../queens/checker.ts';
import { createConstrainedBoard } from '../../queens/fixed.ts';
import { selectListStrategy } from '../../queens/registry.ts';
import { compareBoards } from '../../queens/solution-list.ts';
import { getSearchSubproblemCount } from '../../queens/subproblems.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { verifyPublishedCount } from './count.ts';
import type { FoundBoards } from './plan.ts';
import { type BoardRunState, createBoardRunState, markFailed, type QueensOptions, QueensSession } from './session.ts';

/** Options of `listQueens`. */
export interface QueensListOptions extends QueensOptions {
  /** Of solutions that are rotations and reflections of each other, list only the lexicographically smallest. */
  fundamental?: boolean;
}

/**
 * Yields every solution in lexicographic order, as the 1-based column of each row. Throws if a limit or a strategy
 * error leaves the list incomplete.
 */
export async function* listQueens(n: number, options: QueensListOptions = {}): AsyncGenerator<number[]> {
  await using session = await QueensSession.open(options);
  session.validateMode('all', options.fundamental);
  session.validateBoard(n);
  const runState = createListState(session, n);
  for await (const boards of listBoards(session, runState, options.fundamental)) {
    for (let start = 0; start < boards.length; start += n) {
      options.signal?.throwIfAborted();
      const columns: number[] = [];
      for (let row = 0; row < n; row++) columns.push(boards[start + row] + 1);
      yield columns;
    }
  }
  if (runState.stopped) throw new Error(`the list is incomplete: ${runState.note}`);
}

export function createListState(session: QueensSession, n: number): BoardRunState {
  return createBoardRunState(n, session.strategy ?? selectListStrategy());
}

/** Yields batches of verified, concatenated solutions, with one byte per row. */
export async function* listBoards(
  session: QueensSession,
  runState: BoardRunState,
  fundamental = false,
): AsyncGenerator<Uint8Array> {
  const { n } = runState;
  const range = { from: 0n, to: getSearchSubproblemCount(n) };
  const validateBoards = createSequenceValidator(session, n);
  let done = 0;
  for await (const { boards, next } of session.runJobs<FoundBoards>(
    runState,
    fundamental ? 'fundamental' : 'all',
    range,
  )) {
    try {
      validateBoards(boards);
    } catch (error) {
      return markFailed(runState, getErrorMessage(error));
    }
    done += boards.length / n;
    const share = Number(next) / Number(range.to);
    session.options.onProgress?.({ label: `queens ${n}`, done, unit: 'solutions', share });
    if (boards.length > 0) yield boards;
  }
  if (session.fixedQueens.length === 0)
    verifyPublishedCount(runState, BigInt(done), fundamental ? 'fundamental' : 'total');
}

/**
 * The returned function throws unless all boards, across calls, are solutions in ascending order. Boards may come from
 * a remote worker.
 */
function createSequenceValidator(session: QueensSession, n: number): (boards: Uint8Array) => void {
  const { allowed } = createConstrainedBoard(session.fixedQueens, n);
  const validateSolution = createSolutionValidator(n);
  const columns = new Uint8Array(n);
  let isFirst = true;
  return (boards) => {
    for (let start = 0; start < boards.length; start += n) {
      const isAscending = isFirst || compareBoards(n, columns, 0, boards, start) < 0;
      for (let row = 0; row < n; row++) columns[row] = boards[start + row];
      validateSolution(columns, allowed);
      if (!isAscending) throw new Error('it reported a solution twice');
      isFirst = false;
    }
  };
}
