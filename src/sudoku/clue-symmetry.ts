// Symmetries of the pattern of clues. An *orbit* is a set of cells that a symmetry maps to each other, so a symmetric
// puzzle has clues in all of an orbit's cells or in none.

type CellMap = (row: number, column: number, last: number) => [row: number, column: number];

const CELL_MAPS = {
  none: (row, column) => [row, column],
  rotate90: (row, column, last) => [column, last - row],
  rotate180: (row, column, last) => [last - row, last - column],
  mirror: (row, column, last) => [row, last - column],
  flip: (row, column, last) => [last - row, column],
  diagonal: (row, column) => [column, row],
} satisfies Record<string, CellMap>;

/** `mirror` swaps left and right, `flip` swaps top and bottom, and `diagonal` swaps rows and columns. */
export type Symmetry = keyof typeof CELL_MAPS;
export const SYMMETRIES = Object.keys(CELL_MAPS) as Symmetry[];

export type Orbit = readonly number[];

/** In the order of their first cells. */
export function getOrbits(size: number, symmetry: Symmetry): Orbit[] {
  const orbits: Orbit[] = [];
  const isVisited = new Uint8Array(size * size);
  for (let firstCell = 0; firstCell < size * size; firstCell++) {
    const orbit: number[] = [];
    for (let cell = firstCell; !isVisited[cell]; ) {
      isVisited[cell] = 1;
      orbit.push(cell);
      const [row, column] = CELL_MAPS[symmetry](Math.floor(cell / size), cell % size, size - 1);
      cell = row * size + column;
    }
    if (orbit.length > 0) orbits.push(orbit);
  }
  return orbits;
}

/** The clue counts that a pattern with `symmetry` can have, in ascending order. */
export function getClueCounts(size: number, symmetry: Symmetry): number[] {
  // Bit n is set if some of the orbits have n cells in total.
  const sums = getOrbits(size, symmetry).reduce((bits, orbit) => bits | (bits << BigInt(orbit.length)), 1n);
  return Array.from({ length: size * size + 1 }, (_, count) => count).filter((count) => (sums >> BigInt(count)) & 1n);
}
