import type { QueensPlugin } from 'backtrack-bench';

export default {
  problem: 'queens',
  search({ n, allowed }, meter) {
    function searchRow(queens: number[]): boolean {
      const row = queens.length;
      if (row === n) return meter.solution(queens);
      const isSafe = (column: number) =>
        queens.every(
          (otherColumn, otherRow) => otherColumn !== column && Math.abs(otherColumn - column) !== row - otherRow,
        );
      const free = [...Array(n).keys()].filter((column) => (allowed[row] >>> column) & 1 && isSafe(column));
      return free.every((column) => meter.place(row, column, column !== free.at(-1)) && searchRow([...queens, column]));
    }
    searchRow([]);
  },
} satisfies QueensPlugin;
