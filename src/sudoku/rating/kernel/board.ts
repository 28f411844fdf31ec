// The position that is being solved, as cell sets. Digits count from 0.
import { CELLS, CellSet, VECTOR } from './cell-set';

export const BOARD_BYTES = 19 * VECTOR;
export const BOARD = memory.data(BOARD_BYTES, VECTOR);
const UNSOLVED = BOARD;
const PLACED = BOARD + VECTOR;
/** Placing a digit does not update the other digits' sets, so they are valid only within `UNSOLVED`. */
const CANDIDATES = BOARD + 10 * VECTOR;

export class Board {
  @inline static getUnsolved(): v128 {
    return v128.load(UNSOLVED);
  }

  @inline static isSolved(): bool {
    return CellSet.isEmpty(Board.getUnsolved());
  }

  @inline static getPlaced(digit: i32): v128 {
    return v128.load(digit * VECTOR, PLACED);
  }

  @inline static getCandidates(digit: i32): v128 {
    return v128.and(v128.load(digit * VECTOR, CANDIDATES), Board.getUnsolved());
  }

  /** Places `digit` in those of `cells` where it is a candidate. Returns whether there were any. */
  @inline static placeDigit(digit: i32, cells: v128): bool {
    const candidates = Board.getCandidates(digit);
    const placed = v128.and(cells, candidates);
    if (CellSet.isEmpty(placed)) return false;
    v128.store(UNSOLVED, v128.xor(Board.getUnsolved(), placed));
    v128.store(digit * VECTOR, v128.or(Board.getPlaced(digit), placed), PLACED);
    v128.store(digit * VECTOR, v128.andnot(candidates, CellSet.addPeers(placed)), CANDIDATES);
    return true;
  }

  /** Eliminates `digit` from `cells`. Returns whether it was a candidate of any. */
  @inline static eliminateDigit(digit: i32, cells: v128): bool {
    const candidates = Board.getCandidates(digit);
    v128.store(digit * VECTOR, v128.andnot(candidates, cells), CANDIDATES);
    return !CellSet.isEmpty(v128.and(candidates, cells));
  }
}

/** `grid` is the address of 81 bytes from 0 to 9. */
export function loadBoard(grid: usize): void {
  // The sets for a blank and for the nine digits are adjacent, so a cell's byte is the index of its set.
  for (let value = 0; value <= 9; value++) v128.store(value * VECTOR, i32x4.splat(0), UNSOLVED);
  for (let cell = 0; cell < CELLS; cell++) {
    const offset = i32(load<u8>(grid + cell)) * VECTOR;
    v128.store(offset, v128.or(v128.load(offset, UNSOLVED), CellSet.fromCell(cell)), UNSOLVED);
  }
  for (let digit = 0; digit < 9; digit++) {
    v128.store(digit * VECTOR, v128.not(CellSet.addPeers(Board.getPlaced(digit))), CANDIDATES);
  }
}

export function copyBoard(target: usize, source: usize): void {
  for (let offset = 0; offset < BOARD_BYTES; offset += VECTOR) v128.store(target + offset, v128.load(source + offset));
}
