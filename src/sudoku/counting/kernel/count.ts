// Counts the solutions of one 9x9 grid without enumerating them, or selects a cell on which the caller must split it.
import { joinStepCount, joinTables } from './join';
import { Band, GRID, getCell, getCrossingSlot, getIdCount, MAX_TABLE_ENTRY_COUNT, MEMORY_END, TABLES } from './layout';
import { buildTable } from './tables';
import { computeCandidates, getCandidates, listTriples } from './triples';

export { initializePartitions } from './partitions';
export { getCandidates } from './triples';

/** These bound one call to tens of milliseconds, so that the caller can enforce timeouts. */
const MAX_TABLE_FILLING_COUNT: f64 = 2e6;
const MAX_JOIN_STEP_COUNT: f64 = 3e7;
/** The cost of adding a filling to a table, in join steps. */
const FILLING_COST: f64 = 3;
/** The cost of listing the triples, in join steps. */
const SETUP_COST: f64 = 1e5;

let stepCount: f64 = 0;
let splitCell = -1;

export function getGridAddress(): usize {
  return GRID;
}

export function getMemoryEnd(): usize {
  return MEMORY_END;
}

/** Returns the work of the latest `countGrid`, in join steps. */
export function getStepCount(): f64 {
  return stepCount;
}

/** Returns the cell on which the latest grid must be split, or -1 if it was counted. */
export function getSplitCell(): i32 {
  return splitCell;
}

function sumFillingCounts(firstBand: i32): f64 {
  let sum: f64 = 0;
  for (let band = firstBand; band < firstBand + 3; band++) sum += Band.getRecord(band).fillingCount;
  return sum;
}

function sumTableSizes(firstBand: i32): f64 {
  let sum: f64 = 0;
  for (let band = firstBand; band < firstBand + 3; band++) sum += Band.getRecord(band).tableSize;
  return sum;
}

function getDensity(band: i32): f64 {
  return Band.getRecord(band).fillingCount / Band.getRecord(band).tableSize;
}

function findSparsestBand(firstBand: i32): i32 {
  let best = firstBand;
  for (let band = firstBand + 1; band < firstBand + 3; band++) if (getDensity(band) < getDensity(best)) best = band;
  return best;
}

function estimateJoinSteps(firstBand: i32): f64 {
  let product = min<f64>(1, getDensity(findSparsestBand(firstBand)));
  for (let band = 3 - firstBand; band < 6 - firstBand; band++) product *= Band.getRecord(band).tripleCount;
  return product;
}

function estimateTableSteps(firstBand: i32): f64 {
  return FILLING_COST * sumFillingCounts(firstBand) + sumTableSizes(firstBand) / 4;
}

function estimateCost(firstBand: i32): f64 {
  return estimateTableSteps(firstBand) + estimateJoinSteps(firstBand);
}

/** Returns the open cell with the fewest candidates in the band with the most fillings, else in another band. */
function selectSplitCell(firstBand: i32): i32 {
  let bestCell = -1;
  let bestScore: f64 = 0;
  for (let slot = 3 * firstBand; slot < 3 * firstBand + 9; slot++) {
    for (let index = 0; index < 9; index++) {
      const cell = getCell(slot, index / 3, index % 3);
      const candidateCount = popcnt(getCandidates(cell));
      const score = 16 * Band.getRecord(slot / 3).fillingCount - candidateCount;
      if (candidateCount < 2 || score <= bestScore) continue;
      bestCell = cell;
      bestScore = score;
    }
  }
  return bestCell;
}

/** Returns the `outerBox` that makes the crossing band with the most triples the innermost dimension. */
function selectOuterBox(firstCrossingBand: i32): i32 {
  let best = firstCrossingBand;
  for (let band = best + 1; band < firstCrossingBand + 3; band++) {
    if (Band.getRecord(band).tripleCount > Band.getRecord(best).tripleCount) best = band;
  }
  return (best + 1) % 3;
}

/** Returns the solution count, which is exact below `maxSolutions`, or 0 if the grid must be split. */
export function countGrid(maxSolutions: f64): f64 {
  stepCount = SETUP_COST;
  splitCell = -1;
  computeCandidates();
  for (let band = 0; band < 6; band++) {
    listTriples(band);
    if (Band.getRecord(band).tripleCount === 0) return 0;
  }
  for (let band = 0; band < 6; band++) {
    let tableSize: f64 = 1;
    for (let box = 0; box < 3; box++) tableSize *= getIdCount(getCrossingSlot(3 * band + box));
    Band.getRecord(band).tableSize = tableSize;
  }
  const firstBand = estimateCost(0) <= estimateCost(3) ? 0 : 3;
  if (
    sumTableSizes(firstBand) > MAX_TABLE_ENTRY_COUNT ||
    sumFillingCounts(firstBand) > MAX_TABLE_FILLING_COUNT ||
    estimateJoinSteps(firstBand) > MAX_JOIN_STEP_COUNT
  ) {
    splitCell = selectSplitCell(firstBand);
    return 0;
  }
  const outerBox = selectOuterBox(3 - firstBand);
  for (let band = firstBand, table = TABLES; band < firstBand + 3; band++) {
    Band.getRecord(band).table = table;
    buildTable(band, outerBox);
    table += 2 * usize(Band.getRecord(band).tableSize);
  }
  const solutionCount = joinTables(findSparsestBand(firstBand), outerBox, maxSolutions);
  stepCount += estimateTableSteps(firstBand) + f64(joinStepCount);
  return solutionCount;
}
