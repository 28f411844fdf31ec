// Converts grid characters to digits with a lookup table whose entries are digit + 1, or 0 if invalid.

export const SYMBOL_TABLE: i32 = <i32>memory.data(128, 16);
const ONES = memory.data<u8>([1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);

/**
 * Returns false if a character is invalid, or if 0 occurs beside another blank, where it may be a value.
 * The last vector overlaps the previous one to stay in bounds.
 */
export function parseGrid(source: i32, target: i32, cellCount: i32): bool {
  // Most grids have only digits and punctuation, which two rows of the table cover.
  const punctuation = v128.load(SYMBOL_TABLE + 0x20);
  const digits = v128.load(SYMBOL_TABLE + 0x30);
  const ones = v128.load(ONES);
  const spaces = i8x16.shl(ones, 5);
  const zeros = v128.or(spaces, i8x16.shl(ones, 4));
  let minEntries = ones;
  let zeroCells = i8x16.splat(0);
  let otherBlanks = zeroCells;
  for (let offset = 0; offset < cellCount; offset += 16) {
    const cell = min(offset, cellCount - 16);
    const text = v128.load(source + cell);
    const entries = v128.or(
      i8x16.swizzle(punctuation, i8x16.sub(text, spaces)),
      i8x16.swizzle(digits, i8x16.sub(text, zeros)),
    );
    minEntries = i8x16.min_u(minEntries, entries);
    const isZero = i8x16.eq(text, zeros);
    zeroCells = v128.or(zeroCells, isZero);
    otherBlanks = v128.or(otherBlanks, v128.andnot(i8x16.eq(entries, ones), isZero));
    v128.store(target + cell, i8x16.sub(entries, ones));
  }
  if (load<u8>(SYMBOL_TABLE + 0x30) == 1 && v128.any_true(zeroCells) && v128.any_true(otherBlanks)) return false;
  return i8x16.all_true(minEntries) || parseLetterGrid(source, target, cellCount);
}

function parseLetterGrid(source: i32, target: i32, cellCount: i32): bool {
  for (let offset = 0; offset < cellCount; offset += 16) {
    const cell = min(offset, cellCount - 16);
    const text = v128.load(source + cell);
    let entries = i8x16.splat(0);
    for (let first = 0x20; first < 0x80; first += 16) {
      entries = v128.or(
        entries,
        i8x16.swizzle(v128.load(SYMBOL_TABLE + first), i8x16.sub(text, i8x16.splat(<u8>first))),
      );
    }
    if (!i8x16.all_true(entries)) return false;
    v128.store(target + cell, i8x16.sub(entries, i8x16.splat(1)));
  }
  return true;
}

/** Parses contiguous grids from index `first`. Returns the index of the first invalid grid, or `count`. */
export function parseGrids(source: i32, target: i32, cellCount: i32, first: i32, count: i32): i32 {
  let grid = first;
  while (grid < count && parseGrid(source + grid * cellCount, target + grid * cellCount, cellCount)) grid++;
  return grid;
}
