import type { RunLimits } from '../../problems/harness.ts';
import { getProblem } from '../../problems/registry.ts';
import { MAX_RECORDED_INSTANCE_COUNT } from '../../results/format.ts';
import { createTimeoutSignal } from '../../util/abort.ts';
import { formatCount, formatDuration } from '../../util/format.ts';
import { computeSum } from '../../util/statistics/order-statistics.ts';
import type { SolverRun } from './cross-check.ts';
import { MIN_ROUND_COUNT, planRound, removeMeasurements, type VerifiedGroup } from './round-plan.ts';
import { getBalancedOrder, type Measurement, takeSample } from './rounds.ts';
import type { BenchmarkSession } from './session.ts';
import type { VerificationRun } from './solver.ts';
import type { BenchmarkGroup } from './solver-registry.ts';
import { computeExpectedAnswers, type VerifiedSolver, verifyAnswers } from './verification.ts';
import { countInstances, createWorkloadLine, type Workload } from './workload.ts';

export interface BenchSettings {
  /** The `performance.now()` at which the budget ends. */
  deadline: number;
  /** The timeout for one instance. The budget may reduce it. */
  timeoutMs?: number;
  workers: readonly number[];
  /** The maximum number of rounds. */
  rounds: number;
  /** The verification runs cover every instance, and their time is added to `deadline`. */
  exhaustive?: boolean;
  reference?: string;
}

/** The verification runs take this fraction of the budget if every one of them times out. */
const VERIFICATION_BUDGET_FRACTION = 0.5;
/** One verification run has time for this many timeouts. */
const TIMEOUTS_PER_VERIFICATION = 4;
const MIN_VERIFICATION_MS = 40;
const INDIVIDUALLY_TIMED_COUNT = 200;
const DEFAULT_EXHAUSTIVE_TIMEOUT_MS = 10_000;
const SKIPPED_VERIFICATION: VerificationRun = {
  instanceResults: [],
  individuallyTimedCount: 0,
  launchMs: 0,
  note: 'the budget ended before it was measured',
};

function countVerificationRuns(solverGroups: readonly BenchmarkGroup[]): number {
  return computeSum(
    solverGroups.map(
      ({ workload, solvers }) => solvers.length + (getProblem(workload.work.problem).getReferenceStrategy ? 1 : 0),
    ),
  );
}

/** The minimum budget that allows `timeoutMs` for each instance. */
export function computeRequiredBudgetMs(solverGroups: readonly BenchmarkGroup[], timeoutMs: number): number {
  return (1.1 * countVerificationRuns(solverGroups) * timeoutMs) / VERIFICATION_BUDGET_FRACTION;
}

/** Checks every solver on every workload, then times them in rounds, until the rounds or the budget are used up. */
export function benchmarkGroups(
  solverGroups: readonly BenchmarkGroup[],
  settings: BenchSettings,
  session: BenchmarkSession,
): Promise<void> {
  return new BenchmarkScheduler(settings, session).runGroups(solverGroups);
}

class BenchmarkScheduler {
  readonly #settings: BenchSettings;
  readonly #session: BenchmarkSession;
  #deadline = Infinity;
  #budgetSignal = createTimeoutSignal(Infinity);
  /** Aborts on an interruption, and when the budget ends. */
  #signal: AbortSignal;
  #caseCount = 0;
  #verificationCount = 0;
  #replicateCount = 0;

  constructor(settings: BenchSettings, session: BenchmarkSession) {
    this.#settings = settings;
    this.#session = session;
    this.#signal = session.signal;
  }

  async runGroups(solverGroups: readonly BenchmarkGroup[]): Promise<void> {
    const budgetMs = this.#settings.deadline - performance.now();
    if (!this.#settings.exhaustive) this.#startBudget(budgetMs);
    const verificationDeadline = performance.now() + this.#getRemainingMs() * VERIFICATION_BUDGET_FRACTION;
    const verified: VerifiedGroup[] = [];
    this.#caseCount = computeSum(solverGroups.map(({ solvers }) => solvers.length));
    let shortestMs = Infinity;
    for (const [index, solverGroup] of solverGroups.entries()) {
      const availableMs = (verificationDeadline - performance.now()) / countVerificationRuns(solverGroups.slice(index));
      const limits = this.#computeRunLimits(solverGroup.workload, availableMs);
      shortestMs = Math.min(shortestMs, limits.timeoutMs);
      verified.push(await this.#verifyGroup(solverGroup, limits, availableMs));
    }
    if (shortestMs < (this.#settings.timeoutMs ?? 0)) {
      this.#session.reportNotice(
        `The budget cut the timeout to as little as ${formatDuration(shortestMs)}; raise the budget.`,
      );
    }
    if (this.#settings.exhaustive) this.#startBudget(budgetMs);
    await this.#timeRounds(planRound(verified, this.#settings.workers, this.#getRemainingMs()));
  }

  #startBudget(budgetMs: number): void {
    this.#deadline = performance.now() + budgetMs;
    this.#budgetSignal = createTimeoutSignal(budgetMs);
    this.#signal = AbortSignal.any([this.#session.signal, this.#budgetSignal]);
  }

  #getRemainingMs(): number {
    return this.#deadline - performance.now();
  }

  #computeRunLimits({ work, maxNodes = Infinity }: Workload, availableMs: number): RunLimits {
    const { exhaustive: isExhaustive } = this.#settings;
    const recordedCount = isExhaustive ? MAX_RECORDED_INSTANCE_COUNT : INDIVIDUALLY_TIMED_COUNT;
    const individuallyTimedCount = this.#session.writeInstances ? Infinity : recordedCount;
    if (isExhaustive) {
      const { timeoutMs = DEFAULT_EXHAUSTIVE_TIMEOUT_MS } = this.#settings;
      return { timeoutMs, maxNodes, budgetMs: Infinity, individuallyTimedCount, isExhaustive };
    }
    const passMs = Math.max(MIN_VERIFICATION_MS, availableMs);
    const derivedMs = Math.floor(passMs / Math.min(TIMEOUTS_PER_VERIFICATION, countInstances(work)));
    const timeoutMs = Math.min(this.#settings.timeoutMs ?? derivedMs, Math.floor(passMs));
    return {
      timeoutMs,
      maxNodes,
      budgetMs: Math.max(passMs - timeoutMs, passMs / 2),
      individuallyTimedCount,
    };
  }

  /** Undefined if the budget ended first. */
  async #runWithinBudget<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value | undefined> {
    try {
      this.#signal.throwIfAborted();
      return await work(this.#signal);
    } catch (error) {
      if (this.#session.signal.aborted || error !== this.#budgetSignal.reason) throw error;
      return undefined;
    }
  }

  /** `availableMs` is the mean time for one solver, including its start-up and its audit. */
  async #verifyGroup(
    { workload, solvers }: BenchmarkGroup,
    limits: RunLimits,
    availableMs: number,
  ): Promise<VerifiedGroup> {
    const { exhaustive } = this.#settings;
    const reference = solvers.find(({ name }) => name === this.#settings.reference)?.name;
    this.#session.recordLine({
      ...createWorkloadLine(workload, limits.timeoutMs),
      reference,
      exhaustive: exhaustive || undefined,
    });
    const expected = await this.#runWithinBudget((signal) => computeExpectedAnswers(workload.work, limits, signal));
    const deadline = performance.now() + availableMs * solvers.length;
    const { comparesStrategies } = getProblem(workload.work.problem);
    const runs: SolverRun[] = [];
    const verifiedSolvers: VerifiedSolver[] = [];
    for (const [index, solver] of solvers.entries()) {
      const share = this.#verificationCount / this.#caseCount;
      this.#session.reportProgress('checking answers', this.#verificationCount, 'cases', share);
      // With many solvers, start-ups and audits exceed their share. The overrun shortens the remaining runs.
      const overrunMs = availableMs - (deadline - performance.now()) / (solvers.length - index);
      const budgetMs = overrunMs > 0 ? Math.max(limits.budgetMs / 4, limits.budgetMs - overrunMs) : limits.budgetMs;
      const verification = await this.#runWithinBudget((signal) =>
        solver.runVerification(workload.work, { ...limits, budgetMs }, signal),
      );
      runs.push({ solver, verification: verification ?? SKIPPED_VERIFICATION });
      // Strategies that are compared with each other have no outcome until all of them have run.
      for (const run of comparesStrategies && runs.length < solvers.length ? [] : runs.slice(verifiedSolvers.length)) {
        const verified = verifyAnswers(workload, run.solver, run.verification, expected ?? [], runs);
        this.#session.recordLine(verified.outcome);
        await this.#session.writeInstances?.(workload, verified);
        verifiedSolvers.push(verified);
      }
      this.#verificationCount++;
    }
    return { workload, verifiedSolvers };
  }

  async #timeRounds(groups: Measurement[][]): Promise<void> {
    const { rounds } = this.#settings;
    const startTime = performance.now();
    const hasTimeForRound = (done: number): boolean =>
      done === 0 || (performance.now() - startTime) / done < this.#getRemainingMs();
    let done = 0;
    for (; done < rounds && hasTimeForRound(done) && !this.#signal.aborted; done++) {
      for (const [index, group] of groups.entries()) {
        const spentFraction = (performance.now() - startTime) / (this.#deadline - startTime);
        const share = Math.max(spentFraction, (done + index / groups.length) / rounds);
        this.#session.reportProgress('timing', this.#replicateCount, 'replicates', share);
        await this.#timeGroup(group, done);
      }
    }
    if (done < Math.min(rounds, MIN_ROUND_COUNT)) {
      const summary = `The budget had room for ${formatCount(done - +(done > 0 && this.#signal.aborted), 'round')}`;
      this.#session.reportNotice(
        `${summary}, and intervals need ${MIN_ROUND_COUNT}; raise the budget or measure less.`,
      );
    }
  }

  async #timeGroup(group: Measurement[], round: number): Promise<void> {
    const correctMeasurements = removeMeasurements(group, ({ verifiedSolver }) => verifiedSolver.outcome.wrong > 0);
    const batches = [...Map.groupBy(correctMeasurements, ({ labels }) => labels.batch).values()];
    for (const measurement of batches.flatMap((measurements) =>
      getBalancedOrder(measurements, round, this.#session.seed),
    )) {
      const sample = await this.#runWithinBudget((signal) => takeSample(measurement, round, signal));
      if (!sample) return;
      this.#replicateCount++;
      if ('type' in sample) this.#session.recordLine(sample);
      else {
        const { verifiedSolver } = measurement;
        const { crashed, ...wrongAnswer } = sample;
        verifiedSolver.outcome = {
          ...verifiedSolver.outcome,
          solved: verifiedSolver.solvedIndices.length - 1,
          status: crashed ? 'crashed' : 'wrong',
          wrong: 1,
          wrongAnswers: [wrongAnswer],
        };
        this.#session.recordLine(verifiedSolver.outcome);
      }
    }
  }
}
