import { basename } from 'node:path';
import { resolveOutputFormat } from '../../io/formats.ts';
import type { RowOutput } from '../../io/row-output.ts';
import type { WriteGuard } from '../../io/sink/write-guard.ts';
import { getProblem } from '../../problems/registry.ts';
import { renderRuns } from '../../report/render.ts';
import type { RecordedRun } from '../../results/format.ts';
import { type Summary, summarizeResults } from '../../results/summary.ts';
import { createOptionError } from '../../util/errors.ts';
import { resolveSearchLimits, resolveWorkerCount, validateInteger } from '../options.ts';
import { startRecording } from '../recording.ts';
import {
  type BenchmarkConfig,
  createSession,
  loadBenchmarkConfig,
  loadWorkloads,
  type MeasureOptions,
} from './config.ts';
import { BENCHMARK_FORMATS } from './formats.ts';
import { createBenchmarkGroups, validateReference } from './groups.ts';
import { createBenchmarkGuard, measureAndWriteOutputs } from './output.ts';
import { writeProfiles } from './profiles.ts';
import { benchmarkGroups, computeRequiredBudgetMs } from './scheduler.ts';
import { getLocalRunnerConfig, loadSolvers } from './solver-registry.ts';

/** The options of `benchmark`. */
export interface BenchmarkOptions extends MeasureOptions {
  /** With any count above 1, the pool's throughput is timed at each count. The default is one thread, with no pool. */
  workers?: number | readonly number[];
  /** The time budget of the whole run, or with `exhaustive` of its timed rounds. Default: 60,000. */
  budgetMs?: number;
  /** The maximum number of rounds. Default: 16. */
  rounds?: number;
  /** The solver that is the denominator of the ratios. Default: the fastest. */
  reference?: string;
}

/** The recorded lines of a benchmark run, and their summary. */
export interface Benchmark extends RecordedRun, Summary {
  /** The results file, if one was written. */
  path?: string;
}

const DEFAULTS = { budgetMs: 60_000, rounds: 16, sample: 10_000 };

/** Compares strategies on the same work. A wrong answer is not thrown: it is counted in its row's `wrong`. */
export async function runBenchmark(options: BenchmarkOptions = {}): Promise<Benchmark> {
  const format = resolveOutputFormat(options, BENCHMARK_FORMATS, 'csv');
  const config = await loadBenchmarkConfig(options, 'compare.json');
  const guard = createBenchmarkGuard(config);
  return measureAndWriteOutputs(
    options,
    guard,
    (instanceOutput) => measureSolvers(config, options, guard, instanceOutput),
    (run) => renderRuns([run], format),
  );
}

async function measureSolvers(
  config: BenchmarkConfig,
  options: BenchmarkOptions,
  guard: WriteGuard,
  instanceOutput?: RowOutput,
): Promise<Benchmark> {
  const startTime = performance.now();
  const limits = resolveSearchLimits(options, Infinity);
  const workers = [...new Set([options.workers ?? 1].flat())].map((count) => resolveWorkerCount({ workers: count }));
  const rounds = validateInteger('rounds', options.rounds ?? DEFAULTS.rounds, 1);
  const {
    budgetMs,
    timeoutMs,
    exhaustive,
    reference,
    profile,
    onNotice,
    signal = new AbortController().signal,
  } = options;
  if (budgetMs !== undefined && !(budgetMs > 0 && budgetMs < Infinity)) {
    throw createOptionError('budgetMs', `must be a finite number greater than 0; received ${budgetMs}`);
  }
  if (timeoutMs === Infinity) throw createOptionError('timeoutMs', 'must be finite, since bench has a time budget');

  const workloads = await loadWorkloads(config, options, DEFAULTS);
  const availableSolvers = await loadSolvers(
    getLocalRunnerConfig(config.plugins.map(({ file }) => file)),
    { ...config, onImports: (files) => guard.addInputs(files) },
    signal,
  );
  const solverGroups = await createBenchmarkGroups(workloads, availableSolvers, {
    ...config,
    names: options.strategies,
    defaultSolvers: availableSolvers,
    signal,
    onNotice,
  });
  if (reference !== undefined) validateReference(reference, solverGroups);
  if (workers.some((count) => count > 1)) {
    for (const {
      workload: { name, work },
    } of solverGroups) {
      if (getProblem(work.problem).supportsPool?.(work)) continue;
      throw createOptionError('workers', `must be 1 for ${name} in mode "${work.question}", which uses one thread`);
    }
  }

  const recorder = await startRecording('bench', { ...options, seed: config.seed }, limits);
  const requiredMs = exhaustive ? 0 : computeRequiredBudgetMs(solverGroups, timeoutMs ?? 0);
  const remainingMs = (budgetMs ?? Math.max(DEFAULTS.budgetMs, requiredMs)) - (performance.now() - startTime);
  const session = createSession(recorder, config.seed, options, instanceOutput);
  if (profile !== undefined) await writeProfiles(solverGroups, profile, guard, session);
  const deadline = performance.now() + remainingMs;
  try {
    await benchmarkGroups(solverGroups, { deadline, timeoutMs, workers, rounds, exhaustive, reference }, session);
  } catch (error) {
    if (recorder.path) session.reportNotice(`What was measured so far is in ${recorder.path}`);
    throw error;
  }
  recorder.finishRun();
  const { lines, path } = recorder;
  return { name: path ? basename(path) : 'bench', path, lines, ...summarizeResults(lines) };
}
