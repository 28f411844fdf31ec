// Selects the branch of a stalled lane: the line of one digit in one box of one band.
import { Frame } from './frames';
import { Address, BAND, CELLS, getHighestBit, PLACED, VECTOR } from './layout';

export const NO_BAND: u16 = 0xffff;

class Band {
  /** For each lane, the unfinished band with the fewest open digits. */
  @inline static selectBand(): v128 {
    const across = i16x8.min_u(i16x8.min_u(Band.getSortKey(0), Band.getSortKey(1)), Band.getSortKey(2));
    const down = i16x8.min_u(i16x8.min_u(Band.getSortKey(3), Band.getSortKey(4)), Band.getSortKey(5));
    return v128.and(i16x8.min_u(across, down), i16x8.splat(7));
  }

  /** Orders bands by their open digits, with the band's number in the low bits. A finished band overflows to last. */
  @inline static getSortKey(band: i32): v128 {
    const partialSum = i8x16.add(
      i8x16.popcnt(v128.load(Address.getOpenDigits(band, 0))),
      i8x16.popcnt(v128.load(Address.getOpenDigits(band, 1))),
    );
    const open = i16x8.extadd_pairwise_i8x16_u(
      i8x16.add(partialSum, i8x16.popcnt(v128.load(Address.getOpenDigits(band, 2)))),
    );
    return i16x8.add(i16x8.shl(open, 3), i16x8.splat(i16(band - 8)));
  }

  @inline static getDigitsInTwoLines(box: usize): u32 {
    const first = u32(load<u16>(box));
    const second = u32(load<u16>(box, VECTOR));
    return (first & second) | ((first | second) & load<u16>(box, 2 * VECTOR));
  }

  @inline static getDigitsInThreeLines(box: usize): u32 {
    return u32(load<u16>(box)) & load<u16>(box, VECTOR) & load<u16>(box, 2 * VECTOR);
  }

  @inline static selectNonEmpty(preferred: u32, fallback: u32): u32 {
    return select<u32>(preferred, fallback, preferred !== 0);
  }
}

export class Progress {
  /** Updates PLACED and BAND from the result of `runSweep`. Returns the bitmask of stalled lanes. */
  @inline static updateLanes(placed: v128): i32 {
    const hasProgress = i16x8.gt_s(i16x8.sub(placed, v128.load(PLACED)), Progress.getStallThreshold(placed));
    const skipsGuess = v128.or(hasProgress, Progress.hasEnded(placed));
    const stalledLanes = i16x8.bitmask(skipsGuess) ^ 0xff;
    v128.store(PLACED, placed);
    v128.store(BAND, stalledLanes === 0 ? skipsGuess : v128.or(skipsGuess, Band.selectBand()));
    return stalledLanes;
  }

  /**
   * A lane guesses once a sweep places no more cells than this: one for every sixteen placed beyond the first eight.
   * Waiting for an idle sweep costs more than it saves, and the fuller the grid, the less a needless guess costs.
   */
  @inline static getStallThreshold(placed: v128): v128 {
    return i16x8.shr_u(i16x8.sub_sat_u(placed, i16x8.splat(8)), 4);
  }

  @inline static hasEnded(placed: v128): v128 {
    return i16x8.ge_s(placed, i16x8.splat(i16(CELLS)));
  }
}

/**
 * Fixes a digit to one line, and saves the alternative (that line eliminated) in `frame`. Returns false, without
 * changes, if the latest sweep completed the band after its open digits were counted.
 */
export function makeGuess(lane: usize, band: i32, frame: usize): bool {
  const boxes = lane + Address.getTriads(band, 0);
  const open0 = Band.getDigitsInTwoLines(boxes);
  const open1 = Band.getDigitsInTwoLines(boxes + 3 * VECTOR);
  const open2 = Band.getDigitsInTwoLines(boxes + 6 * VECTOR);
  const wide0 = Band.getDigitsInThreeLines(boxes);
  const wide1 = Band.getDigitsInThreeLines(boxes + 3 * VECTOR);
  const wide2 = Band.getDigitsInThreeLines(boxes + 6 * VECTOR);
  const open = open0 | open1 | open2;
  if (open === 0) return false;

  // The fewer lines a digit has left in the band, the more either branch decides.
  const digits = Band.selectNonEmpty(
    open & ~(wide0 | wide1 | wide2),
    Band.selectNonEmpty(open & ~(wide0 & wide1 & wide2), open),
  );
  const shift = getHighestBit(digits);
  const digit = u32(1) << shift;
  const openBoxes = (((open0 & digit) << 2) | ((open1 & digit) << 1) | (open2 & digit)) >> shift;
  const wideBoxes = (((wide0 & digit) << 2) | ((wide1 & digit) << 1) | (wide2 & digit)) >> shift;
  const box = boxes + 3 * VECTOR * (2 - getHighestBit(Band.selectNonEmpty(openBoxes & ~wideBoxes, openBoxes)));
  const first = select<usize>(box, box + VECTOR, (load<u16>(box) & digit) !== 0);
  const originalMask = load<u16>(first);

  Frame.saveLane(lane, frame);
  store<u16>(frame + (first - lane) / 8, originalMask & ~digit);
  store<u16>(box, load<u16>(box, VECTOR) & ~digit, VECTOR);
  store<u16>(box, load<u16>(box, 2 * VECTOR) & ~digit, 2 * VECTOR);
  store<u16>(first, originalMask);
  return true;
}
