// The configuration that `bench` and `check` share: workloads and solvers.

import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RowOutput } from '../../io/row-output.ts';
import type { Destination } from '../../io/sink/sink.ts';
import type { RegisteredProblem, SampleOptions } from '../../problems/definition.ts';
import { type ParameterSweep, type ParsedSweep, parseSweep } from '../../problems/parameters.ts';
import { inspectStrategyFile } from '../../problems/plugins/inspection.ts';
import { type PluginSource, parsePluginOption, resolvePluginSources } from '../../problems/plugins/sources.ts';
import { listProblems } from '../../problems/registry.ts';
import type { ProblemDescription } from '../../problems/user/loader.ts';
import { parseSizes } from '../../queens/sizes.ts';
import type { Recorder } from '../../results/recorder.ts';
import { rejectCombination, UsageError } from '../../util/errors.ts';
import { type LimitOptions, type ProgressOptions, type RecordOptions, validateInteger } from '../options.ts';
import { createInstanceTable } from './instance-rows.ts';
import type { ProblemConfig } from './problem-workloads.ts';
import type { BenchmarkSession } from './session.ts';
import type { Suite } from './suite.ts';
import type { Workload } from './workload.ts';

export interface MeasureOptions extends SampleOptions, LimitOptions, RecordOptions, ProgressOptions {
  /** Sudoku datasets. With no files, queens or suite, the bundled suite is used. */
  files?: readonly string[];
  /** A problem file. `files` are then its instances, their files or directories. */
  problem?: string;
  /** Board sizes, as a list or as text such as `8..12`. */
  queens?: string | number | readonly number[];
  /** The path of a suite file. */
  suite?: string;
  /** Built-in strategies, plugins and externals. */
  strategies?: readonly string[];
  /** Each is a plugin file, `NAME=FILE`, or a directory of plugins. */
  plugins?: readonly string[];
  /** The values to try for each parameter of the plugins and externals. Every combination is a variant. */
  parameters?: ParameterSweep;
  /** Every solver attempts every instance, limited only by `timeoutMs`. */
  exhaustive?: boolean;
  /** Receives a row for each solver and instance. A path's extension selects the format; the default is CSV. */
  instances?: Destination;
  /** A directory that receives a `.cpuprofile` for each JavaScript solver, from an untimed run. */
  profile?: string;
  /** Receives the report. Without it, nothing is written. */
  output?: Destination;
  /** The format of `output`. Default: that of its extension. */
  format?: string;
  /** Shell commands, by name. */
  externals?: Readonly<Record<string, string>>;
  /** Asks for one solution, not for a proof of uniqueness or a count. */
  first?: boolean;
  /** Seeds the sample, the shuffle and the order within rounds. Default: 1. */
  seed?: number;
  /** Aborts the run. */
  signal?: AbortSignal;
}

/** The options merged with their suite. */
export interface BenchmarkConfig {
  suiteFile?: string;
  workloadEntries: Suite['workloads'];
  problem?: ProblemConfig;
  /** A problem file comes first. */
  plugins: PluginSource[];
  /** Without the problem's own parameters. */
  sweep: ParsedSweep;
  externals: Record<string, string>;
  seed: number;
  /** The options name workloads, so a workload that no solver supports is an error. */
  isExplicit: boolean;
}

const MAX_SAMPLE_SIZE = 1_000_000;

export async function loadBenchmarkConfig(options: MeasureOptions, bundledSuite: string): Promise<BenchmarkConfig> {
  const { files = [], queens = [] } = options;
  const sizes = typeof queens === 'string' ? parseSizes(queens) : [...new Set([queens].flat())];
  const explicitEntries = [
    ...[...new Set(files)].map((file) => ({ file })),
    ...(sizes.length > 0 ? [{ queens: sizes }] : []),
  ];
  let suite: Partial<Suite> = {};
  const bundledFile =
    explicitEntries.length > 0 || options.problem !== undefined
      ? undefined
      : fileURLToPath(import.meta.resolve(`#root/bench/${bundledSuite}`));
  const { suite: suiteFile = bundledFile } = options;
  if (suiteFile !== undefined) suite = await (await import('./suite.ts')).readSuite(suiteFile);
  const externals = { ...suite.externals, ...options.externals };
  const pluginOptions = [...(suite.plugins ?? []), ...(options.plugins ?? []).map((text) => parsePluginOption(text))];
  const workloadEntries: Suite['workloads'] = [...(suite.workloads ?? []), ...explicitEntries];
  const sweep = new Map(parseSweep({ ...suite.parameters, ...options.parameters }));
  const { problem: problemFile = suite.problem } = options;
  rejectCombination({ problem: problemFile, queens: workloadEntries.some((entry) => entry.queens) });
  rejectCombination({ problem: problemFile, externals: Object.keys(externals).length > 0 });
  if (workloadEntries.length === 0)
    throw new UsageError('name at least one instance, file or directory of the problem');
  const problem = problemFile === undefined ? undefined : await loadProblemConfig(problemFile, sweep, options);
  for (const name of problem?.sweep.keys() ?? []) sweep.delete(name);
  const takenNames = [...Object.keys(externals), ...(problem?.strategyNames ?? [])];
  return {
    suiteFile,
    workloadEntries,
    problem,
    plugins: [
      ...(problem ? [{ file: problem.file, isProblem: true }] : []),
      ...resolvePluginSources(pluginOptions, { takenNames, onNotice: options.onNotice }),
    ],
    sweep,
    externals,
    seed: validateInteger('seed', options.seed ?? suite.seed ?? 1, 0),
    isExplicit: explicitEntries.length > 0,
  };
}

async function loadProblemConfig(file: string, sweep: ParsedSweep, { signal }: MeasureOptions): Promise<ProblemConfig> {
  const strategies = await inspectStrategyFile(file, { problem: file, signal });
  const problem = strategies[0].userProblem as ProblemDescription;
  const ownSweep = new Map([...sweep].filter(([name]) => Object.hasOwn(problem.defaults, name)));
  return { ...problem, file, strategyNames: strategies.map(({ name }) => name), sweep: ownSweep };
}

/** Reads and samples the work. An option overrides what the suite says. */
export async function loadWorkloads(
  { workloadEntries, seed, problem: userProblem }: BenchmarkConfig,
  options: MeasureOptions,
  defaults: { sample: number; puzzleNodes?: number },
): Promise<Workload[]> {
  const definedOptions = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const paths = [...new Set(workloadEntries.flatMap(({ file }) => file ?? []))];
  const workloads: Workload[] = [];
  await using userLoader =
    userProblem && (await (await import('./problem-workloads.ts')).openProblemWorkloadLoader(userProblem));
  for (const entry of workloadEntries) {
    const { file, strategies } = entry;
    const settings: MeasureOptions = { ...entry, ...definedOptions };
    const sources: Record<string, unknown> = entry;
    const problem = listProblems().find(({ workloadKey = '' }) => sources[workloadKey] !== undefined);
    const loader: Pick<RegisteredProblem, 'loadWorkloads'> | undefined = userLoader ?? problem;
    if (!loader?.loadWorkloads) throw new UsageError(`the workload ${JSON.stringify(entry)} needs a problem file`);
    const path = file ?? '';
    const isAmbiguous = paths.some((other) => other !== path && basename(other) === basename(path));
    const loadedWorkloads = await loader.loadWorkloads(entry.instance ?? sources[problem?.workloadKey ?? ''], {
      ...settings,
      name: isAmbiguous ? path : basename(path),
      sample: validateInteger('sample', settings.sample ?? defaults.sample, 1, MAX_SAMPLE_SIZE),
      seed,
    });
    const limit = settings.maxNodes ?? (file === undefined || userProblem ? undefined : defaults.puzzleNodes);
    const maxNodes = limit === Infinity ? undefined : limit;
    for (const { work, name, ...workload } of loadedWorkloads) {
      const instances = settings.first ? { ...work, question: 'first' as const } : work;
      workloads.push({ ...workload, name: getUniqueName(name, workloads), work: instances, maxNodes, strategies });
    }
  }
  return workloads;
}

function getUniqueName(name: string, workloads: readonly Workload[], copy = 1): string {
  const candidate = copy === 1 ? name : `${name} #${copy}`;
  return workloads.some((other) => other.name === candidate) ? getUniqueName(name, workloads, copy + 1) : candidate;
}

export function createSession(
  recorder: Recorder,
  seed: number,
  options: MeasureOptions,
  instanceOutput?: RowOutput,
): BenchmarkSession {
  return {
    seed,
    signal: options.signal ?? new AbortController().signal,
    recordLine: (line) => recorder.recordLine(line),
    writeInstances:
      instanceOutput && ((workload, verified) => instanceOutput.writeTable(createInstanceTable(workload, verified))),
    reportProgress: (label, done, unit, share) => options.onProgress?.({ label, done, unit, share }),
    reportNotice: (message) => options.onNotice?.(message),
  };
}
