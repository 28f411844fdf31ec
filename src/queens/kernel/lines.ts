// The diagonals that cross from one quadrant into another are called lines. Two are the main diagonals; the others
// are (d, q), which cuts off quadrant q's inner corner at distance d from the center.
//
// A pattern is a quadrant's queens, as the table holds them. Its fields are the same for all four quadrants:
//
//   bits  0 .. h-1     own       lines (1 .. h, this quadrant)
//   bits  h .. 2h-1    side      lines (1 .. h, the quadrant beside it)
//   bits 32 .. 32+h-1  vertical  its main diagonal, then lines (1 .. h-1, the quadrant above or below)
//   bits 48 .. 48+h-1  rows      counted from the center
//
// A word gives each line of the whole board a bit of its own, so two words are compatible if and only if their AND is 0:
//
//   bytes 0 .. 3       the four groups, each in the low bits of its byte
//   bits 32 and up     the key, which holds the lines most likely to conflict, and above it the flag of a tied half
import { FIELD_WORDS, MASK_COUNT, WORD } from './memory';

export const TOP_LEFT = 0;
export const TOP_RIGHT = 1;
export const BOTTOM_LEFT = 2;
export const BOTTOM_RIGHT = 3;
/** XOR these with a quadrant to get its neighbor. */
const HORIZONTAL_NEIGHBOR = 1;
const VERTICAL_NEIGHBOR = 2;

export const GROUP_COUNT = 4;
export const KEY_SHIFT = 32;
const VERTICAL_SHIFT = 32;
export const ROWS_SHIFT = 48;
const FIELD: u32 = MASK_COUNT * WORD;

/** Special values of `middle`: the board size is even, or the center square has a queen. */
export const NO_MIDDLE = -1;
export const CENTER = 0;

/** Side length of a quadrant. */
export let h = 0;
/** Distance of the middle row's queen to the right of the center. */
export let middle = NO_MIDDLE;
export let keyBits = 0;
let assignedLineCount = 0;

export function getOwnLineBit(d: i32): u64 {
  return u64(1) << (d - 1);
}

export function getSideLineBit(d: i32): u64 {
  return u64(1) << (h + d - 1);
}

export function getVerticalLineBit(d: i32): u64 {
  return u64(1) << (VERTICAL_SHIFT + d);
}

export function getRowBit(distance: i32): u64 {
  return u64(1) << (ROWS_SHIFT + distance - 1);
}

/** Returns the address of the tables that convert a quadrant's own, side and vertical fields to words. */
export function getFieldTables(quadrant: i32): u32 {
  return FIELD_WORDS + quadrant * 3 * FIELD;
}

export class Pattern {
  @inline static toWord(pattern: u64, tables: u32, side: i32, ownMask: u32): u64 {
    return (
      load<u64>(tables + (u32(pattern) & ownMask) * WORD) |
      load<u64>(tables + (u32(pattern) >> side) * WORD, FIELD) |
      load<u64>(tables + u16(pattern >> VERTICAL_SHIFT) * WORD, 2 * FIELD)
    );
  }
}

/**
 * Assigns a word bit to each line, longest first. The middle row's queen's lines get none: their patterns are excluded.
 */
export function assignLineBits(side: i32, middleQueen: i32, requestedKeyBits: i32): void {
  h = side;
  middle = middleQueen;
  const lines = 4 * h - (middle == NO_MIDDLE ? 2 : 4);
  keyBits = min(lines, max(requestedKeyBits, lines - 8 * GROUP_COUNT));
  assignedLineCount = 0;
  for (let main = TOP_LEFT; main <= TOP_RIGHT; main++) {
    const bit = middle == CENTER ? 0 : allocateLineBit();
    setFieldBit(main, 2, 0, bit);
    setFieldBit(main ^ HORIZONTAL_NEIGHBOR ^ VERTICAL_NEIGHBOR, 2, 0, bit);
  }
  for (let d = 1; d <= h; d++) {
    for (let quadrant = TOP_LEFT; quadrant <= BOTTOM_RIGHT; quadrant++) {
      // On an odd board, line h intersects the middle row and column but no other quadrant.
      const bit = d == h || (d == middle && quadrant & HORIZONTAL_NEIGHBOR) ? 0 : allocateLineBit();
      setFieldBit(quadrant, 0, d - 1, bit);
      setFieldBit(quadrant ^ HORIZONTAL_NEIGHBOR, 1, d - 1, bit);
      if (d < h) setFieldBit(quadrant ^ VERTICAL_NEIGHBOR, 2, d, bit);
    }
  }
}

export function getGroupBits(group: i32): i32 {
  return (assignedLineCount - keyBits + GROUP_COUNT - 1 - group) / GROUP_COUNT;
}

function allocateLineBit(): u64 {
  const groupedIndex = assignedLineCount++ - keyBits;
  if (groupedIndex < 0) return u64(1) << (KEY_SHIFT - 1 - groupedIndex);
  return u64(1) << (8 * (groupedIndex % GROUP_COUNT) + groupedIndex / GROUP_COUNT);
}

/** Doubles a field's table. All lower positions must already be set. */
function setFieldBit(quadrant: i32, field: i32, position: i32, bit: u64): void {
  const table = getFieldTables(quadrant) + field * FIELD;
  const filledBytes = WORD << position;
  for (let address = table; address < table + filledBytes; address += WORD)
    store<u64>(address + filledBytes, load<u64>(address) | bit);
}
