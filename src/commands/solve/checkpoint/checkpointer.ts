// Saves the state of a solve, so that `resume` can finish it.

import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { RunFingerprint } from '../../../execution/checkpoint.ts';
import { hasRowGroups, type RowEncoding } from '../../../io/formats.ts';
import { getFileStats } from '../../../io/input-paths.ts';
import { resolveOutputTarget } from '../../../io/sink/output-target.ts';
import type { PartialOutput, Sink } from '../../../io/sink/sink.ts';
import type { WriteGuard } from '../../../io/sink/write-guard.ts';
import type { PluginDescription } from '../../../problems/plugins/inspection.ts';
import { GENERAL_STRATEGY } from '../../../sudoku/registry.ts';
import { getErrorMessage, rejectCombination, UsageError } from '../../../util/errors.ts';
import { type CheckpointStore, createResumeError, openCheckpointStore } from '../../checkpoint-store.ts';
import { fingerprintPlugins } from '../../fingerprint.ts';
import type { RunInput } from '../../pipeline/inputs.ts';
import { createEmptyCounts } from '../counts.ts';
import type { SolveFilesOptions } from '../options.ts';
import type { StoredSolveState } from './state.ts';
import type { PrefixChecksum } from './verification.ts';

/** Raise this when the same input and options give other rows, and migrate the checkpoints of the previous version. */
const ROW_VERSION = 1;

const FINGERPRINTED_OPTIONS = [
  'first',
  'count',
  'all',
  'column',
  'answers',
  'size',
  'box',
  'symbols',
  'offset',
  'keep',
  'blank',
  'stats',
  'timeoutMs',
  'maxNodes',
] as const satisfies (keyof SolveFilesOptions)[];

/** Immutable, so that an asynchronous checkpoint write serializes a consistent snapshot. */
export type SolveState = Omit<StoredSolveState, 'partial' | 'generalStrategy'>;

export function createInitialState(inputIndex: number, previousCounts = createEmptyCounts()): SolveState {
  return {
    inputIndex,
    position: { line: 0 },
    elapsedMs: 0,
    counts: createEmptyCounts(),
    previousCounts,
    inputDigests: [],
  };
}

export function countWrittenRows({ previousCounts, counts }: SolveState): number {
  return previousCounts.rows + counts.rows;
}

interface CheckpointedRun {
  options: SolveFilesOptions;
  inputs: readonly RunInput[];
  plugins: readonly PluginDescription[];
  encoding: RowEncoding;
  guard: WriteGuard;
}

export class SolveCheckpointer {
  /** What an interrupted run saved, once it is verified. */
  resumed?: { state: SolveState; partial: PartialOutput };
  generalStrategy = GENERAL_STRATEGY.name;
  readonly #store?: CheckpointStore<StoredSolveState>;
  /** The file that the output's path resolves to. */
  readonly #target: string;
  #latest?: { state: SolveState; partial: PartialOutput; sink: Sink };
  #checksum?: PrefixChecksum;
  #pendingSave?: Promise<void>;

  static async open(run: CheckpointedRun): Promise<SolveCheckpointer> {
    const { options, inputs, guard } = run;
    const target = resolveTargetPath(options.output);
    const streamName = inputs.find(({ isStream }) => isStream)?.name;
    const obstacle =
      (streamName && `${streamName} cannot be read again`) ||
      (hasRowGroups(run.encoding.format) && `a ${run.encoding.format} file cannot be continued`);
    // The state holds neither a position in `answersFile` nor the counts of groups.
    const { resume, answersFile, by } = options;
    rejectCombination({ resume, answersFile });
    rejectCombination({ resume, by });
    if (target === undefined || obstacle || answersFile !== undefined || by !== undefined) {
      if (!options.resume) return new SolveCheckpointer('');
      throw new UsageError(
        (nameOption) =>
          `${nameOption('resume')} is not possible, since ${obstacle || `it needs a file as ${nameOption('output')}`}`,
        { code: 'conflicting-options' },
      );
    }
    const definition = {
      path: `${options.output}.checkpoint`,
      fingerprint: computeRunFingerprint(run),
      parseState: async (state: unknown, version: number) =>
        (await import('./state.ts')).parseSolveState(state, version),
    };
    const store = await openCheckpointStore(definition, guard, options);
    const checkpointer = new SolveCheckpointer(target, store);
    try {
      await checkpointer.#restoreState(store, run);
      return checkpointer;
    } catch (error) {
      await store.close();
      throw error instanceof UsageError ? error : createResumeError(store.path, getErrorMessage(error));
    }
  }

  private constructor(target: string, store?: CheckpointStore<StoredSolveState>) {
    this.#target = target;
    this.#store = store;
  }

  /** Call this when `sink` holds exactly the rows before `state`. Saving does not block the run. */
  updateState(state: SolveState, sink: Sink, shouldSaveNow = false): void {
    if (!this.#store || !sink.partial?.path.startsWith(`${this.#target}.`)) return;
    this.#latest = { state, partial: { ...sink.partial }, sink };
    if (this.#pendingSave || !(shouldSaveNow || this.#store.isSaveDue())) return;
    this.#pendingSave = this.#saveLatestState().finally(() => {
      this.#pendingSave = undefined;
    });
  }

  /** Call this while the sink is still open. After a `UsageError` the input must change, so saving would be useless. */
  async saveAfterError(error: unknown): Promise<void> {
    await this.#pendingSave;
    const hasRows = this.#latest && countWrittenRows(this.#latest.state) > 0;
    if (hasRows && !(error instanceof UsageError)) await this.#saveLatestState();
  }

  async removeCheckpoint(): Promise<void> {
    await this.#pendingSave;
    await this.#store?.remove();
  }

  /** Returns whether `resume` would continue from a checkpoint. */
  async close(): Promise<boolean> {
    await this.#pendingSave;
    await this.#store?.close();
    return this.#store?.isSaved ?? false;
  }

  /** Never saves a state whose rows are not synced. The sink reports a failed sync itself, when it commits. */
  async #saveLatestState(): Promise<void> {
    if (!this.#latest) return;
    const { state, partial, sink } = this.#latest;
    try {
      const { computePrefixChecksum } = await import('./verification.ts');
      this.#checksum = await computePrefixChecksum(partial.path, partial.byteCount, this.#checksum);
      await sink.sync();
    } catch {
      return;
    }
    await this.#store?.save({
      ...state,
      generalStrategy: this.generalStrategy,
      partial: { suffix: partial.path.slice(this.#target.length), ...this.#checksum },
    });
  }

  async #restoreState(store: CheckpointStore<StoredSolveState>, run: CheckpointedRun): Promise<void> {
    const { inputs, options, encoding, guard } = run;
    const state = store.resumedState ?? store.discardedState;
    if (!state) return;
    const path = this.#target + state.partial.suffix;
    guard.addOutput(path);
    if (options.restart) return rm(path, { force: true });
    if (Math.max(state.inputIndex + 1, state.inputDigests.length) > inputs.length) {
      throw new Error('it describes more inputs than it names');
    }
    const { matchesPrefixDigest, verifyPartialOutput } = await import('./verification.ts');
    for (const [index, digest] of state.inputDigests.entries()) {
      const { argument, name } = inputs[index];
      if (getFileStats(argument) && !(await matchesPrefixDigest(argument, digest, options))) {
        throw new Error(`the input ${name} has changed`);
      }
    }
    const { byteCount } = state.partial;
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? -1) < byteCount) {
      return options.onNotice?.(`The saved rows are no longer in ${path}; starting from the beginning`);
    }
    this.#checksum = await verifyPartialOutput(path, state, encoding.format);
    if (!this.#checksum) throw new Error(`the rows in ${path} have changed`);
    this.generalStrategy = state.generalStrategy;
    this.resumed = { state, partial: { path, byteCount } };
  }
}

/** Undefined for a stream or a file descriptor, and for an invalid path, which opening the sink reports. */
function resolveTargetPath(output: SolveFilesOptions['output']): string | undefined {
  try {
    const target = typeof output === 'string' ? resolveOutputTarget(output) : undefined;
    return typeof target === 'string' ? target : undefined;
  } catch {
    return undefined;
  }
}

function computeRunFingerprint({ inputs, options, plugins, encoding }: CheckpointedRun): RunFingerprint {
  return {
    rowVersion: ROW_VERSION,
    inputs: inputs.map(({ name }) => name),
    ...Object.fromEntries(inputs.map(({ name, argument }) => [`input:${name}`, getFileStats(argument) ?? argument])),
    ...encoding,
    strategy: options.strategy ?? 'auto',
    ...Object.fromEntries(FINGERPRINTED_OPTIONS.map((name) => [name, options[name] || undefined])),
    ...fingerprintPlugins(plugins),
  };
}
