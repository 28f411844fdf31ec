// The files of the option `profile`.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { writeText } from '../../io/sink/sink.ts';
import type { WriteGuard } from '../../io/sink/write-guard.ts';
import { getErrorMessage, UsageError } from '../../util/errors.ts';
import type { BenchmarkSession } from './session.ts';
import { SolverError } from './solver.ts';
import type { BenchmarkGroup } from './solver-registry.ts';

/** Writes a `.cpuprofile` for each solver that runs in a runner process, over all of its workloads. */
export async function writeProfiles(
  solverGroups: readonly BenchmarkGroup[],
  directory: string,
  guard: WriteGuard,
  session: BenchmarkSession,
): Promise<void> {
  await mkdir(directory, { recursive: true }).catch((error) => {
    throw new UsageError(`cannot write ${directory}: ${getErrorMessage(error)}`, { code: 'invalid-output' });
  });
  const solvers = [...new Set(solverGroups.flatMap((group) => group.solvers))].filter((solver) => solver.recordProfile);
  for (const [index, solver] of solvers.entries()) {
    session.reportProgress('profiling', index, 'solvers', index / solvers.length);
    const instanceSets = solverGroups.flatMap((group) => (group.solvers.includes(solver) ? group.workload.work : []));
    const isNameShared = solvers.some((other) => other !== solver && other.name === solver.name);
    const path = join(
      directory,
      `${escapeFileName(solver.name)}${isNameShared ? `.${solver.problem}` : ''}.cpuprofile`,
    );
    try {
      const profile = await solver.recordProfile?.(instanceSets, session.signal);
      if (profile) await writeText(path, guard, profile);
    } catch (error) {
      if (!(error instanceof SolverError)) throw error;
      session.reportNotice(`${solver.name} has no profile: ${error.message}`);
    }
  }
}

function escapeFileName(name: string): string {
  return name.replace(
    /[\p{Cc}/\\:*?"<>|%]/gu,
    (character) => `%${Buffer.from(character).toString('hex').toUpperCase()}`,
  );
}
