import type { Limits } from './limits.ts';

/**
 * Receives the events of a search. A slot is a 0-based cell or row index; a value is a 1-based digit or a 0-based
 * column. When a method returns false, the search must return immediately.
 */
export interface Meter {
  /** The search is about to try the values of this slot, in ascending order. */
  visit(slot: number): void;
  /** Reports one node. `guess` is true if another legal value remains for `slot`. */
  place(slot: number, value: number, guess: boolean): boolean;
  /** Reports that the placement in `slot` was reverted. */
  undo(slot: number): void;
  /** Reports a solution, as the value of every slot. */
  solution(values: ArrayLike<number>): boolean;
}

/** Only a plugin's search has `parameters`; the loader binds them. */
export type Search<Start, Parameters = void> = (start: Start, meter: Meter, parameters: Parameters) => void;

/** Reading the clock costs as much as several nodes, so it is read once per this many nodes. */
const POLL_INTERVAL_NODES = 1024;

/** Counts a search's nodes, guesses and solutions, and stops it at its limits. */
export class CountingMeter implements Meter {
  guesses = 0;
  solutionCount = 0;
  /** A node or time limit ended the search, so `solutionCount` is only a lower bound. */
  gaveUp = false;

  readonly #limits: Limits;
  readonly #deadline: number;
  readonly #onSolution?: (values: ArrayLike<number>, index: number) => void;
  #grantedNodeCount = 0;
  #remainingNodeCount = 0;

  constructor(limits: Limits, onSolution?: (values: ArrayLike<number>, index: number) => void) {
    this.#limits = limits;
    this.#deadline = limits.ms === Infinity ? Infinity : performance.now() + limits.ms;
    this.#onSolution = onSolution;
  }

  get nodes(): number {
    return this.#grantedNodeCount - this.#remainingNodeCount;
  }

  visit(_slot: number): void {}

  place(_slot: number, _value: number, guess: boolean): boolean {
    if (this.#remainingNodeCount === 0 && !this.#grantNodes()) return false;
    this.#remainingNodeCount--;
    this.guesses += +guess;
    return true;
  }

  undo(_slot: number): void {}

  solution(values: ArrayLike<number>): boolean {
    if (this.solutionCount >= this.#limits.solutions) return false;
    this.#onSolution?.(values, this.solutionCount);
    return ++this.solutionCount < this.#limits.solutions;
  }

  #grantNodes(): boolean {
    const nodeCount = Math.min(POLL_INTERVAL_NODES, this.#limits.nodes - this.#grantedNodeCount);
    if (nodeCount <= 0 || (this.#grantedNodeCount > 0 && performance.now() > this.#deadline)) {
      this.gaveUp = true;
      return false;
    }
    this.#remainingNodeCount = nodeCount | 0;
    this.#grantedNodeCount += nodeCount;
    return true;
  }
}
