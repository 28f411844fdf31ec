import { countBits, getLowestBit } from '../../util/bits.ts';
import type { Random } from '../../util/random.ts';
import type { Geometry } from '../geometry.ts';

/**
 * Generates random solved grids without search, so that it is fast at every size. Each box first assigns its digits to
 * its columns; each row then selects one assigned digit per column. Both steps are perfect matchings in regular
 * bipartite graphs, which always exist (Kőnig's theorem). Every solved grid is reachable.
 */
export class SolutionGenerator {
  readonly #geometry: Geometry;
  /** The current matching: the allowed digit mask of each slot, and the matched slot of each zero-based digit. */
  readonly #allowed: Int32Array;
  readonly #matchedSlots: Uint8Array;
  #unmatchedDigits = 0;
  #visitedDigits = 0;
  /** By column: the digits that no box has assigned to it, and those that the current band has assigned. */
  readonly #unassignedDigits: Int32Array;
  readonly #assignedDigits: Int32Array;

  constructor(geometry: Geometry) {
    this.#geometry = geometry;
    this.#allowed = new Int32Array(geometry.size);
    this.#matchedSlots = new Uint8Array(geometry.size);
    this.#unassignedDigits = new Int32Array(geometry.size);
    this.#assignedDigits = new Int32Array(geometry.size);
  }

  generateSolution(random: Random): Uint8Array {
    const { size, cellCount, allDigits, box } = this.#geometry;
    const grid = new Uint8Array(cellCount);
    this.#unassignedDigits.fill(allDigits);
    for (let row = 0; row < size; row++) {
      if (row % box[0] === 0)
        for (let column = 0; column < size; column += box[1]) this.#assignBoxDigits(column, random);
      this.#allowed.set(this.#assignedDigits);
      this.#findMatching(random);
      for (let digit = 0; digit < size; digit++) {
        const column = this.#matchedSlots[digit];
        grid[row * size + column] = digit + 1;
        this.#assignedDigits[column] ^= 1 << digit;
      }
    }
    return grid;
  }

  #assignBoxDigits(firstColumn: number, random: Random): void {
    const { size, box } = this.#geometry;
    for (let slot = 0; slot < size; slot++) this.#allowed[slot] = this.#unassignedDigits[firstColumn + (slot % box[1])];
    this.#findMatching(random);
    for (let digit = 0; digit < size; digit++) {
      const column = firstColumn + (this.#matchedSlots[digit] % box[1]);
      this.#unassignedDigits[column] ^= 1 << digit;
      this.#assignedDigits[column] |= 1 << digit;
    }
  }

  #findMatching(random: Random): void {
    this.#unmatchedDigits = this.#geometry.allDigits;
    for (let slot = 0; slot < this.#geometry.size; slot++) {
      this.#visitedDigits = 0;
      this.#augmentMatching(slot, random);
    }
  }

  /** Finds an augmenting path: matches `slot` to an unmatched digit, or to one whose slot can be rematched. */
  #augmentMatching(slot: number, random: Random): boolean {
    for (
      let candidates = this.#allowed[slot] & ~this.#visitedDigits;
      candidates !== 0;
      candidates &= ~this.#visitedDigits
    ) {
      const unmatchedDigits = candidates & this.#unmatchedDigits;
      const digit = selectRandomBit(unmatchedDigits || candidates, random);
      this.#visitedDigits |= 1 << digit;
      if (unmatchedDigits !== 0 || this.#augmentMatching(this.#matchedSlots[digit], random)) {
        this.#unmatchedDigits &= ~(1 << digit);
        this.#matchedSlots[digit] = slot;
        return true;
      }
    }
    return false;
  }
}

function selectRandomBit(mask: number, random: Random): number {
  let remaining = mask;
  for (let skip = random.nextInteger(countBits(mask)); skip > 0; skip--) remaining &= remaining - 1;
  return getLowestBit(remaining);
}
