import type { Meter } from './meter.ts';

/** A problem that is solved one choice at a time. `path` holds the applied choices, oldest first. */
export interface Problem<Choice> {
  /** Returns the candidates for the next choice, in search order. It is fully consumed before any is applied. */
  choices(path: readonly Choice[]): Iterable<Choice>;
  /** Returns false to prune `choice` and its subtree. */
  isValid(choice: Choice, path: readonly Choice[]): boolean;
  /** Updates the problem's own state for `choice`. */
  apply(choice: Choice): void;
  /** Reverses `apply`. */
  undo(choice: Choice): void;
  /** Whether `path` is a solution. The search does not extend a solution. */
  isSolution(path: readonly Choice[]): boolean;
}

/** Uses an explicit stack, so that depth is bounded by memory and not by the call stack. */
export class DepthFirstSearch<Choice> {
  readonly path: Choice[] = [];
  readonly #problem: Problem<Choice>;
  readonly #meter: Pick<Meter, 'place'>;
  readonly #hasTimedOut?: () => boolean;
  /** The valid choices of every node on the path. Those of `depth` end at `#endIndices[depth]`. */
  readonly #choices: Choice[] = [];
  readonly #endIndices: number[] = [];
  /** For each depth, the index of its first untried choice. */
  readonly #nextIndices: number[] = [];
  #isAtSolution = false;

  /** `hasTimedOut` is polled for every candidate, since a problem may reject all of them without reaching the meter. */
  constructor(problem: Problem<Choice>, meter: Pick<Meter, 'place'>, hasTimedOut?: () => boolean) {
    this.#problem = problem;
    this.#meter = meter;
    this.#hasTimedOut = hasTimedOut;
  }

  /** Returns true with a solution in `path`, or false when the tree is exhausted or a limit is reached. */
  findNextSolution(): boolean {
    const { path } = this;
    const problem = this.#problem;
    const hasTimedOut = this.#hasTimedOut;
    const choices = this.#choices;
    const endIndices = this.#endIndices;
    const nextIndices = this.#nextIndices;
    for (;;) {
      let depth = path.length;
      let nextIndex = depth === 0 ? 0 : endIndices[depth - 1];
      let endIndex = nextIndex;
      if (this.#isAtSolution) this.#isAtSolution = false;
      else if (problem.isSolution(path)) {
        this.#isAtSolution = true;
        return true;
      } else {
        for (const choice of problem.choices(path)) {
          if (hasTimedOut?.()) return false;
          if (problem.isValid(choice, path)) choices[endIndex++] = choice;
        }
      }
      endIndices[depth] = endIndex;
      nextIndices[depth] = nextIndex;
      while (nextIndex === endIndex) {
        if (depth === 0) return false;
        problem.undo(path.pop() as Choice);
        nextIndex = nextIndices[--depth];
        endIndex = endIndices[depth];
      }
      if (hasTimedOut?.() || !this.#meter.place(depth, 0, endIndex - nextIndex > 1)) return false;
      nextIndices[depth] = nextIndex + 1;
      problem.apply(choices[nextIndex]);
      path.push(choices[nextIndex]);
    }
  }

  undoAllChoices(): void {
    while (this.path.length > 0) this.#problem.undo(this.path.pop() as Choice);
  }
}
