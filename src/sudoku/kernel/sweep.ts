// Propagation, as straight-line logic on all eight lanes. Everything is inlined, so that every address is a constant.
import { Address, ALL_DIGITS, VECTOR } from './layout';

/** Loaded, not written as literals, which V8 would rebuild in a vector pipe at every use. */
const ONES = memory.data<u16>([1, 1, 1, 1, 1, 1, 1, 1]);
/** As counts of bits in each byte, the most that two digits can make. */
const TWO_DIGITS = memory.data<u16>([512, 512, 512, 512, 512, 512, 512, 512]);

class Masks {
  @inline static getUnion(first: v128, second: v128, third: v128): v128 {
    return v128.or(v128.or(first, second), third);
  }

  /** The digits in at least two of the three. */
  @inline static getMajority(first: v128, second: v128, third: v128): v128 {
    return v128.bitselect(third, first, v128.xor(first, second));
  }

  @inline static getMinimum(first: v128, second: v128, third: v128): v128 {
    return i16x8.min_u(i16x8.min_u(first, second), third);
  }

  @inline static isEmpty(mask: v128): v128 {
    return i16x8.eq(mask, i16x8.splat(0));
  }

  /** The mask where it holds exactly one digit, else nothing: any higher bit makes the subtraction saturate. */
  @inline static getSingleDigit(mask: v128, ones: v128): v128 {
    const decremented = i16x8.sub(mask, ones);
    return i16x8.sub_sat_u(v128.xor(mask, decremented), decremented);
  }
}

// `relaxed_laneselect` is one instruction on x86, where `bitselect` is three. It is deterministic only if every lane of
// the mask is all zeros or all ones, as after a comparison.
class Box {
  /** A digit takes a different line in each box of a band, so it stays only if the other boxes have the other lines. */
  @inline static getSupportedDigits(band: i32, box: i32, line: i32): v128 {
    const p = Address.getTriads(band, (box + 1) % 3);
    const q = Address.getTriads(band, (box + 2) % 3);
    const j = ((line + 1) % 3) * VECTOR;
    const k = ((line + 2) % 3) * VECTOR;
    const oneWay = v128.and(v128.load(p + j), v128.load(q + k));
    const otherWay = v128.and(v128.load(p + k), v128.load(q + j));
    return v128.and(v128.load(Address.getTriads(band, box) + line * VECTOR), v128.or(oneWay, otherWay));
  }

  /** Three digits that can go in no other line fill a triad. x86 has only a signed comparison. */
  @inline static applyHiddenTriple(triad: v128, pinned: v128, twoDigits: v128): v128 {
    return i16x8.relaxed_laneselect(pinned, triad, i16x8.gt_s(i8x16.popcnt(pinned), twoDigits));
  }

  /** A cell's candidates: its hidden single if it has one, else all that its two triads share. */
  @inline static getCellCandidates(across: v128, down: v128, pinnedAcross: v128, pinnedDown: v128): v128 {
    const hidden = v128.and(pinnedAcross, pinnedDown);
    return i16x8.relaxed_laneselect(v128.and(across, down), hidden, Masks.isEmpty(hidden));
  }

  /** Narrows a box's six triads. Stores its placed cells as a count in each byte, or all ones at a contradiction. */
  @inline static propagateBox(row: i32, column: i32): void {
    let a0 = Box.getSupportedDigits(row, column, 0);
    let a1 = Box.getSupportedDigits(row, column, 1);
    let a2 = Box.getSupportedDigits(row, column, 2);
    let b0 = Box.getSupportedDigits(3 + column, row, 0);
    let b1 = Box.getSupportedDigits(3 + column, row, 1);
    let b2 = Box.getSupportedDigits(3 + column, row, 2);

    const openAcross = Masks.getMajority(a0, a1, a2);
    const openDown = Masks.getMajority(b0, b1, b2);
    v128.store(Address.getOpenDigits(row, column), openAcross);
    v128.store(Address.getOpenDigits(3 + column, row), openDown);
    const open = v128.or(openAcross, openDown);

    const pinnedA0 = v128.andnot(a0, openAcross);
    const pinnedA1 = v128.andnot(a1, openAcross);
    const pinnedA2 = v128.andnot(a2, openAcross);
    const pinnedB0 = v128.andnot(b0, openDown);
    const pinnedB1 = v128.andnot(b1, openDown);
    const pinnedB2 = v128.andnot(b2, openDown);
    const twoDigits = v128.load(TWO_DIGITS);
    a0 = Box.applyHiddenTriple(a0, pinnedA0, twoDigits);
    a1 = Box.applyHiddenTriple(a1, pinnedA1, twoDigits);
    a2 = Box.applyHiddenTriple(a2, pinnedA2, twoDigits);
    b0 = Box.applyHiddenTriple(b0, pinnedB0, twoDigits);
    b1 = Box.applyHiddenTriple(b1, pinnedB1, twoDigits);
    b2 = Box.applyHiddenTriple(b2, pinnedB2, twoDigits);

    const c00 = Box.getCellCandidates(a0, b0, pinnedA0, pinnedB0);
    const c01 = Box.getCellCandidates(a0, b1, pinnedA0, pinnedB1);
    const c02 = Box.getCellCandidates(a0, b2, pinnedA0, pinnedB2);
    const c10 = Box.getCellCandidates(a1, b0, pinnedA1, pinnedB0);
    const c11 = Box.getCellCandidates(a1, b1, pinnedA1, pinnedB1);
    const c12 = Box.getCellCandidates(a1, b2, pinnedA1, pinnedB2);
    const c20 = Box.getCellCandidates(a2, b0, pinnedA2, pinnedB0);
    const c21 = Box.getCellCandidates(a2, b1, pinnedA2, pinnedB1);
    const c22 = Box.getCellCandidates(a2, b2, pinnedA2, pinnedB2);
    const minCandidates = Masks.getMinimum(
      Masks.getMinimum(c00, c01, c02),
      Masks.getMinimum(c10, c11, c12),
      Masks.getMinimum(c20, c21, c22),
    );

    const ones = v128.load(ONES);
    const s00 = Masks.getSingleDigit(c00, ones);
    const s01 = Masks.getSingleDigit(c01, ones);
    const s02 = Masks.getSingleDigit(c02, ones);
    const s10 = Masks.getSingleDigit(c10, ones);
    const s11 = Masks.getSingleDigit(c11, ones);
    const s12 = Masks.getSingleDigit(c12, ones);
    const s20 = Masks.getSingleDigit(c20, ones);
    const s21 = Masks.getSingleDigit(c21, ones);
    const s22 = Masks.getSingleDigit(c22, ones);
    const placed0 = Masks.getUnion(s00, s01, s02);
    const placed1 = Masks.getUnion(s10, s11, s12);
    const placed2 = Masks.getUnion(s20, s21, s22);
    const placed = Masks.getUnion(placed0, placed1, placed2);

    // A placed digit stays only in the triads of its cell; any other digit, in the triads of every cell that has it.
    const across = Address.getTriads(row, column);
    v128.store(across, v128.bitselect(placed0, Masks.getUnion(c00, c01, c02), placed));
    v128.store(across + VECTOR, v128.bitselect(placed1, Masks.getUnion(c10, c11, c12), placed));
    v128.store(across + 2 * VECTOR, v128.bitselect(placed2, Masks.getUnion(c20, c21, c22), placed));
    const down = Address.getTriads(3 + column, row);
    v128.store(down, v128.bitselect(Masks.getUnion(s00, s10, s20), Masks.getUnion(c00, c10, c20), placed));
    v128.store(down + VECTOR, v128.bitselect(Masks.getUnion(s01, s11, s21), Masks.getUnion(c01, c11, c21), placed));
    v128.store(down + 2 * VECTOR, v128.bitselect(Masks.getUnion(s02, s12, s22), Masks.getUnion(c02, c12, c22), placed));

    // A digit that is neither open nor placed has no cell left, or shares its only cell with another such digit.
    const hasEveryDigit = i16x8.eq(v128.or(open, placed), i16x8.splat(ALL_DIGITS));
    const hasConflict = Masks.isEmpty(i16x8.min_u(minCandidates, hasEveryDigit));
    // Stored, since V8 would defer a returned value to the end of the sweep, and spill all that it needs.
    v128.store(Address.getPlacedCount(row, column), v128.or(i8x16.popcnt(placed), hasConflict));
  }

  @inline static propagateBand(row: i32): v128 {
    Box.propagateBox(row, 0);
    Box.propagateBox(row, 1);
    Box.propagateBox(row, 2);
    return Box.sumCounts(
      v128.load(Address.getPlacedCount(row, 0)),
      v128.load(Address.getPlacedCount(row, 1)),
      v128.load(Address.getPlacedCount(row, 2)),
    );
  }

  @inline static sumCounts(first: v128, second: v128, third: v128): v128 {
    return i8x16.add_sat_u(i8x16.add_sat_u(first, second), third);
  }
}

/**
 * Narrows the nine boxes in turn, each seeing what the earlier ones just stored.
 * Returns how many cells each lane has placed: 81 is a solution, and more than that is a contradiction.
 */
export function runSweep(): v128 {
  return i16x8.extadd_pairwise_i8x16_u(Box.sumCounts(Box.propagateBand(0), Box.propagateBand(1), Box.propagateBand(2)));
}
