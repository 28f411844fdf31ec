import { existsSync, statSync } from 'node:fs';
import { appendFile, mkdir } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { resolveOutputFormat } from '../../../io/formats.ts';
import type { RowOutput } from '../../../io/row-output.ts';
import { writeText } from '../../../io/sink/sink.ts';
import { WriteGuard } from '../../../io/sink/write-guard.ts';
import { matchesVariantName } from '../../../problems/parameters.ts';
import { createGateReport, type GateReport, renderGate } from '../../../report/gate.ts';
import { createOptionError, getErrorMessage, rejectCombination, UsageError } from '../../../util/errors.ts';
import { resolveSearchLimits } from '../../options.ts';
import { startRecording } from '../../recording.ts';
import {
  type BenchmarkConfig,
  createSession,
  loadBenchmarkConfig,
  loadWorkloads,
  type MeasureOptions,
} from '../config.ts';
import { listPlaceholders } from '../external/placeholders.ts';
import { CHECK_FORMATS } from '../formats.ts';
import { createBenchmarkGroups } from '../groups.ts';
import { addSolverFiles, createBenchmarkGuard, measureAndWriteOutputs } from '../output.ts';
import { writeProfiles } from '../profiles.ts';
import { getLocalRunnerConfig, isUserSolver, loadSolvers } from '../solver-registry.ts';
import { type BaselineEntry, formatBaseline, getCaseKey, readBaseline } from './baseline.ts';
import { type GateSettings, runGate } from './gate.ts';
import { type ComparisonTrees, withComparisonTrees } from './trees.ts';

/** The options of `runCheck`. */
export interface CheckOptions extends MeasureOptions {
  /** The file of committed counters. Default: `results/baseline.json`. */
  baseline?: string;
  /** Stores this run's cases in the baseline, if every answer is correct. Its other cases are kept. */
  update?: boolean;
  /** With `update`, removes the cases that this run does not have. */
  prune?: boolean;
  /** A git ref or a directory to time the working tree against. */
  base?: string;
  /** A shell command that builds each side. */
  setup?: string;
  /** The slowdown to allow, where 0.05 is 5%. */
  tolerance?: number;
  /** An inconclusive case fails too. */
  strict?: boolean;
  /** A Markdown file to which the verdicts are appended, such as `$GITHUB_STEP_SUMMARY`. A failure is only a notice. */
  stepSummary?: string;
}

/** The verdict of every case. */
export interface CheckResult extends GateReport {
  /** The results file, if one was written. */
  path?: string;
}

export const DEFAULT_BASELINE = 'results/baseline.json';
const DEFAULTS = { sample: 1000, puzzleNodes: 1_000_000, timeoutMs: 20_000, tolerance: 0.05 };

/** Gates answers and counters against a baseline, and time against a base. */
export async function runCheck(options: CheckOptions = {}): Promise<CheckResult> {
  validateCheckOptions(options);
  const { baseline = DEFAULT_BASELINE, stepSummary } = options;
  const format = resolveOutputFormat(options, CHECK_FORMATS, 'table');
  const config = await loadBenchmarkConfig(options, 'gate.json');
  const guard = createBenchmarkGuard(config, options);
  // Under `update` the baseline may not exist yet, and only an output is recognised by its path.
  if (options.update) guard.addOutput(baseline);
  else guard.addInputs([baseline]);
  const report = await measureAndWriteOutputs(
    options,
    guard,
    (instanceOutput) => checkSolvers(config, options, guard, instanceOutput),
    (result) => renderGate(result, format),
  );
  try {
    if (stepSummary) {
      guard.addOutput(stepSummary);
      await appendFile(stepSummary, `${renderGate(report, 'markdown')}\n`);
    }
  } catch (error) {
    options.onNotice?.(`Cannot append to GITHUB_STEP_SUMMARY: ${getErrorMessage(error)}`);
  }
  return report;
}

async function checkSolvers(
  config: BenchmarkConfig,
  options: CheckOptions,
  guard: WriteGuard,
  instanceOutput?: RowOutput,
): Promise<CheckResult> {
  const { base, setup, update, tolerance = DEFAULTS.tolerance, baseline: baselineFile = DEFAULT_BASELINE } = options;
  const limits = resolveSearchLimits(options, DEFAULTS.timeoutMs);
  // Rejects an unusable baseline before `setup` runs.
  if (setup !== undefined) await findBaseline(baselineFile, options);
  const pluginFiles = config.plugins.map(({ file }) => file);
  const workloads = await loadWorkloads(config, options, DEFAULTS);
  const { signal = new AbortController().signal, onNotice } = options;

  async function runGateOnTrees({
    head,
    base: baseConfig,
    hasSeparateBuilds,
  }: Partial<ComparisonTrees> & Pick<ComparisonTrees, 'head'>): Promise<CheckResult> {
    // With `setup`, the head is a copy of the working tree.
    const onImports = (files: readonly string[]): void =>
      addSolverFiles(guard, [...files, ...files.map((file) => relative(head.workingDirectory, file))], base);
    const availableSolvers = await loadSolvers(head, { ...config, onImports }, signal);
    const baseline = await findBaseline(baselineFile, options);
    // Where the user has solvers of their own, those are what can have changed.
    const defaultSolvers = availableSolvers.some(isUserSolver)
      ? availableSolvers.filter(isUserSolver)
      : availableSolvers;
    const solverGroups = await createBenchmarkGroups(workloads, availableSolvers, {
      ...config,
      names: options.strategies,
      defaultSolvers,
      signal,
      onNotice,
    });
    if (baseConfig && !hasSeparateBuilds && !solverGroups.some(({ solvers }) => solvers.some(isUserSolver))) {
      throw new UsageError(
        (nameOption) =>
          `both sides would run the same built-in strategies; name yours with ${nameOption('plugins')} or ${nameOption('externals')}`,
      );
    }
    const baseSolvers = baseConfig && (await loadSolvers(baseConfig, config, signal));
    const recorder = await startRecording('check', { ...options, seed: config.seed }, limits);
    const settings = { baseline, base: baseSolvers, tolerance, timeoutMs: limits.ms, exhaustive: options.exhaustive };
    const session = createSession(recorder, config.seed, options, instanceOutput);
    if (options.profile !== undefined) await writeProfiles(solverGroups, options.profile, guard, session);
    const entries = await runGate(solverGroups, settings, session);
    recorder.finishRun();
    const report = createGateReport(recorder.lines, options.strict);
    if (update && report.passed) await updateBaseline(baselineFile, entries, options.prune);
    return { ...report, path: recorder.path };
  }

  if (base === undefined) return runGateOnTrees({ head: getLocalRunnerConfig(pluginFiles) });
  return withComparisonTrees(
    {
      base,
      setup,
      strategies: options.strategies,
      plugins: pluginFiles,
      hasProblemFile: config.problem !== undefined,
      externals: appendParameterValues(config),
      signal,
      onNotice,
    },
    runGateOnTrees,
  );
}

/** A parameter's value may be a path into the working tree, like any other word of a command. */
function appendParameterValues({ externals, sweep }: BenchmarkConfig): Record<string, string> {
  const appendValues = (command: string): string => {
    const values = listPlaceholders(command).flatMap((name) => sweep.get(name) ?? []);
    return [command, ...values.map((value) => JSON.stringify(value))].join(' ');
  };
  return Object.fromEntries(Object.entries(externals).map(([name, command]) => [name, appendValues(command)]));
}

function validateCheckOptions({ base, setup, update, prune, tolerance, timeoutMs }: CheckOptions): void {
  const createDependencyError = (optionName: string, requiredName: string): UsageError =>
    new UsageError((nameOption) => `${nameOption(optionName)} needs ${nameOption(requiredName)}`);
  if (timeoutMs === Infinity) throw createOptionError('timeoutMs', 'must be finite, so that a hung solver fails');
  if (prune && !update) throw createDependencyError('prune', 'update');
  if (base === '') throw createOptionError('base', 'is empty; name a commit or a directory');
  rejectCombination({ update, base });
  if (!base && setup !== undefined) throw createDependencyError('setup', 'base');
  if (!base && tolerance !== undefined) throw createDependencyError('tolerance', 'base');
  if (tolerance !== undefined && !(tolerance > 0))
    throw createOptionError('tolerance', `must be greater than 0; received ${tolerance}`);
}

async function findBaseline(file: string, options: CheckOptions): Promise<GateSettings['baseline']> {
  if (options.update) {
    // Rejects a file that is not a baseline before the work starts.
    await readCasesToKeep(file);
    return undefined;
  }
  const optional = options.base !== undefined && options.baseline === undefined;
  if (existsSync(file)) {
    // The cases of a strategy that `strategies` leaves out are not missing from the run by accident.
    const cases = (await readBaseline(file)).filter(
      ({ strategy }) => options.strategies?.some((name) => matchesVariantName(name, strategy)) ?? true,
    );
    return { cases, optional };
  }
  if (optional) return undefined;
  throw new UsageError(
    (nameOption) =>
      `there is no baseline at ${file}; make one with ${nameOption('update')} and commit it, or give ${nameOption('base')} REF`,
    { code: 'invalid-input' },
  );
}

/** An empty file, such as `mktemp` creates, holds nothing that could be lost. */
async function readCasesToKeep(file: string): Promise<BaselineEntry[]> {
  return existsSync(file) && statSync(file).size > 0 ? readBaseline(file, { allowDuplicates: true }) : [];
}

async function updateBaseline(file: string, newCases: BaselineEntry[], prune = false): Promise<void> {
  const cases = prune ? newCases : [...(await readCasesToKeep(file)), ...newCases];
  const casesByKey = new Map(cases.map((entry) => [getCaseKey(entry), entry]));
  await mkdir(dirname(file), { recursive: true }).catch((error) => {
    throw new UsageError(`cannot write ${file}: ${getErrorMessage(error)}`, { code: 'invalid-output' });
  });
  await writeText(file, new WriteGuard(), formatBaseline([...casesByKey.values()]));
}
