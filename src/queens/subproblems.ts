// A search is split into subproblems by its first placements (the prefix). A subproblem's index is the prefix's columns
// as base-n digits, so most indices are not legal positions. The split depends only on n, which makes the counters
// independent of the worker count.
import { getLowestBit } from '../util/bits.ts';
import { createEmptyBoard, getAttackMask } from './board.ts';
import type { Board, Branch, Position } from './strategy.ts';

/** The subproblem indices in [`from`, `to`). */
export interface SubproblemRange {
  from: bigint;
  to: bigint;
}

/** A search of this many rows takes milliseconds. */
const SUBPROBLEM_ROW_COUNT = 12;

export function getSplitDepth(n: number): number {
  return Math.max(0, Math.min(n - SUBPROBLEM_ROW_COUNT, n >> 1));
}

/** Returns the exclusive upper bound of the indices. It ends at the root's last candidate, to keep progress even. */
export function getSearchSubproblemCount(n: number, branch = branchOnTopRow): bigint {
  const depth = getSplitDepth(n);
  if (depth === 0) return 1n;
  const { squares } = branch({
    n,
    openRows: (2 ** n - 1) | 0,
    free: createEmptyBoard(n).allowed,
    columns: new Uint8Array(n),
  });
  return BigInt(32 - Math.clz32(squares)) * BigInt(n) ** BigInt(depth - 1);
}

export function branchOnTopRow({ openRows, free }: Position): Branch {
  const row = getLowestBit(openRows);
  return { row, squares: free[row] };
}

export interface SubproblemVisitor {
  /** Called for each prefix placement, in exactly one of the ranges that partition a search. */
  visitPlacement(guess: boolean): void;
  /** `board` restricts each prefix row to one square. */
  visitSubproblem(board: Board): void;
  /** Polled between steps, but only after the traversal has made progress. */
  shouldStop(): boolean;
}

/** Visits the legal subproblems of a range in order. Returns the index of the first unvisited subproblem. */
export function visitSubproblems(
  board: Board,
  { from, to }: SubproblemRange,
  visitor: SubproblemVisitor,
  branch = branchOnTopRow,
): bigint {
  const { n } = board;
  const depth = getSplitDepth(n);
  const [first, last] = [getDigits(from, n, depth), getDigits(to - 1n, n, depth)];
  const path = new Uint8Array(depth);
  const columns = new Uint8Array(n);
  const allowed = board.allowed.slice();
  const freeByLevel = Array.from({ length: depth + 1 }, () => board.allowed.slice());

  /** `isFirstPrefix` and `isLastPrefix`: `path` is a prefix of the range's first or last subproblem. */
  function visitLevel(level: number, open: number, isFirstPrefix: boolean, isLastPrefix: boolean): boolean {
    if (level === depth) {
      visitor.visitSubproblem({ n, allowed: allowed.slice() });
      return true;
    }
    const free = freeByLevel[level];
    const { row, squares } = branch({ n, openRows: open, free, columns });
    for (let column = isFirstPrefix ? first[level] : 0; column <= (isLastPrefix ? last[level] : n - 1); column++) {
      if (((squares >>> column) & 1) === 0) continue;
      path.fill(0, level)[level] = column;
      const extendsFirstPrefix = isFirstPrefix && column === first[level];
      if (!extendsFirstPrefix && visitor.shouldStop()) return false;
      // A placement is counted by the range that contains the lowest index in its subtree.
      if (!extendsFirstPrefix || first.subarray(level + 1).every((digit) => digit === 0))
        visitor.visitPlacement(squares >>> column > 1);
      columns[row] = column;
      allowed[row] = 1 << column;
      for (let other = 0; other < n; other++) {
        freeByLevel[level + 1][other] = free[other] & ~getAttackMask(1 << column, Math.abs(other - row));
      }
      if (!visitLevel(level + 1, open ^ (1 << row), extendsFirstPrefix, isLastPrefix && column === last[level]))
        return false;
    }
    allowed[row] = board.allowed[row];
    return true;
  }

  if (visitLevel(0, (2 ** n - 1) | 0, true, true)) return to;
  return path.reduce((index, digit) => index * BigInt(n) + BigInt(digit), 0n);
}

function getDigits(index: bigint, n: number, length: number): Uint8Array {
  const base = BigInt(n);
  return Uint8Array.from({ length }, (_, digitIndex) =>
    Number((index / base ** BigInt(length - 1 - digitIndex)) % base),
  );
}
