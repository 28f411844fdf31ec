// Records a search that may omit `undo`, pass invalid arguments, throw or hang. Its meter calls are logged first and
// replayed afterwards, because the whole log is needed to infer where it backtracked.
import { getErrorMessage } from '../util/errors.ts';
import type { Meter } from './meter.ts';
import {
  type Recording,
  type RecordingLimits,
  recordSearch,
  type SearchFailure,
  type TraceEventFactory,
} from './trace-recorder.ts';
import { inferUndoCalls, type MeterCall, type Placement } from './undo-inference.ts';

/** One instance of a problem, ready to be traced once. */
export interface TraceTarget<Step> extends TraceEventFactory<Step> {
  slotCount: number;
  runSearch(meter: Meter): void;
  /** Whether placements in two different slots violate a constraint. */
  areConflicting(first: Placement, second: Placement): boolean;
  /** Returns undefined if `values` is a solution. */
  describeSolutionError(values: readonly number[]): string | undefined;
}

export interface TraceLimits extends RecordingLimits {
  /** Set for a plugin. Returns false if it terminated `work` at the timeout. */
  runWithTimeout?(work: () => void): boolean;
}

export function recordTarget<Step>(target: TraceTarget<Step>, limits: TraceLimits): Recording<Step> {
  const { runWithTimeout } = limits;
  if (!runWithTimeout) return recordSearch((meter) => void target.runSearch(meter), target, limits);
  const log = new LoggingMeter(target, limits);
  let failure: SearchFailure | undefined;
  try {
    if (!runWithTimeout(() => target.runSearch(log))) failure = { end: 'timeout' };
  } catch (error) {
    failure = { end: 'error', error: getErrorMessage(error) };
  }
  const replaySearch = (meter: Meter): SearchFailure | undefined => {
    for (const call of inferUndoCalls(log.calls, target.areConflicting)) {
      if (call.method === 'place') meter.place(call.slot, call.value, call.guess);
      else if (call.method === 'solution') meter.solution(call.values);
      else meter[call.method](call.slot);
    }
    return failure;
  };
  return recordSearch(replaySearch, target, limits);
}

/** Validates and stores the calls. The log's length is proportional to `limits.steps`, whatever the search does. */
class LoggingMeter implements Meter {
  readonly calls: MeterCall[] = [];
  readonly #target: TraceTarget<unknown>;
  readonly #limits: RecordingLimits;
  readonly #filledSlots = new Set<number>();
  #stepCount = 0;
  #solutionCount = 0;

  constructor(target: TraceTarget<unknown>, limits: RecordingLimits) {
    this.#target = target;
    this.#limits = limits;
  }

  visit(slot: number): void {
    validateArgument('visit', 'slot', slot, 0, this.#target.slotCount - 1);
    if (this.calls.at(-1)?.method === 'visit') this.calls.pop();
    this.calls.push({ method: 'visit', slot });
  }

  place(slot: number, value: number, guess: boolean): boolean {
    validateArgument('place', 'slot', slot, 0, this.#target.slotCount - 1);
    validateArgument('place', 'value', value, this.#target.minValue, this.#target.maxValue);
    this.#addStep({ method: 'place', slot, value, guess: Boolean(guess) });
    this.#filledSlots.add(slot);
    return this.#canContinue();
  }

  undo(slot: number): void {
    validateArgument('undo', 'slot', slot, 0, this.#target.slotCount - 1);
    if (this.#filledSlots.delete(slot)) this.calls.push({ method: 'undo', slot });
  }

  solution(reportedValues: ArrayLike<number>): boolean {
    const values = Array.from(reportedValues ?? []);
    const message = this.#target.describeSolutionError(values);
    if (message) throw new Error(`invalid solution: ${message}`);
    this.#addStep({ method: 'solution', values });
    this.#solutionCount++;
    return this.#canContinue();
  }

  #addStep(call: MeterCall): void {
    // Unwinds a search that ignores `false`. The recording has ended by then, so the error is never reported.
    if (!this.#canContinue()) throw new Error('the search continued after the meter returned false');
    this.calls.push(call);
    this.#stepCount++;
  }

  /** Allows one step beyond the limit, which distinguishes a truncated trace from a complete one. */
  #canContinue(): boolean {
    return this.#stepCount <= this.#limits.steps && this.#solutionCount < this.#limits.solutions;
  }
}

function validateArgument(method: string, name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new Error(`meter.${method}: ${name} must be an integer from ${min} to ${max}; received ${String(value)}`);
}
