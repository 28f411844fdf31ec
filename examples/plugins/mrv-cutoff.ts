// Branches on the cell with the fewest candidates, but ends the scan at the first cell with at most `cutoff`.
import type { SudokuPlugin } from 'backtrack-bench';

export default {
  problem: 'sudoku',
  parameters: { cutoff: 1 },
  search({ cells, size, rowOf, columnOf, boxOf, allDigits }, meter, { cutoff }) {
    const usedDigits = new Int32Array(3 * size);

    function toggleDigit(cell: number, digitBit: number): void {
      usedDigits[rowOf[cell]] ^= digitBit;
      usedDigits[size + columnOf[cell]] ^= digitBit;
      usedDigits[2 * size + boxOf[cell]] ^= digitBit;
    }

    function getCandidates(cell: number): number {
      return (
        allDigits & ~(usedDigits[rowOf[cell]] | usedDigits[size + columnOf[cell]] | usedDigits[2 * size + boxOf[cell]])
      );
    }

    function selectCell(): number {
      let bestCell = -1;
      let minCount = Infinity;
      for (let cell = 0; cell < cells.length && minCount > cutoff; cell++) {
        if (cells[cell] !== 0) continue;
        let count = 0;
        for (let candidates = getCandidates(cell); candidates > 0; candidates &= candidates - 1) count++;
        if (count >= minCount) continue;
        bestCell = cell;
        minCount = count;
      }
      return bestCell;
    }

    function fillCells(): boolean {
      const cell = selectCell();
      if (cell < 0) return meter.solution(cells);
      for (let candidates = getCandidates(cell); candidates > 0; candidates &= candidates - 1) {
        const digitBit = candidates & -candidates;
        cells[cell] = 32 - Math.clz32(digitBit);
        toggleDigit(cell, digitBit);
        if (!meter.place(cell, cells[cell], candidates !== digitBit) || !fillCells()) return false;
        toggleDigit(cell, digitBit);
      }
      cells[cell] = 0;
      return true;
    }

    for (const [cell, digit] of cells.entries()) toggleDigit(cell, (1 << digit) >> 1);
    fillCells();
  },
} satisfies SudokuPlugin<{ cutoff: number }>;
