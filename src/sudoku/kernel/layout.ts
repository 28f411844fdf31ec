// The simd kernel solves eight 9x9 puzzles at once, one in each 16-bit *lane* of a vector.
//
// A *triad* is the three cells where a box meets a *line*: a row or a column. Its mask holds the digits that may still
// go there, and a puzzle's 54 masks are its whole state. A *band* is three boxes in a line: bands 0 to 2 run across,
// on the rows, and bands 3 to 5 run down, on the columns. A triad's *slot* is 9 * band + 3 * box + line.
//
//   address  vectors                    lane 0  lane 1      lane 7
//   0        54       triads, by slot   [ mask |  mask | ... | mask ]
//   864      1        PLACED            how many cells were placed after the latest sweep
//   880      1        BAND              the band in which to guess, if the lane is stalled
//   896      18       OPEN              for each box of each band, the digits that have more than one line there
//   1184     9        COUNTS            for each box, its placed cells
//
// A *frame* is one lane of the first 56 vectors, packed into 112 bytes. Stacks and the pending queue hold frames.

export const LANES = 8;
export const VECTOR = 16;
export const CELLS = 81;

/** Digit d is bit 6 + d, so the high byte identifies a single digit, and one comparison of byte counts finds three. */
export const ALL_DIGITS: u16 = 0xff80;

export const PLACED = 54 * VECTOR;
export const BAND = 55 * VECTOR;
const OPEN = 56 * VECTOR;
const COUNTS = 74 * VECTOR;
export const FRAME_BYTES = 112;

/** V8 on Arm compiles `ctz` to a call, and `clz` to one instruction, so bitmasks are scanned from the highest bit. */
export function getHighestBit(bits: u32): i32 {
  return 31 - clz(bits);
}

export class Address {
  /** The first of a box's three triads in a band. */
  @inline static getTriads(band: i32, box: i32): usize {
    return (9 * band + 3 * box) * VECTOR;
  }

  @inline static getOpenDigits(band: i32, box: i32): usize {
    return OPEN + (3 * band + box) * VECTOR;
  }

  @inline static getPlacedCount(row: i32, column: i32): usize {
    return COUNTS + (3 * row + column) * VECTOR;
  }
}
