// Enumerates the column orders that tie: those that produce the same row, but give its digits different labels.
import { LANE_INDICES } from './minlex-lines';
import { COLUMN_ORDER, STATE_BYTES } from './minlex-states';

export class Ties {
  /**
   * Appends the column orders that tie with the state `first`, and returns the end of the list. They permute the
   * `branchingLanes` within each stack, and the free stacks that are equal and not blank in `key`.
   */
  @inline static appendOrders(first: usize, branchingLanes: u64, key: u64, freeLanes: u64): usize {
    let end = first + STATE_BYTES;
    // A bit for each lane that ties with the lane above it.
    const tiedLanes = branchingLanes & (branchingLanes >> 4);
    for (let lanes = tiedLanes; lanes != 0; ) {
      const shift = 63 ^ clz(lanes);
      lanes ^= u64(1) << shift;
      end = Ties.appendSwappedOrders(first, end, i32(shift) >> 2, 1, ((tiedLanes >> (shift + 4)) & 1) != 0);
    }
    const middleStack = u16(key >> 16);
    if (middleStack == 0) return end;
    const tiesLeft = middleStack == u16(key >> 32);
    if (tiesLeft) end = Ties.appendSwappedOrders(first, end, 4, 4, false);
    if (middleStack == u16(key) && (freeLanes & 1) != 0) end = Ties.appendSwappedOrders(first, end, 0, 4, tiesLeft);
    return end;
  }

  /**
   * For each state from `first` to `end`, appends the order that swaps the `width` lanes at `lane` with those above.
   * If `isTriple`, it also appends the order that moves them up once more, which completes the permutations of three.
   */
  @inline static appendSwappedOrders(first: usize, end: usize, lane: i32, width: i32, isTriple: bool): usize {
    const swap = Ties.createSwap(lane, width);
    let newEnd = end;
    for (let state = first; state < end; state += STATE_BYTES) {
      const swapped = i8x16.swizzle(v128.load(state, COLUMN_ORDER), swap);
      v128.store(newEnd, swapped, COLUMN_ORDER);
      newEnd += STATE_BYTES;
      if (!isTriple) continue;
      v128.store(newEnd, i8x16.swizzle(swapped, Ties.createSwap(lane + width, width)), COLUMN_ORDER);
      newEnd += STATE_BYTES;
    }
    return newEnd;
  }

  /** Returns the swizzle indices that swap the `width` lanes at `lane` with the `width` lanes above them. */
  @inline static createSwap(lane: i32, width: i32): v128 {
    const indices = v128.load(LANE_INDICES);
    const widths = i8x16.splat(i8(width));
    const offsets = i8x16.sub(indices, i8x16.splat(i8(lane)));
    const increments = v128.and(widths, i8x16.lt_u(offsets, widths));
    const decrements = v128.and(widths, i8x16.lt_u(i8x16.sub(offsets, widths), widths));
    return i8x16.sub(i8x16.add(indices, increments), decrements);
  }
}
