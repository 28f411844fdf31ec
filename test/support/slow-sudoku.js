// A plugin that takes time and little CPU: it sleeps before each puzzle.
import { mrv } from '../../src/sudoku/strategies/mrv.ts';

const NAP_MS = 40;
const nap = new Int32Array(new SharedArrayBuffer(4));

export default {
  problem: 'sudoku',
  search(puzzle, meter) {
    Atomics.wait(nap, 0, 0, NAP_MS);
    mrv.search(puzzle, meter);
  },
};
