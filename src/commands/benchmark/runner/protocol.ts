// A runner is a process that runs one strategy of one tree. Under `check --base` it may come from another commit.

import type { InstanceSet } from '../../../problems/definition.ts';
import type { InstanceResult, PluginVerdict, RunLimits } from '../../../problems/harness.ts';
import type { PluginOverrides } from '../../../problems/plugins/loader.ts';
import type { Replicate, SolverInfo } from '../solver.ts';

/** Raise this when a runner of an earlier commit could no longer serve these calls. */
export const PROTOCOL_VERSION = 4;

export interface RunnerDescription {
  protocol: number;
  strategies: SolverInfo[];
  /** The files that the plugin imported, even if it then failed with `loadError`. */
  importedFiles: string[];
  loadError?: string;
}

export type RunnerPlugin = { file: string } & PluginOverrides;

export interface RunnerRequest {
  strategy: string;
  work: InstanceSet;
}

export interface RunnerMethods {
  load(request: { plugins: RunnerPlugin[] }): Promise<RunnerDescription>;
  /** Answers at least one instance, and starts no more after `sliceMs`. */
  runVerification(
    request: RunnerRequest & { limits: RunLimits; sliceMs: number },
  ): Promise<{ instanceResults: InstanceResult[]; peakMb: number }>;
  runReplicate(request: RunnerRequest & { workers?: number }): Promise<Replicate>;
  verifyPlugin(request: RunnerRequest & { limits: RunLimits; answers: string[] }): Promise<PluginVerdict>;
  recordProfile(request: { strategy: string; instanceSets: InstanceSet[]; durationMs: number }): Promise<string>;
  /** Returns the plugin's defect, if any. Sent only to this installation's runner, and without `load`. */
  audit(request: { plugin: RunnerPlugin; work: InstanceSet }): Promise<string | undefined>;
}

export type RunnerReply = { value: unknown } | { error: string };
