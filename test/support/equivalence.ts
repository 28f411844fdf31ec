// Sudoku equivalence by brute force, independent of src/ so that it can verify it.
import { createRandom } from './puzzles.ts';

function listPermutations(items) {
  if (items.length <= 1) return [items];
  return items.flatMap((item, index) => listPermutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

const createRange = (length, first = 0) => Array.from({ length }, (_, index) => first + index);
const lineOrderCache = new Map();

/** Returns every order of the lines that keeps each group contiguous. */
function listLineOrders(groupCount, groupSize) {
  const key = `${groupCount}x${groupSize}`;
  const appendGroup = (orders, group) =>
    orders.flatMap((order) =>
      listPermutations(createRange(groupSize, group * groupSize)).map((lines) => [...order, ...lines]),
    );
  if (!lineOrderCache.has(key)) {
    lineOrderCache.set(
      key,
      listPermutations(createRange(groupCount)).flatMap((groups) => groups.reduce(appendGroup, [[]])),
    );
  }
  return lineOrderCache.get(key);
}

function listOrientations(grid, [boxRows, boxColumns]) {
  const size = boxRows * boxColumns;
  const transposed = grid.map((_, cell) => grid[(cell % size) * size + Math.floor(cell / size)]);
  return boxRows === boxColumns ? [grid, transposed] : [grid];
}

/** Tries every arrangement of rows and columns, each with its digits relabelled in order of first occurrence. */
export function findMinlexByBruteForce(grid, box = [3, 3]) {
  const size = box[0] * box[1];
  const best = new Uint8Array(size * size).fill(size + 1);
  const labels = new Uint8Array(size + 1);
  const compareArrangement = (cells, rows, columns) => {
    for (let digit = 1; digit <= size; digit++) labels[digit] = 0;
    let isSmaller = false;
    for (let row = 0, cell = 0, labelCount = 0; row < size; row++) {
      for (let column = 0; column < size; column++, cell++) {
        const digit = cells[rows[row] * size + columns[column]];
        if (digit !== 0 && labels[digit] === 0) labels[digit] = ++labelCount;
        if (!isSmaller && labels[digit] > best[cell]) return;
        isSmaller ||= labels[digit] < best[cell];
        best[cell] = labels[digit];
      }
    }
  };
  const columnOrders = listLineOrders(box[0], box[1]);
  for (const cells of listOrientations(Uint8Array.from(grid), box)) {
    for (const rows of listLineOrders(box[1], box[0])) {
      for (const columns of columnOrders) compareArrangement(cells, rows, columns);
    }
  }
  return [...best];
}

/** Returns the distinct grids that are equivalent to a 4x4 `grid`. */
export function listEquivalents4x4(grid) {
  const orders = listLineOrders(2, 2);
  const equivalents = listOrientations(grid, [2, 2])
    .flatMap((cells) => orders.flatMap((rows) => orders.map((columns) => arrangeCells(cells, rows, columns))))
    .flatMap((cells) => listPermutations([1, 2, 3, 4]).map((labels) => relabelCells(cells, labels)));
  return [...new Map(equivalents.map((cells) => [String(cells), cells])).values()];
}

/** Returns a seeded random equivalent of `grid`. */
export function createEquivalent(grid, seed, box = [3, 3]) {
  const nextInteger = createRandom(seed);
  const chooseItem = (items) => items[nextInteger(items.length)];
  const [rows, columns] = [chooseItem(listLineOrders(box[1], box[0])), chooseItem(listLineOrders(box[0], box[1]))];
  const digits = createRange(rows.length, 1);
  const labels = rows.map(() => digits.splice(nextInteger(digits.length), 1)[0]);
  return relabelCells(arrangeCells(chooseItem(listOrientations(grid, box)), rows, columns), labels);
}

function arrangeCells(cells, rows, columns) {
  return rows.flatMap((row) => columns.map((column) => cells[row * rows.length + column]));
}

function relabelCells(cells, labels) {
  return cells.map((digit) => labels[digit - 1] ?? 0);
}
