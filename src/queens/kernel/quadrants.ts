// Counts the solutions whose top-half queens use given columns. The caller copies patterns into INPUT_BUFFER: those of
// the left quadrants before `indexLeftPatterns`, and those of the right quadrants before each `countRightPatterns`.
import { appendHalves, filterPatterns, indexLeftQuadrant } from './halves';
import { joinHalves } from './join';
import {
  assignLineBits,
  BOTTOM_LEFT,
  BOTTOM_RIGHT,
  CENTER,
  getOwnLineBit,
  getRowBit,
  getSideLineBit,
  getVerticalLineBit,
  h,
  middle,
  NO_MIDDLE,
  TOP_LEFT,
  TOP_RIGHT,
} from './lines';
import { allocateBytes, HEAP, ROW_MASK_KINDS, releaseMemory, WORD } from './memory';

export { takeQueryCount } from './join';

export const INPUT_BUFFER = HEAP;
export const MASK_KINDS = ROW_MASK_KINDS;

/** Start address of the lists of one `countRightPatterns` call. */
let listsStart: u32 = 0;

/** Resets the heap, and allocates INPUT_BUFFER for `inputCapacity` patterns. */
export function resetKernel(side: i32, middleQueen: i32, keyBits: i32, inputCapacity: i32): void {
  assignLineBits(side, middleQueen, keyBits);
  releaseMemory(HEAP);
  allocateBytes(inputCapacity * WORD);
}

/** INPUT_BUFFER holds the top left patterns, then the bottom left ones. MASK_KINDS classifies the row masks. */
export function indexLeftPatterns(topCount: i32, bottomCount: i32): void {
  const bottom = INPUT_BUFFER + topCount * WORD;
  const excludedBits = middle == NO_MIDDLE ? 0 : middle == CENTER ? getVerticalLineBit(0) : getSideLineBit(middle);
  indexLeftQuadrant(TOP_LEFT, INPUT_BUFFER, bottom, excludedBits);
  indexLeftQuadrant(BOTTOM_LEFT, bottom, bottom + bottomCount * WORD, excludedBits);
  listsStart = allocateBytes(0);
}

/** INPUT_BUFFER holds the top right patterns, then the bottom right ones. Returns three times the solution count. */
export function countRightPatterns(topCount: i32, bottomCount: i32, tieCount: i32): u64 {
  const bottomRight = INPUT_BUFFER + topCount * WORD;
  const excludedBits =
    middle == NO_MIDDLE ? 0 : getVerticalLineBit(middle) | (middle == CENTER ? 0 : getOwnLineBit(middle));
  const top = listsStart;
  const bottom = appendHalves(TOP_RIGHT, INPUT_BUFFER, filterPatterns(INPUT_BUFFER, bottomRight, excludedBits), 0, top);
  if (bottom == top) return 0;
  const end = appendBottomHalves(
    bottomRight,
    filterPatterns(bottomRight, bottomRight + bottomCount * WORD, excludedBits),
    bottom,
  );
  if (end == bottom) return 0;
  releaseMemory(top);
  allocateBytes(end - top);
  // Storing the longer list would prune 20% more queries, but block preparation would cancel the gain.
  return bottom - top < end - bottom
    ? joinHalves(top, bottom, bottom, end, tieCount)
    : joinHalves(bottom, end, top, bottom, tieCount);
}

/** The middle column's queen belongs to the bottom half, farther from the center than the middle row's. */
function appendBottomHalves(from: u32, to: u32, list: u32): u32 {
  if (middle <= CENTER) return appendHalves(BOTTOM_RIGHT, from, to, 0, list);
  let end = list;
  for (let distance = middle + 1; distance <= h; distance++) {
    end = appendHalves(
      BOTTOM_RIGHT,
      from,
      to,
      getOwnLineBit(distance) | getSideLineBit(distance) | getRowBit(distance),
      end,
    );
  }
  return end;
}
