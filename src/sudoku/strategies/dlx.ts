// Sudoku as exact cover. An *item* must be covered exactly once: a cell, or a digit in a row, a column or a box.
// An *option* is a candidate, and covers four items. The links 0 to 4 * cellCount - 1 head the items' lists. Each option
// has four links after those, contiguous from a multiple of four, so `link ^ 1`, `^ 2` and `^ 3` are its other three.

import type { Meter } from '../../search/meter.ts';
import { getLowestBit } from '../../util/bits.ts';
import { createStrategyFromSearch } from '../adapter.ts';
import type { Geometry } from '../geometry.ts';
import { memoizeByGeometry } from '../memoize.ts';
import type { Puzzle, SudokuStrategy } from '../strategy.ts';
import { UnitMasks } from '../unit-masks.ts';

class DancingLinks {
  /** By link. */
  readonly #up: Uint16Array;
  readonly #down: Uint16Array;
  readonly #linkItemIndices: Uint16Array;
  /** By item. The uncovered items form a circular list through `#root`. */
  readonly #left: Uint16Array;
  readonly #right: Uint16Array;
  readonly #optionCount: Uint8Array;
  readonly #covered: Uint8Array;
  readonly #root: number;
  /** Items with at most one option. Selecting these first avoids a scan of the item list. */
  readonly #forcedItems: Uint16Array;
  #forcedCount = 0;

  constructor({ size, cellCount }: Geometry) {
    const itemCount = 4 * cellCount;
    // 65,000 links at 25x25, which just fits 16 bits.
    const linkCount = itemCount * (size + 1);
    this.#up = new Uint16Array(linkCount);
    this.#down = new Uint16Array(linkCount);
    this.#linkItemIndices = new Uint16Array(linkCount);
    this.#left = new Uint16Array(itemCount + 1);
    this.#right = new Uint16Array(itemCount + 1);
    this.#optionCount = new Uint8Array(itemCount);
    this.#covered = new Uint8Array(itemCount);
    this.#forcedItems = new Uint16Array(2 * itemCount);
    this.#root = itemCount;
  }

  solvePuzzle(puzzle: Puzzle, meter: Meter): void {
    this.#linkOptions(puzzle);
    this.#linkItems();
    this.#searchSolutions(puzzle, meter);
  }

  /** Links only the candidates that the givens leave, which is faster than covering the givens in a full matrix. */
  #linkOptions(puzzle: Puzzle): void {
    const { size, cellCount, cells, rowOf, columnOf, boxOf } = puzzle;
    const masks = new UnitMasks(puzzle);
    for (let item = 0; item < this.#root; item++) this.#up[item] = this.#down[item] = item;
    this.#optionCount.fill(0);
    this.#covered.fill(0);
    let link = this.#root;
    for (let cell = 0; cell < cellCount; cell++) {
      const row = cellCount + rowOf[cell] * size;
      const column = 2 * cellCount + columnOf[cell] * size;
      const box = 3 * cellCount + boxOf[cell] * size;
      if (cells[cell] !== 0) {
        const digit = cells[cell] - 1;
        this.#covered[cell] = this.#covered[row + digit] = 1;
        this.#covered[column + digit] = this.#covered[box + digit] = 1;
        continue;
      }
      for (let digits = masks.getCandidates(cell); digits !== 0; digits &= digits - 1) {
        const digit = getLowestBit(digits);
        this.#appendLink(link++, cell);
        this.#appendLink(link++, row + digit);
        this.#appendLink(link++, column + digit);
        this.#appendLink(link++, box + digit);
      }
    }
  }

  #appendLink(link: number, item: number): void {
    this.#linkItemIndices[link] = item;
    this.#up[link] = this.#up[item];
    this.#down[link] = item;
    this.#down[this.#up[item]] = link;
    this.#up[item] = link;
    this.#optionCount[item]++;
  }

  #linkItems(): void {
    this.#forcedCount = 0;
    let last = this.#root;
    for (let item = 0; item <= this.#root; item++) {
      if (item < this.#root && this.#covered[item]) continue;
      this.#right[last] = item;
      this.#left[item] = last;
      last = item;
      if (item < this.#root && this.#optionCount[item] < 2) this.#forcedItems[this.#forcedCount++] = item;
    }
  }

  #searchSolutions(puzzle: Puzzle, meter: Meter): boolean {
    if (this.#right[this.#root] === this.#root) return meter.solution(puzzle.cells);
    const down = this.#down;
    const linkItemIndices = this.#linkItemIndices;
    const item = this.#selectItem();
    if (this.#optionCount[item] === 0) return true;
    this.#coverItem(item);
    for (let link = down[item]; link !== item; link = down[link]) {
      const cell = linkItemIndices[link & ~3];
      const digit = (linkItemIndices[(link & ~3) + 1] % puzzle.size) + 1;
      if (!meter.place(cell, digit, down[link] !== item)) return false;
      puzzle.cells[cell] = digit;
      for (let other = 1; other < 4; other++) this.#coverItem(linkItemIndices[link ^ other]);
      if (!this.#searchSolutions(puzzle, meter)) return false;
      for (let other = 3; other > 0; other--) this.#uncoverItem(linkItemIndices[link ^ other]);
      this.#forcedCount = 0;
      meter.undo(cell);
    }
    this.#uncoverItem(item);
    return true;
  }

  #selectItem(): number {
    while (this.#forcedCount > 0) {
      const item = this.#forcedItems[--this.#forcedCount];
      if (!this.#covered[item]) return item;
    }
    const right = this.#right;
    const optionCount = this.#optionCount;
    let best = right[this.#root];
    for (let item = right[best]; item !== this.#root && optionCount[best] > 1; item = right[item]) {
      if (optionCount[item] < optionCount[best]) best = item;
    }
    return best;
  }

  #coverItem(item: number): void {
    const up = this.#up;
    const down = this.#down;
    this.#covered[item] = 1;
    this.#right[this.#left[item]] = this.#right[item];
    this.#left[this.#right[item]] = this.#left[item];
    for (let link = down[item]; link !== item; link = down[link]) {
      for (let other = 1; other < 4; other++) {
        const hidden = link ^ other;
        const affectedItem = this.#linkItemIndices[hidden];
        down[up[hidden]] = down[hidden];
        up[down[hidden]] = up[hidden];
        if (--this.#optionCount[affectedItem] < 2) this.#forcedItems[this.#forcedCount++] = affectedItem;
      }
    }
  }

  #uncoverItem(item: number): void {
    const up = this.#up;
    const down = this.#down;
    for (let link = up[item]; link !== item; link = up[link]) {
      for (let other = 3; other > 0; other--) {
        const hidden = link ^ other;
        down[up[hidden]] = up[down[hidden]] = hidden;
        this.#optionCount[this.#linkItemIndices[hidden]]++;
      }
    }
    this.#right[this.#left[item]] = this.#left[this.#right[item]] = item;
    this.#covered[item] = 0;
  }
}

const getDancingLinks = memoizeByGeometry((geometry) => new DancingLinks(geometry));

export const dlx: SudokuStrategy = createStrategyFromSearch(
  { name: 'dlx', summary: 'Exact cover by dancing links, taking the item with the fewest options' },
  (puzzle, meter) => getDancingLinks(puzzle).solvePuzzle(puzzle, meter),
);
