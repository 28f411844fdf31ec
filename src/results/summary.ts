import { computeMedianInterval, computeReplicateTime, type Estimate } from '../util/statistics/interval.ts';
import {
  type HeaderLine,
  type NodeTail,
  NS_PER_MS,
  type OutcomeLine,
  type ResultsLine,
  type RunLine,
  type SampleLine,
  type SolveMode,
  type SolverStatus,
  type VerdictLine,
  type WorkloadLine,
  type WrongAnswer,
} from './format.ts';
import { addRatios, type CommonTime, type Ratio } from './ratios.ts';

/** One strategy on one workload with one worker count. A value that was not measured is absent. */
export interface SummaryRow {
  /** The workload's name. */
  workload: string;
  /** The problem's name, such as `sudoku` or `queens`. */
  problem: string;
  /** The problem size, for a workload that is given by its size. */
  n?: number;
  /** Identifies the instances. Two rows did the same work only if `work` and `question` are equal. */
  work: string;
  /** The solver's name. */
  strategy: string;
  /** For a variant of a sweep: the solver's name without parameters. */
  baseName?: string;
  /** For a variant of a sweep: the values of the swept parameters. */
  parameters?: OutcomeLine['parameters'];
  /** `timeout`: every attempted instance reached a limit. Absent if the solver attempted nothing. */
  status?: SolverStatus;
  /** The number of worker threads. */
  workers: number;
  /** The solve mode. */
  question: SolveMode;
  /** The number of instances attempted. */
  instances: number;
  /** The number of instances in the workload. */
  offered: number;
  /** The number of correct answers. */
  solved: number;
  /** The number of instances that reached a limit. */
  gaveUp: number;
  /** The number of wrong answers and crashes. */
  wrong: number;
  /** The first few wrong answers. */
  wrongAnswers: WrongAnswer[];
  /** Nanoseconds per solved instance, with a 95% interval if there are at least six rounds. */
  ns?: Estimate;
  /** The value of each round, of which `ns` is the median. Empty if `ns` comes from a single pass. */
  rounds: number[];
  /** The number of instances that `ns` covers. */
  timed: number;
  /** `bench`: `ns` on a basis that all rows of the workload share. Absent if there is none for this row. */
  commonNs?: CommonTime;
  /** The strategy that the `reference` option names. */
  reference?: string;
  /** `commonNs` relative to that of `reference`, or else of the fastest strategy. */
  ratio?: Ratio;
  /** Nanoseconds per attempted instance, where each that reached a limit costs twice `timeoutMs`. */
  par2?: number;
  /** The timeout per instance. */
  timeoutMs?: number;
  /** The mean node count per attempted instance. */
  nodes?: number;
  /** The mean guess count per attempted instance. */
  guesses?: number;
  /** Present if nodes are not placements, and therefore not comparable between strategies. */
  nodeUnit?: string;
  /** The distribution of nodes per instance. */
  tail?: NodeTail;
  /** For the cactus plot: the ascending times of the solved instances, among `of` that were timed individually. */
  cactus?: { ms: number[]; of: number };
  /** The individual times of the first instances, in the sample's order; null where unsolved. One thread only. */
  instanceMs?: (number | null)[];
  /** The node counts of the first instances, in the sample's order; null where unsolved. */
  instanceNodes?: (number | null)[];
  /** The guess counts of the first instances, in the sample's order; null where unsolved. */
  instanceGuesses?: (number | null)[];
  /** The input lines of the first instances, in the sample's order. */
  instanceLines?: number[];
  /** The peak resident memory of the process. */
  peakMb?: number;
  /** An external solver's start-up time, which `ns` excludes. */
  startupMs?: number;
  /** A remark on how to interpret the values. */
  note?: string;
}

export interface Summary {
  /** The run's first line. */
  header?: HeaderLine;
  /** False if the run was interrupted. */
  complete: boolean;
  /** Sorted by workload, then by workers, then fastest first; rows with no time come last. */
  rows: SummaryRow[];
  /** Empty except for `check`, whose `rows` describe the working tree. */
  verdicts: VerdictLine[];
}

export function summarizeResults(lines: readonly ResultsLine[]): Summary {
  const outcomes = Map.groupBy(filterLinesByType(lines, 'outcome'), (line) => line.workload);
  const headSamples = filterLinesByType(lines, 'sample').filter((line) => line.side !== 'base');
  const samples = Map.groupBy(headSamples, (line) => line.workload);
  const workloadRows = filterLinesByType(lines, 'workload').flatMap((line) =>
    createWorkloadRows(line, outcomes.get(line.workload) ?? [], samples.get(line.workload) ?? []),
  );
  const header = filterLinesByType(lines, 'header').at(0);
  // The gate compares each strategy with itself, never with another.
  if (header?.verb === 'check') for (const row of workloadRows) row.ratio = row.commonNs = undefined;
  return {
    header,
    complete: filterLinesByType(lines, 'end').length > 0,
    rows: [...filterLinesByType(lines, 'run').map(createRunRow), ...workloadRows],
    verdicts: filterLinesByType(lines, 'verdict'),
  };
}

function filterLinesByType<Type extends ResultsLine['type']>(lines: readonly ResultsLine[], type: Type) {
  return lines.filter((line): line is Extract<ResultsLine, { type: Type }> => line.type === type);
}

function computeMeanCounters({ nodes, guesses, nodeUnit, instances }: RunLine | OutcomeLine): Partial<SummaryRow> {
  if (nodes === null || instances === 0) return {};
  return { nodes: nodes / instances, guesses: guesses === null ? undefined : guesses / instances, nodeUnit };
}

/** For the lines that record no status: those of `solve` and `queens`, and all of release 0.1.0. */
function inferStatus(instances: number, gaveUp: number, wrong: number): SolverStatus | undefined {
  if (wrong > 0) return 'wrong';
  if (instances === 0) return undefined;
  return gaveUp === instances ? 'timeout' : 'ok';
}

function createRunRow(line: RunLine): SummaryRow {
  const { workload, problem, n, work, strategy, workers, question, instances, solved, gaveUp } = line;
  const wrong = line.statuses?.error ?? 0;
  const isTimed = wrong === 0 && gaveUp < instances;
  return {
    ...{ workload, problem, n, work, strategy, workers, question, instances, solved, gaveUp, wrong },
    ...computeMeanCounters(line),
    status: inferStatus(instances, gaveUp, wrong),
    offered: instances,
    wrongAnswers: [],
    ns: isTimed ? { value: (line.ms * NS_PER_MS) / instances } : undefined,
    rounds: [],
    timed: isTimed ? instances : 0,
  };
}

function createWorkloadRows(workload: WorkloadLine, outcomes: OutcomeLine[], samples: SampleLine[]): SummaryRow[] {
  // A strategy that fails during timing gets a second outcome, which replaces its first.
  const latestOutcomes = [...new Map(outcomes.map((outcome) => [outcome.strategy, outcome])).values()];
  const workerCounts = [...new Set(samples.map((sample) => sample.workers))].sort((a, b) => a - b);
  return (workerCounts.length > 0 ? workerCounts : [1]).flatMap((workers, index) => {
    const poolSamples = samples.filter((sample) => sample.workers === workers);
    const rows = latestOutcomes.flatMap((outcome) => {
      const ownSamples = poolSamples.filter(({ strategy, forRatio }) => strategy === outcome.strategy && !forRatio);
      return index === 0 || ownSamples.length > 0 ? createOutcomeRow(workload, outcome, ownSamples, workers) : [];
    });
    addRatios(rows, poolSamples, workload.reference);
    // Without a penalty, PAR-2 is the mean time, of which `commonNs` is a better estimate than the verification run.
    for (const row of rows) if (row.commonNs && row.solved === row.offered) row.par2 = row.commonNs.value;
    return rows.sort(compareRanks);
  });
}

function compareRanks(a: SummaryRow, b: SummaryRow): number {
  const getRatio = (row: SummaryRow): number => row.ratio?.value ?? Number.MAX_VALUE;
  const getPar2 = (row: SummaryRow): number => row.par2 ?? Number.MAX_VALUE;
  return getRatio(a) - getRatio(b) || getPar2(a) - getPar2(b);
}

function createOutcomeRow(
  line: WorkloadLine,
  outcome: OutcomeLine,
  ownSamples: SampleLine[],
  workers: number,
): SummaryRow {
  const { workload, problem, n, work, question, timeoutMs, reference } = line;
  const { strategy, instances, solved, gaveUp, wrong, wrongAnswers, tail, startupMs, note, instanceMs } = outcome;
  const { baseName, parameters, instanceNodes, instanceGuesses } = outcome;
  const peaks = [outcome, ...ownSamples].flatMap(({ peakMb }) => peakMb ?? []);
  const row: SummaryRow = {
    ...{ workload, problem, n, work, question, timeoutMs, strategy, workers, offered: line.instances },
    ...{ instances, solved, gaveUp, wrong, wrongAnswers, tail, startupMs, note },
    ...{ baseName, parameters, reference, instanceNodes, instanceGuesses, instanceLines: line.lines },
    ...computeMeanCounters(outcome),
    status: outcome.status ?? inferStatus(instances, gaveUp, wrong),
    peakMb: peaks.length > 0 ? Math.max(...peaks) : undefined,
    rounds: [],
    timed: 0,
  };
  if (wrong > 0 || instances === 0) return row;
  if (ownSamples.length > 0) {
    row.rounds = ownSamples.map((sample) => computeReplicateTime(sample.ns));
    row.ns = computeMedianInterval(row.rounds);
    row.timed = ownSamples[0].instances;
  } else if (solved > 0 && workers === 1) {
    row.ns = { value: (outcome.solvedMs * NS_PER_MS) / solved };
    row.timed = solved;
  }
  const solvedNs = row.ns && row.timed === solved ? row.ns.value * solved : outcome.solvedMs * NS_PER_MS;
  row.par2 = (solvedNs + 2 * gaveUp * timeoutMs * NS_PER_MS) / instances;
  if (instanceMs.length > 0) {
    if (workers === 1) row.instanceMs = instanceMs;
    row.cactus = { ms: instanceMs.filter((ms) => ms !== null).sort((a, b) => a - b), of: instanceMs.length };
  }
  return row;
}
