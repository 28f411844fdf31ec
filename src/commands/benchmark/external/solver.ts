import type { InstanceSet } from '../../../problems/definition.ts';
import type { ExternalRun } from '../../../problems/external.ts';
import type { RunLimits } from '../../../problems/harness.ts';
import { createResultWithoutCounters, GAVE_UP } from '../../../problems/harness.ts';
import { getProblem, listProblems } from '../../../problems/registry.ts';
import { NS_PER_MS } from '../../../results/format.ts';
import { SINGLE_THREAD_TIMING_OPTIONS } from '../runner/passes.ts';
import {
  type BenchmarkSolver,
  computeTimeoutMs,
  type Replicate,
  type ReplicateOptions,
  SolverError,
  SolverTimeoutError,
  type VerificationRun,
} from '../solver.ts';
import { countInstances, selectInstances, sliceInstances } from '../workload.ts';
import { detectCache } from './cache-probe.ts';
import { type ExternalCommand, loadProtocol, runExternal } from './invocation.ts';

const STARTUP_TIMEOUT_MS = 3000;
/** The batches of a verification run grow by at most this factor, so that a timeout affects few instances. */
const MAX_BATCH_GROWTH = 8;
const MAX_SLOWDOWN_FACTOR = 20;
/** A timed batch is repeated until it takes this many start-ups, whose noise then matters little. */
const MIN_PASS_TO_STARTUP_RATIO = 4;
const MAX_BATCH_SIZE = 200_000;
const SOLVED_ANSWERS = ['solved', 'unique', 'multiple'];

export function createExternalSolver(name: string, external: ExternalCommand): BenchmarkSolver {
  const problem = listProblems().findLast(
    (candidate) => candidate.external && external.command.includes(candidate.external.placeholder),
  );
  if (!problem) throw new Error(`no problem accepts the command of the external "${name}"`);
  return {
    ...problem.external?.capabilities,
    name,
    summary: external.command,
    origin: 'external',
    problem: problem.name,
    runVerification: (work, limits, signal) => runVerification(external, work, limits, signal),
    runReplicate: (work, limits, signal) => runReplicate(external, work, limits, signal),
    reportsSolutionCount: (work, signal) => reportsSolutionCount(external, work, signal),
  };
}

/** Undefined if the command fails: only the user's instances decide whether it crashes or times out. */
async function runProbe<Value>(probe: () => Promise<Value> | undefined): Promise<Value | undefined> {
  try {
    return await probe();
  } catch (error) {
    if (error instanceof SolverError) return undefined;
    throw error;
  }
}

async function reportsSolutionCount(
  external: ExternalCommand,
  work: InstanceSet,
  signal: AbortSignal,
): Promise<boolean> {
  const trivialInstance = (await loadProtocol(work)).createTrivialInstance(work);
  const run = await runProbe(() => runExternal(external, trivialInstance, STARTUP_TIMEOUT_MS, signal));
  return run?.answers[0].solutions !== undefined;
}

/** The minimum of two runs. Undefined if the command fails on the trivial instance. */
async function measureStartup(
  external: ExternalCommand,
  work: InstanceSet,
  signal: AbortSignal,
): Promise<number | undefined> {
  const trivialInstance = (await loadProtocol(work)).createTrivialInstance(work);
  const timeTrivialRun = async (): Promise<number> =>
    (await runExternal(external, trivialInstance, STARTUP_TIMEOUT_MS, signal)).ms;
  return runProbe(async () => Math.min(await timeTrivialRun(), await timeTrivialRun()));
}

async function runVerification(
  external: ExternalCommand,
  work: InstanceSet,
  limits: RunLimits,
  signal: AbortSignal,
): Promise<VerificationRun> {
  const startupMs = await measureStartup(external, work, signal);
  const launchMs = startupMs ?? 0;
  const reportedCounters = { nodes: false, guesses: false };
  const verification: VerificationRun = {
    instanceResults: [],
    individuallyTimedCount: 0,
    launchMs,
    startupMs,
    reportedCounters,
  };
  const { minProbeTimeoutMs, findDefect } = await loadProtocol(work);
  const isSingleInstance = !getProblem(work.problem).batch;
  const probeTimeoutMs = MAX_SLOWDOWN_FACTOR * launchMs + Math.max(minProbeTimeoutMs, limits.timeoutMs);
  const runCommand = (input: InstanceSet): Promise<ExternalRun> => runExternal(external, input, probeTimeoutMs, signal);
  const probeCache = (probed: InstanceSet): Promise<string | undefined> =>
    detectCache(probed, { runCommand, startupMs: launchMs, deadline: performance.now() + limits.budgetMs });
  // A single instance has no equivalents, so the probe must precede the run that would put it in a cache.
  if (isSingleInstance) verification.failure = await probeCache(work);
  if (verification.failure) return verification;
  const deadline = performance.now() + limits.budgetMs;
  let instanceMs = 0;
  for (let size = 1; size > 0 && verification.instanceResults.length < countInstances(work); ) {
    const subset = sliceInstances(work, verification.instanceResults.length, size);
    const count = countInstances(subset);
    // The sum of the puzzles' limits could be hours, so a batch is ended once it is far slower than the one before.
    const extraMs = Math.min(
      Math.max(0, deadline - performance.now()),
      limits.timeoutMs + MAX_SLOWDOWN_FACTOR * count * instanceMs,
    );
    const batchTimeoutMs = Math.min(count * limits.timeoutMs, limits.timeoutMs + extraMs);
    try {
      const { ms, answers } = await runExternal(external, subset, 2 * launchMs + batchTimeoutMs, signal);
      // Only a batch can be repeated until it outweighs the start-up.
      if (isSingleInstance && ms < 2 * launchMs) verification.startupMs = undefined;
      instanceMs = Math.max(ms - (verification.startupMs ?? 0), ms / 100) / count;
      for (const { answer, note, nodes, guesses } of answers) {
        verification.instanceResults.push({ answer, note, ms: instanceMs, nodes: nodes ?? 0, guesses: guesses ?? 0 });
        reportedCounters.nodes ||= nodes !== undefined;
        reportedCounters.guesses ||= guesses !== undefined;
      }
    } catch (error) {
      if (!(error instanceof SolverError)) throw error;
      if (!(error instanceof SolverTimeoutError))
        return { ...verification, failure: error.message, failureStatus: 'crashed' };
      // Restarting with batches of one isolates the instance that timed out.
      if (limits.isExhaustive) size = 1;
      if (limits.isExhaustive && count > 1) continue;
      instanceMs = limits.timeoutMs;
      for (let index = 0; index < count; index++)
        verification.instanceResults.push(createResultWithoutCounters(GAVE_UP, instanceMs));
      if (limits.stopAtTimeout) break;
      if (limits.isExhaustive) continue;
    }
    size = Math.min(
      size * MAX_BATCH_GROWTH,
      MAX_BATCH_SIZE,
      Math.floor((deadline - performance.now() - launchMs) / (2 * instanceMs)),
    );
  }
  const solvedIndexes = verification.instanceResults.flatMap(({ answer }, index) =>
    SOLVED_ANSWERS.includes(answer) ? index : [],
  );
  const distinctAnswers = [...new Set(verification.instanceResults.map(({ answer }) => answer))];
  verification.failure = await runProbe(() => findDefect?.(work, distinctAnswers, runCommand));
  if (solvedIndexes.length > 0) verification.failure ??= await probeCache(selectInstances(work, solvedIndexes));
  if (verification.startupMs === undefined)
    verification.note = 'its time includes its start-up, which could not be measured separately';
  return verification;
}

async function runReplicate(
  external: ExternalCommand,
  work: InstanceSet,
  { expectedMs, subtractStartup }: ReplicateOptions,
  signal: AbortSignal,
): Promise<Replicate> {
  const startupMs = (subtractStartup && (await measureStartup(external, work, signal))) || 0;
  const count = countInstances(work);
  const targetMs = Math.max(SINGLE_THREAD_TIMING_OPTIONS.timedMs / 2, MIN_PASS_TO_STARTUP_RATIO * startupMs);
  const { batch } = getProblem(work.problem);
  const maxCopies = batch ? Math.ceil(MAX_BATCH_SIZE / count) : 1;
  const ns: number[] = [];
  let copies = Math.min(maxCopies, Math.ceil(targetMs / Math.max(expectedMs, targetMs / MAX_BATCH_GROWTH)));
  for (let timedMs = 0; ; ) {
    const repeatedWork = batch?.repeatInstances(work, copies) ?? work;
    const { ms, answers } = await runExternal(
      external,
      repeatedWork,
      computeTimeoutMs(expectedMs * copies + startupMs),
      signal,
    );
    const netMs = Math.max(ms - startupMs, ms / 100);
    if (netMs < targetMs / 2 && copies < maxCopies) {
      copies = Math.min(maxCopies, Math.ceil(copies * Math.min(MAX_BATCH_GROWTH, targetMs / netMs)));
      continue;
    }
    ns.push((netMs * NS_PER_MS) / (copies * count));
    timedMs += ms;
    if (timedMs >= 1.5 * SINGLE_THREAD_TIMING_OPTIONS.timedMs)
      return { ns, answers: answers.slice(0, count).map(({ answer }) => answer) };
  }
}
