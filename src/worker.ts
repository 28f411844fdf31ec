// The entry point of the thread pool's workers.

import { Console } from 'node:console';
import { flushCompileCache } from 'node:module';
import { move, transferableSymbol, valueSymbol, workerData } from 'piscina';
import type { JobContext, WorkerReply } from './commands/job-handler.ts';
import type { BatchTransform, TransformTypes } from './commands/pipeline/transform.ts';
import type { Job, WorkerTask } from './execution/executor.ts';
import type { PluginReference } from './problems/plugins/references.ts';
import { loadStrategyRegistry } from './problems/strategy-registry.ts';
import { releaseBuffer } from './util/buffer.ts';
import { enablePackageCompileCache } from './util/compile-cache.ts';

type AnyHandler = (job: never, context: JobContext) => WorkerReply<Job, unknown> | Promise<WorkerReply<Job, unknown>>;
type HandlerLoaders = Record<string, () => Promise<AnyHandler>>;

/** By job kind. A worker loads only the modules of the jobs that it receives. */
const HANDLER_LOADERS: HandlerLoaders = {
  ...defineTransformJobs('sudoku', async () => (await import('./commands/solve/transform.ts')).solveTransform),
  ...defineTransformJobs(
    'grouped-sudoku',
    async () => (await import('./commands/solve/scoring/transform.ts')).groupedTransform,
  ),
  ...defineTransformJobs(
    'analyze',
    async () => (await import('./commands/dataset/analyze/transform.ts')).analysisTransform,
  ),
  ...defineTransformJobs(
    'dedupe',
    async () => (await import('./commands/dataset/dedupe/transform.ts')).canonicalTransform,
  ),
  ...defineTransformJobs(
    'augment',
    async () => (await import('./commands/dataset/augment/transform.ts')).augmentTransform,
  ),
  ...defineTransformJobs('rate', async () => (await import('./commands/rate/transform.ts')).rateTransform),
  'sudoku-count': async () => (await import('./commands/solve/parallel-count.ts')).handleCountJob,
  problem: async () => (await import('./commands/run/jobs.ts')).handleProblemJob,
  generate: async () => (await import('./commands/generate/jobs.ts')).handleGenerateJob,
  queens: async () => (await import('./commands/queens/jobs.ts')).handleQueensJob,
  trace: async () => (await import('./commands/trace/jobs.ts')).handleTraceJob,
  'queens-table': async () => (await import('./commands/queens/jobs.ts')).handleTableJob,
};

function defineTransformJobs<Types extends TransformTypes>(
  name: string,
  loadTransform: () => Promise<BatchTransform<Types>>,
): HandlerLoaders {
  const loadHandler = async (): Promise<AnyHandler> =>
    (await import('./commands/pipeline/jobs.ts')).createJobHandler(await loadTransform());
  return { [`${name}-batch`]: loadHandler, [`${name}-file`]: loadHandler };
}

const { plugins } = workerData as { plugins: PluginReference[] };
// A plugin's log messages must not mix with the rows on standard output.
if (plugins.length > 0) globalThis.console = new Console(process.stderr);
else enablePackageCompileCache();
const registry = await loadStrategyRegistry(plugins);

let jobCount = 0;

export default async function runTask({ job, sliceMs, dependencyValue }: WorkerTask): Promise<unknown> {
  if (!Object.hasOwn(HANDLER_LOADERS, job.kind)) throw new Error(`unknown job kind "${job.kind}"`);
  const handleJob = await HANDLER_LOADERS[job.kind]();
  const context = { registry, sliceEnd: performance.now() + sliceMs, dependencyValue };
  const { transfer, releasableBuffer, ...reply } = await handleJob(job as never, context);
  if (releasableBuffer) releaseBuffer(releasableBuffer);
  // A worker is terminated, so it has no exit at which Node would write the cache.
  if (jobCount++ === 0) flushCompileCache();
  return transfer ? move({ [transferableSymbol]: transfer, [valueSymbol]: reply } as never) : reply;
}
