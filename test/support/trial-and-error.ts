// A reference implementation of one level of trial and error, on an array of candidate masks.
const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
const UNITS = [
  (cell) => Math.floor(cell / 9),
  (cell) => cell % 9,
  (cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3),
].flatMap((getUnit) => Object.values(Object.groupBy(CELLS, getUnit)));
const isSingle = (mask) => (mask & (mask - 1)) === 0;

/** Applies naked and hidden singles in place. Returns false at a contradiction. */
function propagateSingles(masks) {
  for (let hasProgress = true; hasProgress; ) {
    hasProgress = false;
    for (const unit of UNITS) {
      let [placed, once, twice] = [0, 0, 0];
      for (const cell of unit) {
        if (masks[cell] === 0 || (isSingle(masks[cell]) && placed & masks[cell])) return false;
        if (isSingle(masks[cell])) placed |= masks[cell];
        twice |= once & masks[cell];
        once |= masks[cell];
      }
      if (once !== 511) return false;
      for (const cell of unit) {
        if (isSingle(masks[cell])) continue;
        const hidden = masks[cell] & ~twice;
        if (!isSingle(hidden)) return false;
        const mask = hidden || masks[cell] & ~placed;
        hasProgress ||= mask !== masks[cell];
        masks[cell] = mask;
      }
    }
  }
  return true;
}

export function isSolvedByTrialAndError(puzzle) {
  const masks = Array.from(puzzle, (digit) => (digit ? 1 << (digit - 1) : 511));
  propagateSingles(masks);
  for (let hasProgress = true; hasProgress; ) {
    hasProgress = false;
    for (const cell of CELLS) {
      for (let bit = 1; bit < 512; bit *= 2) {
        if (!(masks[cell] & bit) || isSingle(masks[cell]) || propagateSingles(masks.with(cell, bit))) continue;
        masks[cell] ^= bit;
        propagateSingles(masks);
        hasProgress = true;
      }
    }
  }
  return masks.every(isSingle);
}
