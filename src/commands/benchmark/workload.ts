import { createHash } from 'node:crypto';
import type { InstanceSet, LoadedWorkload } from '../../problems/definition.ts';
import { getProblem } from '../../problems/registry.ts';
import { MAX_RECORDED_INSTANCE_COUNT, type WorkloadLine } from '../../results/format.ts';

export interface Workload extends LoadedWorkload {
  maxNodes?: number;
  /** The only built-in strategies that take part. */
  strategies?: readonly string[];
}

export function countInstances(work: InstanceSet): number {
  return getProblem(work.problem).batch?.countInstances(work) ?? 1;
}

export function selectInstances(work: InstanceSet, indices: readonly number[]): InstanceSet {
  return getProblem(work.problem).batch?.selectInstances(work, indices) ?? work;
}

/** Up to `maxCount` instances, starting at `startIndex`. */
export function sliceInstances(work: InstanceSet, startIndex: number, maxCount: number): InstanceSet {
  const length = Math.min(maxCount, countInstances(work) - startIndex);
  return selectInstances(
    work,
    Array.from({ length }, (_, offset) => startIndex + offset),
  );
}

/** Equal only for the same instances in the same order. */
export function hashWorkload(work: InstanceSet): string {
  return getProblem(work.problem).identifyInstances(work, createHash('sha256'));
}

export function createWorkloadLine({ name, work, population, lines }: Workload, timeoutMs: number): WorkloadLine {
  return {
    type: 'workload',
    workload: name,
    problem: work.problem,
    n: getProblem(work.problem).getSize?.(work),
    work: hashWorkload(work),
    question: work.question,
    instances: countInstances(work),
    population,
    timeoutMs,
    lines: lines.length > 0 ? lines.slice(0, MAX_RECORDED_INSTANCE_COUNT) : undefined,
  };
}
