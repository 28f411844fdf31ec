import { fileURLToPath } from 'node:url';
import type { InstanceSet } from '../../../problems/definition.ts';
import type { RunLimits } from '../../../problems/harness.ts';
import { createResultWithoutCounters, ERROR, GAVE_UP } from '../../../problems/harness.ts';
import type { PluginOverrides } from '../../../problems/plugins/loader.ts';
import { UsageError } from '../../../util/errors.ts';
import { formatDuration } from '../../../util/format.ts';
import { createTemporaryDirectory, ManagedProcess, waitForSolver } from '../child-process.ts';
import {
  type BenchmarkSolver,
  computeTimeoutMs,
  SolverError,
  type SolverInfo,
  SolverTimeoutError,
  type VerificationRun,
} from '../solver.ts';
import { countInstances, sliceInstances } from '../workload.ts';
import {
  PROTOCOL_VERSION,
  type RunnerDescription,
  type RunnerMethods,
  type RunnerPlugin,
  type RunnerReply,
  type RunnerRequest,
} from './protocol.ts';

/** A runner process's entry script, working directory and plugin files. */
export interface RunnerConfig {
  entry: string;
  workingDirectory: string;
  plugins: string[];
  problemFile?: string;
  strategyName?: string;
}

const LOAD_TIMEOUT_MS = 10_000;
/** The audit may take as long as the verification run, within these bounds. */
const AUDIT_TIMEOUT_MS = { min: 5000, max: 30_000 };
const PROFILE_DURATION_MS = 1000;
const SLICE_MS = 100;
const INSTANCES_PER_CALL = 4096;
/** A runner that does not reply is killed after twice the timeout plus this duration. */
const KILL_GRACE_MS = 3000;

let cacheDirectory: string | undefined;

/** Runners share their compiled modules and stripped plugins, which shortens the start of every one but the first. */
function getCompileCacheDirectory(): string {
  cacheDirectory ??= createTemporaryDirectory('cache').path;
  return cacheDirectory;
}

class RunnerProcess {
  readonly #child: ManagedProcess;
  readonly #signal: AbortSignal;

  constructor({ entry, workingDirectory }: RunnerConfig, signal: AbortSignal, env: NodeJS.ProcessEnv = {}) {
    this.#signal = signal;
    this.#child = new ManagedProcess(process.execPath, [entry], {
      cwd: workingDirectory,
      env: { ...process.env, NODE_COMPILE_CACHE: getCompileCacheDirectory(), ...env },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      serialization: 'advanced',
    });
  }

  async callMethod<Call extends keyof RunnerMethods>(
    call: Call,
    request: Parameters<RunnerMethods[Call]>[0],
    timeoutMs: number,
  ): Promise<Awaited<ReturnType<RunnerMethods[Call]>>> {
    const child = this.#child;
    const completion = new Promise<RunnerReply>((resolve, reject) => {
      child.process.once('message', resolve);
      child.exitDescription.then((exitDescription) =>
        reject(child.createError(`its process ended with ${exitDescription}`)),
      );
    });
    // A send fails only if the runner has exited, which is reported above.
    child.process.send?.({ call, request }, () => {});
    const reply = await waitForSolver(completion, timeoutMs, this.#signal);
    if ('error' in reply) throw new SolverError(reply.error);
    return reply.value as Awaited<ReturnType<RunnerMethods[Call]>>;
  }

  [Symbol.dispose](): void {
    this.#child.kill();
  }
}

/** Loads the plugins with `overrides`, and kills the process when `callback` has finished. */
async function withRunnerProcess<Value>(
  runnerConfig: RunnerConfig,
  overrides: PluginOverrides,
  signal: AbortSignal,
  callback: (runner: RunnerProcess, description: RunnerDescription) => Value | Promise<Value>,
): Promise<Value> {
  signal.throwIfAborted();
  using runner = new RunnerProcess(runnerConfig, signal);
  const { problemFile, strategyName } = runnerConfig;
  const plugins = runnerConfig.plugins.map((file) => ({ file, problemFile, strategyName, ...overrides }));
  const description = await runner.callMethod('load', { plugins }, LOAD_TIMEOUT_MS).catch((error) => {
    if (!(error instanceof SolverTimeoutError)) throw error;
    throw new SolverError(`its import did not finish within ${formatDuration(LOAD_TIMEOUT_MS)}`);
  });
  if (description.protocol !== PROTOCOL_VERSION) {
    throw new UsageError(`${runnerConfig.entry} is from a version that this one cannot time`, { code: 'setup-failed' });
  }
  return await callback(runner, description);
}

/** Lists the built-in strategies and the plugins of a runner. No plugin's code runs in this process. */
export function describeRunner(
  runnerConfig: RunnerConfig,
  overrides: PluginOverrides,
  signal: AbortSignal,
): Promise<RunnerDescription> {
  return withRunnerProcess(runnerConfig, overrides, signal, (_, description) => description);
}

export function createRunnerSolver(info: SolverInfo, runnerConfig: RunnerConfig): BenchmarkSolver {
  const { name: strategy, parameters } = info;
  const withRunner = <Value>(
    signal: AbortSignal,
    callback: (runner: RunnerProcess) => Promise<Value>,
  ): Promise<Value> =>
    withRunnerProcess(runnerConfig, { name: strategy, parameters }, signal, (runner, { loadError }) => {
      if (loadError !== undefined) throw new SolverError(loadError);
      return callback(runner);
    });

  async function verifyInstances(
    work: InstanceSet,
    limits: RunLimits,
    verification: VerificationRun,
    signal: AbortSignal,
  ): Promise<void> {
    const { instanceResults } = verification;
    for (let sliceMs = SLICE_MS; instanceResults.length < countInstances(work); sliceMs = 0) {
      const startTime = performance.now();
      try {
        return await withRunner(signal, async (runner) => {
          verification.launchMs = performance.now() - startTime;
          await verifyInSlices(runner, { strategy, work, sliceMs }, limits, verification);
          if (info.origin === 'plugin') await verifyPlugin(runner, { strategy, work }, limits, verification);
        });
      } catch (error) {
        if (!(error instanceof SolverTimeoutError)) throw error;
        if (instanceResults.length === countInstances(work)) return;
        // A killed runner loses its whole slice. Slices of one instance identify the instance that blocked it.
        if (limits.isExhaustive && sliceMs > 0) continue;
        instanceResults.push(createResultWithoutCounters(GAVE_UP, limits.timeoutMs));
        if (!limits.isExhaustive) return;
      }
    }
  }

  return {
    ...info,
    async runVerification(work, limits, signal) {
      const verification: VerificationRun = { instanceResults: [], individuallyTimedCount: 0, launchMs: 0 };
      try {
        await verifyInstances(work, limits, verification, signal);
        // The audit needs random instances, which a problem file does not supply.
        if (info.origin === 'plugin' && !runnerConfig.problemFile && listDistinctAnswers(verification).length > 0) {
          const request = { plugin: { file: runnerConfig.plugins[0], parameters }, work: sliceInstances(work, 0, 1) };
          verification.failure ??= await runAudit(runnerConfig, request, limits, signal);
        }
      } catch (error) {
        if (!(error instanceof SolverError)) throw error;
        verification.failure = error.message;
        verification.failureStatus = 'crashed';
      }
      return {
        ...verification,
        individuallyTimedCount: Math.min(limits.individuallyTimedCount, verification.instanceResults.length),
      };
    },
    runReplicate: (work, { workers, expectedMs }, signal) =>
      withRunner(signal, (runner) =>
        runner.callMethod('runReplicate', { strategy, work, workers }, computeTimeoutMs(expectedMs)),
      ),
    recordProfile(instanceSets, signal) {
      const request = {
        strategy,
        instanceSets: instanceSets.map((work) => sliceInstances(work, 0, INSTANCES_PER_CALL)),
        durationMs: PROFILE_DURATION_MS,
      };
      return withRunner(signal, (runner) =>
        runner.callMethod('recordProfile', request, computeTimeoutMs(SLICE_MS * instanceSets.length)),
      );
    },
  };
}

/** Uses a process of its own, since coverage slows code, and this installation's runner, since a base's may lack the call. */
async function runAudit(
  runnerConfig: RunnerConfig,
  request: { plugin: RunnerPlugin; work: InstanceSet },
  { budgetMs }: RunLimits,
  signal: AbortSignal,
): Promise<string | undefined> {
  const entry = fileURLToPath(import.meta.resolve('#dist/commands/benchmark/runner/main.js'));
  // Code from the compile cache has no block counters.
  using runner = new RunnerProcess({ ...runnerConfig, entry }, signal, { NODE_DISABLE_COMPILE_CACHE: '1' });
  const timeoutMs = Math.min(AUDIT_TIMEOUT_MS.max, Math.max(AUDIT_TIMEOUT_MS.min, budgetMs));
  try {
    return await runner.callMethod('audit', request, timeoutMs);
  } catch (error) {
    // Only the user's instances decide whether a plugin crashes or times out.
    if (error instanceof SolverError) return undefined;
    throw error;
  }
}

async function verifyInSlices(
  runner: RunnerProcess,
  { strategy, work, sliceMs }: RunnerRequest & { sliceMs: number },
  limits: RunLimits,
  verification: VerificationRun,
): Promise<void> {
  const deadline = performance.now() + limits.budgetMs;
  do {
    const completedCount = verification.instanceResults.length;
    const request = {
      strategy,
      work: sliceInstances(work, completedCount, sliceMs > 0 ? INSTANCES_PER_CALL : 1),
      limits: { ...limits, individuallyTimedCount: Math.max(0, limits.individuallyTimedCount - completedCount) },
      sliceMs: Math.min(sliceMs, deadline - performance.now()),
    };
    const { instanceResults, peakMb } = await runner.callMethod(
      'runVerification',
      request,
      2 * limits.timeoutMs + KILL_GRACE_MS,
    );
    verification.instanceResults.push(...instanceResults);
    verification.peakMb = peakMb;
    if (limits.stopAtTimeout && instanceResults.some(({ timedOut }) => timedOut)) return;
  } while (verification.instanceResults.length < countInstances(work) && performance.now() < deadline);
}

function listDistinctAnswers({ instanceResults }: VerificationRun): string[] {
  const answers = new Set(instanceResults.map(({ answer }) => answer));
  return [...answers].filter((answer) => answer !== GAVE_UP && answer !== ERROR);
}

/** Runs last in its process, so that it affects neither the times nor `peakMb`. */
async function verifyPlugin(
  runner: RunnerProcess,
  { strategy, work }: RunnerRequest,
  limits: RunLimits,
  verification: VerificationRun,
): Promise<void> {
  const answers = listDistinctAnswers(verification);
  if (answers.length === 0) return;
  const request = { strategy, work: sliceInstances(work, 0, 1), limits, answers };
  Object.assign(verification, await runner.callMethod('verifyPlugin', request, 2 * limits.timeoutMs + KILL_GRACE_MS));
}
