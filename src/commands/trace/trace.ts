import { JobCrash } from '../../execution/executor.ts';
import { type Destination, openSink, writeAndCommit } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import type { ReadOptions } from '../../io/types.ts';
import type { RegisteredProblem, Tracer } from '../../problems/definition.ts';
import type { ParameterSweep } from '../../problems/parameters.ts';
import { getProblem, listProblems } from '../../problems/registry.ts';
import { type InspectedRegistry, inspectStrategyRegistry, listPluginFiles } from '../../problems/strategy-registry.ts';
import type { StrategyInfo } from '../../search/strategy.ts';
import type { AnyTrace } from '../../search/trace.ts';
import { waitWithSignal, yieldAndCheckAbort } from '../../util/abort.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import { formatChoices } from '../../util/format.ts';
import { openExecutor } from '../executor.ts';
import { type ProgressOptions, resolveSearchLimits, validateInteger } from '../options.ts';
import { selectProblemStrategy } from '../user-problem.ts';
import type { TraceJob } from './jobs.ts';
import { renderTraceChunks, TRACE_FORMATS, type TraceFormat } from './write.ts';

export type { ChoiceEvent, ProblemTrace, Trace, TraceEvent } from '../../search/trace.ts';
export { formatOutcome } from './labels.ts';

/** A board's size; or a sudoku as a grid in text, a file's path, or `-` for standard input. */
export type TraceSubject = { queens: number } | { sudoku: string };

/** A problem file, and an instance as text or the path of its file. */
export interface ProblemSubject {
  /** The problem file. */
  problem: string;
  /** The instance's text, or its file. */
  instance: string;
}

/** The options of `trace`. */
export interface TraceOptions extends Omit<ReadOptions, 'answers' | 'keep'>, Pick<ProgressOptions, 'onNotice'> {
  /** The strategy's name. Default: the plugin if there is exactly one, otherwise `naive`. */
  strategy?: string;
  /** Plugin files. A plugin runs on a worker thread. */
  plugins?: readonly string[];
  /** The timeout for a plugin's search. Default: 10 s. */
  timeoutMs?: number;
  /** For a problem file, one value for each of these parameters. */
  parameters?: ParameterSweep;
  /** Continue after the first solution. */
  all?: boolean;
  /** The number of steps at which the trace is truncated. Default: 100,000, or 2,000 for text output. */
  maxSteps?: number;
  /** Trace the file's puzzle that starts on this line, not its first. */
  line?: number;
  /** Where to write the trace. Without it nothing is written. */
  output?: Destination;
  /** The output format. Default: `text`. */
  format?: TraceFormat;
  /** Aborts reading, writing and a plugin's search. */
  signal?: AbortSignal;
}

const DEFAULT_MAX_STEPS = 100_000;
/** Text is for reading, and takes several lines a step. */
const DEFAULT_MAX_TEXT_STEPS = 2000;
const MAX_STEPS = 1_000_000;
const DEFAULT_TIMEOUT_MS = 10_000;

/** Runs a strategy or a plugin, and returns each placement, rejection, undo step and solution. */
export async function traceSearch(
  subject: TraceSubject | ProblemSubject,
  options: TraceOptions = {},
): Promise<AnyTrace> {
  const { output, format = 'text', all, signal } = options;
  if (!TRACE_FORMATS.includes(format)) {
    throw new UsageError(`unknown format "${format}": choose ${formatChoices(TRACE_FORMATS)}`);
  }
  const { maxSteps = output !== undefined && format === 'text' ? DEFAULT_MAX_TEXT_STEPS : DEFAULT_MAX_STEPS } = options;
  const limits = { solutions: all ? Infinity : 1, steps: validateInteger('maxSteps', maxSteps, 1, MAX_STEPS) };
  if (options.line !== undefined) validateInteger('line', options.line, 1);
  const timeoutMs = resolveSearchLimits(options, DEFAULT_TIMEOUT_MS).ms;
  const loadOptions = { ...options, problem: 'problem' in subject ? subject.problem : undefined };
  const registry = await inspectStrategyRegistry(loadOptions);
  const { problem, input, ...selection } = resolveSubject(subject, registry, options);
  if (!problem?.trace) throw new UsageError('subject must name a problem that can be traced');
  const tracer = await problem.trace.loadTracer();
  const selectedOptions = { ...options, ...selection };
  const strategy = selectStrategy(problem, tracer, registry, selectedOptions);
  const instance = await waitWithSignal(Promise.resolve(tracer.loadInstance(input, selectedOptions)), signal);
  const result = tracer.strategies.includes(strategy)
    ? tracer.recordTrace(strategy, instance, limits)
    : await tracePlugin(
        { kind: 'trace', problem: problem.name, strategy: strategy.name, instance, limits, timeoutMs },
        loadOptions,
      );
  await yieldAndCheckAbort(signal);
  if (output !== undefined) {
    const inputFiles = problem.trace.subjectType === 'input' ? [String(input)] : [];
    const sink = await openSink(output, new WriteGuard([...inputFiles, ...listPluginFiles(registry)]), { signal });
    await writeAndCommit(sink, async () => {
      for await (const chunk of renderTraceChunks(result, format)) {
        await sink.write(chunk);
        await yieldAndCheckAbort(signal);
      }
    });
  }
  return result;
}

function resolveSubject(subject: TraceSubject | ProblemSubject, registry: InspectedRegistry, options: TraceOptions) {
  if (!('problem' in subject)) {
    if (Object.keys(options.parameters ?? {}).length > 0)
      throw createOptionError('parameters', 'applies only to a problem file');
    const inputs: Record<string, string | number> = subject;
    const problem = listProblems().find(({ name }) => inputs[name] !== undefined);
    return { problem, input: inputs[problem?.name ?? ''] };
  }
  const { problem, strategy, combinations } = selectProblemStrategy(registry, options);
  if (combinations.length > 1) throw createOptionError('parameters', 'must have one value for each name in a trace');
  const { name, instanceUnit } = problem;
  const [parameterValues] = combinations;
  return { problem: getProblem(name), input: subject.instance, strategy: strategy.name, instanceUnit, parameterValues };
}

function selectStrategy(
  problem: RegisteredProblem,
  tracer: Tracer<StrategyInfo>,
  registry: InspectedRegistry,
  options: TraceOptions,
): StrategyInfo {
  const plugins = registry[problem.name].slice(problem.strategies.length);
  if (options.strategy === undefined && registry.plugins.length > 0 && plugins.length !== 1) {
    const names = formatChoices(plugins.map(({ name }) => name));
    throw new UsageError((nameOption) =>
      plugins.length === 0
        ? `${nameOption('plugins')} names no plugin for ${problem.name}`
        : `${nameOption('strategy')} must select one plugin: choose ${names}`,
    );
  }
  const strategyName = options.strategy ?? plugins[0]?.name ?? 'naive';
  const strategies = [...tracer.strategies, ...plugins];
  const strategy = strategies.find(({ name }) => name === strategyName);
  if (!strategy) {
    const choices = formatChoices(strategies.map(({ name }) => name));
    throw new UsageError(`cannot trace ${problem.name} with "${strategyName}": choose ${choices}`);
  }
  if (strategy.firstOnly && options.all) {
    throw new UsageError((nameOption) => `${strategyName} finds only a first solution; remove ${nameOption('all')}`, {
      code: 'conflicting-options',
    });
  }
  return strategy;
}

async function tracePlugin(
  job: TraceJob,
  { problem, plugins, signal, onNotice }: TraceOptions & { problem?: string },
): Promise<AnyTrace> {
  await using executor = await openExecutor({ problem, plugins, workers: 1 });
  const { value: trace } = await waitWithSignal(executor.runJob<TraceJob, AnyTrace>(job), signal).catch((error) => {
    throw error instanceof JobCrash ? new Error(`${job.strategy} terminated its thread: ${error.message}`) : error;
  });
  if (trace.nodes === 0 && trace.solutions > 0) {
    onNotice?.(`${job.strategy} never called meter.place, so the trace has no placements.`);
  }
  return trace;
}
