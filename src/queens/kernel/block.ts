// A block is 128 words, its members. Bit-slicing lets one lookup test a value against all of them.
// Member 2v + lane of a block is bit v of that 64-bit lane, in a plane and in a table's entry alike.
import { BLOCK, PLANES, VECTOR } from './memory';

/** Fills PLANES: plane j marks the members that have bit j. Only the first `planeCount` planes are valid. */
export function transposeBlock(block: u32, planeCount: i32): void {
  const byteCount = planeCount * VECTOR;
  Planes.swapBits(block, BLOCK, 16);
  Planes.swapBits(PLANES, byteCount, 4);
  Planes.swapBits(PLANES, byteCount, 1);
}

class Planes {
  /** Two of the six rounds of a 64 x 64 transposition: between vectors 2 * `step` apart, and then `step` apart. */
  @inline static swapBits(source: u32, byteCount: u32, step: i32): void {
    const wide = Planes.createStripeMask(2 * step);
    const narrow = Planes.createStripeMask(step);
    const stride = step * VECTOR;
    for (
      let offset: u32 = 0;
      offset < byteCount || offset & (4 * stride - 1);
      offset = (offset + 3 * stride + VECTOR) & ~(3 * stride)
    ) {
      const a = v128.load(source + offset);
      const b = v128.load(source + offset + stride);
      const c = v128.load(source + offset + 2 * stride);
      const d = v128.load(source + offset + 3 * stride);
      const lowAC = Planes.mergeLowHalves(a, c, 2 * step, wide);
      const lowBD = Planes.mergeLowHalves(b, d, 2 * step, wide);
      const highAC = Planes.mergeHighHalves(a, c, 2 * step, wide);
      const highBD = Planes.mergeHighHalves(b, d, 2 * step, wide);
      v128.store(PLANES + offset, Planes.mergeLowHalves(lowAC, lowBD, step, narrow));
      v128.store(PLANES + offset + stride, Planes.mergeHighHalves(lowAC, lowBD, step, narrow));
      v128.store(PLANES + offset + 2 * stride, Planes.mergeLowHalves(highAC, highBD, step, narrow));
      v128.store(PLANES + offset + 3 * stride, Planes.mergeHighHalves(highAC, highBD, step, narrow));
    }
  }

  /** `width` ones, `width` zeros and so on, from the lowest bit up. */
  @inline static createStripeMask(width: i32): v128 {
    return i64x2.splat(u64(-1) / ((u64(1) << width) + 1));
  }

  @inline static mergeLowHalves(first: v128, second: v128, width: i32, low: v128): v128 {
    return v128.bitselect(first, i64x2.shl(second, width), low);
  }

  @inline static mergeHighHalves(first: v128, second: v128, width: i32, low: v128): v128 {
    return v128.bitselect(i64x2.shr_u(first, width), second, low);
  }
}

/** Sets entry x of `table` to the members that have none of the bits of x. Bit 0 of x is plane `firstPlane`. */
export function buildLookupTable(table: u32, firstPlane: i32, bits: i32): void {
  const planes = PLANES + firstPlane * VECTOR;
  const first = v128.load(planes);
  const second = v128.load(planes, VECTOR);
  const third = v128.load(planes, 2 * VECTOR);
  const size = VECTOR << bits;
  let entry = i64x2.splat(-1);
  // Each group of eight entries derives from the entry whose index lacks the group's highest bit.
  for (let offset: u32 = 0; offset < size; ) {
    Entries.storeFourEntries(table + offset, entry, first, second);
    Entries.storeFourEntries(table + offset + 4 * VECTOR, v128.andnot(entry, third), first, second);
    offset += 8 * VECTOR;
    const highest = 31 - clz(offset / VECTOR);
    entry = v128.andnot(v128.load(table + offset - (VECTOR << highest)), v128.load(planes + highest * VECTOR));
  }
}

class Entries {
  @inline static storeFourEntries(offset: u32, entry: v128, first: v128, second: v128): void {
    const withoutSecond = v128.andnot(entry, second);
    v128.store(offset, entry);
    v128.store(offset + VECTOR, v128.andnot(entry, first));
    v128.store(offset + 2 * VECTOR, withoutSecond);
    v128.store(offset + 3 * VECTOR, v128.andnot(withoutSecond, first));
  }
}
