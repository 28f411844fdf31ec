// Classifies a JSON value as a grid, a record, or a collection of them.
import type { ReadOptions } from '../../types.ts';
import { containsProse, findGrids } from '../records/free-text.ts';
import { isAnswerName, isGridName } from '../records/select-fields.ts';
import { isMessageList, isObject, stringifyGrid, stringifyValue } from '../records/values.ts';
import { detectGrid } from '../text/layout/shape.ts';

export type ValueKind = 'grid' | 'record' | 'collection' | 'other';

/** The items of a collection that decide its kind. */
export const PREVIEW_ITEM_COUNT = 64;

/** Malformed grids and token arrays count, so that they are reported and never skipped. */
function resemblesGrid(value: unknown, options: ReadOptions): boolean {
  const text = stringifyGrid(value);
  if (detectGrid(text, { symbols: options.symbols })) return true;
  if (typeof value === 'number') return value > 1e30;
  if (!Array.isArray(value)) return /^[\d._]{30}/.test(text) || (containsProse(text) && findGrids(text, {}).length > 0);
  const cells = value.flat();
  const size = Math.sqrt(cells.length);
  const isCell = (cell: unknown): boolean => stringifyValue(cell).length <= 2 && !(Number(cell) > size + 3);
  return size > 3.5 && Math.abs(size - Math.round(size)) < 0.2 && cells.every(isCell);
}

export function isCompleteGrid(value: unknown, options: ReadOptions): boolean {
  return detectGrid(stringifyGrid(value), options)?.hasBlanks === false;
}

export function isGridKey(key: string, { column }: ReadOptions): boolean {
  return isGridName(key) || key.toLowerCase() === String(column).split('.')[0].toLowerCase();
}

function classifyList(list: unknown[], options: ReadOptions): ValueKind {
  if (isMessageList(list)) return 'grid';
  const isSquare = list.every((row) => (row as unknown[] | null)?.length === list.length);
  // Sixteen rows of sixteen cells are 4x4 puzzles if none has a value above 4.
  if (isSquare && resemblesGrid(list, options) && !list.every((row) => detectGrid(stringifyGrid(row), {})))
    return 'grid';
  const hasPuzzles = list.slice(0, PREVIEW_ITEM_COUNT).some((item) => classifyValue(item, options, true) !== 'other');
  if (!hasPuzzles) return resemblesGrid(list, options) ? 'grid' : 'other';
  return 'collection';
}

/** An object under a plural such as `puzzles` is a map of ids, whatever its keys. */
export function classifyChild(key: string, child: unknown, options: ReadOptions): ValueKind {
  return classifyValue(child, options, !(key.endsWith('s') && isGridName(key)));
}

/** `isItem`: the value is an item of a collection, where an object with grids needs no known key to be a record. */
export function classifyValue(value: unknown, options: ReadOptions, isItem = false): ValueKind {
  if (Array.isArray(value)) return classifyList(value, options);
  if (!isObject(value)) return resemblesGrid(value, options) ? 'grid' : 'other';
  const children = Object.entries(value)
    .slice(0, 1024)
    .map(([key, child]) => ({ key, child, kind: classifyChild(key, child, options) }))
    .filter(({ kind }) => kind !== 'other');
  const cellCount = Object.values(value).filter((cell) => typeof cell !== 'object' && String(cell).length <= 2).length;
  if (children.length === 0) return cellCount >= 16 ? 'record' : 'other';
  const namedChildren = children.filter(({ key, child }) => isGridKey(key, options) || isMessageList(child));
  if (namedChildren.some(({ key, kind }) => kind === 'collection' && !isAnswerName(key))) return 'collection';
  if (namedChildren.some(({ kind }) => kind !== 'collection')) return 'record';
  const isIdMap = children.every(({ key }) => /\d/.test(key));
  return isItem && !isIdMap && children.some(({ kind }) => kind !== 'collection') ? 'record' : 'collection';
}
