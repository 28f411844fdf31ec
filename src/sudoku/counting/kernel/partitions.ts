// The 1,680 partitions and their complements, which do not depend on the grid.
import {
  CODE_COUNT,
  COMPLEMENT_COUNT,
  COMPLEMENTS,
  DIGIT_SET_INDICES,
  PARTITION_COUNT,
  PARTITIONS,
  PARTITIONS_BY_CODE,
  POWERS,
} from './layout';

/** Each digit's lines in a triple are 0, 1 and 2, so its three codes add up to this. */
const TRIPLE_CODE_SUM = (3 * (CODE_COUNT - 1)) / 2;

@unmanaged
export class Partition {
  /** Nine bits for each line. */
  digitMasks: u32;
  code: i32;
  /** The digit set index of each line. */
  firstSet: u8;
  secondSet: u8;
  thirdSet: u8;
  hasComplements: bool;

  @inline static getRecord(partition: i32): Partition {
    return changetype<Partition>(PARTITIONS + 16 * partition);
  }
}

export function getPartitionByCode(code: i32): i32 {
  return load<u16>(2 * code, PARTITIONS_BY_CODE);
}

export function getDigitSetIndex(digitMask: i32): u8 {
  return load<u8>(digitMask, DIGIT_SET_INDICES);
}

export function getPower(digit: i32): i32 {
  return load<u16>(2 * digit, POWERS);
}

function sumPowers(digitMask: i32): i32 {
  let sum = 0;
  for (let digit = 0; digit < 9; digit++) sum += ((digitMask >> digit) & 1) * getPower(digit);
  return sum;
}

export function initializePartitions(): void {
  for (let digit = 0, power = 1; digit < 9; digit++, power *= 3) store<u16>(2 * digit, power, POWERS);
  for (let mask = 0, index = 0; mask < 512; mask++) if (popcnt(mask) === 3) store<u8>(mask, index++, DIGIT_SET_INDICES);
  let count = 0;
  for (let first = 0; first < 512; first++) {
    if (popcnt(first) !== 3) continue;
    for (let second = 511 ^ first; second !== 0; second = (second - 1) & ~first) {
      if (popcnt(second) !== 3) continue;
      const third = 511 ^ first ^ second;
      const partition = Partition.getRecord(count);
      partition.digitMasks = first | (second << 9) | (third << 18);
      partition.code = sumPowers(second) + 2 * sumPowers(third);
      partition.firstSet = getDigitSetIndex(first);
      partition.secondSet = getDigitSetIndex(second);
      partition.thirdSet = getDigitSetIndex(third);
      store<u16>(2 * partition.code, count++, PARTITIONS_BY_CODE);
    }
  }
}

/** Returns the address of COMPLEMENT_COUNT pairs of u16 partitions, which are computed on first use. */
export function getComplements(index: i32): usize {
  const partition = Partition.getRecord(index);
  const start = COMPLEMENTS + 4 * COMPLEMENT_COUNT * index;
  if (partition.hasComplements) return start;
  partition.hasComplements = true;
  for (let other = 0, address = start; other < PARTITION_COUNT; other++) {
    const second = Partition.getRecord(other);
    if (partition.digitMasks & second.digitMasks) continue;
    store<u16>(address, other);
    store<u16>(address, getPartitionByCode(TRIPLE_CODE_SUM - partition.code - second.code), 2);
    address += 4;
  }
  return start;
}
