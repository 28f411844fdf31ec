// Vectorized byte searches. They may read up to 16 bytes past `end`.

export const TAB: u8 = 9;
export const LF: u8 = 10;
export const CR: u8 = 13;
export const SPACE: u8 = 32;
export const QUOTE: u8 = 34;
export const HASH: u8 = 35;

/** By byte value; a look-up past the table gives 0. */
const IS_LINE_END = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0]);

export function loadByte(address: i32): u8 {
  return load<u8>(address);
}

export function isLineEnd(byte: u8): bool {
  return byte == LF || byte == CR;
}

/** Returns the address of the next line terminator or `targetByte`, or `end`. */
export function findByteOrLineEnd(start: i32, end: i32, targetByte: u8): i32 {
  const pattern = i8x16.splat(targetByte);
  const lineEnds = v128.load(IS_LINE_END);
  for (let address = start; address < end; address += 16) {
    const text = v128.load(address);
    const matches = v128.or(i8x16.swizzle(lineEnds, text), i8x16.eq(text, pattern));
    if (!v128.any_true(matches)) continue;
    const low = i64x2.extract_lane(matches, 0);
    const half = select<i64>(low, i64x2.extract_lane(matches, 1), low != 0);
    return min(address + (low != 0 ? 7 : 15) - (i32(clz(half & -half)) >> 3), end);
  }
  return end;
}

/** Returns the address after the LF, CR or CRLF at `address`. */
export function skipLineEnd(address: i32, end: i32): i32 {
  return loadByte(address) == CR && address + 1 < end && loadByte(address + 1) == LF ? address + 2 : address + 1;
}
