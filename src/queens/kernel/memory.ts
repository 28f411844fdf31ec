// Each thread has its own memory, so that the hot tables have constant addresses.
//
//   ZERO_VECTOR     one vector of zeros
//   GROUP_TABLES    4 x 256 vectors   the stored block's members that are compatible with each value of a group
//   KEY_TABLE       1024 vectors      the same for each key
//   PLANES          64 vectors        a block, transposed
//   STAGING_BLOCK   128 words         a block that is being filled
//   CANDIDATES      a batch of right patterns from `selectCandidates`
//   BUCKETS         3 x 2049 addresses: the stored list's buckets, the queries', and the sort's cursors
//   ROW_MASK_KINDS  a byte for each row mask
//   CELLS           2 halves x 2048 row masks x one link
//   FIELD_WORDS     4 quadrants x 3 fields x 2048 words
//   HEAP            the input buffer, then the left quadrants' blocks, then one pair's lists

export const VECTOR: u32 = 16;
export const WORD: u32 = 8;
export const LINK: u32 = 16;
export const BLOCK: u32 = 64 * VECTOR;
export const BATCH: u32 = 512 * WORD;

/** A quadrant has at most 11 rows. */
export const MASK_COUNT: u32 = 1 << 11;
export const MAX_KEYS: u32 = 1 << 10;
export const GROUP_TABLE: u32 = 256 * VECTOR;
export const BUCKET_TABLE: u32 = 4 * 2 * MAX_KEYS + VECTOR;

export const ZERO_VECTOR: u32 = 0;
export const GROUP_TABLES: u32 = GROUP_TABLE;
export const KEY_TABLE: u32 = GROUP_TABLES + 4 * GROUP_TABLE;
export const PLANES: u32 = KEY_TABLE + MAX_KEYS * VECTOR;
export const STAGING_BLOCK: u32 = PLANES + BLOCK;
export const CANDIDATES: u32 = STAGING_BLOCK + BLOCK;
export const BUCKETS: u32 = CANDIDATES + BATCH;
export const ROW_MASK_KINDS: u32 = BUCKETS + 3 * BUCKET_TABLE;
export const CELLS: u32 = ROW_MASK_KINDS + MASK_COUNT;
export const FIELD_WORDS: u32 = CELLS + 2 * MASK_COUNT * LINK;
export const HEAP: u32 = FIELD_WORDS + 4 * 3 * MASK_COUNT * WORD;

const PAGE_BITS = 16;
let heapEnd = HEAP;

/** Grows the memory to at least `end` + BLOCK bytes. */
export function reserveMemory(end: u32): void {
  const missingPageCount = i32((end + BLOCK) >> PAGE_BITS) + 1 - memory.size();
  if (missingPageCount > 0 && memory.grow(missingPageCount) < 0) unreachable();
}

export function allocateBytes(bytes: u32): u32 {
  const start = heapEnd;
  heapEnd = (start + bytes + VECTOR - 1) & ~(VECTOR - 1);
  reserveMemory(heapEnd);
  return start;
}

/** Frees all allocations at or above `start`. */
export function releaseMemory(start: u32): void {
  heapEnd = start;
}
