import { UsageError } from '../util/errors.ts';
import type { Estimate } from '../util/statistics/interval.ts';
import { classifyDifference, type Difference } from '../util/statistics/verdict.ts';
import { matchCases } from './case-matching.ts';
import type { HeaderLine, SolveMode } from './format.ts';
import { computePairedRatio } from './ratios.ts';
import {
  formatCaseName,
  formatHardware,
  formatSoftware,
  isFinished,
  type ReportRow,
  type SummarizedRun,
} from './runs.ts';
import type { SummaryRow } from './summary.ts';

export interface ComparedCase {
  workload: string;
  strategy: string;
  workers: number;
  question: SolveMode;
  before: ReportRow;
  after: ReportRow;
  /** `after` divided by `before`. Absent if the machines differ, or the sides have no times for the same instances. */
  time?: Estimate & {
    difference: Difference | 'unknown';
    /** Present if the ratio covers only the instances that both sides solved: their count. */
    instances?: number;
  };
  /** Whether both sides' counters measure the same work in the same unit. */
  countersCompare: boolean;
}

export interface ComparedRun {
  name: string;
  header: HeaderLine;
  complete: boolean;
}

export interface Comparison {
  before: ComparedRun;
  after: ComparedRun;
  sameMachine: boolean;
  cases: ComparedCase[];
  /** The names of the cases that both runs have, but with different work or settings. */
  changedWork: string[];
  onlyBefore: string[];
  onlyAfter: string[];
  /** One sentence for each difference between the runs, other than their measurements. */
  warnings: string[];
}

const MAX_LISTED_CASE_COUNT = 4;

export function compareRuns(before: SummarizedRun & ComparedRun, after: SummarizedRun & ComparedRun): Comparison {
  const sameMachine = formatHardware(before.header.machine) === formatHardware(after.header.machine);
  const { pairs, onlyBefore, onlyAfter } = matchCases(before, after, sameMachine);
  const mismatchedPairs = pairs.filter(({ differences }) => differences.length > 0);
  const cases = pairs
    .filter(({ differences }) => differences.length === 0)
    .map((pair) => compareRows(pair.before, pair.after, sameMachine));
  const comparison = {
    before: { name: before.name, header: before.header, complete: before.complete },
    after: { name: after.name, header: after.header, complete: after.complete },
    sameMachine,
    cases,
    changedWork: mismatchedPairs.map((pair) => formatCaseName(pair.after)),
    onlyBefore: onlyBefore.map(formatCaseName),
    onlyAfter: onlyAfter.map(formatCaseName),
  };
  const casesWithoutRatio = cases.filter((item) => sameMachine && item.before.ns?.value && item.after.ns && !item.time);
  const warnings = [
    ...createRunWarnings(before, after, sameMachine),
    ...[...Map.groupBy(mismatchedPairs, ({ differences }) => differences.join('; '))].flatMap(([reason, group]) =>
      formatCaseList(
        `Not comparable (${reason})`,
        group.map((pair) => formatCaseName(pair.after)),
      ),
    ),
    ...formatCaseList(
      'Not comparable in time (the runs may have solved different instances)',
      casesWithoutRatio.map((item) => formatCaseName(item.after)),
    ),
    ...formatCaseList(`Only in ${before.name}`, comparison.onlyBefore),
    ...formatCaseList(`Only in ${after.name}`, comparison.onlyAfter),
  ];
  if (cases.length > 0) return { ...comparison, warnings };
  throw new UsageError([`${before.name} and ${after.name} have no case in common`, ...warnings].join('\n'), {
    code: 'invalid-input',
  });
}

function compareRows(before: ReportRow, after: ReportRow, sameMachine: boolean): ComparedCase {
  const { workload, strategy, workers, question } = after;
  const hasCounters = (row: SummaryRow): boolean => row.nodes !== undefined && isFinished(row);
  return {
    ...{ workload, strategy, workers, question, before, after },
    time: sameMachine ? computeTimeRatio(before, after) : undefined,
    countersCompare: hasCounters(before) && hasCounters(after) && before.nodeUnit === after.nodeUnit,
  };
}

function computeTimeRatio(before: SummaryRow, after: SummaryRow): ComparedCase['time'] {
  const [from, to] = [before.ns, after.ns];
  if (!from?.value || !to) return undefined;
  if (!hasSameSolvedInstances(before, after)) {
    // A slower strategy times out on the hardest instances, which lowers its mean.
    const ratio = computePairedRatio(after, before);
    return ratio && { ...ratio, difference: 'unknown' };
  }
  const value = to.value / from.value;
  const isSameBatch = before.timed === after.timed;
  if (!isSameBatch || !from.low || !from.high || !to.low || !to.high) return { value, difference: 'unknown' };
  // The runs were not paired, so the bounds are the widest that the two intervals allow.
  const ratio = { value, low: to.low / from.high, high: to.high / from.low };
  return { ...ratio, difference: classifyDifference(ratio) };
}

function hasSameSolvedInstances(before: SummaryRow, after: SummaryRow): boolean {
  if (before.instances !== after.instances || before.solved !== after.solved) return false;
  // Equal node totals show that a node limit stopped both runs at the same points.
  return before.gaveUp + after.gaveUp === 0 || (before.nodes !== undefined && before.nodes === after.nodes);
}

function createRunWarnings(before: ComparedRun, after: ComparedRun, sameMachine: boolean): string[] {
  const [oldHardware, newHardware] = [before, after].map((run) => formatHardware(run.header.machine));
  const [oldSoftware, newSoftware] = [before, after].map((run) => formatSoftware(run.header.machine));
  return [
    ...[before, after].flatMap(({ name, complete }) => (complete ? [] : `${name} is incomplete: it was interrupted.`)),
    ...(sameMachine
      ? []
      : [`The machine differs, so only counters are compared: ${oldHardware} before, ${newHardware} after.`]),
    ...(oldSoftware === newSoftware ? [] : [`The software differs: ${oldSoftware} before; ${newSoftware} after.`]),
  ];
}

function formatCaseList(prefix: string, names: string[]): string[] {
  if (names.length === 0) return [];
  const suffix = names.length > MAX_LISTED_CASE_COUNT ? `; and ${names.length - MAX_LISTED_CASE_COUNT} more` : '';
  return [`${prefix}: ${names.slice(0, MAX_LISTED_CASE_COUNT).join('; ')}${suffix}.`];
}
