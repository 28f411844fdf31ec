import { createHash } from 'node:crypto';
import { ROW_FORMATS, resolveRowEncoding } from '../../io/formats.ts';
import { loadRowEncoder, type RowOutput, writeRowDocument } from '../../io/row-output.ts';
import { type Destination, openSink } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import { formatVariantName, type ParameterSweep } from '../../problems/parameters.ts';
import { inspectStrategyRegistry, listPluginFiles } from '../../problems/strategy-registry.ts';
import { describeParseFailure, listInstanceFiles, readInstances } from '../../problems/user/instances.ts';
import type { InstanceStatus } from '../../problems/user/solve.ts';
import { isClosedPipeError, rejectCombination, UsageError } from '../../util/errors.ts';
import { formatCount } from '../../util/format.ts';
import { type ExecutorOptions, openExecutor } from '../executor.ts';
import {
  type LimitOptions,
  type ProgressOptions,
  type RecordOptions,
  resolveSearchLimits,
  resolveWorkerCount,
  validateInteger,
} from '../options.ts';
import { startRecording } from '../recording.ts';
import { selectProblemStrategy } from '../user-problem.ts';
import { dispatchInstances } from './dispatch.ts';
import { createOutcomeTables } from './table.ts';

/** The options of `runProblem`. */
export interface RunOptions extends ExecutorOptions, LimitOptions, RecordOptions, ProgressOptions {
  /** The problem file. */
  problem: string;
  /** Default: the plugin if there is exactly one, otherwise the problem's first strategy. */
  strategy?: string;
  /** Values for the parameters of the problem and the strategy. Each instance is solved with every combination. */
  parameters?: ParameterSweep;
  /** Stops at the first solution. By default the solutions are counted. */
  first?: boolean;
  /** Stops at this many solutions. */
  count?: number;
  /** Writes a row for every solution. */
  all?: boolean;
  /** Receives the rows. */
  output: Destination;
  /** The format of `output`. Default: that of its extension, or CSV. */
  format?: string;
}

/** The totals of `runProblem`. */
export interface RunSummary {
  /** The number of instances, once for each combination of parameters. */
  instances: number;
  /** The number of instances with each status that occurred. */
  statuses: Partial<Record<InstanceStatus, number>>;
  /** The total node count. */
  nodes: number;
  /** The total guess count. */
  guesses: number;
  /** The instance and note of the first row with status `error`. */
  firstError?: string;
  /** The duration of the run. */
  ms: number;
  /** The path of the results file, if one was written. */
  resultsFile?: string;
}

const RUN_FORMATS = ROW_FORMATS.filter((format) => format !== 'grid');
const DEFAULT_TIMEOUT_MS = 10_000;

export async function runProblem(inputs: readonly string[], options: RunOptions): Promise<RunSummary> {
  const { first, count = Infinity, all, signal } = options;
  rejectCombination({ first, count: options.count });
  rejectCombination({ first, all });
  if (inputs.length === 0)
    throw new UsageError('name at least one instance, file or directory, or - for standard input');
  const solutions = first ? 1 : count === Infinity ? count : validateInteger('count', count, 1);
  const limits = { ...resolveSearchLimits(options, DEFAULT_TIMEOUT_MS), solutions };
  const encoder = await loadRowEncoder(resolveRowEncoding(options, RUN_FORMATS, 'csv'));
  const registry = await inspectStrategyRegistry(options);
  const { problem, strategy, combinations } = selectProblemStrategy(registry, options);
  if (strategy.firstOnly && !first) {
    throw new UsageError((nameOption) => `${strategy.name} finds only a first solution; add ${nameOption('first')}`);
  }
  const files = inputs.map((input) => listInstanceFiles(input, problem.instanceUnit));
  const guard = new WriteGuard([...files.flat(), ...listPluginFiles(registry)]);
  const inputHash = createHash('sha256');
  // A file of lines has no known length.
  const hasKnownLength = problem.instanceUnit === 'file' || files.flat().length === 0;
  const totalCount = hasKnownLength ? combinations.length * (files.flat().length || inputs.length) : undefined;

  async function* readBatches() {
    for (const input of inputs) {
      for await (const instances of readInstances(input, problem.instanceUnit)) {
        for (const { text } of instances) inputHash.update(`${text}\0`);
        yield instances.flatMap((instance) =>
          combinations.map((parameters) => {
            const label = combinations.length > 1 ? formatVariantName(instance.label, parameters) : instance.label;
            return { ...instance, label, parameters };
          }),
        );
      }
    }
  }

  const summary: RunSummary = { instances: 0, statuses: {}, nodes: 0, guesses: 0, ms: 0 };
  async function writeRows(output: RowOutput): Promise<void> {
    const parameters = combinations.map((values) => formatVariantName('', values)).join('') || undefined;
    const recorder = await startRecording('run', { ...options, ...{ problem: undefined, parameters } }, limits);
    const startTime = performance.now();
    await using executor = await openExecutor(options);
    const task = { problem: problem.name, strategy: strategy.name, limits, listsSolutions: all };
    for await (const results of dispatchInstances(readBatches(), task, executor, signal)) {
      for (const [instance, outcome] of results) {
        const { status, note, errorLine } = outcome;
        if (status === 'unreadable') outcome.note = describeParseFailure(instance, note, errorLine);
        if (status === 'error') summary.firstError ??= `${instance.label}: ${note}`;
        summary.statuses[status] = (summary.statuses[status] ?? 0) + 1;
        summary.nodes += outcome.nodes;
        summary.guesses += outcome.guesses;
      }
      summary.instances += results.length;
      for (const table of createOutcomeTables(results)) {
        await output.writeTable(table).catch((error) => {
          // A closed pipe ends the run with exit code 0, which must not hide a failure that is already known.
          throw summary.firstError && isClosedPipeError(error) ? new Error(summary.firstError) : error;
        });
      }
      const share = totalCount && summary.instances / totalCount;
      options.onProgress?.({ label: problem.name, done: summary.instances, unit: 'instances', share });
    }
    if (summary.instances === 0)
      throw new UsageError(`no instances in ${inputs.join(', ')}`, { code: 'invalid-input' });
    summary.ms = performance.now() - startTime;
    const { instances, statuses, nodes, guesses, ms } = summary;
    const { 'gave-up': gaveUp = 0, unreadable = 0, error = 0 } = statuses;
    recorder.recordLine({
      type: 'run',
      problem: problem.name,
      workload: `${problem.name} ${inputs.length === 1 ? inputs[0] : formatCount(inputs.length, 'input')}`,
      work: inputHash.update(JSON.stringify(problem.defaults)).digest('hex'),
      strategy: strategy.name,
      workers: resolveWorkerCount(options),
      question: first ? 'first' : all ? 'all' : 'count',
      solved: instances - gaveUp - unreadable - error,
      ...{ instances, gaveUp, statuses, nodes, guesses, ms },
    });
    recorder.finishRun();
    summary.resultsFile = recorder.path;
  }

  await writeRowDocument(await openSink(options.output, guard, { signal }), encoder, writeRows);
  return summary;
}
