import { computeRatioInterval, computeReplicateTime } from '../../../util/statistics/interval.ts';
import { planInterimAnalyses } from '../../../util/statistics/verdict.ts';
import { getBalancedOrder, type Measurement, selectRepresentativeBatch, takeSample } from '../rounds.ts';
import type { BenchmarkSession } from '../session.ts';
import type { VerifiedSolver } from '../verification.ts';
import type { Workload } from '../workload.ts';
import { createSetupErrorResult, createWrongAnswerResult, evaluateTiming, type GateResult } from './verdicts.ts';

/** One strategy on one workload, in both trees. */
export interface ComparisonCase {
  workload: Workload;
  base: VerifiedSolver;
  head: VerifiedSolver;
  recordResult(result: GateResult): void;
}

interface ComparisonState {
  comparisonCase: ComparisonCase;
  measurements: Measurement[];
  /** Head over base, for each round so far. */
  ratios: number[];
}

/** Short enough for a replicate to time several passes. An external's replicate has only one or two. */
const BATCH_DURATION_MS = { runner: 25, external: 60 };

/** Times both sides of each case in rounds, until an interim analysis is conclusive. */
export async function timeComparisonCases(
  comparisonCases: ComparisonCase[],
  tolerance: number,
  session: BenchmarkSession,
): Promise<void> {
  if (comparisonCases.length === 0) return;
  const { roundCounts, tail } = planInterimAnalyses(comparisonCases.length);
  const maxRoundCount = roundCounts[roundCounts.length - 1];
  const undecided = new Set(
    comparisonCases.map(
      (comparisonCase): ComparisonState => ({
        comparisonCase,
        measurements: createMeasurements(comparisonCase),
        ratios: [],
      }),
    ),
  );
  let replicates = 0;
  for (let round = 0; undecided.size > 0; round++) {
    const nextRoundCount = roundCounts.find((roundCount) => roundCount > round) ?? maxRoundCount;
    for (const comparison of undecided) {
      session.reportProgress(`timing, up to round ${nextRoundCount}`, replicates, 'replicates', round / nextRoundCount);
      replicates += comparison.measurements.length;
      let result = await runRound(comparison, round, session);
      if (!result && round + 1 === nextRoundCount) {
        result = evaluateTiming(computeRatioInterval(comparison.ratios, tail), nextRoundCount, tolerance);
        if (result.verdict === 'inconclusive' && nextRoundCount < maxRoundCount) continue;
      }
      if (!result) continue;
      comparison.comparisonCase.recordResult(result);
      undecided.delete(comparison);
    }
  }
}

function createMeasurements({ workload, base, head }: ComparisonCase): Measurement[] {
  const batchMs = head.solver.origin === 'external' ? BATCH_DURATION_MS.external : BATCH_DURATION_MS.runner;
  const instanceIndices = selectRepresentativeBatch(base, head, batchMs);
  const subtractStartup = [base, head].every(({ verification }) => verification.startupMs !== undefined);
  return [
    {
      workload,
      verifiedSolver: base,
      instanceIndices,
      subtractStartup,
      labels: { batch: 0, side: 'base' },
    },
    {
      workload,
      verifiedSolver: head,
      instanceIndices,
      subtractStartup,
      labels: { batch: 0, side: 'head' },
    },
  ];
}

/** Returns a result only if a side crashed or answered incorrectly. */
async function runRound(
  { measurements, ratios }: ComparisonState,
  round: number,
  session: BenchmarkSession,
): Promise<GateResult | undefined> {
  const times = { base: 0, head: 0 };
  for (const measurement of getBalancedOrder(measurements, round, session.seed)) {
    const { side = 'head' } = measurement.labels;
    const sample = await takeSample(measurement, round, session.signal);
    if (!('type' in sample)) {
      return side === 'head'
        ? createWrongAnswerResult(sample)
        : createSetupErrorResult(`on the base, ${sample.reason}`, 'choose another base');
    }
    session.recordLine(sample);
    times[side] = computeReplicateTime(sample.ns);
  }
  ratios.push(times.head / times.base);
  return undefined;
}
