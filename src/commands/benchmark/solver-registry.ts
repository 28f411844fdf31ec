import { fileURLToPath } from 'node:url';
import type { InstanceSet } from '../../problems/definition.ts';
import { expandSweep, formatVariantName, inferValueTypes } from '../../problems/parameters.ts';
import { getProblem } from '../../problems/registry.ts';
import { UsageError } from '../../util/errors.ts';
import { formatChoices } from '../../util/format.ts';
import { listPlaceholders, substituteParameters } from './external/placeholders.ts';
import { createExternalSolver } from './external/solver.ts';
import { loadPluginSolvers, type PluginLoadOptions } from './plugin-solvers.ts';
import { createRunnerSolver, describeRunner, type RunnerConfig } from './runner/client.ts';
import { type BenchmarkSolver, SolverError } from './solver.ts';
import type { Workload } from './workload.ts';

export const RUNNER_SCRIPT = 'commands/benchmark/runner/main.js';

/** The runner of this installation, working in the current directory. */
export function getLocalRunnerConfig(plugins: string[] = []): RunnerConfig {
  return {
    entry: fileURLToPath(import.meta.resolve(`#dist/${RUNNER_SCRIPT}`)),
    workingDirectory: process.cwd(),
    plugins,
  };
}

export interface SolverOptions extends PluginLoadOptions {
  externals?: Readonly<Record<string, string>>;
}

/** Every strategy, plugin and external command of one tree, with a variant for each combination of `sweep`. */
export async function loadSolvers(
  runnerConfig: RunnerConfig,
  options: SolverOptions,
  signal: AbortSignal,
): Promise<BenchmarkSolver[]> {
  const solvers = [
    ...(options.plugins?.[0]?.isProblem ? [] : await loadBuiltInSolvers({ ...runnerConfig, plugins: [] }, signal)),
    ...(await loadPluginSolvers(runnerConfig, options, signal)),
    ...createExternalSolvers(runnerConfig, options),
  ];
  for (const [index, solver] of solvers.entries()) {
    const duplicate = solvers
      .slice(0, index)
      .find(
        (other) =>
          other.name === solver.name && (other.problem === solver.problem || other.loadError || solver.loadError),
      );
    if (!duplicate) continue;
    const message = `the name "${solver.name}" is taken; give the ${solver.origin} another`;
    if (solver.origin === 'external') throw new UsageError(message);
    throw new UsageError(solver.loadError ?? `${message}, as NAME=FILE`, { code: 'invalid-plugin' });
  }
  return solvers;
}

async function loadBuiltInSolvers(runnerConfig: RunnerConfig, signal: AbortSignal): Promise<BenchmarkSolver[]> {
  const { strategies } = await describeRunner(runnerConfig, {}, signal).catch((error) => {
    if (!(error instanceof SolverError)) throw error;
    throw new UsageError(`cannot load ${runnerConfig.entry}: ${error.message}`, { code: 'setup-failed' });
  });
  return strategies.map((info) => createRunnerSolver(info, runnerConfig));
}

function createExternalSolvers(
  { workingDirectory }: RunnerConfig,
  { externals = {}, sweep = new Map() }: SolverOptions,
): BenchmarkSolver[] {
  return Object.entries(externals).flatMap(([baseName, template]) => {
    const defaults = Object.fromEntries(listPlaceholders(template).map((name) => [name, '']));
    return expandSweep(sweep, defaults).map((values) => {
      const external = { ...substituteParameters(template, values), workingDirectory };
      const variant = Object.keys(values).length > 0 && { baseName, parameters: inferValueTypes(values) };
      return { ...createExternalSolver(formatVariantName(baseName, values), external), ...variant };
    });
  });
}

export function findSolverByName(
  availableSolvers: readonly BenchmarkSolver[],
  { name, problem }: BenchmarkSolver,
): BenchmarkSolver | undefined {
  return availableSolvers.find((solver) => solver.name === name && solver.problem === problem);
}

export function isUserSolver({ origin }: BenchmarkSolver): boolean {
  return origin !== 'built-in';
}

/** A base name selects all of its variants. */
export function getSolversByName(
  availableSolvers: readonly BenchmarkSolver[],
  names: readonly string[],
): BenchmarkSolver[] {
  const solvers = names.flatMap((name) => {
    const found = availableSolvers.filter((solver) => solver.name === name || solver.baseName === name);
    if (found.length > 0) return found;
    const known = [...new Set(availableSolvers.map((solver) => solver.name))];
    throw new UsageError(`unknown strategy "${name}": choose ${formatChoices(known)}`);
  });
  return [...new Set(solvers)];
}

/** A workload, and the solvers that take part in it. */
export interface BenchmarkGroup {
  workload: Workload;
  solvers: BenchmarkSolver[];
}

function supportsWorkload(solver: BenchmarkSolver, work: InstanceSet): boolean {
  return solver.problem === work.problem && (getProblem(work.problem).supportsInstances?.(solver, work) ?? true);
}

/** Gives each workload the solvers that support it, and a solve mode that they all support. */
export function assignSolvers(
  workloads: readonly Workload[],
  requestedSolvers: readonly BenchmarkSolver[],
): BenchmarkGroup[] {
  const solverGroups = workloads.map((workload) => {
    const { strategies } = workload;
    const selectedSolvers = requestedSolvers.filter(
      (solver) => isUserSolver(solver) || (strategies?.includes(solver.name) ?? true),
    );
    const needsFirst = selectedSolvers.some((solver) => solver.firstOnly && solver.problem === workload.work.problem);
    const work: InstanceSet = needsFirst ? { ...workload.work, question: 'first' } : workload.work;
    return {
      workload: { ...workload, work },
      solvers: selectedSolvers.filter((solver) => supportsWorkload(solver, work)),
    };
  });
  // A plugin that failed to load has no known problem, so it is listed beside the user's other solvers.
  const userGroups = solverGroups.filter(({ solvers }) => solvers.some(isUserSolver));
  const unloadedSolvers = requestedSolvers.filter(({ loadError }) => loadError);
  for (const { solvers } of userGroups.length > 0 ? userGroups : solverGroups) solvers.push(...unloadedSolvers);
  return solverGroups;
}

/** Removes `firstOnly` from each external that reports how many solutions it found. */
export async function detectCapabilities(
  solvers: readonly BenchmarkSolver[],
  workloads: readonly Workload[],
  signal: AbortSignal,
): Promise<BenchmarkSolver[]> {
  const detectedSolvers = [];
  for (const solver of solvers) {
    const workload = workloads.find(({ work }) => work.problem === solver.problem && work.question !== 'first');
    const canCount = solver.firstOnly && workload && (await solver.reportsSolutionCount?.(workload.work, signal));
    detectedSolvers.push(canCount ? { ...solver, firstOnly: false } : solver);
  }
  return detectedSolvers;
}
