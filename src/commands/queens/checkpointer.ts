import { hash } from 'node:crypto';
import type { WriteGuard } from '../../io/sink/write-guard.ts';
import { type CheckpointStore, openCheckpointStore, type ResumeOptions } from '../checkpoint-store.ts';
import { fingerprintPlugins } from '../fingerprint.ts';
import type { CountState } from './checkpoint-state.ts';
import { advanceCount, createCountState } from './count.ts';
import type { QueensSession } from './session.ts';

/** Increment this when a strategy's subproblem indices change, and migrate the checkpoints of the previous version. */
const ROW_VERSION = 1;
const MAX_NAME_LENGTH = 40;

/** Returns a relative path derived from `sizes`, such as queens-20.checkpoint or queens-4-14_20.checkpoint. */
function getCheckpointPath(sizes: readonly number[]): string {
  const segments = sizes.map((n, index) => {
    const [continues, isContinued] = [sizes[index - 1] === n - 1, sizes[index + 1] === n + 1];
    return continues ? (isContinued ? '' : `-${n}`) : `${index > 0 ? '_' : ''}${n}`;
  });
  const name = segments.join('');
  return `queens-${name.length > MAX_NAME_LENGTH ? hash('sha256', name).slice(0, 12) : name}.checkpoint`;
}

/** Runs the counts of one run, and saves their state periodically. */
export class CountCheckpointer {
  readonly #session: QueensSession;
  readonly #store: CheckpointStore<CountState[]>;
  readonly #isResumed: boolean;
  /** One state per started size, as of its last completed job. */
  readonly #states: CountState[];
  #hasIncompleteCount = false;

  static async open(
    session: QueensSession,
    sizes: readonly number[],
    guard: WriteGuard,
    options: ResumeOptions & { fundamental?: boolean },
  ): Promise<CountCheckpointer> {
    const fingerprint = {
      rowVersion: ROW_VERSION,
      sizes,
      strategy: session.strategy?.name ?? 'auto',
      ...fingerprintPlugins(session.registry.plugins),
      place: session.fixedQueens.join(' ') || undefined,
      fundamental: Boolean(options.fundamental),
      maxNodes: session.options.maxNodes,
    };
    const parseState = async (states: unknown, version: number): Promise<CountState[]> =>
      (await import('./checkpoint-state.ts')).parseCountStates(states, version, sizes);
    const definition = { path: getCheckpointPath(sizes), fingerprint, parseState };
    return new CountCheckpointer(session, await openCheckpointStore(definition, guard, options));
  }

  private constructor(session: QueensSession, store: CheckpointStore<CountState[]>) {
    this.#session = session;
    this.#store = store;
    this.#isResumed = store.resumedState !== undefined;
    this.#states = store.resumedState ?? [];
  }

  /** Counts size `n`, at `index` in the run's sizes, starting from its saved state. */
  async countSize(index: number, n: number): Promise<CountState> {
    this.#states[index] ??= createCountState(this.#session, n);
    const state = structuredClone(this.#states[index]);
    await advanceCount(this.#session, state, () => {
      this.#states[index] = { ...state, runState: { ...state.runState } };
      if (this.#store.isSaveDue()) void this.#store.save(this.#states);
    });
    this.#hasIncompleteCount ||= state.runState.stopped !== undefined;
    return state;
  }

  /** Removes the checkpoint of a complete run. A resumed checkpoint is kept until every size is counted. */
  async close(isComplete: boolean): Promise<void> {
    const store = this.#store;
    if (isComplete && !(this.#isResumed && this.#hasIncompleteCount)) return store.remove();
    const hasUnsavedProgress = store.isSaveDue() && this.#states.some(({ nextSubproblem }) => nextSubproblem !== '0');
    if (store.isSaved || hasUnsavedProgress) await store.save(this.#states);
    await store.close();
    if (store.isSaved)
      this.#session.options.onNotice?.(`A checkpoint is saved in ${store.path}; add --resume to continue`);
  }
}
