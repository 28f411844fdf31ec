import { UNLIMITED } from './limits.ts';
import { CountingMeter, type Meter } from './meter.ts';

/** Converts meter calls to trace events. It tracks the board, so it can find the conflicting placement. */
export interface TraceEventFactory<Step> {
  /** The inclusive range of a slot's values. */
  minValue: number;
  maxValue: number;
  createPlaceEvent(slot: number, value: number): Step;
  /** Returns undefined if the rules allow the value. */
  createRejectEvent(slot: number, value: number): Step | undefined;
  /** `slot` holds the latest placement. */
  createUndoEvent(slot: number): Step;
  createSolutionEvent(values: ArrayLike<number>): Step;
}

export interface RecordingLimits {
  solutions: number;
  steps: number;
}

export interface Recording<Step> {
  /** The steps of the search, in order. */
  events: Step[];
  /** Number of placements. */
  nodes: number;
  /** Number of placements made while another legal value remained. */
  guesses: number;
  /** Number of solutions found. */
  solutions: number;
  /**
   * `solved`: the solution limit was reached. `exhausted`: the whole tree was searched. `cut`: the step limit was
   * reached. Only for a plugin, `timeout`: it exceeded `timeoutMs`, and `error`: it threw or misused the meter.
   */
  end: 'solved' | 'exhausted' | 'cut' | 'timeout' | 'error';
  /** The message, if `end` is `error`. */
  error?: string;
}

/** Why a search ended without returning. */
export type SearchFailure = { end: 'timeout' } | { end: 'error'; error: string };

export interface StepRecorder<Step> extends Meter {
  /** Adds a step that no meter call implies. Returns false once the recording has stopped. */
  addStep(createEvent: () => Step): boolean;
}

/** Runs a search, and returns its steps. */
export function recordSearch<Step>(
  search: (meter: StepRecorder<Step>) => SearchFailure | undefined,
  eventFactory: TraceEventFactory<Step>,
  limits: RecordingLimits,
): Recording<Step> {
  const meter = new RecordingMeter(eventFactory, limits);
  return meter.finishRecording(search(meter));
}

/** A visited slot, and its smallest value that has been neither placed nor rejected. */
interface SlotCursor {
  slot: number;
  nextValue: number;
}

/**
 * A search does not report rejections. After `visit` it tries the slot's values in ascending order, so the skipped
 * values that violate a constraint are its rejections. The steps always form a tree, whatever the order of the calls.
 */
class RecordingMeter<Step> implements StepRecorder<Step> {
  readonly #eventFactory: TraceEventFactory<Step>;
  readonly #maxSteps: number;
  readonly #counter: CountingMeter;
  readonly #events: Step[] = [];
  /** The current placements, oldest first. `cursor` is undefined if the search did not visit the slot. */
  readonly #path: { slot: number; cursor?: SlotCursor }[] = [];
  /** The empty slot whose values are being tried. */
  #cursor?: SlotCursor;
  #stopReason?: 'solved' | 'cut';

  constructor(eventFactory: TraceEventFactory<Step>, { solutions, steps }: RecordingLimits) {
    this.#eventFactory = eventFactory;
    this.#maxSteps = steps;
    this.#counter = new CountingMeter({ ...UNLIMITED, solutions });
  }

  visit(slot: number): void {
    if (this.#cursor?.slot === slot || this.#findDepth(slot) >= 0) return;
    this.#cursor = { slot, nextValue: this.#eventFactory.minValue };
  }

  place(slot: number, value: number, guess: boolean): boolean {
    this.undo(slot);
    if (this.#cursor?.slot !== slot) this.#cursor = undefined;
    const cursor = this.#cursor && { slot, nextValue: Math.max(this.#cursor.nextValue, value + 1) };
    this.#rejectSkippedValues(value);
    this.#path.push({ slot, cursor });
    return (
      this.addStep(() => this.#eventFactory.createPlaceEvent(slot, value)) && this.#counter.place(slot, value, guess)
    );
  }

  /** Also undoes every later placement. Does nothing if `slot` is empty. */
  undo(slot: number): void {
    const depth = this.#findDepth(slot);
    if (depth >= 0) this.#backtrackToDepth(depth);
  }

  solution(values: ArrayLike<number>): boolean {
    this.#cursor = undefined;
    if (this.addStep(() => this.#eventFactory.createSolutionEvent(values)) && !this.#counter.solution(values))
      this.#stopReason = 'solved';
    return !this.#stopReason;
  }

  finishRecording(failure?: SearchFailure): Recording<Step> {
    if (!failure) {
      this.#backtrackToDepth(0);
      this.#rejectSkippedValues();
    }
    const { nodes, guesses, solutionCount } = this.#counter;
    const outcome = this.#stopReason ? { end: this.#stopReason } : (failure ?? { end: 'exhausted' as const });
    return { events: this.#events, nodes, guesses, solutions: solutionCount, ...outcome };
  }

  #findDepth(slot: number): number {
    return this.#path.findLastIndex((placement) => placement.slot === slot);
  }

  #backtrackToDepth(depth: number): void {
    for (const { slot, cursor } of this.#path.splice(depth).reverse()) {
      this.#rejectSkippedValues();
      this.addStep(() => this.#eventFactory.createUndoEvent(slot));
      this.#cursor = cursor;
    }
  }

  /** Rejects the cursor's untried values below `endValue`, and clears the cursor. */
  #rejectSkippedValues(endValue = this.#eventFactory.maxValue + 1): void {
    const cursor = this.#cursor;
    this.#cursor = undefined;
    if (!cursor) return;
    for (let value = cursor.nextValue; value < endValue && !this.#stopReason; value++) {
      const event = this.#eventFactory.createRejectEvent(cursor.slot, value);
      if (event) this.addStep(() => event);
    }
  }

  addStep(createEvent: () => Step): boolean {
    if (this.#events.length === this.#maxSteps) this.#stopReason ??= 'cut';
    if (!this.#stopReason) this.#events.push(createEvent());
    return !this.#stopReason;
  }
}
