import { BUILT_IN_STRATEGIES, getStrategyByName } from '../../problems/strategy-registry.ts';
import { ClaimedSolutions, confirmUnsolvable } from '../../queens/confirmation.ts';
import { countSlice, type PartialCount, searchBoard, searchSlice, type WorkSlice } from '../../queens/count.ts';
import { getCanonicalOrbitSize } from '../../queens/orientations.ts';
import { SolutionList } from '../../queens/solution-list.ts';
import type { QueensStrategy } from '../../queens/strategy.ts';
import { getErrorMessage } from '../../util/errors.ts';
import type { JobHandler } from '../job-handler.ts';
import type { FoundBoards, JobFailure, QueensJob, TableJob } from './plan.ts';

const MAX_REPLY_BYTES = 256 << 10;
/** Time for the meter's deadline to stop a plugin before `runWithTimeout` terminates it. */
const TIMEOUT_GRACE_MS = 100;
const TIMED_OUT_COUNT: PartialCount = { nodes: 0, guesses: 0, gaveUp: true, tripledSolutionCount: 0n, next: 0n };

/** Returns a strategy's error as a value, since a retry would fail again. */
export const handleQueensJob: JobHandler<QueensJob, PartialCount | FoundBoards | JobFailure> = async (job, context) => {
  const strategy = getStrategyByName(context.registry.queens, job.strategy);
  const limits = { ...job.limits, solutions: Infinity };
  const slice = { ...job, limits, shouldPause: () => performance.now() > context.sliceEnd };
  let value: PartialCount | FoundBoards;
  try {
    value = BUILT_IN_STRATEGIES.queens.includes(strategy)
      ? executeSlice(strategy, slice, job.mode, context.dependencyValue)
      : await runPlugin(strategy, slice, job.mode);
  } catch (error) {
    return { value: { error: getErrorMessage(error) } };
  }
  return { value, remainingJob: value.gaveUp || value.next === job.to ? undefined : { ...job, from: value.next } };
};

export const handleTableJob: JobHandler<TableJob, unknown> = ({ strategy, n }, { registry }) => ({
  value: getStrategyByName(registry.queens, strategy).counter?.buildSharedTable(n),
});

function executeSlice(
  strategy: QueensStrategy,
  slice: WorkSlice,
  mode: QueensJob['mode'],
  table?: unknown,
): PartialCount | FoundBoards {
  if (mode === 'count') return countSlice(strategy, slice, table);
  return mode === 'first' ? findFirstSolution(strategy, slice) : listSolutions(strategy, slice, mode === 'fundamental');
}

/** Runs `plugin` with a hard timeout, then confirms its claim. Throws if the claim is wrong. */
async function runPlugin(
  plugin: QueensStrategy,
  slice: WorkSlice,
  mode: QueensJob['mode'],
): Promise<PartialCount | FoundBoards> {
  const { runWithTimeout } = await import('../../problems/plugins/timeout.ts');
  const claimed = new ClaimedSolutions();
  const onSolution = (columns: ArrayLike<number>): void => claimed.addSolution(columns);
  let value = TIMED_OUT_COUNT as PartialCount | FoundBoards;
  runWithTimeout(() => {
    value = executeSlice(plugin, { ...slice, onSolution }, mode);
  }, slice.limits.ms + TIMEOUT_GRACE_MS);
  if (value.gaveUp) return value;
  const isConfirmed =
    mode === 'first'
      ? (value as FoundBoards).boards.length > 0 || confirmUnsolvable(slice)
      : claimed.confirmComplete({ ...slice, to: value.next });
  return { ...value, isUnconfirmed: !isConfirmed };
}

function listSolutions(strategy: QueensStrategy, slice: WorkSlice, fundamental: boolean): FoundBoards {
  const solutions = new SolutionList(slice.board.n);
  const shouldPause = (): boolean => solutions.byteCount > MAX_REPLY_BYTES || slice.shouldPause();
  // Only splitting on the top rows keeps the subproblems in lexicographic order.
  const counters = searchSlice({ ...strategy, selectBranch: undefined }, { ...slice, shouldPause }, (columns) => {
    if (!fundamental || getCanonicalOrbitSize(columns) > 0) solutions.addSolution(columns);
  });
  return { ...counters, boards: solutions.toSortedBytes() };
}

function findFirstSolution(strategy: QueensStrategy, { board, limits, to }: WorkSlice): FoundBoards {
  let boards = new Uint8Array(0);
  const counters = searchBoard(strategy, board, { ...limits, solutions: 1 }, (columns) => {
    boards = Uint8Array.from(columns);
  });
  return { ...counters, boards, next: to };
}
