// What `bench`, `check`, `trace`, `list` and the plugin loader need from a problem. Every command loads the definitions,
// so code that only some commands run is behind a `load...` method. Omitting an optional member omits its feature.

import type { Hash } from 'node:crypto';
import type { ReadOptions } from '../io/types.ts';
import type { Search } from '../search/meter.ts';
import type { StrategyInfo } from '../search/strategy.ts';
import type { AnyTrace } from '../search/trace.ts';
import type { TraceLimits } from '../search/trace-target.ts';
import type { ExternalProtocol } from './external.ts';
import type { Harness } from './harness.ts';
import type { ParameterValues } from './parameters.ts';

/** Find a first solution, prove it unique, count the solutions, or list them all. */
export type SolveMode = 'first' | 'unique' | 'count' | 'all';

/** Instances of one problem, in fields that the problem adds. Plain data, which is sent to the process that solves them. */
export interface InstanceSet {
  problem: string;
  question: SolveMode;
}

export interface LoadedWorkload<Instances extends InstanceSet = InstanceSet> {
  name: string;
  work: Instances;
  /** Each instance's line in its input. Empty if the instances do not come from a file. */
  lines: number[];
  /** How many instances the sample was drawn from. */
  population: number;
}

export interface SampleOptions extends Pick<ReadOptions, 'column' | 'size' | 'box' | 'symbols' | 'offset'> {
  /** How many puzzles to draw from the file, or from each of its groups. */
  sample?: number;
  /** Permutes each puzzle by sudoku's symmetries. */
  shuffle?: boolean;
  /** Makes a workload for each value of this column, for each number of `clues`, or for each `difficulty`. */
  by?: string;
}

export interface WorkloadOptions extends SampleOptions {
  /** The workload's name, if its source is a file. */
  name: string;
  sample: number;
  seed: number;
  signal?: AbortSignal;
  onNotice?(message: string): void;
}

export interface TraceInputOptions extends Omit<ReadOptions, 'answers' | 'keep'> {
  line?: number;
  /** For a problem file. */
  instanceUnit?: 'line' | 'file';
  parameterValues?: ParameterValues;
  signal?: AbortSignal;
  onNotice?(message: string): void;
}

export interface Tracer<Strategy, Instance = unknown> {
  /** The built-in strategies that report every step to the meter. */
  strategies: readonly Strategy[];
  /** Runs on the main thread. The result is plain data, since a plugin is traced on a worker. */
  loadInstance(subject: string | number, options: TraceInputOptions): Instance | Promise<Instance>;
  recordTrace(strategy: Strategy, instance: Instance, limits: TraceLimits): AnyTrace;
}

/** Terminates `work` after `timeoutMs` and returns false. */
export type TimeoutRunner = (work: () => void, timeoutMs: number) => boolean;

export interface RegisteredProblem<
  Instances extends InstanceSet = InstanceSet,
  Strategy extends StrategyInfo = StrategyInfo,
> {
  /** The name in plugins, results files and `trace`. */
  name: string;
  title: string;
  /** What messages call one instance. */
  instanceNoun: string;

  strategies: readonly Strategy[];
  /** `sizes` is text such as `4..25`. `firstOnly` is applied by the caller. */
  getCapabilities(strategy: Strategy): { sizes: string; modes: SolveMode[] };
  /** Default: true. Called with the strategy's data fields only. */
  supportsInstances?(strategy: Strategy, instances: Instances): boolean;
  /** Completes "it supports ...". Default: the title. Called with the strategy's data fields only. */
  describeSupport?(strategy: Strategy): string;
  /** Default: the plugin is the strategy. */
  adaptPlugin?(plugin: StrategyInfo & { search: Search<never> }, runWithTimeout?: TimeoutRunner): Strategy;

  /** The key of a workload entry whose value is the `source` of `loadWorkloads`. A problem file has neither. */
  workloadKey?: string;
  loadWorkloads?(source: unknown, options: WorkloadOptions): Promise<LoadedWorkload<Instances>[]>;
  /** Must be equal only for the same instances in the same order. Baselines store it. */
  identifyInstances(instances: Instances, hash: Hash): string;
  /** Without it, an instance set is exactly one instance. */
  batch?: BatchOperations<Instances>;
  /** The size that reports plot time against. */
  getSize?(instances: Instances): number;
  /** Whether `bench` can time these instances on the worker pool. Default: false. */
  supportsPool?(instances: Instances): boolean;

  /** The built-in strategy that supplies the expected answers. It must differ from `solverName`. */
  getReferenceStrategy?(instances: Instances, solverName?: string): string;
  /** There are no expected answers, so the strategies' answers are compared with each other. */
  comparesStrategies?: boolean;
  loadHarness(): Promise<Harness<Instances, Strategy>>;

  external?: {
    /** A command that contains this text solves this problem. The last matching problem in the registry wins. */
    placeholder: string;
    capabilities: Partial<Strategy>;
    loadProtocol(): Promise<ExternalProtocol<Instances>>;
  };

  trace?: {
    /** `size` is an integer. `input` is an instance as text, or a file that is read with `TraceInputOptions`. */
    subjectType: 'size' | 'input';
    loadTracer(): Promise<Tracer<Strategy>>;
  };
}

/** The problem chooses the representation of many instances, so that a batch can stay packed. */
export interface BatchOperations<Instances extends InstanceSet> {
  countInstances(instances: Instances): number;
  selectInstances(instances: Instances, indices: readonly number[]): Instances;
  repeatInstances(instances: Instances, copyCount: number): Instances;
  formatInstance(instances: Instances, index: number): string;
}
