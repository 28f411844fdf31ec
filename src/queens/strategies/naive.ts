import type { Meter } from '../../search/meter.ts';
import type { Board, QueensStrategy } from '../strategy.ts';

function isSafeSquare(columns: Uint8Array, row: number, column: number): boolean {
  for (let previousRow = 0; previousRow < row; previousRow++) {
    const columnOffset = columns[previousRow] - column;
    if (columnOffset === 0 || columnOffset === row - previousRow || columnOffset === previousRow - row) return false;
  }
  return true;
}

/** Returns the first safe column that is at least `from`, or n if there is none. */
function findSafeColumn({ n, allowed }: Board, columns: Uint8Array, row: number, from: number): number {
  let column = from;
  while (column < n && !((allowed[row] >>> column) & 1 && isSafeSquare(columns, row, column))) column++;
  return column;
}

function searchRow(board: Board, meter: Meter, columns: Uint8Array, row: number): boolean {
  if (row === board.n) return meter.solution(columns);
  meter.visit(row);
  for (let column = findSafeColumn(board, columns, row, 0); column < board.n; ) {
    // One column of lookahead distinguishes a guess from a forced placement.
    const next = findSafeColumn(board, columns, row, column + 1);
    if (!meter.place(row, column, next < board.n)) return false;
    columns[row] = column;
    if (!searchRow(board, meter, columns, row + 1)) return false;
    meter.undo(row);
    column = next;
  }
  return true;
}

export const naive = {
  name: 'naive',
  summary: 'One column for each row, scanning the earlier queens',
  search: (board, meter) => void searchRow(board, meter, new Uint8Array(board.n), 0),
  isTraceable: true,
  sizeCountedPerMinute: 15.2,
} satisfies QueensStrategy;
