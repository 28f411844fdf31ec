// Output rows as typed columns, independent of any format, so that no object or string is allocated per row.
import type { Box } from '../sudoku/geometry.ts';

/** `null` is a missing value. */
export type CellValue = string | number | bigint | boolean | readonly (string | number)[] | null;

export type CellType = 'string' | 'integer' | 'float' | 'boolean' | 'stringList' | 'integerList';

/** Non-negative integers; NaN is a missing value. */
export interface IntegerValues {
  type: 'integer';
  integers: Float64Array;
}

/** Row `i` has the value `dictionary[indices[i]]`. */
export interface DictionaryValues {
  type: 'dictionary';
  dictionary: readonly CellValue[];
  indices: ArrayLike<number>;
  /** For formats that have a schema. The default is `string`. */
  cellType?: CellType;
}

/** Each row is a list of `length` consecutive `items`. */
export interface IntegerListValues {
  type: 'integerList';
  items: Uint8Array | Uint32Array;
  length: number;
}

/** Unescaped UTF-8. Row `i` extends from `spans[i * stride]` to `spans[i * stride + 1]` in `bytes`. */
export interface Utf8Values {
  type: 'utf8';
  bytes: Uint8Array;
  spans: Int32Array;
  stride: number;
}

/** A grid for each row whose entry in `presenceMask` is 1. `symbols[0]` is the symbol of a blank cell. */
export interface GridValues {
  type: 'grid';
  box: Box;
  cells: Uint8Array;
  presenceMask: Uint8Array;
  symbols: string;
}

export type ColumnValues = IntegerValues | IntegerListValues | DictionaryValues | Utf8Values | GridValues;

export interface Table {
  rowCount: number;
  columns: { name: string; values: ColumnValues }[];
}

/** A column with the same value in every row. */
export function createConstantValues(value: CellValue, rowCount: number): DictionaryValues {
  return { type: 'dictionary', dictionary: [value], indices: new Uint8Array(rowCount) };
}

/** A column that has a value only in the rows of `textsByRow`. */
export function createSparseValues(textsByRow: ReadonlyMap<number, string>, rowCount: number): DictionaryValues {
  const indices = new Int32Array(rowCount);
  const indicesByText = new Map<string, number>();
  textsByRow.forEach((text, row) => {
    if (!indicesByText.has(text)) indicesByText.set(text, indicesByText.size + 1);
    indices[row] = indicesByText.get(text) ?? 0;
  });
  return { type: 'dictionary', dictionary: [null, ...indicesByText.keys()], indices };
}

/** For commands that produce their rows as objects. */
export function createTable<Name extends string>(
  columnTypes: Partial<Record<Name, CellType>>,
  records: readonly Partial<Record<NoInfer<Name>, CellValue>>[],
): Table {
  const indices = [...records.keys()];
  const columns = (Object.keys(columnTypes) as Name[]).map((name) => {
    const dictionary = records.map((record) => record[name] ?? null);
    return { name, values: { type: 'dictionary', dictionary, indices, cellType: columnTypes[name] } as const };
  });
  return { rowCount: records.length, columns };
}
