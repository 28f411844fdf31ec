// What each layer of the gate concludes from its evidence.

import { getProblem } from '../../../problems/registry.ts';
import type { VerdictLine, WrongAnswer } from '../../../results/format.ts';
import { formatCount, formatDuration, formatInteger } from '../../../util/format.ts';
import type { Estimate } from '../../../util/statistics/interval.ts';
import { getTimingVerdict } from '../../../util/statistics/verdict.ts';
import type { VerifiedSolver } from '../verification.ts';
import type { Workload } from '../workload.ts';
import type { BaselineEntry } from './baseline.ts';

export type GateResult = Omit<VerdictLine, 'type' | 'workload' | 'strategy'>;

export const UPDATE_ADVICE = 'run the same check with --update, without --base, and commit the baseline';

export function createSetupErrorResult(detail: string, advice: string): GateResult {
  return { layer: 'setup', verdict: 'error', detail, advice };
}

export function createWrongAnswerResult({ line, puzzle, reason }: WrongAnswer, count = 1): GateResult {
  const location = line === undefined ? '' : `line ${line} (${puzzle}): `;
  const detail = `${count > 1 ? `${formatInteger(count)} wrong answers, such as ` : ''}${location}${reason}`;
  return { layer: 'answers', verdict: 'wrong', detail, advice: 'fix the strategy' };
}

function describeInstance({ work, lines }: Workload, index: number): string {
  return lines.length === 0 ? `the ${getProblem(work.problem).instanceNoun}` : `line ${lines[index]}`;
}

/** Undefined if every answer is correct and no instance timed out. */
export function evaluateAnswers(
  workload: Workload,
  { solver, outcome, verification, unconfirmedCount, unconfirmedIndices }: VerifiedSolver,
): GateResult | undefined {
  if (verification.failure && solver.origin === 'external') {
    return {
      ...createWrongAnswerResult({ reason: verification.failure }),
      advice: 'fix the command, or build it with --setup',
    };
  }
  if (outcome.wrong > 0) return createWrongAnswerResult(outcome.wrongAnswers[0], outcome.wrong);
  // A problem file may have only one strategy, so there an unconfirmed answer is reported and does not fail.
  if (unconfirmedCount > 0 && !unconfirmedIndices) {
    const detail = `no reference could confirm ${formatCount(unconfirmedCount, 'answer')}`;
    return createSetupErrorResult(detail, 'raise --timeout or use easier work');
  }
  const timedOutIndex = verification.instanceResults.findIndex(({ timedOut }) => timedOut);
  if (timedOutIndex < 0) return undefined;
  const detail = `ran out of time (${formatDuration(verification.instanceResults[timedOutIndex].ms)}) at ${describeInstance(workload, timedOutIndex)}`;
  const advice = 'fix the strategy if it hangs; if it is only slow, use easier work or raise --timeout';
  return { layer: 'answers', verdict: 'regressed', detail, advice };
}

const CORRECT_ANSWERS = 'the answers are right';

export function describeAnswers({ unconfirmedCount }: VerifiedSolver): string {
  if (unconfirmedCount === 0) return CORRECT_ANSWERS;
  return `no other strategy could confirm ${formatCount(unconfirmedCount, 'answer')}, no solution is invalid`;
}

/** The reason why two entries are not comparable, if any. */
export function describeWorkloadChange(head: BaselineEntry, baseline: BaselineEntry): string | undefined {
  if (head.work !== baseline.work)
    return "the puzzles differ from the baseline's: the data, sample or seed has changed";
  if (head.question !== baseline.question)
    return `the question was "${baseline.question}" and is now "${head.question}"`;
  return head.maxNodes === baseline.maxNodes ? undefined : "the node limit differs from the baseline's";
}

export function evaluateCounters(
  workload: Workload,
  head: BaselineEntry,
  baseline: BaselineEntry,
  answerDetail = CORRECT_ANSWERS,
): GateResult {
  const advice = `if that is meant, ${UPDATE_ADVICE}`;
  const newlyAbandoned = [...new Set(head.gaveUp).difference(new Set(baseline.gaveUp))];
  if (newlyAbandoned.length > 0) {
    const more = newlyAbandoned.length > 1 ? ` and ${formatInteger(newlyAbandoned.length - 1)} more` : '';
    const detail = `gave up on ${describeInstance(workload, newlyAbandoned[0])}${more}, which it solved before`;
    return { layer: 'answers', verdict: 'regressed', detail, advice };
  }
  if (head.solutions !== baseline.solutions && head.gaveUp.length === baseline.gaveUp.length) {
    const detail = `the number of solutions changed from ${baseline.solutions} to ${head.solutions}`;
    return { layer: 'answers', verdict: 'regressed', detail, advice };
  }
  const changes = (['nodes', 'guesses'] as const).flatMap((counter) => {
    const [current, previous] = [head[counter], baseline[counter]];
    if (current === null || previous === null || current === previous) return [];
    const detail = `${counter} ${current > previous ? 'rose' : 'fell'} from ${formatInteger(previous)} to ${formatInteger(current)}`;
    return { hasRisen: current > previous, detail, ratio: previous > 0 ? current / previous : undefined };
  });
  const detail = changes.map((change) => change.detail).join(', and ');
  const rise = changes.find(({ hasRisen }) => hasRisen);
  if (rise) return { layer: 'counters', verdict: 'regressed', ratio: rise.ratio, detail, advice };
  const newlySolvedCount = baseline.gaveUp.length - head.gaveUp.length;
  if (changes.length === 0 && newlySolvedCount === 0) {
    return { layer: 'counters', verdict: 'pass', detail: `${answerDetail} and the counters are unchanged` };
  }
  return {
    layer: 'counters',
    verdict: 'improved',
    ratio: changes[0]?.ratio,
    detail: detail || `solved ${formatCount(newlySolvedCount, 'more instance')}`,
    advice: `to keep the gain, ${UPDATE_ADVICE}`,
  };
}

function formatPercent(fraction: number): string {
  return `${Number((fraction * 100).toFixed(1))}%`;
}

export function evaluateTiming(estimate: Estimate, rounds: number, tolerance: number): GateResult {
  const verdict = getTimingVerdict(estimate, tolerance);
  const { value: ratio, low, high } = estimate;
  const change = ratio >= 1 ? `${formatPercent(ratio - 1)} more time` : `${formatPercent(1 - ratio)} less time`;
  const limit = `the tolerance of ${formatPercent(tolerance)}`;
  const messages = {
    pass: { detail: `no slower than ${limit} allows` },
    improved: { detail: `takes ${change}` },
    regressed: { detail: `takes ${change}, beyond ${limit}`, advice: 'undo the slowdown, or raise --tolerance' },
    inconclusive: {
      detail: `takes about ${change}, which the noise cannot tell from ${limit}`,
      advice: 'use a quieter machine or a wider --tolerance',
    },
  }[verdict];
  return { layer: 'timing', verdict, ratio, low, high, rounds, ...messages };
}
