import type { JobPlan } from '../../execution/dispatcher.ts';
import { getStrategyByName } from '../../problems/strategy-registry.ts';
import type { InstanceInput } from '../../problems/user/instances.ts';
import type { UserStrategy } from '../../problems/user/loader.ts';
import { createOutcome, type InstanceOutcome, type SolveSettings, solveInstances } from '../../problems/user/solve.ts';
import type { JobHandler } from '../job-handler.ts';

/** Instances of a problem file, which the worker has loaded itself. */
export interface ProblemJob extends SolveSettings {
  kind: 'problem';
  problem: string;
  strategy: string;
  inputs: InstanceInput[];
}

const OUTCOME_OVERHEAD_BYTES = 128;

export const handleProblemJob: JobHandler<ProblemJob, InstanceOutcome[]> = (job, { registry, sliceEnd }) => {
  const strategy = getStrategyByName(registry[job.problem] ?? [], job.strategy) as UserStrategy;
  const value = solveInstances(strategy, job.inputs, job, sliceEnd);
  const inputs = job.inputs.slice(value.length);
  return { value, remainingJob: inputs.length > 0 ? { ...job, inputs } : undefined };
};

export function createProblemPlan(
  jobs: AsyncIterable<ProblemJob> | Iterable<ProblemJob>,
): JobPlan<ProblemJob, InstanceOutcome[]> {
  return {
    jobs,
    splitJob(job) {
      const middle = job.inputs.length >> 1;
      if (middle === 0) return [job];
      return [job.inputs.slice(0, middle), job.inputs.slice(middle)].map((inputs) => ({ ...job, inputs }));
    },
    handleCrash: (_job, cause) => [{ ...createOutcome('error', `its worker crashed: ${cause}`), crashed: true }],
    getByteCount: (outcomes) =>
      outcomes.reduce(
        (byteCount, { solutionTexts }) =>
          solutionTexts.reduce((sum, text) => sum + text.length, byteCount + OUTCOME_OVERHEAD_BYTES),
        0,
      ),
  };
}
