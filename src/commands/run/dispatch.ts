import { dispatchJobs } from '../../execution/dispatcher.ts';
import type { Executor } from '../../execution/executor.ts';
import type { InstanceInput } from '../../problems/user/instances.ts';
import type { InstanceOutcome } from '../../problems/user/solve.ts';
import { createProblemPlan, type ProblemJob } from './jobs.ts';

const MAX_INSTANCES_PER_JOB = 1024;
const MAX_JOB_TEXT_LENGTH = 1 << 18;
/** A job holds at most this fraction of the instances before it, so that a few long searches still run in parallel. */
const JOB_GROWTH_FRACTION = 1 / 16;

/** Solves instances in batches, and yields each with its outcome, in input order. */
export async function* dispatchInstances<Instance extends InstanceInput>(
  batches: AsyncIterable<Instance[]> | Iterable<Instance[]>,
  task: Omit<ProblemJob, 'kind' | 'inputs'>,
  executor: Executor,
  signal?: AbortSignal,
): AsyncGenerator<[Instance, InstanceOutcome][]> {
  // Labels and paths stay in this process.
  const pendingInstances: Instance[] = [];

  async function* createJobs(): AsyncGenerator<ProblemJob> {
    let instanceCount = 0;
    for await (const batch of batches) {
      for (let index = 0; index < batch.length; ) {
        const maxCount = Math.min(MAX_INSTANCES_PER_JOB, 1 + instanceCount * JOB_GROWTH_FRACTION);
        const inputs: InstanceInput[] = [];
        let textLength = 0;
        while (index < batch.length && inputs.length < maxCount && textLength < MAX_JOB_TEXT_LENGTH) {
          const instance = batch[index++];
          pendingInstances.push(instance);
          inputs.push({ text: instance.text, parameters: instance.parameters });
          textLength += instance.text.length;
        }
        instanceCount += inputs.length;
        yield { ...task, kind: 'problem', inputs };
      }
    }
  }

  for await (const { value } of dispatchJobs(createProblemPlan(createJobs()), executor, signal)) {
    yield pendingInstances.splice(0, value.length).map((instance, index) => [instance, value[index]]);
  }
}
