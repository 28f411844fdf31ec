import type { Random } from '../util/random.ts';
import { type Box, getGeometry } from './geometry.ts';
import type { Batch } from './strategy.ts';

/** A random permutation of rows or columns that keeps each band or stack contiguous. */
class LinePermutation {
  readonly lines: Uint8Array;
  readonly #groups: Uint8Array;
  readonly #members: Uint8Array;

  constructor(groupCount: number, groupSize: number) {
    this.lines = new Uint8Array(groupCount * groupSize);
    this.#groups = new Uint8Array(groupCount);
    this.#members = new Uint8Array(groupSize);
    this.resetLines();
  }

  resetLines(): void {
    fillWithIndices(this.lines);
    fillWithIndices(this.#groups);
    fillWithIndices(this.#members);
  }

  shuffleLines(random: Random): void {
    const groups = random.shuffleItems(this.#groups);
    let offset = 0;
    for (let group = 0; group < groups.length; group++) {
      const members = random.shuffleItems(this.#members);
      const first = groups[group] * members.length;
      for (let member = 0; member < members.length; member++) this.lines[offset++] = first + members[member];
    }
  }
}

function fillWithIndices(values: Uint8Array): void {
  for (let index = 0; index < values.length; index++) values[index] = index;
}

/**
 * A permutation of digits, bands, stacks, rows and columns and, for square boxes, an optional transposition. Clue
 * counts and solution counts are invariant under it. It starts as the identity.
 */
export class GridSymmetry {
  readonly #rowOrder: LinePermutation;
  readonly #columnOrder: LinePermutation;
  /** Maps 0 to itself. */
  readonly #digitMap: Uint8Array;
  readonly #digits: Uint8Array;
  readonly #canTranspose: boolean;
  #isTransposed = false;

  constructor([boxRows, boxColumns]: Box) {
    this.#rowOrder = new LinePermutation(boxColumns, boxRows);
    this.#columnOrder = new LinePermutation(boxRows, boxColumns);
    this.#digitMap = new Uint8Array(boxRows * boxColumns + 1);
    this.#digits = this.#digitMap.subarray(1);
    this.#canTranspose = boxRows === boxColumns;
    this.resetToIdentity();
  }

  /** Returns symmetries whose compositions are all symmetries of `box`. */
  static createGenerators(box: Box): GridSymmetry[] {
    const size = box[0] * box[1];
    const generators: GridSymmetry[] = [];
    // A swap of the first two blocks and a rotation of all generate every permutation of the blocks.
    const addGenerators = (
      getValues: (symmetry: GridSymmetry) => Uint8Array,
      blockLength: number,
      end: number,
    ): void => {
      for (const length of [2 * blockLength, end]) {
        const symmetry = new GridSymmetry(box);
        const values = getValues(symmetry);
        values.set([...values.subarray(blockLength, length), ...values.subarray(0, blockLength)]);
        generators.push(symmetry);
      }
    };
    addGenerators((symmetry) => symmetry.#digits, 1, size);
    addGenerators((symmetry) => symmetry.#rowOrder.lines, 1, box[0]);
    addGenerators((symmetry) => symmetry.#rowOrder.lines, box[0], size);
    addGenerators((symmetry) => symmetry.#columnOrder.lines, 1, box[1]);
    addGenerators((symmetry) => symmetry.#columnOrder.lines, box[1], size);
    const transposition = new GridSymmetry(box);
    transposition.#isTransposed = true;
    return transposition.#canTranspose ? [...generators, transposition] : generators;
  }

  resetToIdentity(): void {
    this.#rowOrder.resetLines();
    this.#columnOrder.resetLines();
    fillWithIndices(this.#digitMap);
    this.#isTransposed = false;
  }

  /** Becomes a uniformly random symmetry. Which one depends on `random` and on the current symmetry. */
  shuffleSymmetry(random: Random): void {
    random.shuffleItems(this.#digits);
    this.#rowOrder.shuffleLines(random);
    this.#columnOrder.shuffleLines(random);
    this.#isTransposed = this.#canTranspose && random.nextInteger(2) === 1;
  }

  /** Writes the image of the grid at `sourceStart` of `source` to `targetStart` of `target`. */
  transformGrid(source: Uint8Array, sourceStart: number, target: Uint8Array, targetStart: number): void {
    const rows = this.#rowOrder.lines;
    const columns = this.#columnOrder.lines;
    const digitMap = this.#digitMap;
    const size = rows.length;
    const rowStep = this.#isTransposed ? 1 : size;
    const columnStep = this.#isTransposed ? size : 1;
    for (let row = 0, offset = targetStart; row < size; row++) {
      const sourceOffset = sourceStart + rows[row] * rowStep;
      for (let column = 0; column < size; column++)
        target[offset++] = digitMap[source[sourceOffset + columns[column] * columnStep]];
    }
  }
}

/** Applies a random symmetry to each puzzle. */
export function shuffleBatch({ box, count, cells }: Batch, random: Random): Batch {
  const { cellCount } = getGeometry(box);
  const symmetry = new GridSymmetry(box);
  const shuffled = new Uint8Array(count * cellCount);
  for (let start = 0; start < shuffled.length; start += cellCount) {
    symmetry.shuffleSymmetry(random);
    symmetry.transformGrid(cells, start, shuffled, start);
  }
  return { box, count, cells: shuffled };
}
