// Solves a 9x9 puzzle with the easiest technique that makes progress, and returns the level of the hardest step.
//
// A step applies every instance of its technique. That gives the same rating as applying one at a time, because
// progress elsewhere leaves an instance valid or replaces it with an easier one.
import { Board, loadBoard } from './board';
import { CELLS, CellSet } from './cell-set';
import { applyDirectIntersections, applyIntersections, CLAIMING, POINTING } from './intersections';
import { RANK_COUNT } from './loop-types';
import { invalidateMasks, UNIT_CELLS } from './masks';
import { applyHiddenSinglesInBoxes, applyHiddenSinglesInLines, applyLastValues, applyNakedSingles } from './singles';
import { applyDirectHiddenSubsets, applyFish, applyHiddenSubsets, applyNakedSubsets } from './subsets';
import { solveByTrialAndError } from './trial-and-error';
import { applyUniqueLoops } from './unique-loops';
import { applyWings } from './wings';

export { loadBoard } from './board';
export { indexUnits } from './masks';

/** The indices of `LEVELS` in ../levels.ts. */
enum Level {
  None,
  LastValue,
  HiddenSingleInBox,
  HiddenSingleInLine,
  DirectPointing,
  DirectClaiming,
  DirectHiddenPair,
  NakedSingle,
  DirectHiddenTriple,
  Pointing,
  Claiming,
  NakedPair,
  XWing,
  HiddenPair,
  NakedTriple,
  Swordfish,
  HiddenTriple,
  XYWing,
  XYZWing,
  /** Followed by a level for each further rank. */
  UniqueLoop,
}
const DIABOLICAL = Level.UniqueLoop + RANK_COUNT;
const EXTREME = DIABOLICAL + 1;

const GRID = memory.data(CELLS);

// biome-ignore format: a table
export function applyTechnique(level: Level): bool {
  switch (level) {
    case Level.LastValue: return applyLastValues();
    case Level.HiddenSingleInBox: return applyHiddenSinglesInBoxes();
    case Level.HiddenSingleInLine: return applyHiddenSinglesInLines();
    case Level.DirectPointing: return applyDirectIntersections(POINTING);
    case Level.DirectClaiming: return applyDirectIntersections(CLAIMING);
    case Level.DirectHiddenPair: return applyDirectHiddenSubsets(2);
    case Level.NakedSingle: return applyNakedSingles();
    case Level.DirectHiddenTriple: return applyDirectHiddenSubsets(3);
    case Level.Pointing: return applyIntersections(POINTING);
    case Level.Claiming: return applyIntersections(CLAIMING);
    case Level.NakedPair: return applyNakedSubsets(2);
    case Level.XWing: return applyFish(2);
    case Level.HiddenPair: return applyHiddenSubsets(2);
    case Level.NakedTriple: return applyNakedSubsets(3);
    case Level.Swordfish: return applyFish(3);
    case Level.HiddenTriple: return applyHiddenSubsets(3);
    case Level.XYWing: return applyWings(2);
    case Level.XYZWing: return applyWings(3);
    default: return false;
  }
}

/** Returns the level of the step, or `Level.None` if no technique up to `maxLevel` makes progress. */
export function applyEasiestStep(maxLevel: i32): i32 {
  invalidateMasks();
  for (let level = Level.LastValue; level < Level.UniqueLoop; level++) {
    if (level > maxLevel) return Level.None;
    if (applyTechnique(level)) return level;
  }
  const rank = applyUniqueLoops();
  return rank < 0 ? Level.None : Level.UniqueLoop + rank;
}

/** Techniques up to the hardest step so far can be applied in any order, so the cheapest ones go first. */
function applyCheapStep(hardestLevel: i32): bool {
  if (hardestLevel < Level.HiddenSingleInBox) return false;
  if (hardestLevel < Level.NakedSingle) return applyHiddenSinglesInBoxes();
  if (applyNakedSingles() || applyHiddenSinglesInBoxes() || applyHiddenSinglesInLines()) return true;
  return hardestLevel >= Level.Pointing && applyIntersections(POINTING);
}

/** Rates the puzzle at `getGridAddress()`. A result above `maxLevel` means only that the puzzle is harder. */
export function computeLevel(maxLevel: i32): i32 {
  loadBoard(GRID);
  let hardestLevel = 0;
  while (!Board.isSolved()) {
    if (applyCheapStep(hardestLevel)) continue;
    const level = applyEasiestStep(maxLevel);
    if (level === Level.None) {
      if (maxLevel < DIABOLICAL) return maxLevel + 1;
      // From the givens: the techniques make eliminations that trial and error over singles might not.
      loadBoard(GRID);
      return solveByTrialAndError() ? DIABOLICAL : EXTREME;
    }
    hardestLevel = max(hardestLevel, level);
  }
  return hardestLevel;
}

export function getGridAddress(): usize {
  return GRID;
}

export function getUnitCellsAddress(): usize {
  return UNIT_CELLS;
}

/** With `eliminateCandidate`, this lets the tests inspect and construct positions. A placed digit is not a candidate. */
export function isCandidate(cell: i32, digit: i32): bool {
  return !CellSet.isEmpty(v128.and(Board.getCandidates(digit), CellSet.fromCell(cell)));
}

export function isPlaced(cell: i32, digit: i32): bool {
  return !CellSet.isEmpty(v128.and(Board.getPlaced(digit), CellSet.fromCell(cell)));
}

export function eliminateCandidate(cell: i32, digit: i32): void {
  Board.eliminateDigit(digit, CellSet.fromCell(cell));
}
