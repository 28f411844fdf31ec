import { allocateWords } from './allocate.ts';

const CELLS_PER_WORD = 8;
const PAGE_SHIFT = 16;
const PAGE_MASK = (1 << PAGE_SHIFT) - 1;

/** An append-only list of grids up to 9x9, at four bits per cell, each followed by `fieldCount` unsigned integers. */
export class GridStore {
  readonly #cellCount: number;
  readonly #gridWordCount: number;
  readonly #entryWordCount: number;
  /** Pages, because growing one array would need twice the memory. */
  readonly #pages: Int32Array[] = [];
  #entryCount = 0;

  constructor(cellCount: number, fieldCount: number) {
    this.#cellCount = cellCount;
    this.#gridWordCount = Math.ceil(cellCount / CELLS_PER_WORD);
    this.#entryWordCount = this.#gridWordCount + fieldCount;
  }

  createPackedGrid(): Int32Array {
    return new Int32Array(this.#gridWordCount);
  }

  /** Packs the grid at `start` of `cells` into `words`. */
  packGrid(cells: Uint8Array, start: number, words: Int32Array): void {
    const end = start + this.#cellCount;
    for (let index = 0, cell = start; cell < end; index++) {
      let word = 0;
      for (let shift = 0; shift < 32 && cell < end; shift += 4) word |= cells[cell++] << shift;
      words[index] = word;
    }
  }

  /** Returns the number of the new entry, whose fields are 0. */
  addEntry(words: Int32Array): number {
    const entry = this.#entryCount;
    if ((entry & PAGE_MASK) === 0) this.#pages.push(allocateWords(this.#entryWordCount << PAGE_SHIFT, entry));
    const page = this.#getPage(entry);
    const offset = this.#getOffset(entry);
    for (let index = 0; index < words.length; index++) page[offset + index] = words[index];
    return this.#entryCount++;
  }

  hasGrid(entry: number, words: Int32Array): boolean {
    const page = this.#getPage(entry);
    const offset = this.#getOffset(entry);
    for (let index = 0; index < words.length; index++) if (page[offset + index] !== words[index]) return false;
    return true;
  }

  unpackGrid(entry: number, cells: Uint8Array): void {
    const page = this.#getPage(entry);
    const offset = this.#getOffset(entry);
    for (let cell = 0; cell < this.#cellCount; cell++)
      cells[cell] = (page[offset + (cell >> 3)] >> (4 * (cell & 7))) & 15;
  }

  getField(entry: number, field: number): number {
    return this.#getPage(entry)[this.#getOffset(entry) + this.#gridWordCount + field] >>> 0;
  }

  setField(entry: number, field: number, value: number): void {
    this.#getPage(entry)[this.#getOffset(entry) + this.#gridWordCount + field] = value;
  }

  #getPage(entry: number): Int32Array {
    return this.#pages[entry >> PAGE_SHIFT];
  }

  #getOffset(entry: number): number {
    return (entry & PAGE_MASK) * this.#entryWordCount;
  }
}
