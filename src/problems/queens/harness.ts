import { createEmptyBoard } from '../../queens/board.ts';
import { ClaimedSolutions } from '../../queens/confirmation.ts';
import { type BoardCount, countBoard, searchBoard } from '../../queens/count.ts';
import { getPublishedCounts } from '../../queens/known.ts';
import type { Board, QueensStrategy } from '../../queens/strategy.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { formatCount } from '../../util/format.ts';
import type { Random } from '../../util/random.ts';
import type { Harness, InProcessSolver, InstanceResult, PluginVerdict, RunLimits } from '../harness.ts';
import { createResultWithoutCounters, createSearchLimits, ERROR, GAVE_UP } from '../harness.ts';
import { PluginError } from '../plugins/errors.ts';
import { runWithTimeout } from '../plugins/timeout.ts';
import type { QueensInstance } from './instance.ts';

/** The strategy has this long after the timeout to stop itself, before it is terminated. */
const TIMEOUT_GRACE_MS = 100;
const AUDIT_BOARD_SIZES = [8, 7, 9, 10];
/** Storing every solution slows a search, so the duplicate check has this multiple of the timeout. */
const DUPLICATE_CHECK_TIMEOUT_FACTOR = 2;
/** Bounds the memory of the duplicate check, which covers boards up to n = 15 completely. */
const MAX_STORED_SOLUTION_COUNT = 2 ** 22;

export const queensHarness: Harness<QueensInstance, QueensStrategy> = {
  createSolver,
  getKnownAnswers({ n, question }) {
    const total = getPublishedCounts(n)?.total;
    return [question === 'first' ? String(+(total !== 0n)) : total?.toString()];
  },
  verifyPlugin: verifyDistinctSolutions,
  createAuditInputs: (_instance, firstOnly) => ({
    createInput: createBoard,
    copyInput: (board: Board) => ({ ...board, allowed: board.allowed.slice() }),
    // Empty boards expose a cache whose key is n alone. A first solution may cost less than a lookup table for n.
    fixedInputs: firstOnly ? undefined : AUDIT_BOARD_SIZES.map(createEmptyBoard),
  }),
};

function createSolver(strategy: QueensStrategy, work: QueensInstance): InProcessSolver {
  let lastResult: BoardCount;

  function solveInstance(timeoutMs: number, maxNodes: number): InstanceResult {
    const startTime = performance.now();
    lastResult = countBoard(strategy, work.n, createSearchLimits(work, timeoutMs, maxNodes));
    const { solutions, nodes, guesses, gaveUp } = lastResult;
    const answer = gaveUp ? GAVE_UP : String(solutions);
    return { answer, timedOut: gaveUp && nodes < maxNodes, nodes, guesses, ms: performance.now() - startTime };
  }

  return {
    runVerification({ timeoutMs, maxNodes }) {
      let results = [createResultWithoutCounters(GAVE_UP, timeoutMs)];
      try {
        runWithTimeout(() => {
          results = [solveInstance(timeoutMs, maxNodes)];
        }, timeoutMs + TIMEOUT_GRACE_MS);
      } catch (error) {
        // The meter throws any other error, to reject a solution.
        const crashed = error instanceof PluginError;
        const note = `${crashed ? 'the strategy crashed: ' : ''}${getErrorMessage(error)}`;
        return [{ ...createResultWithoutCounters(ERROR, 0, note), crashed }];
      }
      return results;
    },
    preparePass: (copies) => ({
      instances: copies,
      run(timeoutMs) {
        const limits = createSearchLimits(work, timeoutMs);
        for (let copy = 0; copy < copies; copy++) lastResult = countBoard(strategy, work.n, limits);
      },
    }),
    getAnswers: () => [String(lastResult.solutions)],
  };
}

/** A plugin that misses one solution and repeats another still reaches the published count. */
function verifyDistinctSolutions(
  strategy: QueensStrategy,
  { n, question }: QueensInstance,
  { timeoutMs }: RunLimits,
): PluginVerdict {
  if (question === 'first') return {};
  const solutions = new ClaimedSolutions();
  const limits = { solutions: MAX_STORED_SOLUTION_COUNT, nodes: Infinity, ms: Infinity };
  let solutionCount = 0;
  let hasDuplicate = false;
  const addSolution = (columns: ArrayLike<number>): void => {
    solutionCount++;
    try {
      solutions.addSolution(columns);
    } catch {
      hasDuplicate = true;
    }
  };
  const hasFinished = runWithTimeout(
    () => searchBoard(strategy, createEmptyBoard(n), limits, addSolution),
    DUPLICATE_CHECK_TIMEOUT_FACTOR * timeoutMs + TIMEOUT_GRACE_MS,
  );
  if (hasDuplicate) return { failure: `it reported the same solution twice for n = ${n}` };
  if (hasFinished && solutionCount < limits.solutions) return {};
  return { note: `the duplicate check ended after ${formatCount(solutionCount, 'solution')}` };
}

/** A board with one random square excluded from each row. */
function createBoard(random: Random): Board {
  const { n, allowed } = createEmptyBoard(AUDIT_BOARD_SIZES[0]);
  return { n, allowed: allowed.map((columns) => columns & ~(1 << random.nextInteger(n))) };
}
