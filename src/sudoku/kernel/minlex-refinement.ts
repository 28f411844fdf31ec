// The fast minlex search, for 9x9 grids in which no line repeats a digit. It appends one output row at a time, breadth
// first, and keeps only the states that produce the smallest row.
//
// A column or a stack is *free* while it is blank in all output rows so far. Free ones are leftmost and interchangeable,
// so their order is not enumerated: each candidate line sorts them. The search branches only where the sort ties on
// unlabelled digits. All states of a step have produced the same rows, so they share the free columns and the next label.
import { BLANK_RANK, CONFLICT_RANK, FULL_RANK, MINIMAL_LINES, rankLines } from './minlex-first-row';
import { createFullGridStates } from './minlex-full-grid';
import { INITIAL_LABELS, LABEL_SHIFT, LABEL_STEP, LANE_INDICES, Lines } from './minlex-lines';
import { Sorting } from './minlex-sorting';
import {
  ALL_LINES,
  CANDIDATE_LINES,
  COLUMN_ORDER,
  EXTENSIONS,
  LABELS,
  LINE_MASKS,
  MAX_STATE_COUNT,
  STATE_BYTES,
  STATE_LIST_BYTES,
  STATE_LISTS,
  States,
} from './minlex-states';
import { Ties } from './minlex-ties';

// Masks of key lanes. A stack is free if its rightmost column is.
const ALL_COLUMN_LANES: u64 = 0x011101110111;
const MIDDLE_COLUMN_LANES: u64 = 0x001000100010;
const MIDDLE_STACK_LANE: u64 = 1 << 16;

const INITIAL_COLUMN_ORDER = memory.data<i8>([8, 7, 6, -1, 5, 4, 3, -1, 2, 1, 0, -1, -1, -1, -1, -1]);
const OUTPUT_LANES = memory.data<i8>([10, 9, 8, 6, 5, 4, 2, 1, 0, -1, -1, -1, -1, -1, -1, -1]);

/** Writes the form of the grid in LINES to `form`. Returns false if the grid needs the exhaustive search. */
export function refineRows(form: usize): bool {
  const rank = rankLines();
  if (rank == CONFLICT_RANK) return false;
  const formEnd = form + 81;
  const blankLines = rank == BLANK_RANK ? load<i32>(MINIMAL_LINES) : 0;
  let list = STATE_LISTS;
  let listEnd = list + STATE_BYTES;
  let freeLanes = ALL_COLUMN_LANES;
  let nextLabel = LABEL_STEP;
  let columnTags = Sorting.getInitialColumnTags();
  let stackTags = Sorting.getInitialStackTags();
  if (rank == FULL_RANK) {
    listEnd = createFullGridStates();
    if (listEnd == 0) return false;
    v128.store(form, v128.load(LANE_INDICES, 1));
    form += 9;
    freeLanes = 0;
    nextLabel = 10 * LABEL_STEP;
  } else {
    v128.store(list, v128.load(INITIAL_COLUMN_ORDER), COLUMN_ORDER);
    v128.store(list, v128.load(INITIAL_LABELS), LABELS);
    store<u64>(list, States.packLineMasks(ALL_LINES, load<i32>(MINIMAL_LINES)), LINE_MASKS);
  }

  for (; form < formEnd; form += 9) {
    // The free columns of a stack, and the free stacks, are a prefix: there are two if the middle one is free.
    const sortsColumns = (freeLanes & MIDDLE_COLUMN_LANES) != 0;
    const sortsStacks = (freeLanes & MIDDLE_STACK_LANE) != 0;
    const isDetermined = listEnd == list + STATE_BYTES && !sortsColumns && nextLabel >= 9 * LABEL_STEP;
    if (isDetermined && (load<i32>(list, LINE_MASKS) & blankLines) == 0) {
      appendSortedRows(list, form);
      break;
    }

    let bestKey = u64.MAX_VALUE;
    let extensionsEnd = EXTENSIONS;
    let state = list;
    do {
      const columnOrder = v128.load(state, COLUMN_ORDER);
      const labels = v128.load(state, LABELS);
      let candidates = load<i32>(state, CANDIDATE_LINES);
      // Blank lines of a band are interchangeable, so only its first is a candidate.
      const blank = candidates & blankLines;
      candidates &= ~(((blank << 1) & 0o666666) | ((blank << 2) & 0o444444));
      do {
        const line = Lines.getHighestBit(candidates);
        candidates ^= 1 << line;
        let row = Lines.relabelLine(line, columnOrder, labels);
        if (sortsColumns) {
          row = Sorting.removeTags(Sorting.sortColumns(row, columnTags));
          if (sortsStacks) row = Sorting.removeTags(Sorting.sortStacks(row, stackTags));
        }
        const key = Lines.packKey(row);
        extensionsEnd = select(EXTENSIONS, extensionsEnd, key < bestKey);
        store<i32>(extensionsEnd, (i32(state) << 5) | line);
        extensionsEnd += usize(key <= bestKey) << 2;
        bestKey = select(key, bestKey, key < bestKey);
      } while (candidates != 0);
      state += STATE_BYTES;
    } while (state < listEnd);

    const unlabelledLanes = Lines.findUnlabelledLanes(bestKey);
    const branchingLanes = unlabelledLanes & freeLanes;
    const hasTies = (branchingLanes & (branchingLanes - 1)) != 0;
    const firstLabel = nextLabel;
    list = 2 * STATE_LISTS + STATE_LIST_BYTES - list;
    listEnd = list;
    let outputRow = columnTags;
    let extension = EXTENSIONS;
    do {
      const parent = usize(load<i32>(extension) >> 5);
      const line = load<i32>(extension) & 31;
      const cells = Lines.getLine(line);
      const priorLabels = v128.load(parent, LABELS);
      let columnOrder = v128.load(parent, COLUMN_ORDER);
      if (sortsColumns) {
        const row = Sorting.sortColumns(i8x16.swizzle(priorLabels, i8x16.swizzle(cells, columnOrder)), columnTags);
        columnOrder = Sorting.permuteColumns(columnOrder, row);
        if (sortsStacks) {
          columnOrder = Sorting.permuteStacks(columnOrder, Sorting.sortStacks(Sorting.removeTags(row), stackTags));
        }
      }
      const remaining = States.removeLine(load<i32>(parent, LINE_MASKS), line);
      const lineMasks = States.packLineMasks(remaining, States.getCandidates(remaining, line));
      state = listEnd;
      v128.store(state, columnOrder, COLUMN_ORDER);
      listEnd += STATE_BYTES;
      if (hasTies) listEnd = Ties.appendOrders(state, branchingLanes, sortsStacks ? bestKey : 0, freeLanes);
      if (listEnd > list + MAX_STATE_COUNT * STATE_BYTES) return false;
      do {
        const digits = i8x16.swizzle(cells, v128.load(state, COLUMN_ORDER));
        let labels = priorLabels;
        nextLabel = firstLabel;
        for (let lanes = unlabelledLanes; lanes != 0; nextLabel += LABEL_STEP) {
          const shift = 63 ^ clz(lanes);
          lanes ^= u64(1) << shift;
          labels = Lines.assignLabel(labels, digits, i32(shift) >> 2, nextLabel);
        }
        v128.store(state, labels, LABELS);
        store<u64>(state, lineMasks, LINE_MASKS);
        outputRow = i8x16.swizzle(labels, digits);
        state += STATE_BYTES;
      } while (state < listEnd);
      extension += 4;
    } while (extension < extensionsEnd);

    storeRow(form, outputRow);
    if (sortsColumns) {
      const pairs = bestKey | (bestKey >> 2);
      freeLanes &= ~(pairs | (pairs >> 1));
      columnTags = Sorting.fixColumns(columnTags, outputRow);
      stackTags = Sorting.fixStacks(stackTags, outputRow);
    }
  }
  return true;
}

/** Completes the form from the only `state`. Its column order and labels are final, so no two remaining rows tie. */
function appendSortedRows(state: usize, form: usize): void {
  const columnOrder = v128.load(state, COLUMN_ORDER);
  // At most one digit is unlabelled.
  const labels = i8x16.min_u(v128.load(state, LABELS), i8x16.splat(i8(9 * LABEL_STEP)));
  let remaining = load<i32>(state, LINE_MASKS);
  let candidates = load<i32>(state, CANDIDATE_LINES);
  do {
    let best = u64.MAX_VALUE;
    do {
      const line = Lines.getHighestBit(candidates);
      candidates ^= 1 << line;
      best = min(best, (Lines.packKey(Lines.relabelLine(line, columnOrder, labels)) << 5) | line);
    } while (candidates != 0);
    const bestLine = i32(best) & 31;
    storeRow(form, Lines.relabelLine(bestLine, columnOrder, labels));
    form += 9;
    remaining ^= 1 << bestLine;
    candidates = States.getCandidates(remaining, bestLine);
  } while (remaining != 0);
}

function storeRow(address: usize, row: v128): void {
  v128.store(address, i8x16.shr_u(i8x16.swizzle(row, v128.load(OUTPUT_LANES)), LABEL_SHIFT));
}
