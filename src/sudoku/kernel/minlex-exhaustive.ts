// The minlex search for any box shape and any cell values, conflicts included. For each column order it searches the
// row orders depth first, and prunes a row that compares greater than the same row of the smallest grid so far.
import { FIRST_TRANSPOSED_LINE, INITIAL_LABELS, LABEL_STEP, Lines, VECTOR } from './minlex-lines';

const COLUMN_ORDER = memory.data(VECTOR, VECTOR);
/** The key of each row of the smallest grid so far, and one more as padding. */
const BEST_KEYS = memory.data(10 * 8, 8);
/** For each line, the mask of the lines in its band or stack. */
const GROUP_MASKS = memory.data(18 * 4, 4);
/** For each line, the mask of the earlier lines in its band or stack that are identical to it. */
const TWIN_MASKS = memory.data(18 * 4, 4);

let size = 0;
let firstRowLine = 0;
let firstColumnLine = 0;

/** Writes the form of the grid in LINES to `form`. */
export function searchExhaustively(boxRows: i32, boxColumns: i32, form: usize): void {
  size = boxRows * boxColumns;
  computeLineMasks(0, boxRows);
  computeLineMasks(FIRST_TRANSPOSED_LINE, boxColumns);
  v128.store(COLUMN_ORDER, i8x16.splat(-1));
  store<u64>(BEST_KEYS, u64.MAX_VALUE);
  searchOrientation(0, FIRST_TRANSPOSED_LINE);
  if (boxRows == boxColumns) searchOrientation(FIRST_TRANSPOSED_LINE, 0);
  for (let row = 0; row < size; row++) {
    const key = load<u64>(8 * row, BEST_KEYS);
    for (let lane = size - 1; lane >= 0; lane--) store<u8>(form++, u8(key >> (4 * lane)) & 15);
  }
}

function computeLineMasks(firstLine: i32, groupSize: i32): void {
  for (let index = 0; index < size; index++) {
    const line = firstLine + index;
    const groupStart = line - (index % groupSize);
    let twinMask = 0;
    for (let other = groupStart; other < line; other++) {
      const differences = i8x16.bitmask(i8x16.ne(Lines.getLine(line), Lines.getLine(other)));
      if ((differences & ((1 << size) - 1)) == 0) twinMask |= 1 << other;
    }
    store<i32>(4 * line, twinMask, TWIN_MASKS);
    store<i32>(4 * line, ((1 << groupSize) - 1) << groupStart, GROUP_MASKS);
  }
}

function searchOrientation(rowLine: i32, columnLine: i32): void {
  firstRowLine = rowLine;
  firstColumnLine = columnLine;
  const columns = ((1 << size) - 1) << columnLine;
  searchColumns(size - 1, columns, columns);
}

/** Fills COLUMN_ORDER from `lane` down, with one of `candidates` and then the other `remaining` lines. */
function searchColumns(lane: i32, remaining: i32, candidates: i32): void {
  while (candidates != 0) {
    const line = Lines.getHighestBit(candidates);
    candidates ^= 1 << line;
    if (remaining & load<i32>(4 * line, TWIN_MASKS)) continue;
    store<u8>(lane, line - firstColumnLine, COLUMN_ORDER);
    const rest = remaining ^ (1 << line);
    if (rest != 0) {
      searchColumns(lane - 1, rest, getNextCandidates(rest, line));
    } else {
      const rows = ((1 << size) - 1) << firstRowLine;
      searchRows(BEST_KEYS, rows, rows, v128.load(INITIAL_LABELS), LABEL_STEP);
    }
  }
}

/** Chooses the output row whose best key is at `bestKeyAddress`, and then the rows after it. */
function searchRows(bestKeyAddress: usize, remaining: i32, candidates: i32, priorLabels: v128, firstLabel: i32): void {
  while (candidates != 0) {
    const line = Lines.getHighestBit(candidates);
    candidates ^= 1 << line;
    if (remaining & load<i32>(4 * line, TWIN_MASKS)) continue;
    const bestKey = load<u64>(bestKeyAddress);
    const digits = i8x16.swizzle(Lines.getLine(line), v128.load(COLUMN_ORDER));
    let labels = priorLabels;
    let nextLabel = firstLabel;
    let key: u64;
    while (true) {
      key = Lines.packKey(i8x16.swizzle(labels, digits));
      const unlabelled = Lines.findUnlabelledLanes(key);
      if (unlabelled == 0) break;
      const shift = 63 ^ clz(unlabelled);
      // The lanes above the first unlabelled digit are final.
      if (key >> (shift + 4) > bestKey >> (shift + 4)) break;
      labels = Lines.assignLabel(labels, digits, i32(shift) >> 2, nextLabel);
      nextLabel += LABEL_STEP;
    }
    if (key > bestKey) continue;
    if (key < bestKey) {
      store<u64>(bestKeyAddress, key);
      store<u64>(bestKeyAddress, u64.MAX_VALUE, 8);
    }
    const rest = remaining ^ (1 << line);
    if (rest != 0) searchRows(bestKeyAddress + 8, rest, getNextCandidates(rest, line), labels, nextLabel);
  }
}

/** Returns the `remaining` lines in the band or stack of `line` or, if it is complete, all of them. */
function getNextCandidates(remaining: i32, line: i32): i32 {
  const inGroup = remaining & load<i32>(4 * line, GROUP_MASKS);
  return select(inGroup, remaining, inGroup != 0);
}
