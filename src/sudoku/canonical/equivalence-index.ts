import { mixBits } from '../../util/random.ts';
import { type Box, getGeometry } from '../geometry.ts';
import { GridStore } from './grid-store.ts';
import { HashIndex, NOT_FOUND } from './hash-index.ts';
import { canonicalizeBatch } from './minlex.ts';

/** The stored puzzle that another one duplicates. */
export interface Match {
  inputIndex: number;
  line: number;
  isIdentical: boolean;
}

/** `form` is the entry of the puzzle's canonical form plus 1, or 0 while that is not stored. */
const FIELD = { inputIndex: 0, line: 1, form: 2 };

/**
 * An exact set of equivalence classes of one box shape. It stores the first puzzle of each class under the hash of its
 * canonical form. The form itself is recomputed and stored only when that hash recurs, which halves the memory.
 */
export class EquivalenceIndex {
  readonly #box: Box;
  readonly #hashWords: (words: Int32Array) => number;
  readonly #puzzles: GridStore;
  readonly #forms: GridStore;
  readonly #classes = new HashIndex();
  /** Further members of the classes, by the hash of the puzzle itself. */
  readonly #variants = new HashIndex();
  /** The arguments of the current `matchPuzzle` call, packed. */
  readonly #puzzle: Int32Array;
  readonly #form: Int32Array;
  readonly #scratchCells: Uint8Array;
  readonly #scratchWords: Int32Array;
  readonly #match: Match = { inputIndex: 0, line: 0, isIdentical: false };

  /** The results do not depend on `hashWords`. */
  constructor(box: Box, hashWords = computeHash) {
    const { cellCount } = getGeometry(box);
    this.#box = box;
    this.#hashWords = hashWords;
    this.#puzzles = new GridStore(cellCount, Object.keys(FIELD).length);
    this.#forms = new GridStore(cellCount, 0);
    this.#puzzle = this.#puzzles.createPackedGrid();
    this.#form = this.#puzzles.createPackedGrid();
    this.#scratchCells = new Uint8Array(cellCount);
    this.#scratchWords = this.#puzzles.createPackedGrid();
  }

  /**
   * Looks up the puzzle at `start` of `cells`, whose canonical form is at `start` of `forms`. Returns an identical
   * stored puzzle if there is one, and else the first of its class, in an object that the next call overwrites.
   * The puzzle is stored if its class is new or, with `storesVariants`, if no identical one is.
   */
  matchPuzzle(
    cells: Uint8Array,
    forms: Uint8Array,
    start: number,
    inputIndex: number,
    line: number,
    storesVariants: boolean,
  ): Match | undefined {
    this.#puzzles.packGrid(cells, start, this.#puzzle);
    this.#forms.packGrid(forms, start, this.#form);
    const formHash = this.#hashWords(this.#form);
    const firstEntry = this.#classes.findEntry(formHash, this.#isEquivalent);
    if (firstEntry === NOT_FOUND) {
      this.#classes.addEntry(formHash, this.#storePuzzle(inputIndex, line));
      return undefined;
    }
    if (this.#isIdentical(firstEntry)) return this.#describeMatch(firstEntry, true);
    const puzzleHash = this.#hashWords(this.#puzzle);
    const variantEntry = this.#variants.findEntry(puzzleHash, this.#isIdentical);
    if (variantEntry !== NOT_FOUND) return this.#describeMatch(variantEntry, true);
    if (storesVariants) this.#variants.addEntry(puzzleHash, this.#storePuzzle(inputIndex, line));
    return this.#describeMatch(firstEntry, false);
  }

  readonly #isIdentical = (entry: number): boolean => this.#puzzles.hasGrid(entry, this.#puzzle);

  readonly #isEquivalent = (entry: number): boolean =>
    this.#isIdentical(entry) || this.#forms.hasGrid(this.#loadForm(entry), this.#form);

  /** Returns the entry in `#forms` for the entry `puzzleEntry` of `#puzzles`. */
  #loadForm(puzzleEntry: number): number {
    if (this.#puzzles.getField(puzzleEntry, FIELD.form) === 0) {
      const cells = this.#scratchCells;
      this.#puzzles.unpackGrid(puzzleEntry, cells);
      this.#forms.packGrid(canonicalizeBatch({ box: this.#box, count: 1, cells }, cells), 0, this.#scratchWords);
      this.#puzzles.setField(puzzleEntry, FIELD.form, this.#forms.addEntry(this.#scratchWords) + 1);
    }
    return this.#puzzles.getField(puzzleEntry, FIELD.form) - 1;
  }

  #storePuzzle(inputIndex: number, line: number): number {
    const entry = this.#puzzles.addEntry(this.#puzzle);
    this.#puzzles.setField(entry, FIELD.inputIndex, inputIndex);
    this.#puzzles.setField(entry, FIELD.line, line);
    return entry;
  }

  #describeMatch(entry: number, isIdentical: boolean): Match {
    this.#match.inputIndex = this.#puzzles.getField(entry, FIELD.inputIndex);
    this.#match.line = this.#puzzles.getField(entry, FIELD.line);
    this.#match.isIdentical = isIdentical;
    return this.#match;
  }
}

function computeHash(words: Int32Array): number {
  let hash = 0;
  for (let index = 0; index < words.length; index++) hash = mixBits(hash ^ words[index]);
  return hash;
}
