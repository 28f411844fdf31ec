// Creates the variables and constraints that a puzzle's givens leave.
import { enqueueSingle } from './cdcl-propagation';
import { ACTIVITIES, GRID, ROOT_DOMAINS, SLOT_VARIABLES, State, VALUES, VARIABLE_SLOTS } from './cdcl-state';

/** u32 per row, column and box: the digits that are given there. */
const GIVEN_DIGITS = memory.data(4 * 3 * 32, 4);

let constraintCount: u32 = 0;

function addSlot(index: u32, constraint: u32, bit: u32): void {
  store<u32>(16 * State.variableCount + 4 * index, 32 * constraint + bit, VARIABLE_SLOTS);
  store<u16>(2 * (32 * constraint + bit), State.variableCount as u16, SLOT_VARIABLES);
  store<u32>(4 * constraint, State.getDomain(constraint) | (1 << bit), ROOT_DOMAINS);
}

function getGivenDigits(unitKind: u32, unit: u32): u32 {
  return load<u32>(GIVEN_DIGITS + 4 * (32 * unitKind + unit));
}

function addGivenDigit(unitKind: u32, unit: u32, digitBit: u32): void {
  store<u32>(GIVEN_DIGITS + 4 * (32 * unitKind + unit), getGivenDigits(unitKind, unit) | digitBit);
}

/** Returns false if the givens conflict, or leave a cell or a digit of some unit without a candidate. */
export function loadGivens(boxRows: u32, boxColumns: u32): bool {
  const size = boxRows * boxColumns;
  const cellCount = size * size;
  constraintCount = 4 * cellCount;
  State.variableCount = 0;
  State.trailLength = 0;
  State.level = 0;
  memory.fill(GIVEN_DIGITS, 0, 4 * 3 * 32);
  State.domains = ROOT_DOMAINS;
  State.domainBytes = (4 * constraintCount + 63) & ~63;
  memory.fill(ROOT_DOMAINS, 0, State.domainBytes);
  let blankCount: u32 = 0;
  // The first pass collects the givens, and the second creates the candidates of the blank cells.
  for (let pass = 0; pass < 2; pass++) {
    for (let row: u32 = 0, cell: u32 = 0; row < size; row++) {
      for (let column: u32 = 0; column < size; column++, cell++) {
        const digit: u32 = load<u8>(cell, GRID);
        if ((digit == 0) == (pass == 0)) continue;
        const box = (row / boxRows) * boxRows + column / boxColumns;
        const usedDigits = getGivenDigits(0, row) | getGivenDigits(1, column) | getGivenDigits(2, box);
        if (digit > 0) {
          const digitBit: u32 = 1 << (digit - 1);
          if (usedDigits & digitBit) return false;
          addGivenDigit(0, row, digitBit);
          addGivenDigit(1, column, digitBit);
          addGivenDigit(2, box, digitBit);
          continue;
        }
        blankCount++;
        const boxPosition = (row % boxRows) * boxColumns + (column % boxColumns);
        for (let digits = ~usedDigits & ((1 << size) - 1); digits; digits &= digits - 1) {
          const bit = 31 - clz(digits & -digits);
          addSlot(0, cell, bit);
          addSlot(1, cellCount + row * size + bit, column);
          addSlot(2, 2 * cellCount + column * size + bit, row);
          addSlot(3, 3 * cellCount + box * size + bit, boxPosition);
          State.variableCount++;
        }
      }
    }
  }
  // Variables beyond the last count as assigned, since branching reads them four at a time.
  memory.fill(VALUES, 0, 4 * State.variableCount);
  memory.fill(VALUES + 4 * State.variableCount, 1, 32);
  return enqueueSingles() == 4 * blankCount;
}

/** Returns the number of constraints that have a variable. */
function enqueueSingles(): u32 {
  let nonEmptyCount: u32 = 0;
  for (let constraint: u32 = 0; constraint < constraintCount; constraint++) {
    const domain = State.getDomain(constraint);
    if (domain == 0) continue;
    nonEmptyCount++;
    if ((domain & (domain - 1)) == 0) enqueueSingle(constraint);
  }
  return nonEmptyCount;
}

/** Until conflicts say otherwise, the search prefers candidates whose four constraints have few alternatives. */
export function initializeActivities(): void {
  for (let variable: u32 = 0; variable < State.variableCount; variable++) {
    let activity: f32 = 1;
    for (let index: u32 = 0; index < 4; index++) {
      activity /= max<u32>(1, popcnt(State.getDomain(State.getSlot(variable, index) >> 5))) as f32;
    }
    store<f32>(4 * variable, activity, ACTIVITIES);
  }
}

/** Writes the placed digits into the blank cells of `GRID`. */
export function writeSolution(): void {
  for (let index: u32 = 0; index < State.trailLength; index++) {
    const literal = State.getTrailLiteral(index);
    if (literal & 1) continue;
    const cellSlot = State.getSlot(literal >> 1, 0);
    store<u8>(cellSlot >> 5, (cellSlot & 31) + 1, GRID);
  }
}
