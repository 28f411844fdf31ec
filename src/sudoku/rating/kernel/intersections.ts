// Pointing: a digit's cells in a box are in one line, so the digit leaves the rest of that line.
// Claiming: a digit's cells in a line are in one box, so the digit leaves the rest of that box.
import { Board } from './board';
import { BOX, CellSet, COLUMN, ROW } from './cell-set';

export const POINTING = 0;
export const CLAIMING = 1;

class Intersection {
  /** The cells from which the patterns within `region` eliminate a digit that has these `candidates`. */
  @inline static getEliminations(technique: i32, lineKind: i32, candidates: v128, region: v128): v128 {
    const triads = CellSet.getTriads(lineKind, candidates);
    const unconfined =
      technique === POINTING
        ? CellSet.getUnitsWithMultiple(BOX, triads)
        : CellSet.getUnitsWithMultiple(lineKind, triads);
    const confined = v128.andnot(v128.and(candidates, region), unconfined);
    const covered = technique === POINTING ? CellSet.getUnits(lineKind, confined) : CellSet.getUnits(BOX, confined);
    return v128.andnot(v128.and(candidates, covered), confined);
  }

  @inline static getAllEliminations(technique: i32, lineKind: i32, candidates: v128): v128 {
    return Intersection.getEliminations(technique, lineKind, candidates, CellSet.getAll());
  }

  /** The hidden singles that one pattern reveals: in a box by pointing, and in a parallel line by claiming. */
  @inline static getRevealedSingles(technique: i32, lineKind: i32, candidates: v128): v128 {
    let singles = i32x4.splat(0);
    if (CellSet.isEmpty(Intersection.getAllEliminations(technique, lineKind, candidates))) return singles;
    // Patterns in three boxes that are aligned across `lineKind` affect different units, so they do not combine.
    for (let index = 0; index < 3; index++) {
      const box = CellSet.getUnits(BOX, CellSet.fromCell(30 * index));
      const region = CellSet.getUnits(lineKind === ROW ? COLUMN : ROW, box);
      const remaining = v128.xor(candidates, Intersection.getEliminations(technique, lineKind, candidates, region));
      const revealed =
        technique === POINTING ? CellSet.getSingles(BOX, remaining) : CellSet.getSingles(lineKind, remaining);
      singles = v128.or(singles, revealed);
    }
    return singles;
  }
}

export function applyIntersections(technique: i32): bool {
  let hasProgress = false;
  for (let digit = 0; digit < 9; digit++) {
    const candidates = Board.getCandidates(digit);
    const cells = v128.or(
      Intersection.getAllEliminations(technique, ROW, candidates),
      Intersection.getAllEliminations(technique, COLUMN, candidates),
    );
    if (Board.eliminateDigit(digit, cells)) hasProgress = true;
  }
  return hasProgress;
}

/** A direct technique places the hidden single that its elimination reveals, and does not keep the elimination. */
export function applyDirectIntersections(technique: i32): bool {
  let hasProgress = false;
  for (let digit = 0; digit < 9; digit++) {
    const candidates = Board.getCandidates(digit);
    if (CellSet.isEmpty(candidates)) continue;
    const cells = v128.or(
      Intersection.getRevealedSingles(technique, ROW, candidates),
      Intersection.getRevealedSingles(technique, COLUMN, candidates),
    );
    if (Board.placeDigit(digit, cells)) hasProgress = true;
  }
  return hasProgress;
}
