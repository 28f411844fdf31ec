// Terminology and memory layout of the counting kernel.
//
// A *band* is three boxes in a line: bands 0 to 2 are horizontal, and bands 3 to 5 vertical. A *slot* is one box of one
// band, 3 * band + box, so each box has two slots, which *cross*. A *triad* is the three cells of one line of a slot. A
// *partition* assigns three digits to each triad of a slot. A *triple* is three partitions, one for each slot of a band,
// that assign every digit to three different lines.
//
// The *code* of a partition is the sum of line * 3^digit. Codes are additive over cells.

export const DIGIT_SET_COUNT = 84;
export const PARTITION_COUNT = 1680;
/** The number of triples that contain a given partition in a given slot. */
export const COMPLEMENT_COUNT = 56;
export const MAX_TRIPLE_COUNT = PARTITION_COUNT * COMPLEMENT_COUNT;
export const CODE_COUNT = 19683;
/** The number of ways to fill a box. */
export const MAX_FILLING_COUNT = 362880;
/** The maximum total size of the three band tables. */
export const MAX_TABLE_ENTRY_COUNT = 1 << 21;
export const NO_ID = 0xffff;

/** u8 per cell: the input. */
export const GRID: usize = 1024;
/** u16 per cell. */
export const CANDIDATES: usize = GRID + 128;
/** u16 per digit: 3^digit. */
export const POWERS: usize = CANDIDATES + 256;
/** u8 per digit mask with three bits: its index among such masks. */
export const DIGIT_SET_INDICES: usize = POWERS + 128;
/** u16 per code: its partition. */
export const PARTITIONS_BY_CODE: usize = DIGIT_SET_INDICES + 512;
/** A `Partition` record each. */
export const PARTITIONS: usize = PARTITIONS_BY_CODE + 2 * (CODE_COUNT + 5);
/** For each partition, the two other partitions of each of its triples, as u16. */
export const COMPLEMENTS: usize = PARTITIONS + 16 * PARTITION_COUNT;
/** A `Permutations` record for each digit set of each triad. */
export const PERMUTATIONS: usize = COMPLEMENTS + 4 * MAX_TRIPLE_COUNT;
/** u8 per partition of each slot: the number of box fillings with that partition. */
export const WEIGHTS: usize = PERMUTATIONS + 16 * DIGIT_SET_COUNT * 54;
/** u16 per partition of each slot: its dense id among those that occur in a triple, or NO_ID. */
export const IDS: usize = WEIGHTS + 18 * PARTITION_COUNT;
/** u32 per slot: the number of its ids. */
export const ID_COUNTS: usize = IDS + 2 * 18 * PARTITION_COUNT;
/** A `Band` record each. */
export const BANDS: usize = ID_COUNTS + 128;
/** Three u16 ids and padding for each triple of each band. */
export const TRIPLES: usize = BANDS + 6 * 32;
/** For each of three slots and each id, the start and end address of its entries in FILLINGS. */
export const FILLING_RANGES: usize = TRIPLES + 8 * 6 * MAX_TRIPLE_COUNT;
/** u32 per filling of three boxes: its byte offset in a band table. */
export const FILLINGS: usize = FILLING_RANGES + 8 * 3 * PARTITION_COUNT;
/** A `PairList` record for each id of three slots. */
export const PAIR_LISTS: usize = FILLINGS + 4 * 3 * MAX_FILLING_COUNT;
export const PAIR_LIST_BYTES = 4 + 4 * COMPLEMENT_COUNT;
/** The terms of the join's inner loop: three u16 and padding each. */
export const TERMS: usize = PAIR_LISTS + 3 * PARTITION_COUNT * PAIR_LIST_BYTES;
/** u16 per entry. */
export const TABLES: usize = TERMS + 8 * MAX_TRIPLE_COUNT;
export const MEMORY_END: usize = TABLES + 2 * MAX_TABLE_ENTRY_COUNT;

export function getCell(slot: i32, line: i32, position: i32): i32 {
  const along = 3 * (slot % 3) + position;
  const across = 3 * ((slot / 3) % 3) + line;
  return slot < 9 ? 9 * across + along : 9 * along + across;
}

export function getCrossingSlot(slot: i32): i32 {
  return (slot < 9 ? 9 : 0) + 3 * (slot % 3) + ((slot / 3) % 3);
}

export function getIdCount(slot: i32): i32 {
  return load<i32>(4 * slot, ID_COUNTS);
}

export function getId(slot: i32, partition: i32): i32 {
  return load<u16>(2 * (slot * PARTITION_COUNT + partition), IDS);
}

@unmanaged
export class Band {
  /** An upper bound on the number of ways to fill the band. */
  fillingCount: f64;
  /** The product of the id counts of its crossing slots. */
  tableSize: f64;
  tripleCount: i32;
  triples: usize;
  table: usize;

  @inline static getRecord(band: i32): Band {
    return changetype<Band>(BANDS + 32 * band);
  }
}
