import type { Meter } from '../../search/meter.ts';
import { countBits, getLowestBit } from '../../util/bits.ts';
import { createStrategyFromSearch } from '../adapter.ts';
import type { Geometry } from '../geometry.ts';
import { memoizeByGeometry } from '../memoize.ts';
import { getPropagator, NO_CONSTRAINT, type Propagator } from '../propagator.ts';
import type { SudokuStrategy } from '../strategy.ts';

/** An early wrong guess can dominate the search of a large grid, so it restarts after this many conflicts. */
const INITIAL_RESTART_THRESHOLD = 100;
const RESTART_GROWTH_FACTOR = 1.5;
/** Conflict weights are halved after this many conflicts, so that branching favors recent ones. */
const WEIGHT_HALF_LIFE = 64;
const WEIGHT_INCREMENT = 1 << 16;

/** A guess, and the state before it. */
interface Frame {
  domains: Int32Array;
  placedCount: number;
  constraint: number;
  value: number;
}

class PropagatingSearch {
  readonly #propagator: Propagator;
  /** By constraint: its decayed conflict count in the current puzzle. */
  readonly #conflictWeights: Int32Array;
  readonly #frames: Frame[] = [];

  constructor(geometry: Geometry) {
    this.#propagator = getPropagator(geometry);
    this.#conflictWeights = new Int32Array(this.#propagator.domains.length);
  }

  solvePuzzle(givens: Uint8Array, meter: Meter): void {
    const propagator = this.#propagator;
    propagator.loadGivens(givens);
    const weights = this.#conflictWeights.fill(0);
    let depth = 0;
    let conflictCount = 0;
    let restartThreshold = INITIAL_RESTART_THRESHOLD;
    while (propagator.propagateConstraints(meter)) {
      if (propagator.failedConstraint !== NO_CONSTRAINT) {
        weights[propagator.failedConstraint] += WEIGHT_INCREMENT;
        if (++conflictCount % WEIGHT_HALF_LIFE === 0)
          for (let constraint = 0; constraint < weights.length; constraint++) weights[constraint] >>= 1;
      } else if (propagator.isSolved) {
        if (!meter.solution(propagator.cells)) return;
        // Disable restarts: a restart would report this solution again.
        restartThreshold = Infinity;
      } else {
        if (!this.#makeGuess(depth++, meter)) return;
        continue;
      }
      if (depth === 0) return;
      const shouldRestart = conflictCount > restartThreshold && depth > 1;
      depth = shouldRestart ? 0 : depth - 1;
      const { domains, placedCount, constraint, value } = this.#frames[depth];
      propagator.restoreState(domains, placedCount, meter);
      if (shouldRestart) {
        conflictCount = 0;
        restartThreshold *= RESTART_GROWTH_FACTOR;
      } else propagator.eliminateValue(constraint, value);
    }
  }

  #makeGuess(depth: number, meter: Meter): boolean {
    const propagator = this.#propagator;
    this.#frames[depth] ??= { domains: propagator.domains.slice(), placedCount: 0, constraint: 0, value: 0 };
    const frame = this.#frames[depth];
    frame.domains.set(propagator.domains);
    frame.placedCount = propagator.placedCount;
    frame.constraint = this.#selectConstraint();
    frame.value = getLowestBit(propagator.domains[frame.constraint]);
    return propagator.assignValue(frame.constraint, frame.value, meter, true);
  }

  /** Returns the constraint with the smallest domain. The highest conflict weight breaks ties. */
  #selectConstraint(): number {
    const { domains } = this.#propagator;
    const weights = this.#conflictWeights;
    let best = NO_CONSTRAINT;
    let minDomainSize = 32;
    let maxWeight = -1;
    for (let constraint = 0; constraint < domains.length; constraint++) {
      // After propagation, every unsatisfied constraint has at least two values.
      if (domains[constraint] < 0 || (minDomainSize === 2 && weights[constraint] <= maxWeight)) continue;
      const domainSize = countBits(domains[constraint]);
      if (domainSize < minDomainSize || (domainSize === minDomainSize && weights[constraint] > maxWeight)) {
        best = constraint;
        minDomainSize = domainSize;
        maxWeight = weights[constraint];
      }
    }
    return best;
  }
}

const getSearch = memoizeByGeometry((geometry) => new PropagatingSearch(geometry));

export const propagate: SudokuStrategy = createStrategyFromSearch(
  { name: 'propagate', summary: 'Singles and locked candidates, then the fewest choices' },
  (puzzle, meter) => getSearch(puzzle).solvePuzzle(puzzle.cells, meter),
);
