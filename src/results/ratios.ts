// Solvers are timed on different batches. This module scales their times to one batch, and derives the ratios.
import {
  computeMedianInterval,
  computeRatioInterval,
  computeReplicateTime,
  type Estimate,
} from '../util/statistics/interval.ts';
import { computeSum } from '../util/statistics/order-statistics.ts';
import { classifyDifference, type Difference } from '../util/statistics/verdict.ts';
import { NS_PER_MS, type SampleLine } from './format.ts';

/** A row's time divided by that of the reference row with the same workload and worker count. */
export interface Ratio extends Estimate {
  /** The reference strategy, by default the fastest. Its own row has the value 1. */
  to: string;
  /** The number of instances on which the slower side was timed. */
  instances: number;
  /** `fastest` or `reference` for the row of `to`. `unknown`: too few rounds for an interval. */
  difference: Difference | 'fastest' | 'reference' | 'unknown';
}

/** A time that is comparable with that of every other row with the same workload and worker count. */
export interface CommonTime extends Estimate {
  /** True if it was measured on other instances, and scaled by their cost for the solver that solved the most. */
  isScaled: boolean;
}

/** The fields of a summary row that ratios read and write. */
interface TimedRow {
  strategy: string;
  offered: number;
  solved: number;
  timed: number;
  ns?: Estimate;
  instanceMs?: (number | null)[];
  commonNs?: CommonTime;
  ratio?: Ratio;
}

interface Measurement {
  row: TimedRow;
  ns: Estimate;
  batch?: number;
  /** By round: the row's time divided by the anchor's on the same batch. */
  anchorRatios: Map<number, number>;
}

/** Sets `commonNs` and `ratio` of `rows`, which have the same workload and worker count as `samples`. */
export function addRatios(rows: readonly TimedRow[], samples: readonly SampleLine[], referenceName?: string): void {
  const measurements = createMeasurements(rows, samples);
  const basis =
    measurements.find(({ row }) => row.strategy === samples[0]?.anchor) ??
    measurements.toSorted((a, b) => b.row.solved - a.row.solved || a.ns.value - b.ns.value)[0];
  const ranking = measurements
    .flatMap((measurement) => {
      measurement.row.commonNs = computeCommonTime(measurement, basis);
      const commonNs = measurement.row.commonNs?.value;
      return commonNs === undefined ? [] : [{ ...measurement, commonNs }];
    })
    .sort((a, b) => a.commonNs - b.commonNs);
  const reference = ranking.find(({ row }) => row.strategy === referenceName) ?? ranking[0];
  for (const measurement of ranking) {
    const { row, commonNs } = measurement;
    const to = reference.row.strategy;
    const instances = Math.min(row.timed, reference.row.timed);
    if (measurement === reference) {
      row.ratio = { value: 1, to, instances, difference: to === referenceName ? 'reference' : 'fastest' };
    } else if (reference.commonNs > 0) {
      const { low, high } = computeMedianInterval(computeRoundRatios(measurement, reference));
      const ratio = createEstimate(commonNs / reference.commonNs, low, high);
      row.ratio = { ...ratio, to, instances, difference: low === undefined ? 'unknown' : classifyDifference(ratio) };
    }
  }
}

/** Widens the interval, if there is one, to include `value`. */
function createEstimate(value: number, low?: number, high?: number): Estimate {
  if (low === undefined || high === undefined) return { value };
  return { value, low: Math.min(low, value), high: Math.max(high, value) };
}

function createMeasurements(rows: readonly TimedRow[], samples: readonly SampleLine[]): Measurement[] {
  const anchorSamples = samples.filter(({ strategy, anchor }) => strategy === anchor);
  const anchorTimes = new Map(
    anchorSamples.map(({ round, batch, ns }) => [`${round} ${batch}`, computeReplicateTime(ns)]),
  );
  return rows.flatMap((row) => {
    if (!row.ns) return [];
    const ownSamples = samples.filter(({ strategy, forRatio }) => strategy === row.strategy && !forRatio);
    const anchorRatios = new Map<number, number>();
    for (const { round, batch, ns } of ownSamples) {
      const anchorTime = anchorTimes.get(`${round} ${batch}`);
      if (anchorTime) anchorRatios.set(round, computeReplicateTime(ns) / anchorTime);
    }
    return [{ row, ns: row.ns, batch: ownSamples[0]?.batch, anchorRatios }];
  });
}

function computeRoundRatios(numerator: Measurement, denominator: Measurement): number[] {
  return [...numerator.anchorRatios].flatMap(
    ([round, ratio]) => ratio / (denominator.anchorRatios.get(round) ?? NaN) || [],
  );
}

/** Returns the time of `measurement` on the batch of `basis`, or undefined if they timed no instance in common. */
function computeCommonTime(measurement: Measurement, basis: Measurement): CommonTime | undefined {
  const { row, ns, batch } = measurement;
  const isSameBatch = batch !== undefined && batch === basis.batch;
  if (measurement === basis || isSameBatch || row.timed === row.offered) return { ...ns, isScaled: false };
  const roundRatios = computeRoundRatios(measurement, basis);
  if (roundRatios.length > 0) {
    const { value, low, high } = computeRatioInterval(roundRatios);
    const basisNs = basis.ns.value;
    return { ...createEstimate(value * basisNs, low && low * basisNs, high && high * basisNs), isScaled: true };
  }
  // Individual times include a call overhead, so those of `basis` serve only as the relative cost of the instances.
  const ratio = computePairedRatio(row, basis.row);
  const basisTimes = basis.row.instanceMs?.filter((ms) => ms !== null) ?? [];
  return ratio && { value: (ratio.value * computeSum(basisTimes) * NS_PER_MS) / basisTimes.length, isScaled: true };
}

/** Divides the individual times of two rows, over the instances that both solved. Undefined if there are none. */
export function computePairedRatio(
  numerator: Pick<TimedRow, 'instanceMs'>,
  denominator: Pick<TimedRow, 'instanceMs'>,
): Pick<Ratio, 'value' | 'instances'> | undefined {
  const pairs = (numerator.instanceMs ?? []).flatMap((ms, index) => {
    const otherMs = denominator.instanceMs?.[index];
    return ms && otherMs ? [[ms, otherMs]] : [];
  });
  if (pairs.length === 0) return undefined;
  const value = computeSum(pairs.map(([ms]) => ms)) / computeSum(pairs.map(([, ms]) => ms));
  return { value, instances: pairs.length };
}
