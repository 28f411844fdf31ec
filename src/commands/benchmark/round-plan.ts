// Chooses what each round of `bench` times, so that enough rounds fit in the time that is left.
import { computeSum } from '../../util/statistics/order-statistics.ts';
import { type Measurement, selectRepresentativeBatch } from './rounds.ts';
import { SINGLE_THREAD_TIMING_OPTIONS } from './runner/passes.ts';
import { sumDurationsMs, type VerifiedSolver } from './verification.ts';
import type { Workload } from './workload.ts';

export interface VerifiedGroup {
  workload: Workload;
  verifiedSolvers: VerifiedSolver[];
}

/** The fewest rounds that give a 95% interval. */
export const MIN_ROUND_COUNT = 6;
/** Larger batches represent a workload better, but must leave time for this many rounds. */
const TARGET_ROUND_COUNT = 10;
/** The longest that one pass over a batch may take: the first of these that allows `TARGET_ROUND_COUNT` rounds. */
const BATCH_DURATIONS_MS = [400, 200, 100, 50];
const EXTERNAL_LAUNCH_COUNT = 8;
const POOL_OVERHEAD_MS = 400;

/** The measurements of a round, in groups that must run consecutively. */
export function planRound(
  solverGroups: VerifiedGroup[],
  workers: readonly number[],
  remainingMs: number,
): Measurement[][] {
  const workerCounts = workers.some((count) => count > 1) ? workers : [undefined];
  const estimateRoundMs = (groups: Measurement[][]): number => computeSum(groups.flat().map(estimateMeasurementMs));
  let groups: Measurement[][] = [];
  for (const batchMs of BATCH_DURATIONS_MS) {
    groups = solverGroups.flatMap((solverGroup) =>
      workerCounts.map((pool) => planMeasurements(solverGroup, batchMs, pool)),
    );
    if (estimateRoundMs(groups) * TARGET_ROUND_COUNT <= remainingMs) return groups;
  }
  const shortestBatchMs = BATCH_DURATIONS_MS[BATCH_DURATIONS_MS.length - 1];
  // With many solvers, the anchor's replicates on their separate batches would take half of each round.
  if (estimateRoundMs(groups) * MIN_ROUND_COUNT > remainingMs) {
    groups = solverGroups.flatMap((solverGroup) =>
      workerCounts.map((pool) => planMeasurements(solverGroup, shortestBatchMs, pool, true)),
    );
  }
  // A strategy that needs long for a single instance keeps the time of its verification run.
  const slow = groups.flat().filter((measurement) => getPassDurationMs(measurement) > 2 * shortestBatchMs);
  for (const slowest of slow.sort((a, b) => getPassDurationMs(b) - getPassDurationMs(a))) {
    if (estimateRoundMs(groups) * MIN_ROUND_COUNT <= remainingMs) break;
    groups = groups.map((group) => removeMeasurements(group, (measurement) => measurement === slowest));
  }
  return groups;
}

/** Also removes the anchor's measurements that were paired only with removed ones. */
export function removeMeasurements(
  group: Measurement[],
  isDropped: (measurement: Measurement) => boolean,
): Measurement[] {
  const remaining = group.filter((measurement) => !isDropped(measurement));
  const batches = new Set(remaining.filter(({ labels }) => !labels.forRatio).map(({ labels }) => labels.batch));
  return remaining.filter(({ labels }) => batches.has(labels.batch));
}

function getPassDurationMs({ verifiedSolver, instanceIndices }: Measurement): number {
  return sumDurationsMs(verifiedSolver.verification, instanceIndices);
}

function estimateMeasurementMs(measurement: Measurement): number {
  const { solver, verification } = measurement.verifiedSolver;
  const timedMs = Math.max(getPassDurationMs(measurement), SINGLE_THREAD_TIMING_OPTIONS.timedMs);
  if (measurement.workers) return 2 * verification.launchMs + POOL_OVERHEAD_MS + 3 * timedMs;
  const launches = solver.origin === 'external' ? EXTERNAL_LAUNCH_COUNT : 1;
  return launches * verification.launchMs + 2 * SINGLE_THREAD_TIMING_OPTIONS.warmUpMs + timedMs;
}

/** A batch that the solver solved completely, in a time within a factor of 2 of `batchMs`. */
function findSharedBatch(
  batches: number[][],
  { verification, solvedIndices }: VerifiedSolver,
  batchMs: number,
): number[] | undefined {
  const solved = new Set(solvedIndices);
  return batches.find(
    (batch) =>
      batch.every((index) => solved.has(index)) &&
      Math.abs(Math.log2(sumDurationsMs(verification, batch) / batchMs)) <= 1,
  );
}

/** Each strategy gets as many instances as suit its speed. The anchor is timed on every batch, to pair with each. */
function planMeasurements(
  { workload, verifiedSolvers }: VerifiedGroup,
  batchMs: number,
  workers?: number,
  shouldShareBatches = false,
): Measurement[] {
  const correctSolvers = verifiedSolvers.filter(({ outcome }) => outcome.wrong === 0 && outcome.solved > 0);
  const eligibleSolvers = correctSolvers.filter(({ solver }) => solver.origin !== 'external' || (workers ?? 1) === 1);
  const [anchor] = eligibleSolvers.toSorted(
    (a, b) => b.solvedIndices.length - a.solvedIndices.length || a.outcome.solvedMs - b.outcome.solvedMs,
  );
  const batches = new Map<string, number>();
  const plannedBatches: number[][] = [];
  const createMeasurement = (verified: VerifiedSolver, instanceIndices: number[], forRatio?: true): Measurement => {
    const batch = batches.get(instanceIndices.join()) ?? batches.size;
    batches.set(instanceIndices.join(), batch);
    const labels = { batch, anchor: anchor.solver.name, forRatio };
    return {
      workload,
      verifiedSolver: verified,
      instanceIndices,
      workers,
      subtractStartup: verified.verification.startupMs !== undefined,
      labels,
    };
  };
  return [...new Set(anchor ? [anchor, ...eligibleSolvers] : [])].flatMap((verified) => {
    const sharedBatch = shouldShareBatches ? findSharedBatch(plannedBatches, verified, batchMs) : undefined;
    const instanceIndices = sharedBatch ?? selectRepresentativeBatch(verified, anchor, batchMs);
    if (instanceIndices.length === 0) return [];
    if (!sharedBatch) plannedBatches.push(instanceIndices);
    const isNew = verified !== anchor && !batches.has(instanceIndices.join());
    return [
      createMeasurement(verified, instanceIndices),
      ...(isNew ? [createMeasurement(anchor, instanceIndices, true)] : []),
    ];
  });
}
