// A *constraint* is satisfied exactly once by a solution: a cell has a digit, or a unit contains a given digit. Its
// *domain* is the bitmask of its remaining *values*: the digits of the cell, or the positions of the digit in the unit.
// A domain of size one is a naked or hidden single. Digits are zero-based here.
//
//   constraints:  | cells | digit 0: rows, columns, boxes | digit 1: rows, columns, boxes | ...

import type { Meter } from '../search/meter.ts';
import { getLowestBit } from '../util/bits.ts';
import type { Geometry } from './geometry.ts';
import { getIntersections, type Intersections } from './intersections.ts';
import { memoizeByGeometry } from './memoize.ts';

/** The domain of a satisfied constraint. No grid uses the sign bit, so it stays negative as values are removed. */
const SATISFIED = -1;
export const NO_CONSTRAINT = -1;

/** Applies singles and locked candidates to one grid, examining only the constraints that changed. */
export class Propagator {
  /** By constraint. With `placedCount` this is the complete state, so a search saves it by copying. */
  readonly domains: Int32Array;
  /** One-based digits. Cells whose placement was undone keep a stale digit. */
  readonly cells: Uint8Array;
  /** The constraint whose domain became empty, if any. */
  failedConstraint = NO_CONSTRAINT;
  placedCount = 0;

  readonly #geometry: Geometry;
  readonly #intersections: Intersections;
  readonly #placedCells: Uint16Array;
  readonly #digitsGiven: Int32Array;
  readonly #singleQueue: Uint16Array;
  readonly #lockedQueue: Uint16Array;
  #blankCount = 0;
  #singleCount = 0;
  #lockedCount = 0;

  constructor(geometry: Geometry) {
    const { cellCount, size } = geometry;
    this.#geometry = geometry;
    this.#intersections = getIntersections(geometry);
    this.domains = new Int32Array(4 * cellCount);
    this.cells = new Uint8Array(cellCount);
    this.#placedCells = new Uint16Array(cellCount);
    this.#digitsGiven = new Int32Array(3 * size);
    this.#singleQueue = new Uint16Array(4 * cellCount);
    this.#lockedQueue = new Uint16Array(3 * cellCount * size);
  }

  get isSolved(): boolean {
    return this.placedCount === this.#blankCount;
  }

  /** `givens` must not conflict. */
  loadGivens(givens: Uint8Array): void {
    const { size, cellCount, allDigits, rowOf, columnOf, boxOf } = this.#geometry;
    const { indexInBox } = this.#intersections;
    const given = this.#digitsGiven.fill(0);
    const domains = this.domains.fill(0);
    this.cells.set(givens);
    this.placedCount = this.#blankCount = 0;
    this.#clearQueues();
    for (let cell = 0; cell < cellCount; cell++) {
      if (givens[cell] === 0) continue;
      const digit = givens[cell] - 1;
      given[rowOf[cell]] |= 1 << digit;
      given[size + columnOf[cell]] |= 1 << digit;
      given[2 * size + boxOf[cell]] |= 1 << digit;
      this.#markSatisfied(cell, digit);
    }
    for (let cell = 0; cell < cellCount; cell++) {
      if (givens[cell] !== 0) continue;
      this.#blankCount++;
      const row = rowOf[cell];
      const column = columnOf[cell];
      const box = 2 * size + boxOf[cell];
      domains[cell] = allDigits & ~(given[row] | given[size + column] | given[box]);
      for (let digits = domains[cell]; digits !== 0; digits &= digits - 1) {
        const digitOffset = cellCount + 3 * size * getLowestBit(digits);
        domains[digitOffset + row] |= 1 << column;
        domains[digitOffset + size + column] |= 1 << row;
        domains[digitOffset + box] |= 1 << indexInBox[cell];
      }
    }
    for (let constraint = 0; constraint < domains.length; constraint++)
      if (domains[constraint] >= 0) this.#reduceDomain(constraint, 0);
  }

  /** Propagates to a fixed point or a conflict. Returns false if `meter` stopped the search. */
  propagateConstraints(meter: Meter): boolean {
    while (this.failedConstraint === NO_CONSTRAINT) {
      if (this.#singleCount > 0) {
        const constraint = this.#singleQueue[--this.#singleCount];
        const domain = this.domains[constraint];
        if (domain > 0 && !this.assignValue(constraint, getLowestBit(domain), meter, false)) return false;
      } else if (this.#lockedCount > 0) this.#applyLockedCandidates(this.#lockedQueue[--this.#lockedCount]);
      else break;
    }
    return true;
  }

  /** Makes the placement that `value` represents. Returns false if `meter` stopped the search. */
  assignValue(constraint: number, value: number, meter: Meter, isGuess: boolean): boolean {
    const cell = this.#getCell(constraint, value);
    const digit = this.#getDigit(constraint, value);
    if (!meter.place(cell, digit + 1, isGuess)) return false;
    const { size, cellCount, rowOf, columnOf, boxOf } = this.#geometry;
    const { indexInBox, boxRowMasks, boxColumnMasks } = this.#intersections;
    const digitOffset = cellCount + 3 * size * digit;
    const row = rowOf[cell];
    const column = columnOf[cell];
    const box = 2 * size + boxOf[cell];
    const otherDigits = this.domains[cell] ^ (1 << digit);
    const inRow = this.domains[digitOffset + row] ^ (1 << column);
    const inColumn = this.domains[digitOffset + size + column] ^ (1 << row);
    const inBox = this.domains[digitOffset + box] & ~(boxRowMasks[indexInBox[cell]] | boxColumnMasks[indexInBox[cell]]);
    this.#markSatisfied(cell, digit);
    this.cells[cell] = digit + 1;
    this.#placedCells[this.placedCount++] = cell;
    for (let digits = otherDigits; digits !== 0; digits &= digits - 1)
      this.#eliminateCandidate(cell, getLowestBit(digits));
    this.#eliminateCandidates(row, inRow, digit);
    this.#eliminateCandidates(size + column, inColumn, digit);
    this.#eliminateCandidates(box, inBox, digit);
    return true;
  }

  eliminateValue(constraint: number, value: number): void {
    this.#eliminateCandidate(this.#getCell(constraint, value), this.#getDigit(constraint, value));
  }

  /** Restores a fixed point that was saved after `placedCount` placements. */
  restoreState(domains: Int32Array, placedCount: number, meter: Meter): void {
    while (this.placedCount > placedCount) meter.undo(this.#placedCells[--this.placedCount]);
    this.domains.set(domains);
    this.#clearQueues();
  }

  #clearQueues(): void {
    this.#singleCount = this.#lockedCount = 0;
    this.failedConstraint = NO_CONSTRAINT;
  }

  #getCell(constraint: number, value: number): number {
    const { size, cellCount, unitCells } = this.#geometry;
    return constraint < cellCount
      ? constraint
      : unitCells[this.#intersections.constraintUnits[constraint] * size + value];
  }

  #getDigit(constraint: number, value: number): number {
    return constraint < this.#geometry.cellCount ? value : this.#intersections.constraintDigits[constraint];
  }

  #markSatisfied(cell: number, digit: number): void {
    const { size, cellCount, rowOf, columnOf, boxOf } = this.#geometry;
    const digitOffset = cellCount + 3 * size * digit;
    this.domains[cell] = SATISFIED;
    this.domains[digitOffset + rowOf[cell]] = SATISFIED;
    this.domains[digitOffset + size + columnOf[cell]] = SATISFIED;
    this.domains[digitOffset + 2 * size + boxOf[cell]] = SATISFIED;
  }

  #eliminateCandidates(unit: number, positions: number, digit: number): void {
    const { size, unitCells } = this.#geometry;
    for (let remaining = positions; remaining !== 0; remaining &= remaining - 1)
      this.#eliminateCandidate(unitCells[unit * size + getLowestBit(remaining)], digit);
  }

  /** Removes `digit`, which must be a candidate, from `cell`. */
  #eliminateCandidate(cell: number, digit: number): void {
    const { size, cellCount, rowOf, columnOf, boxOf } = this.#geometry;
    const digitOffset = cellCount + 3 * size * digit;
    this.#reduceDomain(cell, 1 << digit);
    this.#reduceDomain(digitOffset + rowOf[cell], 1 << columnOf[cell]);
    this.#reduceDomain(digitOffset + size + columnOf[cell], 1 << rowOf[cell]);
    this.#reduceDomain(digitOffset + 2 * size + boxOf[cell], 1 << this.#intersections.indexInBox[cell]);
  }

  #reduceDomain(constraint: number, removedValues: number): void {
    const remaining = this.domains[constraint] & ~removedValues;
    this.domains[constraint] = remaining;
    if (remaining < 0) return;
    if ((remaining & (remaining - 1)) === 0) {
      if (remaining === 0) this.failedConstraint = constraint;
      else this.#singleQueue[this.#singleCount++] = constraint;
      return;
    }
    const { firstIntersection, sharedMasks } = this.#intersections;
    const intersection = firstIntersection[constraint] + 2 * (31 - Math.clz32(remaining));
    if ((remaining & ~sharedMasks[intersection]) === 0 || (remaining & ~sharedMasks[intersection + 1]) === 0) {
      this.#lockedQueue[this.#lockedCount++] = constraint;
    }
  }

  /** The digit's positions all lie in one intersection, so it is eliminated from the rest of the other unit. */
  #applyLockedCandidates(constraint: number): void {
    const positions = this.domains[constraint];
    if (positions < 0) return;
    const { firstIntersection, sharedMasks, otherUnit, otherSharedMasks, constraintUnits, constraintDigits } =
      this.#intersections;
    let intersection = firstIntersection[constraint] + 2 * getLowestBit(positions);
    if ((positions & ~sharedMasks[intersection]) !== 0) intersection++;
    const other = otherUnit[intersection];
    const outside = this.domains[constraint - constraintUnits[constraint] + other] & ~otherSharedMasks[intersection];
    this.#eliminateCandidates(other, outside, constraintDigits[constraint]);
  }
}

export const getPropagator: (geometry: Geometry) => Propagator = memoizeByGeometry(
  (geometry) => new Propagator(geometry),
);
