// A half is a left pattern beside a right one: they partition the rows and share no line. The left patterns are reused
// for many right column masks, so they are bit-sliced once, and a right pattern finds its matches by lookup.
//
// A cell is the left patterns with one row mask. It is a linked list, whose links select members of a block's lane:
//
//   link   members: u64, lane: address, next: address or 0
//   block  128 words, the last member first, then three tables over the own and side fields
import { buildLookupTable, transposeBlock } from './block';
import { BOTTOM_LEFT, getFieldTables, h, KEY_SHIFT, keyBits, Pattern, ROWS_SHIFT } from './lines';
import {
  allocateBytes,
  BATCH,
  BLOCK,
  CANDIDATES,
  CELLS,
  LINK,
  MASK_COUNT,
  ROW_MASK_KINDS,
  reserveMemory,
  STAGING_BLOCK,
  VECTOR,
  WORD,
} from './memory';

/** Values of ROW_MASK_KINDS. Any other value means untied. */
const SKIPPED = 0;
const TIED = 2;

const LANE_OFFSET = 8;
const NEXT_OFFSET = 12;
const LANE_MEMBERS = 64;
const TABLE_COUNT = 3;

let maxCellBytes: u32 = 0;
/** Address and member count of the lane that is being filled. */
let lane: u32 = 0;
let laneMemberCount = 0;

function getTableBits(): i32 {
  return max(3, (2 * h + TABLE_COUNT - 1) / TABLE_COUNT);
}

/** Returns the cells of the half that contains `quadrant`, indexed by the row mask of the matching right pattern. */
function getCellsAddress(quadrant: i32): u32 {
  return CELLS + (quadrant & BOTTOM_LEFT ? MASK_COUNT * LINK : 0);
}

/** Indexes a left quadrant's patterns, which are sorted by row mask. Omits those with any of `excludedBits`. */
export function indexLeftQuadrant(quadrant: i32, from: u32, to: u32, excludedBits: u64): void {
  const cells = getCellsAddress(quadrant);
  const end = filterPatterns(from, to, excludedBits);
  memory.fill(cells, 0, LINK << h);
  allocateBlock();
  for (let start = from, address = from; start < end; start = address) {
    const rows = u32(load<u64>(start) >> ROWS_SHIFT);
    while (address < end && u32(load<u64>(address) >> ROWS_SHIFT) == rows) address += WORD;
    const maskKind = load<u8>(ROW_MASK_KINDS + rows);
    if (maskKind == SKIPPED) continue;
    const flag = u64(maskKind == TIED) << (KEY_SHIFT + keyBits);
    addCell(cells + (rows ^ ((1 << h) - 1)) * LINK, start, address, getFieldTables(quadrant), flag);
  }
  sliceBlock();
}

function addCell(firstLink: u32, from: u32, to: u32, tables: u32, flag: u64): void {
  const ownMask = (1 << h) - 1;
  maxCellBytes = max(maxCellBytes, to - from);
  for (let link = firstLink, address = from; ; link = load<u32>(link, NEXT_OFFSET)) {
    const count = min(LANE_MEMBERS, i32((to - address) / WORD));
    if (laneMemberCount + count > LANE_MEMBERS) advanceLane();
    store<u64>(link, (u64(-1) >> (LANE_MEMBERS - count)) << laneMemberCount);
    store<u32>(link, lane, LANE_OFFSET);
    for (
      const targetCount = laneMemberCount + count;
      laneMemberCount < targetCount;
      laneMemberCount++, address += WORD
    ) {
      const pattern = load<u64>(address);
      // This quadrant's own lines are the side lines of the one on its right.
      const own = u32(pattern) & ownMask;
      store<u64>(STAGING_BLOCK + (lane & WORD) + laneMemberCount * VECTOR, (own << h) | (u32(pattern) >> h));
      store<u64>(
        lane + (LANE_MEMBERS - 1 - laneMemberCount) * VECTOR,
        Pattern.toWord(pattern, tables, h, ownMask) | flag,
      );
    }
    store<u32>(link, address < to ? allocateBytes(LINK) : 0, NEXT_OFFSET);
    if (address == to) return;
  }
}

function allocateBlock(): void {
  lane = allocateBytes(BLOCK + TABLE_COUNT * (VECTOR << getTableBits()));
  laneMemberCount = 0;
}

function advanceLane(): void {
  if (lane & WORD) {
    sliceBlock();
    allocateBlock();
  } else {
    lane += WORD;
    laneMemberCount = 0;
  }
}

function sliceBlock(): void {
  const bits = getTableBits();
  transposeBlock(STAGING_BLOCK, TABLE_COUNT * bits);
  for (let table = 0; table < TABLE_COUNT; table++) {
    buildLookupTable((lane & ~WORD) + BLOCK + table * (VECTOR << bits), table * bits, bits);
  }
}

/** Removes, in place, the patterns with any of `excludedBits`. Returns the new end address. */
export function filterPatterns(from: u32, to: u32, excludedBits: u64): u32 {
  if (excludedBits == 0) return to;
  let end = from;
  for (let address = from; address < to; address += WORD) {
    const pattern = load<u64>(address);
    store<u64>(end, pattern);
    end += u32((pattern & excludedBits) == 0) * WORD;
  }
  return end;
}

/**
 * Appends the word of every half that contains a right pattern in [`from`, `to`) and the queen in `middleQueenBits`.
 * The list must be at the end of the heap. Returns its new end address.
 */
export function appendHalves(quadrant: i32, from: u32, to: u32, middleQueenBits: u64, listEnd: u32): u32 {
  const cells = getCellsAddress(quadrant);
  let end = listEnd;
  for (let address = from; address < to; address += BATCH) {
    const candidatesEnd = selectCandidates(address, min(to, address + BATCH), middleQueenBits, cells);
    reserveMemory(end + ((candidatesEnd - CANDIDATES) / WORD) * maxCellBytes);
    end = matchCandidates(candidatesEnd, cells, getFieldTables(quadrant), end);
  }
  return end;
}

/**
 * Copies the patterns that are compatible with `middleQueenBits` and have a matching cell. Branchless, since the
 * condition is unpredictable.
 */
function selectCandidates(from: u32, to: u32, middleQueenBits: u64, cells: u32): u32 {
  let end = CANDIDATES;
  for (let address = from; address < to; address += WORD) {
    const pattern = load<u64>(address);
    const joined = pattern | middleQueenBits;
    const hasCell = load<u32>(cells + u32(joined >> ROWS_SHIFT) * LINK, LANE_OFFSET) != 0;
    store<u64>(end, joined);
    end += (u32(hasCell) & u32((pattern & middleQueenBits) == 0)) * WORD;
  }
  return end;
}

function matchCandidates(candidatesEnd: u32, cells: u32, tables: u32, listEnd: u32): u32 {
  // V8 does not hoist loop invariants here.
  const side = h;
  const ownMask = (1 << side) - 1;
  const bits = getTableBits();
  const tableMask = (1 << bits) - 1;
  const secondTable = BLOCK + (VECTOR << bits);
  const thirdTable = secondTable + (VECTOR << bits);
  let end = listEnd;
  for (let address = CANDIDATES; address < candidatesEnd; address += WORD) {
    const pattern = load<u64>(address);
    const word = Pattern.toWord(pattern, tables, side, ownMask);
    const upperLines = u32(pattern) >> bits;
    const first = BLOCK + (u32(pattern) & tableMask) * VECTOR;
    const second = secondTable + (upperLines & tableMask) * VECTOR;
    const third = thirdTable + (upperLines >> bits) * VECTOR;
    let link = cells + u32(pattern >> ROWS_SHIFT) * LINK;
    do {
      const words = load<u32>(link, LANE_OFFSET);
      const compatible = load<u64>(words + first) & load<u64>(words + second) & load<u64>(words + third);
      end = Matches.appendWords(load<u64>(link) & compatible, words, word, end);
      link = load<u32>(link, NEXT_OFFSET);
    } while (link);
  }
  return end;
}

class Matches {
  /** Always writes a multiple of four words, which is faster than one branch per word. */
  @inline static appendWords(members: u64, words: u32, word: u64, listEnd: u32): u32 {
    let end = listEnd;
    let remaining = members;
    do {
      remaining = Matches.writeLowestMember(remaining, words, word, end);
      remaining = Matches.writeLowestMember(remaining, words, word, end + WORD);
      remaining = Matches.writeLowestMember(remaining, words, word, end + 2 * WORD);
      remaining = Matches.writeLowestMember(remaining, words, word, end + 3 * WORD);
      end += 4 * WORD;
    } while (remaining);
    return listEnd + u32(popcnt(members)) * WORD;
  }

  /** Returns the remaining members. V8 on Arm implements `ctz` as a C call, so the words are reversed to use `clz`. */
  @inline static writeLowestMember(members: u64, words: u32, word: u64, address: u32): u64 {
    const others = members & (members - 1);
    store<u64>(address, word | load<u64>(words + u32(clz(members ^ others)) * VECTOR));
    return others;
  }
}
