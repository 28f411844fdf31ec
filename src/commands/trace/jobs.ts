import { runWithTimeout } from '../../problems/plugins/timeout.ts';
import { getProblem } from '../../problems/registry.ts';
import { getStrategyByName } from '../../problems/strategy-registry.ts';
import type { AnyTrace } from '../../search/trace.ts';
import type { RecordingLimits } from '../../search/trace-recorder.ts';
import type { JobHandler } from '../job-handler.ts';

/** Traces a plugin. */
export interface TraceJob {
  kind: 'trace';
  problem: string;
  strategy: string;
  /** The result of the tracer's `loadInstance`. */
  instance: unknown;
  limits: RecordingLimits;
  timeoutMs: number;
}

export const handleTraceJob: JobHandler<TraceJob, AnyTrace> = async (job, { registry }) => {
  const tracer = await getProblem(job.problem).trace?.loadTracer();
  if (!tracer) throw new Error(`the problem "${job.problem}" cannot be traced`);
  const strategy = getStrategyByName(registry[job.problem], job.strategy);
  const limits = { ...job.limits, runWithTimeout: (work: () => void) => runWithTimeout(work, job.timeoutMs) };
  return { value: tracer.recordTrace(strategy, job.instance, limits) };
};
