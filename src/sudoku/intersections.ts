import type { Geometry } from './geometry.ts';

/**
 * The propagator's lookup tables. An *intersection* is the cells common to a box and a row or column, relative to one
 * of the two units. Each position of each unit has two: in a box, with its row and with its column; in a row or column,
 * with its box and an empty one.
 */
export interface Intersections {
  /** By cell. */
  indexInBox: Uint8Array;
  /** By position in a box: the masks of the positions in the same row and in the same column. */
  boxRowMasks: Int32Array;
  boxColumnMasks: Int32Array;
  constraintUnits: Uint8Array;
  constraintDigits: Uint8Array;
  /** By constraint. The intersections of a cell constraint are empty. */
  firstIntersection: Uint16Array;
  /** By intersection: its position mask in this unit, the other unit, and its position mask in the other unit. */
  sharedMasks: Int32Array;
  otherUnit: Uint8Array;
  otherSharedMasks: Int32Array;
}

export function getIntersections({ size, cellCount, rowOf, columnOf, boxOf, unitCells }: Geometry): Intersections {
  const unitCount = 3 * size;
  const firstBox = 2 * size;
  const getUnitCells = (unit: number): Uint16Array => unitCells.subarray(unit * size, (unit + 1) * size);
  const getCellUnits = (cell: number): number[] => [rowOf[cell], size + columnOf[cell], firstBox + boxOf[cell]];

  const overlap = Array.from({ length: unitCount }, () => new Int32Array(unitCount));
  for (let unit = 0; unit < unitCount; unit++) {
    getUnitCells(unit).forEach((cell, position) => {
      for (const other of getCellUnits(cell)) overlap[unit][other] |= 1 << position;
    });
  }

  const indexInBox = new Uint8Array(cellCount);
  const sharedMasks = new Int32Array(2 * size * (unitCount + 1));
  const otherUnit = new Uint8Array(sharedMasks.length);
  const otherSharedMasks = new Int32Array(sharedMasks.length);
  for (let unit = 0; unit < unitCount; unit++) {
    getUnitCells(unit).forEach((cell, position) => {
      const [row, column, box] = getCellUnits(cell);
      if (unit === box) indexInBox[cell] = position;
      (unit === box ? [row, column] : [box]).forEach((other, intersectionIndex) => {
        const intersection = 2 * (unit * size + position) + intersectionIndex;
        sharedMasks[intersection] = overlap[unit][other];
        otherUnit[intersection] = other;
        otherSharedMasks[intersection] = overlap[other][unit];
      });
    });
  }

  const constraints = new Uint8Array(4 * cellCount);
  const constraintUnits = constraints.map((_, constraint) =>
    constraint < cellCount ? unitCount : (constraint - cellCount) % unitCount,
  );
  return {
    indexInBox,
    boxRowMasks: Int32Array.from(getUnitCells(firstBox), (cell) => overlap[firstBox][rowOf[cell]]),
    boxColumnMasks: Int32Array.from(getUnitCells(firstBox), (cell) => overlap[firstBox][size + columnOf[cell]]),
    constraintUnits,
    constraintDigits: constraints.map((_, constraint) => Math.max(0, constraint - cellCount) / unitCount),
    firstIntersection: Uint16Array.from(constraintUnits, (unit) => 2 * size * unit),
    sharedMasks,
    otherUnit,
    otherSharedMasks,
  };
}
