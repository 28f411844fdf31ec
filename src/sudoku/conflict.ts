import type { Geometry } from './geometry.ts';

/** One digit given in two cells of a unit. */
export interface Conflict {
  digit: number;
  unit: 'row' | 'column' | 'box';
  /** The zero-based index of the row, column or box. */
  index: number;
  cells: [number, number];
}

const UNIT_KINDS = ['row', 'column', 'box'] as const;

export function findConflict({ size, unitCells }: Geometry, grid: Uint8Array): Conflict | undefined {
  for (let unit = 0; unit < 3 * size; unit++) {
    let seenDigits = 0;
    for (let offset = unit * size; offset < (unit + 1) * size; offset++) {
      const digit = grid[unitCells[offset]];
      const bit = (1 << digit) >> 1;
      if (seenDigits & bit) {
        let firstOffset = unit * size;
        while (grid[unitCells[firstOffset]] !== digit) firstOffset++;
        const kind = UNIT_KINDS[Math.floor(unit / size)];
        return { digit, unit: kind, index: unit % size, cells: [unitCells[firstOffset], unitCells[offset]] };
      }
      seenDigits |= bit;
    }
  }
  return undefined;
}
