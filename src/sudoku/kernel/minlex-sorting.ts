// Sorts the free columns and the free stacks of a relabelled line, without branches. Each element gets a *tag* in its
// unused bits. The high bits are 0 for a free element and otherwise keep it in position; the low bits are its index.
//
//   column (8 bits)   position:2  label:4  index:2
//   stack (32 bits)   position:8  three columns without tags, and the index in the two lowest bits

const COLUMN_INDICES = memory.data<u8>([0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3]);
const COLUMN_POSITIONS = memory.data<u8>([192, 128, 64, 0, 192, 128, 64, 0, 192, 128, 64, 0, 0, 0, 0, 0]);
const STACK_INDICES = memory.data<u32>([0, 1, 2, 3]);
const STACK_POSITIONS = memory.data<u32>([3 << 24, 2 << 24, 1 << 24, 0]);
const LABEL_BITS = memory.data<u8>([60, 60, 60, 0, 60, 60, 60, 0, 60, 60, 60, 0, 0, 0, 0, 0]);
const FIRST_STACK_LANES = memory.data<u8>([0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]);

// Each lane reads the other two elements of its group of three. An unused lane reads itself.
const NEXT_COLUMNS = memory.data<u8>([1, 2, 0, 3, 5, 6, 4, 7, 9, 10, 8, 11, 12, 13, 14, 15]);
const NEXT_STACKS = memory.data<u8>([4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15]);
const RIGHT_COLUMN_MASK = memory.data<u32>([0xff, 0xff, 0xff, 0]);
const LEFT_COLUMN_MASK = memory.data<u32>([0xff0000, 0xff0000, 0xff0000, 0]);
const RIGHT_STACK_MASK = memory.data<i32>([-1, 0, 0, 0]);
const LEFT_STACK_MASK = memory.data<i32>([0, 0, -1, 0]);

export class Sorting {
  @inline static getInitialColumnTags(): v128 {
    return v128.load(COLUMN_INDICES);
  }

  @inline static getInitialStackTags(): v128 {
    return v128.load(STACK_INDICES);
  }

  /** Returns `tags` with the columns that are not blank in `row` no longer free. */
  @inline static fixColumns(tags: v128, row: v128): v128 {
    return v128.or(tags, v128.andnot(v128.load(COLUMN_POSITIONS), i8x16.eq(row, i8x16.splat(0))));
  }

  @inline static fixStacks(tags: v128, row: v128): v128 {
    return v128.or(tags, v128.andnot(v128.load(STACK_POSITIONS), i32x4.eq(row, i32x4.splat(0))));
  }

  @inline static removeTags(row: v128): v128 {
    return v128.and(row, v128.load(LABEL_BITS));
  }

  @inline static sortColumns(row: v128, tags: v128): v128 {
    const rotation = v128.load(NEXT_COLUMNS);
    const first = v128.or(row, tags);
    const second = i8x16.swizzle(first, rotation);
    const third = i8x16.swizzle(second, rotation);
    const low = i8x16.min_u(first, second);
    const high = i8x16.max_u(first, second);
    const median = i8x16.max_u(low, i8x16.min_u(high, third));
    const withMinimum = v128.bitselect(i8x16.min_u(low, third), median, v128.load(LEFT_COLUMN_MASK));
    return v128.bitselect(i8x16.max_u(high, third), withMinimum, v128.load(RIGHT_COLUMN_MASK));
  }

  @inline static sortStacks(row: v128, tags: v128): v128 {
    const rotation = v128.load(NEXT_STACKS);
    const first = v128.or(row, tags);
    const second = i8x16.swizzle(first, rotation);
    const third = i8x16.swizzle(second, rotation);
    const low = i32x4.min_u(first, second);
    const high = i32x4.max_u(first, second);
    const median = i32x4.max_u(low, i32x4.min_u(high, third));
    const withMinimum = v128.bitselect(i32x4.min_u(low, third), median, v128.load(LEFT_STACK_MASK));
    return v128.bitselect(i32x4.max_u(high, third), withMinimum, v128.load(RIGHT_STACK_MASK));
  }

  /** Applies to `columnOrder` the permutation that produced `sortedRow`, a result of `sortColumns`. */
  @inline static permuteColumns(columnOrder: v128, sortedRow: v128): v128 {
    return i8x16.swizzle(columnOrder, v128.or(v128.and(sortedRow, i8x16.splat(3)), v128.load(FIRST_STACK_LANES)));
  }

  /** Applies to `columnOrder` the permutation that produced `sortedRow`, a result of `sortStacks`. */
  @inline static permuteStacks(columnOrder: v128, sortedRow: v128): v128 {
    const stacks = i8x16.swizzle(v128.and(sortedRow, i8x16.splat(3)), v128.load(FIRST_STACK_LANES));
    return i8x16.swizzle(columnOrder, v128.or(i8x16.shl(stacks, 2), v128.load(COLUMN_INDICES)));
  }
}
