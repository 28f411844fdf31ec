// The states of the 9x9 minlex search. A state is a choice of the first output rows, with a column order and labels
// under which they are minimal. Each stack of a column order fills one 32-bit lane:
//
//   byte lane       0 1 2 3   4 5 6 7   8 9 10 11   12 to 15
//   output column   8 7 6 -   5 4 3 -   2 1 0  -    -
import { VECTOR } from './minlex-lines';

export const STATE_BYTES = 48;
export const MAX_STATE_COUNT = 2048;
/** The maximum number of states that one state and one line can produce: all column orders. */
const MAX_VARIANT_COUNT = 1296;
export const STATE_LIST_BYTES = (MAX_STATE_COUNT + MAX_VARIANT_COUNT) * STATE_BYTES;

// Field offsets.
export const COLUMN_ORDER = 0;
export const LABELS = VECTOR;
/** Two 32-bit masks of lines: those not chosen yet, and those that can be the next output row. */
export const LINE_MASKS = 2 * VECTOR;
export const CANDIDATE_LINES = LINE_MASKS + 4;

// The large arrays follow the static data, so that the address of every constant fits in one instruction.
/** The pairs of a state and a line that produce the smallest row, as `state << 5 | line`. A state has at most six. */
export const EXTENSIONS: usize = 0x2000;
/** Two lists, which alternate as the input and the output of a step. */
export const STATE_LISTS: usize = EXTENSIONS + 6 * MAX_STATE_COUNT * 4 + VECTOR;
export const STATE_LISTS_END: usize = STATE_LISTS + 2 * STATE_LIST_BYTES;

export const ALL_LINES = 0x3ffff;
export const BAND_STARTS = memory.data<u8>([0, 0, 0, 3, 3, 3, 6, 6, 6, 9, 9, 9, 12, 12, 12, 15, 15, 15]);

export class States {
  /** Returns `remaining` without `line` and without the lines of the other orientation. */
  @inline static removeLine(remaining: i32, line: i32): i32 {
    return remaining & (select(0x1ff, 0x1ff << 9, line < 9) ^ (1 << line));
  }

  /** Returns the `remaining` lines in the band of `line` or, if that band is complete, all of them. */
  @inline static getCandidates(remaining: i32, line: i32): i32 {
    const inBand = remaining & (7 << load<u8>(line, BAND_STARTS));
    return select(inBand, remaining, inBand != 0);
  }

  @inline static packLineMasks(remaining: i32, candidates: i32): u64 {
    return u64(u32(remaining)) | (u64(candidates) << 32);
  }
}
