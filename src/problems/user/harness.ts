import type { Limits } from '../../search/limits.ts';
import { CountingMeter } from '../../search/meter.ts';
import { createSearchLimits, ERROR, GAVE_UP, type Harness, type InstanceResult } from '../harness.ts';
import type { InstanceInput, UserInstances } from './instances.ts';
import type { UserStrategy } from './loader.ts';
import { type InstanceOutcome, parseInstance, solveInstances } from './solve.ts';

function formatAnswer({ question }: UserInstances, solutionCount: number): string {
  if (solutionCount === 0) return 'unsolvable';
  return question === 'first' ? 'solved' : String(solutionCount);
}

export function createInstanceResult(work: UserInstances, outcome: InstanceOutcome): InstanceResult {
  const { status, solutionCount, note, timedOut, crashed, ms, nodes, guesses } = outcome;
  const counters = { ms, nodes, guesses };
  if (status === ERROR || status === 'unreadable') return { answer: ERROR, note, crashed, ...counters };
  const answer = status === GAVE_UP ? GAVE_UP : formatAnswer(work, solutionCount);
  return { answer, timedOut, solutionCount, ...counters };
}

/** A time up to this may be mostly compilation or verification, so the search is timed again. */
const MAX_RETIMED_MS = 50;

function timeSearch(strategy: UserStrategy, input: InstanceInput, limits: Limits): number {
  const instance = parseInstance(strategy.userProblem, input);
  const startTime = performance.now();
  strategy.search({ instance }, new CountingMeter(limits));
  return performance.now() - startTime;
}

export const userHarness: Harness<UserInstances, UserStrategy> = {
  createSolver(strategy, work) {
    const solutionCounts: number[] = [];
    return {
      runVerification({ timeoutMs, maxNodes, individuallyTimedCount }, sliceMs) {
        const settings = { limits: createSearchLimits(work, timeoutMs, maxNodes), isAudited: true };
        const outcomes = solveInstances(strategy, work.instances, settings, performance.now() + sliceMs);
        return outcomes.map((outcome, index) => {
          const result = createInstanceResult(work, outcome);
          const isFinished = result.answer !== ERROR && result.answer !== GAVE_UP;
          if (!isFinished || index >= individuallyTimedCount || result.ms > MAX_RETIMED_MS) return result;
          return { ...result, ms: Math.min(result.ms, timeSearch(strategy, work.instances[index], settings.limits)) };
        });
      },
      // A timed pass only searches and counts. Its counts must equal those of the verification run.
      preparePass(copies) {
        const starts = work.instances.map((input) => ({ instance: parseInstance(strategy.userProblem, input) }));
        const limits = createSearchLimits(work);
        return {
          instances: copies * starts.length,
          run() {
            for (let copy = 0; copy < copies; copy++) {
              for (let index = 0; index < starts.length; index++) {
                const meter = new CountingMeter(limits);
                strategy.search(starts[index], meter);
                solutionCounts[index] = meter.solutionCount;
              }
            }
          },
        };
      },
      getAnswers: () => solutionCounts.map((count) => formatAnswer(work, count)),
    };
  },
};
