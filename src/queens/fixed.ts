import { UsageError } from '../util/errors.ts';
import { createEmptyBoard, getAttackMask } from './board.ts';
import type { Board } from './strategy.ts';

/** A queen that every solution must contain. `row` and `column` are 1-based. */
export type FixedQueen = readonly [row: number, column: number];

/** Throws if a queen is outside the n x n board or attacks another. */
export function validateFixedQueens(queens: readonly FixedQueen[], n: number): void {
  const queensByLine = new Map<string, FixedQueen>();
  for (const queen of queens) {
    if (!queen.every((coordinate) => Number.isInteger(coordinate) && coordinate >= 1 && coordinate <= n)) {
      throw new UsageError(
        `the queen at ${queen} is outside the ${n}x${n} board; rows and columns must be integers from 1 to ${n}`,
      );
    }
    const [row, column] = queen;
    for (const line of [`row ${row}`, `column ${column}`, `diagonal \\${row - column}`, `diagonal /${row + column}`]) {
      const other = queensByLine.get(line);
      if (other) {
        throw new UsageError(`the queens at ${other} and ${queen} attack each other along a ${line.split(' ')[0]}`);
      }
      queensByLine.set(line, queen);
    }
  }
}

/** Returns a board that restricts each fixed queen's row to its square, and excludes the attacked squares. */
export function createConstrainedBoard(queens: readonly FixedQueen[], n: number): Board {
  const board = createEmptyBoard(n);
  for (const [row, column] of queens) {
    const bit = 1 << (column - 1);
    for (let other = 1; other <= n; other++) {
      board.allowed[other - 1] &= other === row ? bit : ~getAttackMask(bit, Math.abs(other - row));
    }
  }
  return board;
}
