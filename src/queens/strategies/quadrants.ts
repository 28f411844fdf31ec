// Splits the board into four quadrants and joins their precomputed patterns. See docs/queens-kernel.md.
import { countBits } from '../../util/bits.ts';
import { loadKernel } from '../../util/wasm.ts';
import { buildQuadrantTable, type QuadrantTable } from '../quadrant-table.ts';
import type { QueensStrategy, TableCounter } from '../strategy.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  INPUT_BUFFER: WebAssembly.Global;
  MASK_KINDS: WebAssembly.Global;
  resetKernel(h: number, middle: number, keyBits: number, inputCapacity: number): void;
  indexLeftPatterns(topCount: number, bottomCount: number): void;
  countRightPatterns(topCount: number, bottomCount: number, tieCount: number): bigint;
  takeQueryCount(): number;
}

/** A pattern's lines must fit the kernel's words. */
const MAX_SIZE = 23;
/** Number of lines in the join's sort key, by n. A longer key prunes more queries but shortens the buckets. */
const KEY_BITS: Record<number, number> = { 16: 4, 17: 4, 18: 6, 19: 5, 20: 8, 21: 8, 22: 10, 23: 10 };
const MIN_KEY_BITS = 3;
/** Special values of `middle`. A positive value is the middle row's queen's distance to the right of the center. */
const [NO_MIDDLE, CENTER] = [-1, 0];
/** Classification of a mask by symmetry breaking. */
const [SKIPPED, UNTIED, TIED] = [0, 1, 2];
/** An odd multiplier permutes the left masks, so that progress in subproblems is proportional to the work done. */
const SCATTER_MULTIPLIER = 0x2c5;

let cachedKernel: Kernel | undefined;
let cachedRanks: { n: number; ranks: Uint16Array } | undefined;

/**
 * A subproblem is one left column mask, one position of the middle row's queen, and one shard of right column masks.
 */
function getPartition(n: number): { h: number; middleCount: number; shardCount: number } {
  const h = n >> 1;
  return { h, middleCount: n % 2 === 1 ? Math.max(1, h) : 1, shardCount: 8 ** Math.max(0, h - 9) };
}

/**
 * Rotation permutes the four column masks and four row masks of the quadrants, which form complementary pairs. Ranks
 * the pairs by descending pattern count. The mask with more patterns gets the even rank of its pair.
 */
function rankMasks({ starts }: QuadrantTable): Uint16Array {
  const fullMask = starts.length - 2;
  const getPatternCount = (mask: number): number => starts[mask + 1] - starts[mask];
  const getPairWeight = (mask: number): number => getPatternCount(mask) * getPatternCount(mask ^ fullMask);
  const ranks = new Uint16Array(fullMask + 1);
  const larger = [...ranks.keys()].filter(
    (mask) => (getPatternCount(mask) - getPatternCount(mask ^ fullMask) || mask - (mask ^ fullMask)) > 0,
  );
  for (const [index, mask] of larger.sort((a, b) => getPairWeight(b) - getPairWeight(a) || a - b).entries()) {
    ranks[mask] = 2 * index;
    ranks[mask ^ fullMask] = 2 * index + 1;
  }
  return ranks;
}

const createCounter: TableCounter['createCounter'] = (n, sharedTable) => {
  // A 1 x 1 board has no quadrants.
  if (n === 1) return () => ({ tripledSolutionCount: 3n, nodes: 0 });
  const table = (sharedTable as QuadrantTable | undefined) ?? buildQuadrantTable(n);
  if (cachedRanks?.n !== n) cachedRanks = { n, ranks: rankMasks(table) };
  cachedKernel ??= loadKernel<Kernel>('quadrants');
  const { takeQueryCount } = cachedKernel;
  const counter = new SubproblemCounter(n, table, cachedRanks.ranks, cachedKernel);
  return (index) => ({ tripledSolutionCount: counter.countSubproblem(index), nodes: takeQueryCount() });
};

class SubproblemCounter {
  readonly #n: number;
  readonly #table: QuadrantTable;
  readonly #ranks: Uint16Array;
  readonly #kernel: Kernel;
  readonly #inputCapacity: number;
  #inputBuffer = new Uint32Array(0);
  /** The left mask and middle queen that the kernel has indexed, as the subproblem index divided by `shardCount`. */
  #indexedGroup = -1;

  constructor(n: number, table: QuadrantTable, ranks: Uint16Array, kernel: Kernel) {
    this.#n = n;
    this.#table = table;
    this.#ranks = ranks;
    this.#kernel = kernel;
    this.#inputCapacity = 2 * ranks.reduce((maxCount, _, mask) => Math.max(maxCount, this.#getPatternCount(mask)), 0);
  }

  /** Returns three times the solution count. */
  countSubproblem(index: number): bigint {
    const { h, middleCount, shardCount } = getPartition(this.#n);
    const fullMask = (1 << h) - 1;
    const group = Math.floor(index / shardCount);
    const middle = this.#n % 2 === 1 ? group % middleCount : NO_MIDDLE;
    const left = (Math.floor(group / middleCount) * SCATTER_MULTIPLIER) & fullMask;
    // An off-center middle queen determines the orientation. Otherwise the left mask must have the lowest rank.
    const middleColumn = middle > CENTER ? 1 << (middle - 1) : 0;
    if (!middleColumn && this.#ranks[left] % 2 === 1) return 0n;
    const classifyMask = (mask: number): number => {
      const rankDifference = (this.#ranks[mask] >> 1) - (this.#ranks[left] >> 1);
      return middleColumn || rankDifference > 0 ? UNTIED : rankDifference === 0 ? TIED : SKIPPED;
    };
    const rightQueens = h - countBits(left);
    let tripledSolutionCount = 0n;
    for (let right = index % shardCount; right <= fullMask; right += shardCount) {
      if (countBits(right) !== rightQueens || right & middleColumn || classifyMask(right) === SKIPPED) continue;
      if (this.#indexedGroup !== group) this.#indexLeftPatterns(left, middle, classifyMask);
      this.#indexedGroup = group;
      const bottomMask = right ^ fullMask ^ middleColumn;
      this.#copyPatterns(right, bottomMask);
      tripledSolutionCount += this.#kernel.countRightPatterns(
        this.#getPatternCount(right),
        this.#getPatternCount(bottomMask),
        classifyMask(right) === TIED ? 2 : 1,
      );
    }
    return tripledSolutionCount;
  }

  #indexLeftPatterns(left: number, middle: number, classifyMask: (mask: number) => number): void {
    const kernel = this.#kernel;
    const maskCount = this.#ranks.length;
    kernel.resetKernel(this.#n >> 1, middle, KEY_BITS[this.#n] ?? MIN_KEY_BITS, this.#inputCapacity);
    this.#inputBuffer = new Uint32Array(0);
    const rowMaskKinds = new Uint8Array(kernel.memory.buffer, kernel.MASK_KINDS.value, maskCount);
    for (let rows = 0; rows < maskCount; rows++) rowMaskKinds[rows] = classifyMask(rows);
    const bottomMask = left ^ (maskCount - 1);
    this.#copyPatterns(left, bottomMask);
    kernel.indexLeftPatterns(this.#getPatternCount(left), this.#getPatternCount(bottomMask));
  }

  #getPatternCount(columns: number): number {
    return this.#table.starts[columns + 1] - this.#table.starts[columns];
  }

  /** Copies the patterns of two column masks into the kernel's input buffer. */
  #copyPatterns(top: number, bottom: number): void {
    const { patterns, starts } = this.#table;
    // Growing the memory detaches all existing views.
    if (this.#inputBuffer.length === 0)
      this.#inputBuffer = new Uint32Array(this.#kernel.memory.buffer, this.#kernel.INPUT_BUFFER.value);
    this.#inputBuffer.set(patterns.subarray(2 * starts[top], 2 * starts[top + 1]));
    this.#inputBuffer.set(
      patterns.subarray(2 * starts[bottom], 2 * starts[bottom + 1]),
      2 * this.#getPatternCount(top),
    );
  }
}

export const quadrants = {
  name: 'quadrants',
  summary: 'Joins the four quadrants from a table of their patterns, 128 at a time',
  nodeUnit: 'block queries',
  countOnly: true,
  sizeCountedPerMinute: 19.9,
  counter: {
    maxSize: MAX_SIZE,
    estimateMemoryBytes(n, workers) {
      // Incrementing h multiplies the table size by about 9, and a worker's lists by less.
      const tableBytes = 61e6 * 9 ** ((n >> 1) - 10);
      return tableBytes + workers * (20e6 + tableBytes / 4);
    },
    getSubproblemCount(n) {
      const { h, middleCount, shardCount } = getPartition(n);
      return 2 ** h * middleCount * shardCount;
    },
    buildSharedTable: buildQuadrantTable,
    createCounter,
  },
} satisfies QueensStrategy;
