// Finds the grids in a table that has a field for each cell.
import { getDefaultBox } from '../../../sudoku/geometry.ts';
import { UsageError } from '../../../util/errors.ts';
import { parseCellToken } from '../text/cells.ts';

/** The maximum number of adjacent columns, such as an id or a rating, whose values resemble cells. */
const MAX_EXTRA_COLUMNS = 3;

export interface CellColumns {
  size: number;
  /** The first column of each grid. */
  startColumns: number[];
  /** Other columns contain small integers that are indistinguishable from cells. */
  isAmbiguous: boolean;
}

function isCell(field: string): boolean {
  return /^[\w.*?-]$/.test(parseCellToken(field.trim()));
}

export function isCellRow(fields: readonly string[]): boolean {
  return fields.length >= 16 && fields.filter(isCell).length >= Math.max(16, 0.7 * fields.length);
}

/** Returns the longest half-open range of columns that satisfy `predicate`. */
function findLongestRange(count: number, predicate: (column: number) => boolean): [number, number] {
  let best: [number, number] = [0, 0];
  for (let start = 0, end = 0; end <= count; end++) {
    if (end < count && predicate(end)) continue;
    if (end - start > best[1] - best[0]) best = [start, end];
    start = end + 1;
  }
  return best;
}

/** Returns the first column of each grid. `firstColumn` is the value of the `column` option. */
export function resolveCellColumns(inputName: string, cellColumns: CellColumns, firstColumn?: number): number[] {
  const { size, startColumns, isAmbiguous } = cellColumns;
  if (firstColumn === undefined && isAmbiguous) {
    throw new UsageError(
      (nameOption) =>
        `${inputName} has more small integers per row than a grid has cells; set ${nameOption('column')} to the first cell's column`,
      { code: 'invalid-input' },
    );
  }
  if (firstColumn === undefined || startColumns.includes(firstColumn)) return startColumns;
  return startColumns.map((_, grid) => firstColumn + grid * size * size);
}

/** `rows` have equally many fields. */
export function findCellColumns(rows: string[][], names: string[], expectedSize?: number): CellColumns | undefined {
  const getColumnValues = (column: number): string[] => rows.map((fields) => fields[column].trim());
  const isCellColumn = (column: number): boolean => getColumnValues(column).filter(isCell).length * 2 >= rows.length;
  let [start, end] = findLongestRange(rows[0].length, isCellColumn);
  const candidates = [1, 2].map((gridCount) => ({
    gridCount,
    size: expectedSize ?? Math.floor(Math.sqrt((end - start) / gridCount)),
  }));
  const countExtraColumns = ({ gridCount, size }: (typeof candidates)[0]): number =>
    end - start - gridCount * size * size;
  const bestCandidate = candidates.find(
    (candidate) =>
      getDefaultBox(candidate.size) &&
      countExtraColumns(candidate) >= 0 &&
      countExtraColumns(candidate) <= MAX_EXTRA_COLUMNS,
  );
  if (!bestCandidate) return undefined;
  const { gridCount, size } = bestCandidate;
  const getNamePattern = (column: number): string => (names[column] ?? '').replace(/\d+/g, '#');
  const isNonCellColumn = (column: number, direction: number): boolean =>
    getNamePattern(column) !== getNamePattern(column + direction * MAX_EXTRA_COLUMNS) ||
    getColumnValues(column).some((value) => Number(value) > size);
  const isIndex = (column: number): boolean =>
    rows.length > 1 &&
    getColumnValues(column).every((value, row, all) => value !== '' && Number(value) === Number(all[0]) + row);
  while (countExtraColumns(bestCandidate) > 0) {
    if (isNonCellColumn(start, 1) || isIndex(start)) start++;
    else if (isNonCellColumn(end - 1, -1) || getColumnValues(end - 1).every((value) => value === '')) end--;
    else break;
  }
  const startColumns = Array.from({ length: gridCount }, (_, grid) => start + grid * size * size);
  return { size, startColumns, isAmbiguous: countExtraColumns(bestCandidate) > 0 };
}
