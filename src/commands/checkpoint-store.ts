import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import {
  type Checkpoint,
  getTemporaryPath,
  type RunFingerprint,
  readCheckpoint,
  removeCheckpoint,
  writeCheckpoint,
} from '../execution/checkpoint.ts';
import type { ReleaseLock } from '../execution/file-lock.ts';
import type { WriteGuard } from '../io/sink/write-guard.ts';
import { getErrorMessage, type MessageTemplate, rejectCombination, UsageError } from '../util/errors.ts';
import { describeChanges, normalizeFingerprint } from './fingerprint.ts';
import type { ProgressOptions } from './options.ts';

export interface ResumeOptions {
  /** Resume from the checkpoint. Without a checkpoint, start from the beginning. */
  resume?: boolean;
  /** Discard the checkpoint, and start from the beginning. */
  restart?: boolean;
}

/** One command's checkpoint. */
export interface CheckpointDefinition<State> {
  path: string;
  fingerprint: RunFingerprint;
  /** Validates a stored state, and migrates it from its format version. */
  parseState(state: unknown, version: number): Promise<State>;
}

type StoreOptions = ResumeOptions & Pick<ProgressOptions, 'onNotice'>;

const SAVE_INTERVAL_MS = 2000;
const INVALID_CHECKPOINT = { code: 'invalid-checkpoint' } as const;

/** End with `remove()` on success, and with `close()` in any case. A run that never saves creates no file. */
export async function openCheckpointStore<State>(
  definition: CheckpointDefinition<State>,
  guard: WriteGuard,
  options: StoreOptions,
): Promise<CheckpointStore<State>> {
  rejectCombination({ resume: options.resume, restart: options.restart });
  const { path } = definition;
  const store = new CheckpointStore(definition, options);
  try {
    guard.addOutput(path);
    guard.addOutput(getTemporaryPath(path));
    await store.load();
    return store;
  } catch (error) {
    await store.close();
    throw error instanceof UsageError
      ? error
      : new UsageError(`cannot use the checkpoint ${path}: ${getErrorMessage(error)}`, INVALID_CHECKPOINT);
  }
}

export function createResumeError(path: string, reason: string | MessageTemplate): UsageError {
  return new UsageError((nameOption) => {
    const cause = typeof reason === 'string' ? reason : reason(nameOption);
    return `cannot resume from the checkpoint ${path}: ${cause}; add ${nameOption('restart')} to discard it and start again`;
  }, INVALID_CHECKPOINT);
}

export class CheckpointStore<State> {
  readonly path: string;
  /** Under `resume`, the state that an interrupted run saved. */
  resumedState?: State;
  /** Under `restart`, the state that an interrupted run saved, so that its partial output can be removed. */
  discardedState?: State;
  /** The file holds this run's state, so `resume` would continue from it. */
  isSaved = false;

  readonly #fingerprint: RunFingerprint;
  readonly #parseState: CheckpointDefinition<State>['parseState'];
  readonly #options: StoreOptions;
  #releaseLock?: ReleaseLock;
  /** Another run saved under this path first, and its checkpoint must stay. */
  #isOwnedByOtherRun = false;
  #hasWarned = false;
  #lastSaveTime = performance.now();
  #pendingSave: Promise<void> = Promise.resolve();

  constructor({ path, fingerprint, parseState }: CheckpointDefinition<State>, options: StoreOptions) {
    this.path = path;
    this.#fingerprint = normalizeFingerprint(fingerprint);
    this.#parseState = parseState;
    this.#options = options;
  }

  async load(): Promise<void> {
    const { path } = this;
    if (!existsSync(path)) return;
    if (!(await this.#acquireLock()))
      throw new UsageError(`another run is using the checkpoint ${path}`, INVALID_CHECKPOINT);
    if (this.#options.restart) {
      this.discardedState = (await this.#readFile().catch(() => undefined))?.state;
      return removeCheckpoint(path);
    }
    const { fingerprint, state } = await this.#readFile().catch((error) => {
      throw createResumeError(path, getErrorMessage(error));
    });
    const changes = describeChanges(fingerprint, this.#fingerprint);
    if (changes) throw createResumeError(path, changes);
    if (!this.#options.resume) {
      throw new UsageError(
        (nameOption) =>
          `an interrupted run left the checkpoint ${path}; ` +
          `add ${nameOption('resume')} to continue, or ${nameOption('restart')} to discard it and start again`,
        INVALID_CHECKPOINT,
      );
    }
    this.resumedState = state;
    this.isSaved = true;
  }

  isSaveDue(): boolean {
    return performance.now() - this.#lastSaveTime >= SAVE_INTERVAL_MS;
  }

  /** Takes plain JSON data. A failure is a notice and not an error, since the run can finish without a checkpoint. */
  save(state: State): Promise<void> {
    this.#lastSaveTime = performance.now();
    const checkpoint = { fingerprint: this.#fingerprint, state: structuredClone(state) };
    this.#pendingSave = this.#pendingSave
      .then(() => this.#writeFile(checkpoint))
      .catch((error) => {
        if (!this.#hasWarned)
          this.#options.onNotice?.(`Cannot save the checkpoint ${this.path}: ${getErrorMessage(error)}`);
        this.#hasWarned = true;
      });
    return this.#pendingSave;
  }

  async remove(): Promise<void> {
    await this.#pendingSave;
    if (this.#releaseLock) await removeCheckpoint(this.path);
    this.isSaved = false;
    await this.close();
  }

  /** Keeps the file, and releases it for another run. */
  async close(): Promise<void> {
    await this.#pendingSave;
    await this.#releaseLock?.();
    this.#releaseLock = undefined;
  }

  async #readFile(): Promise<{ fingerprint: RunFingerprint; state: State }> {
    const { fingerprint, state, version } = await readCheckpoint(this.path);
    return { fingerprint, state: await this.#parseState(state, version) };
  }

  async #writeFile(checkpoint: Checkpoint): Promise<void> {
    if (!this.#releaseLock && !this.#isOwnedByOtherRun) {
      await mkdir(dirname(this.path), { recursive: true });
      this.#isOwnedByOtherRun = existsSync(this.path) || !(await this.#acquireLock());
    }
    if (this.#isOwnedByOtherRun) throw new Error('another run is using it');
    await writeCheckpoint(this.path, checkpoint);
    this.isSaved = true;
  }

  async #acquireLock(): Promise<boolean> {
    const { acquireLock } = await import('../execution/file-lock.ts');
    this.#releaseLock = await acquireLock(this.path);
    return this.#releaseLock !== undefined;
  }
}
