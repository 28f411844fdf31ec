// A *subset* of size n is n entries of a matrix whose masks have only n bits in their union. Naked subsets, hidden
// subsets and fish are this pattern in different matrices.
import { Mask } from './masks';

/** Nine entries have at most 126 subsets of one size. */
const SUBSETS = memory.data(126 * 4, 4);
let subsetCount = 0;

/** The results of the latest `findSubsets`. */
export class Subset {
  /** The mask of the subset's entry indices. */
  @inline static getMembers(index: i32): i32 {
    return load<u16>(4 * index, SUBSETS);
  }

  @inline static getUnion(index: i32): i32 {
    return load<u16>(4 * index, SUBSETS + 2);
  }
}

/** Returns the number of subsets. Entries with fewer than two bits are singles or solved, and are ignored. */
export function findSubsets(matrix: usize, size: i32): i32 {
  const bitCounts = i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(v128.load(matrix)));
  const isEligible = i16x8.le_u(i16x8.sub(bitCounts, i16x8.splat(2)), i16x8.splat(i16(size - 2)));
  const isLastEligible = u32(Mask.countBits(Mask.getEntry(matrix, 8)) - 2) <= u32(size - 2);
  const eligible = i16x8.bitmask(isEligible) | (i32(isLastEligible) << 8);
  subsetCount = 0;
  if (Mask.countBits(eligible) >= size) extendSubset(matrix, size, eligible, 0, 0);
  return subsetCount;
}

function extendSubset(matrix: usize, size: i32, eligible: i32, members: i32, union: i32): void {
  const missingCount = size - Mask.countBits(members);
  for (let remaining = eligible; Mask.countBits(remaining) >= missingCount; ) {
    const index = Mask.getHighestBit(remaining);
    remaining ^= 1 << index;
    const nextUnion = union | Mask.getEntry(matrix, index);
    if (Mask.countBits(nextUnion) > size) continue;
    const nextMembers = members | (1 << index);
    if (missingCount > 1) extendSubset(matrix, size, remaining, nextMembers, nextUnion);
    else store<u32>(4 * subsetCount++, nextMembers | (nextUnion << 16), SUBSETS);
  }
}
