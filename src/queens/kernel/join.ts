// Counts the pairs of a top half and a bottom half that share no line. One list is stored in blocks, and the words of
// the other are the queries. Both are sorted by key, so a block is tested only against buckets whose key is compatible
// with a member, with one key lookup per bucket. A query then takes four lookups, one per group.
import { buildLookupTable, transposeBlock } from './block';
import { GROUP_COUNT, getGroupBits, KEY_SHIFT, keyBits } from './lines';
import {
  allocateBytes,
  BLOCK,
  BUCKET_TABLE,
  BUCKETS,
  GROUP_TABLE,
  GROUP_TABLES,
  KEY_TABLE,
  STAGING_BLOCK,
  VECTOR,
  WORD,
  ZERO_VECTOR,
} from './memory';

/** Each table holds the start address of every bucket, then the end address. Tied buckets follow the untied ones. */
const STORED_BUCKETS = BUCKETS;
const QUERY_BUCKETS = BUCKETS + BUCKET_TABLE;
const CURSORS = BUCKETS + 2 * BUCKET_TABLE;
const ADDRESS: u32 = 4;

/** Bytes of queries per iteration of the inner loop. */
const STRIDE: u32 = 4 * WORD;

/** A match represents 8 / t solutions, with t from 1 to 4. Counts are tripled to keep them integers. */
const TRIPLED_ORBIT_SIZE = 24;

let queryCount: f64 = 0;

/** Returns the number of block queries since the previous call, and resets it. */
export function takeQueryCount(): f64 {
  const count = queryCount;
  queryCount = 0;
  return count;
}

/** Returns three times the solution count of two lists. `tieCount` is t for a match of two untied halves. */
export function joinHalves(stored: u32, storedEnd: u32, queries: u32, queriesEnd: u32, tieCount: i32): u64 {
  sortStored(stored, storedEnd);
  sortQueries(queries, queriesEnd);
  const keys = ADDRESS << keyBits;
  let tripledSolutionCount: u64 = 0;
  for (let storedTie = 0; storedTie < 2; storedTie++) {
    const end = load<u32>(STORED_BUCKETS + (storedTie + 1) * keys);
    for (let block = load<u32>(STORED_BUCKETS + storedTie * keys); block < end; block += BLOCK) {
      const commonKeyBits = prepareBlock(block, min(BLOCK, end - block));
      for (let queryTie = 0; queryTie < 2; queryTie++) {
        const matches = countMatches(QUERY_BUCKETS + queryTie * keys, commonKeyBits);
        tripledSolutionCount += u64(matches) * (TRIPLED_ORBIT_SIZE / (tieCount + storedTie + queryTie));
      }
    }
  }
  return tripledSolutionCount;
}

class Buckets {
  @inline static getCursorAddress(word: u64): u32 {
    return CURSORS + u32(word >> KEY_SHIFT) * ADDRESS;
  }

  @inline static advanceCursor(word: u64): u32 {
    const cursor = Buckets.getCursorAddress(word);
    const address = load<u32>(cursor);
    store<u32>(cursor, address + WORD);
    return address;
  }
}

/** Stores each bucket's size in bytes in its cursor. */
function measureBuckets(from: u32, to: u32): void {
  memory.fill(CURSORS, 0, (2 * ADDRESS) << keyBits);
  for (let address = from; address < to; address += WORD) {
    const cursor = Buckets.getCursorAddress(load<u64>(address));
    store<u32>(cursor, load<u32>(cursor) + WORD);
  }
}

/** In Gray-code order adjacent keys differ in one bit, which maximizes the key bits common to a block's members. */
function sortStored(from: u32, to: u32): void {
  measureBuckets(from, to);
  const keys = u32(1) << keyBits;
  let end = allocateBytes(to - from);
  for (let index: u32 = 0; index < 2 * keys; index++) {
    const cursor = CURSORS + (index ^ ((index & (keys - 1)) >> 1)) * ADDRESS;
    const start = end;
    end += load<u32>(cursor);
    store<u32>(cursor, start);
    store<u32>(STORED_BUCKETS + index * ADDRESS, start);
  }
  store<u32>(STORED_BUCKETS + 2 * keys * ADDRESS, end);
  for (let address = from; address < to; address += WORD) {
    const word = load<u64>(address);
    store<u64>(Buckets.advanceCursor(word), word);
  }
}

/**
 * A query is the 16-bit addresses of its four entries. Buckets are padded to a multiple of STRIDE with queries that
 * point to ZERO_VECTOR.
 */
function sortQueries(from: u32, to: u32): void {
  measureBuckets(from, to);
  const buckets = u32(2) << keyBits;
  const padding = i16x8.splat(i16(ZERO_VECTOR));
  let end = allocateBytes(to - from + (buckets + 1) * STRIDE);
  for (let bucket: u32 = 0; bucket < buckets * ADDRESS; bucket += ADDRESS) {
    const dataEnd = end + load<u32>(CURSORS + bucket);
    store<u32>(CURSORS + bucket, end);
    store<u32>(QUERY_BUCKETS + bucket, end);
    v128.store(dataEnd, padding);
    v128.store(dataEnd, padding, VECTOR);
    end += (dataEnd - end + STRIDE - 1) & ~(STRIDE - 1);
  }
  store<u32>(QUERY_BUCKETS + buckets * ADDRESS, end);
  // Read from memory, since V8 would rebuild a vector constant for every word.
  for (let group = 0; group < GROUP_COUNT; group++)
    store<u16>(STAGING_BLOCK + 2 * group, GROUP_TABLES + group * GROUP_TABLE);
  const tables = v128.load(STAGING_BLOCK);
  for (let address = from; address < to; address += WORD) {
    const query = i16x8.add(i16x8.shl(v128.load8x8_u(address), 4), tables);
    store<u64>(Buckets.advanceCursor(load<u64>(address)), i64x2.extract_lane(query, 0));
  }
}

/** Fills the block's tables, and returns the key bits that all its members have. */
function prepareBlock(start: u32, bytes: u32): u32 {
  let block = start;
  if (bytes < BLOCK) {
    // Pad with all-ones words: every half uses at least one line, so they never match.
    block = STAGING_BLOCK;
    memory.copy(STAGING_BLOCK, start, bytes);
    memory.fill(STAGING_BLOCK + bytes, 0xff, BLOCK - bytes);
  }
  transposeBlock(block, KEY_SHIFT + keyBits);
  for (let group = 0; group < GROUP_COUNT; group++)
    buildLookupTable(GROUP_TABLES + group * GROUP_TABLE, 8 * group, getGroupBits(group));
  buildLookupTable(KEY_TABLE, KEY_SHIFT, keyBits);
  let commonKeyBits: u32 = 0;
  for (let bit = 1; bit < 1 << keyBits; bit <<= 1) {
    commonKeyBits |= v128.any_true(v128.load(KEY_TABLE + bit * VECTOR)) ? 0 : bit;
  }
  return commonKeyBits;
}

function countMatches(buckets: u32, commonKeyBits: u32): u32 {
  const keys = u32(1) << keyBits;
  if (load<u32>(buckets) == load<u32>(buckets + keys * ADDRESS)) return 0;
  let sums = i32x4.splat(0);
  let queryBytes: u32 = 0;
  // Carry propagation through `commonKeyBits` skips the keys that contain any of them.
  for (let key: u32 = 0; key < keys; key = ((key | commonKeyBits) + 1) & ~commonKeyBits) {
    const members = v128.load(KEY_TABLE + key * VECTOR);
    if (!v128.any_true(members)) continue;
    const start = load<u32>(buckets + key * ADDRESS);
    const end = load<u32>(buckets + key * ADDRESS, ADDRESS);
    queryBytes += end - start;
    for (let address = start; address < end; address += STRIDE) {
      const matches = i8x16.add(
        i8x16.add(
          Query.countCompatible(load<u64>(address), members),
          Query.countCompatible(load<u64>(address, WORD), members),
        ),
        i8x16.add(
          Query.countCompatible(load<u64>(address, 2 * WORD), members),
          Query.countCompatible(load<u64>(address, 3 * WORD), members),
        ),
      );
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(matches)));
    }
  }
  queryCount += f64(queryBytes / WORD);
  return (
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3)
  );
}

class Query {
  /** Returns, for each byte of `members`, the number of members that are compatible with `query`. */
  @inline static countCompatible(query: u64, members: v128): v128 {
    const upper = u32(query >> 32);
    const low = v128.and(v128.load(u32(query) & 0xffff), v128.load(u32(query) >> 16));
    const high = v128.and(v128.load(upper & 0xffff), v128.load(upper >> 16));
    return i8x16.popcnt(v128.and(v128.and(low, high), members));
  }
}
