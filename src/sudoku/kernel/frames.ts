// Moves puzzles between lanes and frames.
import { FRAME_BYTES, LANES, VECTOR } from './layout';

// biome-ignore format: a shuffle reads best on one line
class Zip {
  @inline static interleaveLow(first: v128, second: v128): v128 {
    return v128.shuffle<u16>(first, second, 0, 8, 1, 9, 2, 10, 3, 11);
  }

  @inline static interleaveHigh(first: v128, second: v128): v128 {
    return v128.shuffle<u16>(first, second, 4, 12, 5, 13, 6, 14, 7, 15);
  }
}

export class Transpose {
  /** Transposes eight vectors of eight 16-bit values, by zipping rows four apart, then two, then one. */
  @inline static transposeBlock(from: usize, fromStep: usize, to: usize, toStep: usize): void {
    const r0 = v128.load(from);
    const r1 = v128.load(from + fromStep);
    const r2 = v128.load(from + 2 * fromStep);
    const r3 = v128.load(from + 3 * fromStep);
    const r4 = v128.load(from + 4 * fromStep);
    const r5 = v128.load(from + 5 * fromStep);
    const r6 = v128.load(from + 6 * fromStep);
    const r7 = v128.load(from + 7 * fromStep);
    Transpose.transposeHalf(
      Zip.interleaveLow(r0, r4),
      Zip.interleaveLow(r1, r5),
      Zip.interleaveLow(r2, r6),
      Zip.interleaveLow(r3, r7),
      to,
      toStep,
    );
    Transpose.transposeHalf(
      Zip.interleaveHigh(r0, r4),
      Zip.interleaveHigh(r1, r5),
      Zip.interleaveHigh(r2, r6),
      Zip.interleaveHigh(r3, r7),
      to + 4 * toStep,
      toStep,
    );
  }

  @inline static transposeHalf(r0: v128, r1: v128, r2: v128, r3: v128, to: usize, step: usize): void {
    Transpose.transposeQuarter(Zip.interleaveLow(r0, r2), Zip.interleaveLow(r1, r3), to, step);
    Transpose.transposeQuarter(Zip.interleaveHigh(r0, r2), Zip.interleaveHigh(r1, r3), to + 2 * step, step);
  }

  @inline static transposeQuarter(r0: v128, r1: v128, to: usize, step: usize): void {
    v128.store(to, Zip.interleaveLow(r0, r1));
    v128.store(to + step, Zip.interleaveHigh(r0, r1));
  }
}

/** Packs all eight lanes into consecutive frames. */
export function saveAllLanes(frames: usize): void {
  for (let offset = 0; offset < FRAME_BYTES; offset += VECTOR) {
    Transpose.transposeBlock(offset * LANES, VECTOR, frames + offset, FRAME_BYTES);
  }
}

export class Frame {
  /** `lane` is the address of the lane's first mask. */
  @inline static saveLane(lane: usize, frame: usize): void {
    Frame.saveBlock(lane, frame, 0);
    Frame.saveBlock(lane, frame, 8);
    Frame.saveBlock(lane, frame, 16);
    Frame.saveBlock(lane, frame, 24);
    Frame.saveBlock(lane, frame, 32);
    Frame.saveBlock(lane, frame, 40);
    Frame.saveBlock(lane, frame, 48);
  }

  @inline static restoreLane(lane: usize, frame: usize): void {
    Frame.restoreBlock(lane, frame, 0);
    Frame.restoreBlock(lane, frame, 8);
    Frame.restoreBlock(lane, frame, 16);
    Frame.restoreBlock(lane, frame, 24);
    Frame.restoreBlock(lane, frame, 32);
    Frame.restoreBlock(lane, frame, 40);
    Frame.restoreBlock(lane, frame, 48);
  }

  @inline static saveBlock(lane: usize, frame: usize, slot: usize): void {
    const from = lane + slot * VECTOR;
    const low =
      u64(load<u16>(from)) |
      (u64(load<u16>(from, VECTOR)) << 16) |
      (u64(load<u16>(from, 2 * VECTOR)) << 32) |
      (u64(load<u16>(from, 3 * VECTOR)) << 48);
    const high =
      u64(load<u16>(from, 4 * VECTOR)) |
      (u64(load<u16>(from, 5 * VECTOR)) << 16) |
      (u64(load<u16>(from, 6 * VECTOR)) << 32) |
      (u64(load<u16>(from, 7 * VECTOR)) << 48);
    v128.store(frame + 2 * slot, i64x2.replace_lane(i64x2.splat(low), 1, high));
  }

  @inline static restoreBlock(lane: usize, frame: usize, slot: usize): void {
    const masks = v128.load(frame + 2 * slot);
    const to = lane + slot * VECTOR;
    v128.store16_lane(to, masks, 0);
    v128.store16_lane(to, masks, 1, VECTOR);
    v128.store16_lane(to, masks, 2, 2 * VECTOR);
    v128.store16_lane(to, masks, 3, 3 * VECTOR);
    v128.store16_lane(to, masks, 4, 4 * VECTOR);
    v128.store16_lane(to, masks, 5, 5 * VECTOR);
    v128.store16_lane(to, masks, 6, 6 * VECTOR);
    v128.store16_lane(to, masks, 7, 7 * VECTOR);
  }
}
