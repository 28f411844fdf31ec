// A *cell set* is a vector with one bit for each cell, so one operation covers all nine units of a kind.
//
//   lane 0: rows 1 to 3    lane 1: rows 4 to 6    lane 2: rows 7 to 9    lane 3: zero
//   bit 9 * row + column, with the row counted within the lane
//
// A *line* is a row or a column, and a *triad* is the three cells where a line meets a box.

export const VECTOR = 16;
export const CELLS = 81;

/** The kinds of unit, in the order of `Geometry.unitCells`. */
export const ROW = 0;
export const COLUMN = 1;
export const BOX = 2;

// In memory, because V8 rebuilds a vector literal at every use.
const ALL_CELLS = memory.data<u32>([0o777777777, 0o777777777, 0o777777777, 0], VECTOR);
const FIRST_ROW = memory.data<u32>([0o777, 0o777, 0o777, 0], VECTOR);
const FIRST_BOX = memory.data<u32>([0o007007007, 0o007007007, 0o007007007, 0], VECTOR);
const ROW_STARTS = memory.data<u32>([0o001001001, 0o001001001, 0o001001001, 0], VECTOR);
const BOX_STARTS = memory.data<u32>([0o111, 0o111, 0o111, 0], VECTOR);
const TRIAD_STARTS = memory.data<u32>([0o111111111, 0o111111111, 0o111111111, 0], VECTOR);

const SINGLETONS = memory.data(CELLS * VECTOR, VECTOR);
const PEERS = memory.data(CELLS * VECTOR, VECTOR);

class Bits {
  /** Bit i is set if at least one of the bits i, i + step and i + 2 * step is. */
  @inline static foldAny(bits: v128, step: i32): v128 {
    return v128.or(v128.or(bits, i32x4.shr_u(bits, step)), i32x4.shr_u(bits, 2 * step));
  }

  /** Bit i is set if at least two of those bits are. */
  @inline static foldMultiple(bits: v128, step: i32): v128 {
    const second = i32x4.shr_u(bits, step);
    return v128.bitselect(i32x4.shr_u(bits, 2 * step), bits, v128.xor(bits, second));
  }

  @inline static swapHalves(bits: v128): v128 {
    return v128.shuffle<u32>(bits, bits, 2, 3, 0, 1);
  }

  @inline static swapPairs(bits: v128): v128 {
    return v128.shuffle<u32>(bits, bits, 1, 0, 3, 2);
  }

  /** Copies the bit of each unit's first cell to its other cells. For columns, every lane must hold the bits. */
  @inline static fillUnits(kind: i32, bits: v128): v128 {
    const starts = v128.load(kind === ROW ? ROW_STARTS : kind === BOX ? BOX_STARTS : FIRST_ROW);
    return i32x4.mul(
      v128.and(bits, starts),
      v128.load(kind === ROW ? FIRST_ROW : kind === BOX ? FIRST_BOX : ROW_STARTS),
    );
  }
}

export class CellSet {
  @inline static getAll(): v128 {
    return v128.load(ALL_CELLS);
  }

  @inline static fromCell(cell: i32): v128 {
    return v128.load(cell * VECTOR, SINGLETONS);
  }

  @inline static getPeers(cell: i32): v128 {
    return v128.load(cell * VECTOR, PEERS);
  }

  @inline static isEmpty(cells: v128): bool {
    return !v128.any_true(cells);
  }

  /** `cells` must not be empty. */
  @inline static getLastCell(cells: v128): i32 {
    const bottom = i32x4.extract_lane(cells, 2);
    if (bottom !== 0) return 54 + 31 - clz(bottom);
    const middle = i32x4.extract_lane(cells, 1);
    return middle !== 0 ? 27 + 31 - clz(middle) : 31 - clz(i32x4.extract_lane(cells, 0));
  }

  /** One bit for each triad of a `lineKind` that intersects `cells`, at the triad's first cell. */
  @inline static getTriads(lineKind: i32, cells: v128): v128 {
    if (lineKind === ROW) return v128.and(Bits.foldAny(cells, 1), v128.load(TRIAD_STARTS));
    return v128.and(Bits.foldAny(cells, 9), v128.load(FIRST_ROW));
  }

  /** The units of one kind that contain at least one of `cells`. */
  @inline static getUnits(kind: i32, cells: v128): v128 {
    if (kind === ROW) return Bits.fillUnits(ROW, Bits.foldAny(Bits.foldAny(cells, 1), 3));
    const columns = Bits.foldAny(cells, 9);
    if (kind === BOX) return Bits.fillUnits(BOX, Bits.foldAny(columns, 1));
    const half = v128.or(columns, Bits.swapHalves(columns));
    return Bits.fillUnits(COLUMN, v128.or(half, Bits.swapPairs(half)));
  }

  /** The units of one kind that contain at least two of `cells`. */
  @inline static getUnitsWithMultiple(kind: i32, cells: v128): v128 {
    const any = Bits.foldAny(cells, kind === ROW ? 1 : 9);
    const multiple = Bits.foldMultiple(cells, kind === ROW ? 1 : 9);
    if (kind === COLUMN) {
      const halfAny = v128.or(any, Bits.swapHalves(any));
      const halfMultiple = v128.or(v128.or(multiple, Bits.swapHalves(multiple)), v128.and(any, Bits.swapHalves(any)));
      const inBothHalves = v128.and(halfAny, Bits.swapPairs(halfAny));
      return Bits.fillUnits(COLUMN, v128.or(v128.or(halfMultiple, Bits.swapPairs(halfMultiple)), inBothHalves));
    }
    const step = kind === ROW ? 3 : 1;
    return Bits.fillUnits(kind, v128.or(Bits.foldAny(multiple, step), Bits.foldMultiple(any, step)));
  }

  /** The members of `cells` that are the only one in their unit of one kind. */
  @inline static getSingles(kind: i32, cells: v128): v128 {
    return v128.andnot(cells, CellSet.getUnitsWithMultiple(kind, cells));
  }

  /** The members of `cells` that are the only one in their row or in their column. */
  @inline static getLineSingles(cells: v128): v128 {
    return v128.or(CellSet.getSingles(ROW, cells), CellSet.getSingles(COLUMN, cells));
  }

  /** The members of `cells` that are the only one in at least one of their units. */
  @inline static getUnitSingles(cells: v128): v128 {
    return v128.or(CellSet.getLineSingles(cells), CellSet.getSingles(BOX, cells));
  }

  /** `cells` and all their peers. */
  @inline static addPeers(cells: v128): v128 {
    return v128.or(
      v128.or(CellSet.getUnits(ROW, cells), CellSet.getUnits(COLUMN, cells)),
      CellSet.getUnits(BOX, cells),
    );
  }
}

for (let cell = 0; cell < CELLS; cell++) {
  store<u32>(SINGLETONS + cell * VECTOR + 4 * (cell / 27), 1 << (cell % 27));
  v128.store(PEERS + cell * VECTOR, v128.xor(CellSet.addPeers(CellSet.fromCell(cell)), CellSet.fromCell(cell)));
}
