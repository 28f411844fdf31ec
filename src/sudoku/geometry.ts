// A grid has size x size *cells*, numbered row by row, each 0 (blank) or a *digit* from 1 to size.
// A *unit* is a row, a column or a box. A cell's *peers* are the other cells of its three units.
// A *mask* is a set of digits, with digit d at bit d - 1.

/** A box's rows and columns. */
export type Box = readonly [rows: number, columns: number];

export const MIN_SIZE = 4;
export const MAX_SIZE = 25;

export interface Geometry {
  box: Box;
  size: number;
  cellCount: number;
  allDigits: number;
  rowOf: Uint8Array;
  columnOf: Uint8Array;
  boxOf: Uint8Array;
  /** The cells of each unit, `size` for each: all rows, then all columns, then all boxes. */
  unitCells: Uint16Array;
}

/** Returns the most nearly square box with rows <= columns, or undefined if `size` is prime or out of range. */
export function getDefaultBox(size: number): Box | undefined {
  if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE) return undefined;
  for (let rows = Math.floor(Math.sqrt(size)); rows > 1; rows--) {
    if (size % rows === 0) return [rows, size / rows];
  }
  return undefined;
}

const geometryCache = new Map<number, Geometry>();

export function getGeometry(box: Box): Geometry {
  const key = box[0] * MAX_SIZE + box[1];
  let geometry = geometryCache.get(key);
  if (!geometry) {
    geometry = createGeometry(box);
    geometryCache.set(key, geometry);
  }
  return geometry;
}

function createGeometry(box: Box): Geometry {
  const [boxRows, boxColumns] = box;
  const size = boxRows * boxColumns;
  const cellCount = size * size;
  const rowOf = Uint8Array.from({ length: cellCount }, (_, cell) => cell / size);
  const columnOf = Uint8Array.from({ length: cellCount }, (_, cell) => cell % size);
  const boxOf = rowOf.map((row, cell) => row - (row % boxRows) + Math.floor(columnOf[cell] / boxColumns));
  const unitCells = new Uint16Array(3 * cellCount);
  const unitCellCounts = new Uint8Array(3 * size);
  for (let cell = 0; cell < cellCount; cell++) {
    for (const unit of [rowOf[cell], size + columnOf[cell], 2 * size + boxOf[cell]]) {
      unitCells[unit * size + unitCellCounts[unit]++] = cell;
    }
  }
  return { box, size, cellCount, allDigits: 2 ** size - 1, rowOf, columnOf, boxOf, unitCells };
}
