// Selects the solvers of a run, and validates the options that refer to them.
import type { ParsedSweep } from '../../problems/parameters.ts';
import { getProblem, listProblems } from '../../problems/registry.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import { formatChoices } from '../../util/format.ts';
import { RESERVED_PLACEHOLDERS } from './external/placeholders.ts';
import type { BenchmarkSolver } from './solver.ts';
import {
  assignSolvers,
  type BenchmarkGroup,
  detectCapabilities,
  getSolversByName,
  isUserSolver,
} from './solver-registry.ts';
import type { Workload } from './workload.ts';

export interface GroupOptions {
  /** The solvers to run. Default: `defaultSolvers`. */
  names?: readonly string[];
  defaultSolvers: readonly BenchmarkSolver[];
  /** A workload that no solver supports is an error. */
  isExplicit: boolean;
  sweep?: ParsedSweep;
  signal: AbortSignal;
  onNotice?(message: string): void;
}

/** Throws if a solver that the user named supports no workload. */
export async function createBenchmarkGroups(
  workloads: readonly Workload[],
  availableSolvers: readonly BenchmarkSolver[],
  { names, defaultSolvers, isExplicit, sweep = new Map(), signal, onNotice }: GroupOptions,
): Promise<BenchmarkGroup[]> {
  for (const name of sweep.keys()) validateParameterName(name, availableSolvers);
  for (const { strategies = [] } of workloads) getSolversByName(availableSolvers, strategies);
  const selectedSolvers = names ? getSolversByName(availableSolvers, names) : defaultSolvers;
  const requestedSolvers = await detectCapabilities(selectedSolvers, workloads, signal);
  const solverGroups = assignSolvers(workloads, requestedSolvers);
  const assignedNames = new Set(solverGroups.flatMap(({ solvers }) => solvers.map(({ name }) => name)));
  for (const solver of requestedSolvers) {
    if (assignedNames.has(solver.name) || !(names || isUserSolver(solver))) continue;
    const message = `${solver.name} can do none of this work: ${describeCapabilities(solver)}`;
    if (names || !solver.isDiscovered) throw new UsageError(message);
    onNotice?.(message);
  }
  const emptyGroup = solverGroups.find(({ solvers }) => solvers.length === 0);
  if (emptyGroup && (isExplicit || assignedNames.size === 0)) {
    throw new UsageError(`none of the chosen strategies can do ${emptyGroup.workload.name}`);
  }
  return solverGroups.filter(({ solvers }) => solvers.length > 0);
}

function validateParameterName(name: string, solvers: readonly BenchmarkSolver[]): void {
  if (solvers.some(({ parameters = {} }) => Object.hasOwn(parameters, name))) return;
  const declaredNames = new Set(solvers.flatMap(({ defaults = {} }) => Object.keys(defaults)));
  const hints = [
    RESERVED_PLACEHOLDERS.includes(name)
      ? `{${name}} is reserved in an external's command`
      : `no external's command contains {${name}}`,
    declaredNames.size > 0 && `the plugins declare ${[...declaredNames].join(', ')}`,
    solvers.find(({ loadError }) => loadError)?.loadError,
  ];
  throw createOptionError(
    'parameters',
    `${name} is not declared by any plugin, and ${hints.filter(Boolean).join('; ')}`,
  );
}

/** Throws unless `reference` is the exact name of a solver that takes part. */
export function validateReference(reference: string, solverGroups: readonly BenchmarkGroup[]): void {
  const names = new Set(solverGroups.flatMap(({ solvers }) => solvers.map(({ name }) => name)));
  if (names.has(reference)) return;
  throw createOptionError('reference', `must be ${formatChoices([...names])}; received "${reference}"`);
}

function describeCapabilities(solver: BenchmarkSolver): string {
  const problem = getProblem(solver.problem);
  const description = `it supports ${problem.describeSupport?.(solver) ?? problem.title}`;
  if (solver.origin !== 'external') return description;
  const hints = listProblems().flatMap(({ name, external }) =>
    name !== problem.name && external?.placeholder ? `a command for ${name} contains ${external.placeholder}` : [],
  );
  return [description, ...hints].join('; ');
}
