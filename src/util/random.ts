const GOLDEN_RATIO = 0x9e3779b9;

export function mixBits(word: number): number {
  const firstRound = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const secondRound = Math.imul(firstRound ^ (firstRound >>> 13), 0xc2b2ae35);
  return secondRound ^ (secondRound >>> 16);
}

/** A seeded, platform-independent random number generator. Each `stream` of a seed is a separate sequence. */
export class Random {
  #counter: number;
  readonly #key: number;

  constructor(seed: number, stream = 0) {
    this.#key = mixBits(mixBits(seed + GOLDEN_RATIO) + Math.floor(seed / 2 ** 32)) ^ mixBits(~stream);
    this.#counter = mixBits(stream + GOLDEN_RATIO);
  }

  /** Returns an integer from 0 to `bound` - 1. */
  nextInteger(bound: number): number {
    this.#counter = (this.#counter + GOLDEN_RATIO) | 0;
    return Math.floor(((mixBits(mixBits(this.#counter) ^ this.#key) >>> 0) * bound) / 2 ** 32);
  }

  /** Shuffles in place. */
  shuffleItems<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let index = items.length - 1; index > 0; index--) {
      const swapIndex = this.nextInteger(index + 1);
      const item = items[index];
      items[index] = items[swapIndex];
      items[swapIndex] = item;
    }
    return items;
  }

  /** Returns a random permutation of 0 to `length` - 1. */
  createPermutation(length: number): number[] {
    return this.shuffleItems(Array.from({ length }, (_, index) => index));
  }
}
