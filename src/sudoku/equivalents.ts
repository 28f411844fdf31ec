import type { Random } from '../util/random.ts';
import { type Box, getGeometry } from './geometry.ts';
import { GridSymmetry } from './symmetry.ts';

/** Parallel arrays of grids. */
export interface GridPairs {
  puzzles: Uint8Array;
  solutions: Uint8Array;
}

/** After this many repeats in a row, the sample is almost certainly more than half of the class. */
const MAX_CONSECUTIVE_REPEATS = 64;

/** Draws equivalents of puzzles uniformly at random, without replacement, and appends them to its own arrays. */
export class EquivalentSampler implements GridPairs {
  readonly puzzles: Uint8Array;
  readonly solutions: Uint8Array;
  rowCount = 0;
  readonly #box: Box;
  readonly #cellCount: number;
  readonly #sampleSize: number;
  readonly #symmetry: GridSymmetry;
  readonly #puzzleView: DataView;
  /** A hash set of rows, each plus 1. A row of an earlier puzzle counts as an empty slot. */
  readonly #slots: Int32Array;

  /** Has room for `sampleSize` equivalents of each of `puzzleCount` puzzles. */
  constructor(box: Box, sampleSize: number, puzzleCount: number) {
    this.#box = box;
    this.#cellCount = getGeometry(box).cellCount;
    this.#sampleSize = sampleSize;
    this.#symmetry = new GridSymmetry(box);
    this.puzzles = new Uint8Array(puzzleCount * sampleSize * this.#cellCount);
    this.solutions = new Uint8Array(this.puzzles.length);
    this.#puzzleView = new DataView(this.puzzles.buffer);
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * sampleSize)));
  }

  /** Appends equivalents of the pair at index `row` of `source`. Returns their count: the sample or the class size. */
  appendSample(source: GridPairs, row: number, random: Random): number {
    const cellCount = this.#cellCount;
    const symmetry = this.#symmetry;
    const firstRow = this.rowCount;
    const endRow = firstRow + this.#sampleSize;
    symmetry.resetToIdentity();
    for (let repeatCount = 0; this.rowCount < endRow; ) {
      symmetry.shuffleSymmetry(random);
      symmetry.transformGrid(source.puzzles, row * cellCount, this.puzzles, this.rowCount * cellCount);
      if (this.#sampleSize === 1 || this.#addIfDistinct(this.rowCount, firstRow)) {
        symmetry.transformGrid(source.solutions, row * cellCount, this.solutions, this.rowCount++ * cellCount);
        repeatCount = 0;
      } else if (++repeatCount === MAX_CONSECUTIVE_REPEATS) {
        this.#appendFromRemainder(firstRow, endRow, random);
        break;
      }
    }
    return this.rowCount - firstRow;
  }

  /** Adds `row` to the set, unless its puzzle equals that of a row from `firstRow` on. */
  #addIfDistinct(row: number, firstRow: number): boolean {
    const cellCount = this.#cellCount;
    const start = row * cellCount;
    let hash = 0;
    for (let offset = start; offset + 4 <= start + cellCount; offset += 4) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ this.#puzzleView.getInt32(offset, true), 0x9e3779b1);
    }
    const slots = this.#slots;
    let slot = hash >>> Math.clz32(slots.length - 1);
    for (; slots[slot] > firstRow; slot = (slot + 1) & (slots.length - 1)) {
      const otherStart = (slots[slot] - 1) * cellCount;
      let cell = 0;
      while (cell < cellCount && this.puzzles[start + cell] === this.puzzles[otherStart + cell]) cell++;
      if (cell === cellCount) return false;
    }
    slots[slot] = row + 1;
    return true;
  }

  /** Enumerates the whole class breadth first, and appends members that were not drawn, in random order. */
  #appendFromRemainder(firstRow: number, endRow: number, random: Random): void {
    const cellCount = this.#cellCount;
    // A member is a puzzle followed by its solution, as a string, which takes less memory than an array.
    const members = new Map<string, string>();
    const source = Buffer.alloc(2 * cellCount);
    const image = Buffer.alloc(2 * cellCount);
    for (let start = firstRow * cellCount; start < this.rowCount * cellCount; start += cellCount) {
      image.set(this.puzzles.subarray(start, start + cellCount));
      image.set(this.solutions.subarray(start, start + cellCount), cellCount);
      members.set(image.toString('latin1', 0, cellCount), image.toString('latin1'));
    }
    const generators = GridSymmetry.createGenerators(this.#box);
    for (const member of members.values()) {
      source.write(member, 'latin1');
      for (const generator of generators) {
        generator.transformGrid(source, 0, image, 0);
        const puzzle = image.toString('latin1', 0, cellCount);
        if (members.has(puzzle)) continue;
        generator.transformGrid(source, cellCount, image, cellCount);
        members.set(puzzle, image.toString('latin1'));
      }
    }
    const remainder = random.shuffleItems([...members.values()].slice(this.rowCount - firstRow));
    for (const member of remainder.slice(0, endRow - this.rowCount)) {
      source.write(member, 'latin1');
      this.puzzles.set(source.subarray(0, cellCount), this.rowCount * cellCount);
      this.solutions.set(source.subarray(cellCount), this.rowCount++ * cellCount);
    }
  }
}
