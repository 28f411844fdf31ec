import { releaseBuffer } from '../../util/buffer.ts';
import { allocateWords } from './allocate.ts';

export const NOT_FOUND = -1;

const INITIAL_SLOT_COUNT = 1 << 12;
const MAX_LOAD_FACTOR = 0.75;

/** Maps 32-bit hashes to entry numbers, by linear probing. Different keys may share a hash, so the caller compares. */
export class HashIndex {
  /** Pairs of a hash and its entry number plus 1, which is 0 in an empty slot. */
  #slots: Int32Array = new Int32Array(2 * INITIAL_SLOT_COUNT);
  #entryCount = 0;

  /** Returns the entry that has `hash` and satisfies `isMatch`, or NOT_FOUND. */
  findEntry(hash: number, isMatch: (entry: number) => boolean): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let offset = (hash << 1) & mask; slots[offset + 1] !== 0; offset = (offset + 2) & mask) {
      if (slots[offset] === hash && isMatch(slots[offset + 1] - 1)) return slots[offset + 1] - 1;
    }
    return NOT_FOUND;
  }

  addEntry(hash: number, entry: number): void {
    if (++this.#entryCount > (MAX_LOAD_FACTOR * this.#slots.length) / 2) this.#doubleSlots();
    this.#fillSlot(hash, entry + 1);
  }

  #fillSlot(hash: number, value: number): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let offset = (hash << 1) & mask;
    while (slots[offset + 1] !== 0) offset = (offset + 2) & mask;
    slots[offset] = hash;
    slots[offset + 1] = value;
  }

  #doubleSlots(): void {
    const oldSlots = this.#slots;
    this.#slots = allocateWords(2 * oldSlots.length, this.#entryCount);
    for (let offset = 0; offset < oldSlots.length; offset += 2) {
      if (oldSlots[offset + 1] !== 0) this.#fillSlot(oldSlots[offset], oldSlots[offset + 1]);
    }
    releaseBuffer(oldSlots);
  }
}
