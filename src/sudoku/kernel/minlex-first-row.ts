// Ranks the 18 lines of a 9x9 grid as its first output row. Without a repeated digit, that row is determined by the
// sorted clue counts of the line's three boxes. Each lane of a vector computes one line.
import { FIRST_TRANSPOSED_LINE, LINES, VECTOR } from './minlex-lines';

export const BLANK_RANK = 0;
export const FULL_RANK = 63;
export const CONFLICT_RANK = -1;

/** One bit for each of the digits 1 to 8. Digit 9 is counted separately. */
const DIGIT_BITS = memory.data<u8>([0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
const UNUSED_LANES = memory.data<i8>([0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1]);
/** The mask of the lines that have the rank which `rankLines` returned. */
export const MINIMAL_LINES = memory.data(4, 4);

/** Returns the minimum rank, or CONFLICT_RANK if a line contains a digit twice. */
export function rankLines(): i32 {
  const rowRanks = rankCrossingLines(LINES + FIRST_TRANSPOSED_LINE * VECTOR);
  const columnRanks = rankCrossingLines(LINES);
  let minimum = i8x16.min_s(rowRanks, columnRanks);
  minimum = i8x16.min_s(minimum, v128.shuffle<u32>(minimum, minimum, 2, 3, 0, 1));
  minimum = i8x16.min_s(minimum, i64x2.shr_u(minimum, 32));
  minimum = i8x16.min_s(minimum, i64x2.shr_u(minimum, 16));
  minimum = i8x16.min_s(minimum, i64x2.shr_u(minimum, 8));
  const rank = i8x16.extract_lane_s(minimum, 0);
  const ranks = i8x16.splat(rank);
  const rows = i8x16.bitmask(i8x16.eq(rowRanks, ranks));
  store<i32>(MINIMAL_LINES, rows | (i8x16.bitmask(i8x16.eq(columnRanks, ranks)) << FIRST_TRANSPOSED_LINE));
  return rank;
}

/** Returns the ranks of the nine lines that cross the nine at `lines`, and 127 in the unused lanes. */
function rankCrossingLines(lines: usize): v128 {
  const digitBits = v128.load(DIGIT_BITS);
  const one = i8x16.splat(1);
  const nine = i8x16.splat(9);
  let seen = i8x16.splat(0);
  let repeated = seen;
  let nineCounts = seen;
  // The clue counts of the boxes so far, in ascending order.
  let low = nine;
  let middle = nine;
  let high = nine;
  for (let band = lines; band < lines + 9 * VECTOR; band += 3 * VECTOR) {
    const first = v128.load(band);
    const second = v128.load(band, VECTOR);
    const third = v128.load(band, 2 * VECTOR);
    const firstBits = i8x16.swizzle(digitBits, first);
    const secondBits = i8x16.swizzle(digitBits, second);
    const thirdBits = i8x16.swizzle(digitBits, third);
    repeated = v128.or(repeated, v128.and(seen, firstBits));
    seen = v128.or(seen, firstBits);
    repeated = v128.or(repeated, v128.and(seen, secondBits));
    seen = v128.or(seen, secondBits);
    repeated = v128.or(repeated, v128.and(seen, thirdBits));
    seen = v128.or(seen, thirdBits);
    nineCounts = i8x16.sub(
      nineCounts,
      i8x16.add(i8x16.add(i8x16.eq(first, nine), i8x16.eq(second, nine)), i8x16.eq(third, nine)),
    );
    const counts = i8x16.add(i8x16.add(i8x16.min_u(first, one), i8x16.min_u(second, one)), i8x16.min_u(third, one));
    high = i8x16.min_u(high, i8x16.max_u(middle, counts));
    middle = i8x16.min_u(middle, i8x16.max_u(low, counts));
    low = i8x16.min_u(low, counts);
  }
  const ranks = v128.or(v128.or(i8x16.shl(low, 4), i8x16.shl(middle, 2)), high);
  const hasConflict = v128.or(i8x16.ge_u(repeated, one), i8x16.gt_u(nineCounts, one));
  return v128.bitselect(i8x16.splat(127), v128.or(ranks, hasConflict), v128.load(UNUSED_LANES));
}
