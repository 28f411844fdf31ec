import type { SampleLine, WrongAnswer } from '../../results/format.ts';
import { Random } from '../../util/random.ts';
import { SolverError } from './solver.ts';
import { createWrongAnswer, sumDurationsMs, type VerifiedSolver } from './verification.ts';
import { selectInstances, type Workload } from './workload.ts';

/** One replicate that each round takes. */
export interface Measurement {
  workload: Workload;
  verifiedSolver: VerifiedSolver;
  /** The indices of the instances to time. */
  instanceIndices: number[];
  /** The size of the pool, where a pool is timed. */
  workers?: number;
  subtractStartup: boolean;
  labels: Pick<SampleLine, 'batch' | 'anchor' | 'forRatio' | 'side'>;
}

/** A seeded order, reversed in the next round, so that each item comes before each other equally often. */
export function getBalancedOrder<Item>(items: readonly Item[], round: number, seed: number): Item[] {
  const order = new Random(seed, round >> 1).shuffleItems([...items]);
  return round % 2 === 0 ? order : order.reverse();
}

/**
 * The instances on which to time two solvers: as many of those that both solved as `subject` solves in about `ms`.
 * Costs are heavy-tailed, so the first few could be far from typical. This takes the run of instances whose mean cost,
 * for both solvers, is nearest the mean of all.
 */
export function selectRepresentativeBatch(subject: VerifiedSolver, other: VerifiedSolver, ms: number): number[] {
  const commonIndices = [...new Set(subject.solvedIndices).intersection(new Set(other.solvedIndices))];
  const count = Math.max(
    1,
    Math.floor((commonIndices.length * ms) / sumDurationsMs(subject.verification, commonIndices)),
  );
  if (!(count < commonIndices.length)) return commonIndices;
  const [ownTotals, otherTotals] = [subject, other].map((verified) => computeCumulativeCosts(verified, commonIndices));
  const computeSkew = (totals: number[], from: number): number =>
    Math.abs(
      Math.log((totals[from + count] - totals[from]) / count / (totals[commonIndices.length] / commonIndices.length)),
    );
  let best = { from: 0, skew: Infinity };
  for (let from = 0; from + count <= commonIndices.length; from++) {
    const totalSkew = computeSkew(ownTotals, from) + computeSkew(otherTotals, from);
    if (totalSkew < best.skew) best = { from, skew: totalSkew };
  }
  return commonIndices.slice(best.from, best.from + count);
}

/** Nodes where there are any, since they carry no noise. */
function computeCumulativeCosts(
  { outcome, verification }: VerifiedSolver,
  instanceIndices: readonly number[],
): number[] {
  const totals = [0];
  for (const index of instanceIndices) {
    const { nodes, ms } = verification.instanceResults[index];
    totals.push(totals[totals.length - 1] + (outcome.nodes === null ? ms : nodes + 1));
  }
  return totals;
}

/** Takes a measurement in a fresh process. Its answers must be those of the verification run. */
export async function takeSample(
  measurement: Measurement,
  round: number,
  signal: AbortSignal,
): Promise<SampleLine | (WrongAnswer & { crashed?: true })> {
  const { workload, instanceIndices, workers, subtractStartup } = measurement;
  const { solver, verification } = measurement.verifiedSolver;
  try {
    const limits = { expectedMs: sumDurationsMs(verification, instanceIndices), workers, subtractStartup };
    const { ns, answers, peakMb } = await solver.runReplicate(
      selectInstances(workload.work, instanceIndices),
      limits,
      signal,
    );
    const mismatchIndex = instanceIndices.findIndex(
      (index, position) => answers[position] !== verification.instanceResults[index].answer,
    );
    if (mismatchIndex >= 0) {
      const verifiedAnswer = verification.instanceResults[instanceIndices[mismatchIndex]].answer;
      return createWrongAnswer(
        workload,
        instanceIndices[mismatchIndex],
        `answered ${answers[mismatchIndex]} while it was timed, but ${verifiedAnswer} before`,
      );
    }
    const names = { workload: workload.name, strategy: solver.name, workers: workers ?? 1 };
    return { type: 'sample', ...names, round, ...measurement.labels, instances: instanceIndices.length, ns, peakMb };
  } catch (error) {
    if (error instanceof SolverError) return { reason: `while it was timed, ${error.message}`, crashed: true };
    throw error;
  }
}
