// The first step of the 9x9 minlex search for a full grid. All 18 lines and 1,296 column orders tie on the first row,
// so this creates only the states under which the second row can be minimal.
//
// For an ordered pair of lines in a band, the *successor* of a column is the column in which the first line has the
// second line's digit. Two or three columns of a stack have successors in the same stack, so a minimal second row
// starts with 456789 or with 457, and its first columns determine the column order but for one swap.
import { INITIAL_LABELS, LABEL_STEP, LANE_INDICES, LINES, Lines, VECTOR } from './minlex-lines';
import {
  ALL_LINES,
  BAND_STARTS,
  COLUMN_ORDER,
  LABELS,
  LINE_MASKS,
  STATE_BYTES,
  STATE_LISTS,
  States,
} from './minlex-states';

const ALL_COLUMNS = 0x1ff;

/** The column of each digit in the first line. */
const DIGIT_COLUMNS = memory.data(VECTOR, VECTOR);
const SUCCESSORS = memory.data(VECTOR, VECTOR);
const STACK_INDICES = memory.data<u8>([0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3]);
/** The cyclically next column in the same stack. */
const NEXT_COLUMNS = memory.data<u8>([1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0]);

let listEnd: usize = 0;

/** Fills the first state list and returns its end, or 0 if a box contains a digit twice. */
export function createFullGridStates(): usize {
  listEnd = STATE_LISTS;
  if (!addLinePairStates(true)) return 0;
  if (listEnd == STATE_LISTS) addLinePairStates(false);
  return listEnd;
}

/** With `requiresSmallPrefix`, adds only the states whose second row starts with 456 or 4571. Nearly all grids have one. */
function addLinePairStates(requiresSmallPrefix: bool): bool {
  const stackIndices = v128.load(STACK_INDICES);
  for (let line = 0; line < 18; line++) {
    const cells = usize(line) * VECTOR;
    for (let column = 0; column < 9; column++) store<u8>(load<u8>(cells + column, LINES), column, DIGIT_COLUMNS);
    const bandStart = i32(load<u8>(line, BAND_STARTS));
    for (let secondLine = bandStart; secondLine < bandStart + 3; secondLine++) {
      if (secondLine == line) continue;
      const successors = i8x16.swizzle(v128.load(DIGIT_COLUMNS), Lines.getLine(secondLine));
      const stacks = i8x16.swizzle(stackIndices, successors);
      if (i8x16.bitmask(i8x16.eq(stacks, stackIndices)) & ALL_COLUMNS) return false;
      let firstColumns = ALL_COLUMNS;
      const isFirstStackSplit =
        u32(i32x4.extract_lane(stacks, 0)) << 8 != u32(i8x16.extract_lane_u(stacks, 0)) * 0x01010100;
      if (requiresSmallPrefix && isFirstStackSplit) {
        firstColumns &= i8x16.bitmask(i8x16.eq(i8x16.swizzle(successors, successors), v128.load(LANE_INDICES)));
      }
      v128.store(SUCCESSORS, successors);
      while (firstColumns != 0) {
        const column = Lines.getHighestBit(firstColumns);
        firstColumns ^= 1 << column;
        const next = getNextColumn(column);
        const last = getNextColumn(next);
        if (getSuccessorStack(column) == getSuccessorStack(next)) addStates(line, secondLine, column, next, last);
        if (getSuccessorStack(column) == getSuccessorStack(last)) addStates(line, secondLine, column, last, next);
      }
    }
  }
  return true;
}

/** Adds the states whose first stack is `column0` to `column2`. The first two have successors in the same stack. */
function addStates(line: i32, secondLine: i32, column0: i32, column1: i32, column2: i32): void {
  const column3 = getSuccessor(column0);
  const column4 = getSuccessor(column1);
  const column5 = 9 * getSuccessorStack(column0) + 3 - column3 - column4;
  const left = packStack(column0, column1, column2);
  const middle = packStack(column3, column4, column5);
  const column6 = getSuccessor(column2);
  if (column6 == column5) {
    const right = packStack(getSuccessor(column3), getSuccessor(column4), getSuccessor(column5));
    addState(line, secondLine, left, middle, right);
  } else {
    const next = getNextColumn(column6);
    const last = getNextColumn(next);
    addState(line, secondLine, left, middle, packStack(column6, next, last));
    addState(line, secondLine, left, middle, packStack(column6, last, next));
  }
}

function addState(line: i32, secondLine: i32, left: i32, middle: i32, right: i32): void {
  const state = listEnd;
  listEnd += STATE_BYTES;
  v128.store(state, i32x4(right, middle, left, -1), COLUMN_ORDER);
  v128.store(state, v128.load(INITIAL_LABELS), LABELS);
  const cells = LINES + usize(line) * VECTOR;
  Stacks.storeLabels(state, cells, left, 1);
  Stacks.storeLabels(state, cells, middle, 4);
  Stacks.storeLabels(state, cells, right, 7);
  store<u64>(state, States.packLineMasks(States.removeLine(ALL_LINES, line), 1 << secondLine), LINE_MASKS);
}

function packStack(first: i32, second: i32, third: i32): i32 {
  return 0xff000000 | (first << 16) | (second << 8) | third;
}

function getSuccessor(column: i32): i32 {
  return load<u8>(column, SUCCESSORS);
}

function getSuccessorStack(column: i32): i32 {
  return load<u8>(getSuccessor(column), STACK_INDICES);
}

function getNextColumn(column: i32): i32 {
  return load<u8>(column, NEXT_COLUMNS);
}

class Stacks {
  /** Labels the digits that the line at `cells` has in the columns of `stack`, from `firstDigit` up. */
  @inline static storeLabels(state: usize, cells: usize, stack: i32, firstDigit: i32): void {
    store<u8>(state + load<u8>(cells + ((stack >> 16) & 15)), firstDigit * LABEL_STEP, LABELS);
    store<u8>(state + load<u8>(cells + ((stack >> 8) & 15)), (firstDigit + 1) * LABEL_STEP, LABELS);
    store<u8>(state + load<u8>(cells + (stack & 15)), (firstDigit + 2) * LABEL_STEP, LABELS);
  }
}
