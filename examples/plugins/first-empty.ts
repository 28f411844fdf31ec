import type { SudokuPlugin } from 'backtrack-bench';

export default {
  problem: 'sudoku',
  search({ cells, size, rowOf, columnOf, boxOf, unitCells, allDigits }, meter) {
    function fillCells(cell: number): boolean {
      if (cell < 0) return meter.solution(cells);
      let candidates = allDigits;
      for (const unit of [rowOf[cell], size + columnOf[cell], 2 * size + boxOf[cell]]) {
        for (let offset = unit * size; offset < (unit + 1) * size; offset++)
          candidates &= ~((1 << cells[unitCells[offset]]) >> 1);
      }
      for (let digit = 1; candidates > 0; digit++, candidates >>= 1) {
        if ((candidates & 1) === 0) continue;
        cells[cell] = digit;
        if (!meter.place(cell, digit, candidates > 1) || !fillCells(cells.indexOf(0, cell))) return false;
      }
      cells[cell] = 0;
      return true;
    }
    fillCells(cells.indexOf(0));
  },
} satisfies SudokuPlugin;
