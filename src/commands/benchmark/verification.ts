import type { InstanceSet } from '../../problems/definition.ts';
import type { InstanceResult, RunLimits } from '../../problems/harness.ts';
import { ERROR, GAVE_UP } from '../../problems/harness.ts';
import { getProblem } from '../../problems/registry.ts';
import {
  MAX_RECORDED_INSTANCE_COUNT,
  type NodeTail,
  type OutcomeLine,
  type SolverStatus,
  type WrongAnswer,
} from '../../results/format.ts';
import { formatCount } from '../../util/format.ts';
import { computeMedian, computeQuantile, computeSum } from '../../util/statistics/order-statistics.ts';
import { crossCheckAnswers, type SolverRun } from './cross-check.ts';
import { createRunnerSolver } from './runner/client.ts';
import type { BenchmarkSolver, VerificationRun } from './solver.ts';
import { getLocalRunnerConfig } from './solver-registry.ts';
import type { Workload } from './workload.ts';

/** The correct answer to each instance, where it is known. */
export type ExpectedAnswers = readonly (string | undefined)[];

/** A solver's pass over a workload, with every answer verified. */
export interface VerifiedSolver {
  solver: BenchmarkSolver;
  verification: VerificationRun;
  outcome: OutcomeLine;
  /** The indices of the instances that it answered correctly. */
  solvedIndices: number[];
  /** The reason for each wrong answer or crash, by instance. */
  errorsByIndex: Map<number, string>;
  /** How many answers no reference could confirm. */
  unconfirmedCount: number;
  /** Where strategies are compared: the solved instances whose answer no other strategy confirms. */
  unconfirmedIndices?: Set<number>;
}

const MAX_LISTED_COUNT = 3;
/** The checker has proved these without a reference. */
const CHECKER_VERIFIED_STATUSES = ['solved', 'invalid'];

/** The answers of the problem's reference strategy within `limits`, or else its published answers. */
export async function computeExpectedAnswers(
  work: InstanceSet,
  limits: RunLimits,
  signal: AbortSignal,
  name = getProblem(work.problem).getReferenceStrategy?.(work),
): Promise<ExpectedAnswers> {
  if (name === undefined) return (await getProblem(work.problem).loadHarness()).getKnownAnswers?.(work) ?? [];
  const reference = createRunnerSolver(
    { name, summary: 'The reference', problem: work.problem, origin: 'built-in' },
    getLocalRunnerConfig(),
  );
  const { instanceResults } = await reference.runVerification(
    work,
    { ...limits, maxNodes: Infinity, individuallyTimedCount: 0 },
    signal,
  );
  return instanceResults.map(({ answer }) => (answer === GAVE_UP || answer === ERROR ? undefined : answer));
}

function getAnswerError({ answer, note }: InstanceResult, expected: string | undefined): string | undefined {
  if (answer === ERROR) return note ?? 'the strategy crashed';
  if (answer === GAVE_UP || expected === undefined || answer === expected) return undefined;
  const expectation = expected === 'solved' ? 'it has a solution' : `the right answer is ${expected}`;
  return `answered ${answer}, but ${expectation}${note ? `; ${note}` : ''}`;
}

export function createWrongAnswer({ work, lines }: Workload, index: number, reason: string): WrongAnswer {
  return { line: lines[index], puzzle: getProblem(work.problem).batch?.formatInstance(work, index), reason };
}

export function verifyAnswers(
  workload: Workload,
  solver: BenchmarkSolver,
  verification: VerificationRun,
  expected: ExpectedAnswers,
  peerRuns: readonly SolverRun[] = [],
): VerifiedSolver {
  const crossCheck = getProblem(workload.work.problem).comparesStrategies
    ? crossCheckAnswers({ solver, verification }, peerRuns)
    : undefined;
  const unconfirmedIndices = crossCheck && new Set<number>();
  const { instanceResults } = verification;
  const solved: number[] = [];
  const errorsByIndex = new Map<number, string>();
  let unconfirmedCount = 0;
  for (const [index, result] of instanceResults.entries()) {
    const errorMessage = getAnswerError(result, expected[index]) ?? crossCheck?.conflictsByIndex.get(index);
    if (errorMessage) errorsByIndex.set(index, errorMessage);
    else if (result.answer !== GAVE_UP) {
      const isConfirmed =
        expected[index] !== undefined ||
        crossCheck?.confirmedIndices.has(index) ||
        CHECKER_VERIFIED_STATUSES.includes(result.answer);
      if (!isConfirmed) {
        unconfirmedCount++;
        unconfirmedIndices?.add(index);
      }
      // Otherwise an empty search would be credited with every puzzle that is too hard for the reference.
      if (isConfirmed || crossCheck || solver.origin === 'built-in') solved.push(index);
    }
  }
  const wrong = Array.from(errorsByIndex, ([index, reason]) => createWrongAnswer(workload, index, reason));
  if (verification.failure) wrong.push({ reason: verification.failure });
  const nodes = computeSum(instanceResults.map((result) => result.nodes));
  // A plugin need not report its placements.
  const hasCounters = verification.reportedCounters?.nodes ?? (solver.origin === 'built-in' || nodes > 0);
  const hasGuesses = verification.reportedCounters?.guesses ?? hasCounters;
  const status = getSolverStatus(verification, errorsByIndex);
  const notes = [
    status === 'timeout' && 'every attempted instance reached its limit',
    verification.note,
    unconfirmedCount > 0 &&
      `no ${crossCheck ? 'other strategy' : 'reference'} could confirm ${formatCount(unconfirmedCount, 'answer')}`,
  ];
  const isSolved = new Set(solved);
  const listValues = (getValue: (result: InstanceResult) => number, maxCount = Infinity): (number | null)[] =>
    instanceResults
      .slice(0, Math.min(maxCount, MAX_RECORDED_INSTANCE_COUNT))
      .map((result, index) => (isSolved.has(index) ? getValue(result) : null));
  const outcome: OutcomeLine = {
    type: 'outcome',
    workload: workload.name,
    strategy: solver.name,
    status,
    baseName: solver.baseName,
    parameters: solver.parameters,
    instances: instanceResults.length + (verification.failure ? 1 : 0),
    solved: solved.length,
    gaveUp: instanceResults.filter(({ answer }) => answer === GAVE_UP).length,
    wrong: wrong.length,
    wrongAnswers: wrong.slice(0, MAX_LISTED_COUNT),
    solvedMs: sumDurationsMs(verification, solved),
    instanceMs: listValues(({ ms }) => Number(ms.toPrecision(4)), verification.individuallyTimedCount),
    instanceNodes: hasCounters ? listValues((result) => result.nodes) : undefined,
    instanceGuesses: hasGuesses ? listValues((result) => result.guesses) : undefined,
    nodes: hasCounters ? nodes : null,
    guesses: hasGuesses ? computeSum(instanceResults.map((result) => result.guesses)) : null,
    nodeUnit: solver.nodeUnit,
    tail: hasCounters ? computeNodeTail(workload, instanceResults) : undefined,
    startupMs: verification.startupMs,
    peakMb: verification.peakMb,
    note: notes.filter(Boolean).join('; ') || undefined,
  };
  return { solver, verification, outcome, solvedIndices: solved, errorsByIndex, unconfirmedCount, unconfirmedIndices };
}

/** The first failure decides. Undefined if the solver attempted nothing. */
function getSolverStatus(
  { instanceResults, failure, failureStatus }: VerificationRun,
  errorsByIndex: ReadonlyMap<number, string>,
): SolverStatus | undefined {
  const [firstErrorIndex] = errorsByIndex.keys();
  if (firstErrorIndex !== undefined) return instanceResults[firstErrorIndex].crashed ? 'crashed' : 'wrong';
  if (failure) return failureStatus ?? 'wrong';
  if (instanceResults.length === 0) return undefined;
  return instanceResults.every(({ answer }) => answer === GAVE_UP) ? 'timeout' : 'ok';
}

export function sumDurationsMs({ instanceResults }: VerificationRun, instanceIndices: readonly number[]): number {
  return computeSum(instanceIndices.map((index) => instanceResults[index].ms));
}

function computeNodeTail({ lines }: Workload, results: InstanceResult[]): NodeTail | undefined {
  if (lines.length === 0 || results.length === 0) return undefined;
  const nodes = results.map((result) => result.nodes);
  const costliestIndices = [...nodes.keys()]
    .sort((a, b) => nodes[b] - nodes[a] || lines[a] - lines[b])
    .slice(0, MAX_LISTED_COUNT);
  const worstLines = costliestIndices.map((index) => lines[index]);
  return {
    median: computeMedian(nodes),
    p99: computeQuantile(nodes, 0.99),
    max: nodes[costliestIndices[0]],
    worstLines,
  };
}
