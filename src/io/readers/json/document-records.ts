// Finds the records of a JSON document, and yields each as the text of an object.
import type { ReadOptions } from '../../types.ts';
import { isAnswerName } from '../records/select-fields.ts';
import { isObject, stringifyValue } from '../records/values.ts';
import { type JsonContainer, type JsonEntry, type JsonNode, openContainer, stringifyNode } from './tree.ts';
import { classifyChild, classifyValue, isCompleteGrid, isGridKey, PREVIEW_ITEM_COUNT } from './value-kinds.ts';

/** The value of `node`, with only the first entries of a large container. */
function previewNode(node: JsonNode): unknown {
  if (typeof node === 'string') return JSON.parse(node);
  const entries = node.iterateEntries().take(PREVIEW_ITEM_COUNT).toArray();
  if (node.isArray) return entries.map(([, child]) => previewNode(child));
  return Object.fromEntries(entries.map(([key, child]) => [JSON.parse(key), previewNode(child)]));
}

function isContainer(node: JsonNode): boolean {
  return typeof node !== 'string' || /^[[{]/.test(node);
}

/** A bare grid becomes the field `puzzle`, and its key in a map the field `id`. */
function formatRecord([key, node]: JsonEntry): string {
  const text = stringifyNode(node);
  return text.startsWith('{') ? text : `{${key && `"id":${key},`}"puzzle":${text}}`;
}

function formatFields(keys: string[], nodes: JsonNode[]): string {
  return `{${nodes.map((node, index) => `${keys[index] ?? `"column_${index + 1}"`}:${stringifyNode(node)}`).join()}}`;
}

/** A table's row as a list, such as `[id, puzzle, solution]`, as opposed to a list of puzzles. */
function isTuple(value: unknown, options: ReadOptions): boolean {
  if (!Array.isArray(value) || value.length >= PREVIEW_ITEM_COUNT || value.some(isObject)) return false;
  const grids = value.filter((item) => classifyValue(item, options) === 'grid');
  const puzzleCount = grids.filter((grid) => !isCompleteGrid(grid, options)).length;
  return puzzleCount === 1 && value.length > 1;
}

/** Joins a map of columns, each a list or a map of ids, into records. */
function* joinColumns(container: JsonContainer, gridKeys: string[]): Generator<string> {
  const allColumns = Array.from(container.iterateEntries())
    .filter(([, node]) => isContainer(node))
    .map(([key, node]) => ({ key, name: JSON.parse(key) as string, values: openContainer(node) }));
  const first = allColumns.find(({ name }) => gridKeys.includes(name)) ?? allColumns[0];
  const columns = allColumns.filter(({ name, values }) => {
    if (values.entryCount === first.values.entryCount)
      return values.isArray === first.values.isArray || gridKeys.includes(name);
    if (!gridKeys.includes(name) && !isAnswerName(name)) return false;
    throw new Error(`the columns ${first.key} and ${JSON.stringify(name)} differ in length`);
  });
  const keys = columns.map(({ key }) => key);
  const iterators = columns.map(({ values }) => values.iterateEntries());
  for (let row = 0; row < first.values.entryCount; row++) {
    const entries = iterators.map((iterator) => iterator.next().value as JsonEntry);
    if (entries.some(([id]) => id !== entries[0][0])) throw new Error(`the columns' ids differ at record ${row + 1}`);
    yield formatFields(
      keys,
      entries.map(([, node]) => node),
    );
  }
}

/** `columnKeys` name the fields of tuples. */
export function* listRecords(node: JsonNode, options: ReadOptions, columnKeys: string[] = []): Generator<string> {
  const preview = previewNode(node) as Record<string, unknown>;
  const kind = classifyValue(preview, options);
  if (kind === 'grid' || kind === 'record' || (kind === 'other' && !Array.isArray(preview)))
    return yield formatRecord(['', node]);
  const container = openContainer(node);
  const children = Object.entries(preview).slice(0, PREVIEW_ITEM_COUNT);
  const collections = children.filter(([key, child]) => classifyChild(key, child, options) === 'collection');
  const gridLists = collections.filter(([, child]) =>
    Object.values(child as object)
      .slice(0, PREVIEW_ITEM_COUNT)
      .some((item) => classifyValue(item, options) === 'grid'),
  );
  const isColumn = ([key, child]: [string, unknown]): boolean =>
    isGridKey(key, options) || isCompleteGrid(Object.values(child as object)[0], options);
  if (!container.isArray && gridLists.some(isColumn)) {
    return yield* joinColumns(
      container,
      gridLists.map(([key]) => key),
    );
  }
  const hasTuples =
    container.isArray && collections.filter(([, child]) => isTuple(child, options)).length * 2 > collections.length;
  const tupleKeys = Array.isArray(preview.columns)
    ? preview.columns.map((name) => JSON.stringify(stringifyValue(name)))
    : [];
  for (const entry of container.iterateEntries()) {
    const [key, child] = entry;
    // In a list, or under an id, even a value without a grid is a record. Under a name, it is metadata.
    const isItem = container.isArray || /\d/.test(key);
    if (hasTuples && isContainer(child)) {
      yield formatFields(
        columnKeys,
        Array.from(openContainer(child).iterateEntries(), ([, field]) => field),
      );
    } else if (isItem && collections.length === 0) yield formatRecord(entry);
    else {
      const childKind = classifyChild(key.slice(1, -1), previewNode(child), options);
      if (childKind === 'collection') yield* listRecords(child, options, tupleKeys);
      else if (childKind !== 'other' || (isItem && child !== '[]')) yield formatRecord(entry);
    }
  }
}
