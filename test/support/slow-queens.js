// A plugin that takes time and little CPU: it sleeps before each of the 13 pieces of a 13 x 13 board.
const SLEEP_MS = 600;
const sleepCell = new Int32Array(new SharedArrayBuffer(4));

export default {
  problem: 'queens',
  search({ n, allowed }, meter) {
    Atomics.wait(sleepCell, 0, 0, SLEEP_MS);
    const columns = new Uint8Array(n);
    (function searchRow(row, taken, left, right) {
      if (row === n) return void meter.solution(columns);
      for (let free = allowed[row] & ~(taken | left | right); free; free &= free - 1) {
        const bit = free & -free;
        columns[row] = 31 - Math.clz32(bit);
        searchRow(row + 1, taken | bit, (left | bit) << 1, (right | bit) >>> 1);
      }
    })(0, 0, 0, 0);
  },
};
