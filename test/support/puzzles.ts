// Seeded puzzles and a reference solver, independent of src/ so that they can verify it. A grid is an array of digits
// in row-major order, with 0 for a blank; a box is [rows, columns].

const SYMBOLS = '.123456789ABCDEFGHIJKLMNOP';
const DEFAULT_BOX = [3, 3];

export const formatGrid = (grid, blank = '.') => Array.from(grid, (digit) => (digit ? SYMBOLS[digit] : blank)).join('');
export const parseGrid = (text) => Array.from(text, (symbol) => Math.max(0, SYMBOLS.indexOf(symbol)));
export const countGridClues = (grid) => Array.from(grid).filter(Boolean).length;

export function createBatch(grids, box = DEFAULT_BOX) {
  return { box, count: grids.length, cells: Uint8Array.from(grids.flatMap((grid) => Array.from(grid))) };
}

/** The grids of a batch, or of any packed cells. */
export function unpackGrids({ box, cells }) {
  const length = (box[0] * box[1]) ** 2;
  return Array.from({ length: cells.length / length }, (_, index) => [
    ...cells.subarray(index * length, (index + 1) * length),
  ]);
}

/** Returns a seeded function that generates integers from 0 to `bound` - 1. */
export function createRandom(seed) {
  let state = ((Math.abs(seed) % 1_000_003) * 2039 + 12_345) % 2_147_483_647;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 7) % bound;
  };
}

function createPermutation(length, nextInteger) {
  const remaining = Array.from({ length }, (_, index) => index);
  return Array.from({ length }, () => remaining.splice(nextInteger(remaining.length), 1)[0]);
}

const peerCache = new Map();

function getPeers([rows, columns]) {
  const key = `${rows}x${columns}`;
  if (!peerCache.has(key)) {
    const size = rows * columns;
    const cellUnits = Array.from({ length: size * size }, (_, cell) => {
      const [row, column] = [Math.floor(cell / size), cell % size];
      return [row, column, `${Math.floor(row / rows)},${Math.floor(column / columns)}`];
    });
    const arePeers = (a, b) => a !== b && cellUnits[a].some((unit, kind) => unit === cellUnits[b][kind]);
    peerCache.set(
      key,
      cellUnits.map((_, cell) => [...cellUnits.keys()].filter((other) => arePeers(cell, other))),
    );
  }
  return peerCache.get(key);
}

export function hasConflict(grid, box = DEFAULT_BOX) {
  return getPeers(box).some((peers, cell) => grid[cell] !== 0 && peers.some((peer) => grid[peer] === grid[cell]));
}

export function isSolution(puzzle, grid, box = DEFAULT_BOX) {
  const size = box[0] * box[1];
  const isValidDigit = (digit, cell) => digit >= 1 && digit <= size && (puzzle[cell] === 0 || puzzle[cell] === digit);
  return grid.length === size * size && Array.from(grid).every(isValidDigit) && !hasConflict(grid, box);
}

/** Up to `limit` solutions, always filling the cell with the fewest digits left. Slow on sparse grids above 9x9. */
export function findReferenceSolutions(puzzle, box = DEFAULT_BOX, limit = 2) {
  if (hasConflict(puzzle, box)) return [];
  const size = box[0] * box[1];
  const peers = getPeers(box);
  const grid = Array.from(puzzle);
  const blockers = grid.map(() => new Array(size + 1).fill(0));
  const candidateCounts = grid.map(() => size);
  const updateBlockers = (cell, digit, step) => {
    for (const peer of peers[cell]) {
      if (blockers[peer][digit] === 0) candidateCounts[peer]--;
      blockers[peer][digit] += step;
      if (blockers[peer][digit] === 0) candidateCounts[peer]++;
    }
  };
  for (const [cell, digit] of grid.entries()) if (digit !== 0) updateBlockers(cell, digit, 1);
  const solutions = [];
  const fillNextCell = () => {
    let best = -1;
    for (let cell = 0; cell < grid.length; cell++) {
      if (grid[cell] === 0 && (best < 0 || candidateCounts[cell] < candidateCounts[best])) best = cell;
    }
    if (best < 0) return void solutions.push([...grid]);
    for (let digit = 1; digit <= size && solutions.length < limit; digit++) {
      if (blockers[best][digit] > 0) continue;
      grid[best] = digit;
      updateBlockers(best, digit, 1);
      fillNextCell();
      updateBlockers(best, digit, -1);
      grid[best] = 0;
    }
  };
  fillNextCell();
  return solutions;
}

/** A full grid: a shifted pattern, with its digits, rows and columns shuffled. */
export function createSolvedGrid(seed, box = DEFAULT_BOX) {
  const nextInteger = createRandom(seed);
  const [boxRows, boxColumns] = box;
  const size = boxRows * boxColumns;
  const shuffleLines = (groups, groupSize) =>
    createPermutation(groups, nextInteger).flatMap((group) =>
      createPermutation(groupSize, nextInteger).map((line) => group * groupSize + line),
    );
  const [digits, rows, columns] = [
    createPermutation(size, nextInteger),
    shuffleLines(boxColumns, boxRows),
    shuffleLines(boxRows, boxColumns),
  ];
  const getRowShift = (row) => (row % boxRows) * boxColumns + Math.floor(row / boxRows);
  return rows.flatMap((row) => columns.map((column) => digits[(getRowShift(row) + column) % size] + 1));
}

/** A puzzle with one solution, and with `clues` clues or the nearest reachable count. By default it is easy for any strategy. */
export function createUniquePuzzle(
  seed,
  box = DEFAULT_BOX,
  clues = Math.ceil((box[0] * box[1]) ** 2 * getEasyClueRatio(box)),
) {
  const solution = createSolvedGrid(seed, box);
  const puzzle = [...solution];
  let remaining = puzzle.length;
  for (const cell of createPermutation(remaining, createRandom(seed + 1))) {
    if (remaining <= clues) break;
    puzzle[cell] = 0;
    if (findReferenceSolutions(puzzle, box).length === 1) remaining--;
    else puzzle[cell] = solution[cell];
  }
  return { puzzle, solution };
}

function getEasyClueRatio([rows, columns]) {
  return rows * columns <= 9 ? 0.44 : 0.75;
}

/** `count` different puzzles, each with one solution, as `{ puzzle, solution }` in text. */
export function createPuzzleRows(count, { seed = 1, box = DEFAULT_BOX, clues = undefined, blank = '.' } = {}) {
  return Array.from({ length: count }, (_, index) => {
    const { puzzle, solution } = createUniquePuzzle(seed * 7919 + index * 2, box, clues);
    return { puzzle: formatGrid(puzzle, blank), solution: formatGrid(solution) };
  });
}

/** A puzzle with several solutions, since every 1 and 2 is blank and the two may be swapped. */
export function createMultiSolutionPuzzle(seed, box = DEFAULT_BOX) {
  return createSolvedGrid(seed, box).map((digit) => (digit <= 2 ? 0 : digit));
}

/** A puzzle with no solution, whose givens do not conflict. */
export function createUnsolvablePuzzle(seed, box = DEFAULT_BOX) {
  const { puzzle, solution } = createUniquePuzzle(seed, box);
  const peers = getPeers(box);
  for (let cell = 0; cell < puzzle.length; cell++) {
    for (let digit = 1; puzzle[cell] === 0 && digit <= box[0] * box[1]; digit++) {
      if (digit !== solution[cell] && peers[cell].every((peer) => puzzle[peer] !== digit))
        return puzzle.with(cell, digit);
    }
  }
  return createUnsolvablePuzzle(seed + 1, box);
}

/** A puzzle whose first two cells hold the same digit. */
export function createConflictingPuzzle(seed, box = DEFAULT_BOX) {
  const { puzzle, solution } = createUniquePuzzle(seed, box);
  return puzzle.with(0, solution[0]).with(1, solution[0]);
}
