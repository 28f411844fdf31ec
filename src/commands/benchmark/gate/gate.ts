import type { RunLimits } from '../../../problems/harness.ts';
import { getProblem } from '../../../problems/registry.ts';
import { formatCount } from '../../../util/format.ts';
import type { SolverRun } from '../cross-check.ts';
import type { BenchmarkSession } from '../session.ts';
import type { BenchmarkSolver } from '../solver.ts';
import { type BenchmarkGroup, findSolverByName } from '../solver-registry.ts';
import { computeExpectedAnswers, type ExpectedAnswers, type VerifiedSolver, verifyAnswers } from '../verification.ts';
import { createWorkloadLine, type Workload } from '../workload.ts';
import { type BaselineEntry, createBaselineEntry, getCaseKey } from './baseline.ts';
import { type ComparisonCase, timeComparisonCases } from './timing.ts';
import {
  createSetupErrorResult,
  describeAnswers,
  describeWorkloadChange,
  evaluateAnswers,
  evaluateCounters,
  type GateResult,
  UPDATE_ADVICE,
} from './verdicts.ts';

export interface GateSettings {
  /** The committed counters. Where it is `optional`, a case that it does not cover is compared with the base. */
  baseline?: { cases: readonly BaselineEntry[]; optional: boolean };
  /** The solvers of the base tree. */
  base?: readonly BenchmarkSolver[];
  tolerance: number;
  /** An instance that takes longer has hung. */
  timeoutMs: number;
  /** A case continues after its first timeout. */
  exhaustive?: boolean;
}

/**
 * Records a verdict for every case, and returns the working tree's baseline entries.
 * With neither a baseline nor a base it checks only that the cases are valid as a baseline.
 */
export async function runGate(
  solverGroups: readonly BenchmarkGroup[],
  settings: GateSettings,
  session: BenchmarkSession,
): Promise<BaselineEntry[]> {
  const entries: BaselineEntry[] = [];
  const comparisonCases: ComparisonCase[] = [];
  const cases = solverGroups.flatMap(({ solvers }) => solvers).length;
  for (const { workload, solvers } of solverGroups) {
    session.recordLine({
      ...createWorkloadLine(workload, settings.timeoutMs),
      exhaustive: settings.exhaustive || undefined,
    });
    const verifySolver = await createVerifier({ workload, solvers }, settings, session);
    for (const solver of solvers) {
      session.reportProgress(
        'checking answers and counters',
        entries.length,
        `of ${cases} cases`,
        entries.length / cases,
      );
      const head = await verifySolver(solver);
      session.recordLine(head.outcome);
      if (head.unconfirmedIndices?.size)
        session.reportNotice(`${solver.name} on ${workload.name}: ${head.outcome.note}`);
      await session.writeInstances?.(workload, head);
      entries.push(createBaselineEntry(workload, head));
      const recordResult = (result: GateResult): void =>
        session.recordLine({ type: 'verdict', workload: workload.name, strategy: solver.name, ...result });
      const evaluation = await evaluateCase({ workload, head, recordResult, verifySolver }, settings);
      if ('verdict' in evaluation) recordResult(evaluation);
      else comparisonCases.push(evaluation);
    }
  }
  const checkedKeys = new Set(entries.map(getCaseKey));
  for (const { workload, strategy } of settings.baseline?.optional ? [] : (settings.baseline?.cases ?? [])) {
    if (checkedKeys.has(getCaseKey({ workload, strategy }))) continue;
    const result = createSetupErrorResult(
      'the baseline has this case, but this run does not',
      'include it, name the strategies to check with -s, or remove it with --update --prune',
    );
    session.recordLine({ type: 'verdict', workload, strategy, ...result });
  }
  await timeComparisonCases(comparisonCases, settings.tolerance, session);
  return entries;
}

/** Returns a function that runs a solver on the whole workload and verifies its answers. */
async function createVerifier(
  { workload, solvers }: BenchmarkGroup,
  { timeoutMs, exhaustive }: GateSettings,
  { signal, writeInstances }: BenchmarkSession,
) {
  const { work, maxNodes = Infinity } = workload;
  const limits: RunLimits = {
    timeoutMs,
    maxNodes,
    budgetMs: Infinity,
    individuallyTimedCount: writeInstances ? Infinity : 0,
    stopAtTimeout: !exhaustive,
    isExhaustive: exhaustive,
  };
  const peerRuns: SolverRun[] = [];
  for (const solver of getProblem(work.problem).comparesStrategies ? solvers : []) {
    peerRuns.push({ solver, verification: await solver.runVerification(work, limits, signal) });
  }
  const answersByReference = new Map<string | undefined, ExpectedAnswers>();
  return async (solver: BenchmarkSolver): Promise<VerifiedSolver> => {
    const reference = getProblem(work.problem).getReferenceStrategy?.(work, solver.name);
    const expected =
      answersByReference.get(reference) ?? (await computeExpectedAnswers(work, limits, signal, reference));
    answersByReference.set(reference, expected);
    const verification =
      peerRuns.find((run) => run.solver === solver)?.verification ??
      (await solver.runVerification(work, limits, signal));
    return verifyAnswers(workload, solver, verification, expected, peerRuns);
  };
}

interface GateCase extends Pick<ComparisonCase, 'workload' | 'head' | 'recordResult'> {
  verifySolver(solver: BenchmarkSolver): Promise<VerifiedSolver>;
}

/** Returns the case's result, or a `ComparisonCase` if the result depends on timing. */
async function evaluateCase(current: GateCase, settings: GateSettings): Promise<GateResult | ComparisonCase> {
  const { workload, head } = current;
  const errorMessage = evaluateAnswers(workload, head);
  if (errorMessage) return errorMessage;
  const entry = createBaselineEntry(workload, head);
  if (entry.nodes === null && !settings.base) {
    return createSetupErrorResult('it reports no nodes, so only its time can be gated', 'give --base REF');
  }
  const counters = compareWithBaseline(workload, entry, settings, describeAnswers(head));
  if (counters?.verdict === 'regressed' || counters?.verdict === 'error') return counters;
  if (settings.base) return createComparisonCase(current, settings.base, counters);
  if (head.solvedIndices.length === 0)
    return createSetupErrorResult('it gave up on everything', 'use easier work or raise --max-nodes');
  return counters ?? { layer: 'answers', verdict: 'pass', detail: describeAnswers(head) };
}

/** Undefined if no baseline applies to the case. */
function compareWithBaseline(
  workload: Workload,
  entry: BaselineEntry,
  { baseline }: GateSettings,
  answerDetail: string,
): GateResult | undefined {
  if (!baseline || entry.nodes === null) return undefined;
  const baselineEntry = baseline.cases.find((candidate) => getCaseKey(candidate) === getCaseKey(entry));
  const mismatch =
    baselineEntry && baselineEntry.nodes !== null
      ? describeWorkloadChange(entry, baselineEntry)
      : 'the baseline lacks this case';
  if (baselineEntry && !mismatch) return evaluateCounters(workload, entry, baselineEntry, answerDetail);
  return baseline.optional ? undefined : createSetupErrorResult(mismatch ?? '', `if that is meant, ${UPDATE_ADVICE}`);
}

async function createComparisonCase(
  { workload, head, recordResult, verifySolver }: GateCase,
  availableSolvers: readonly BenchmarkSolver[],
  stored: GateResult | undefined,
): Promise<GateResult | ComparisonCase> {
  const baseSolver = findSolverByName(availableSolvers, head.solver);
  const { name, baseName = name } = head.solver;
  const loadError = availableSolvers.find((solver) => solver.name === baseName)?.loadError;
  if (loadError) return createSetupErrorResult(`on the base, ${loadError}`, 'choose another base');
  if (!baseSolver)
    return createSetupErrorResult('the base has no such strategy', 'leave it out with -s until the base has it');
  const base = await verifySolver(baseSolver);
  if (base.verification.failure)
    return createSetupErrorResult(`on the base, ${base.verification.failure}`, 'check that --setup builds it');
  const isBaseCorrect = !evaluateAnswers(workload, base);
  const counters =
    stored ??
    (isBaseCorrect
      ? evaluateCounters(workload, createBaselineEntry(workload, head), createBaselineEntry(workload, base))
      : undefined);
  if (counters?.verdict === 'regressed') return counters;
  if (new Set(head.solvedIndices).isDisjointFrom(new Set(base.solvedIndices))) {
    const solved = `the base solved ${formatCount(base.solvedIndices.length, 'instance')} and this tree ${head.solvedIndices.length}`;
    return createSetupErrorResult(`nothing to time: ${solved}, and none in common`, 'use easier work or another base');
  }
  const recordWithCounters = (timing: GateResult): void => {
    if (counters?.verdict !== 'improved') recordResult(timing);
    else
      recordResult({
        ...timing,
        detail: `${timing.detail}; ${counters.detail}`,
        advice: timing.advice ?? stored?.advice,
      });
  };
  return { workload, base, head, recordResult: recordWithCounters };
}
