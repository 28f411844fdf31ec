// Detects the layout of typed records, such as JSON objects and Parquet rows.
import type { FieldReference, InputLayout, ReadOptions, RecordSelection, SourceOptions } from '../../types.ts';
import { findCellColumns, resolveCellColumns } from './cell-columns.ts';
import { type FieldSample, resolveFieldIndex, sampleField, selectFields } from './select-fields.ts';
import { getNestedValue, listNestedKeys, MAX_NESTING_DEPTH, stringifyGrid } from './values.ts';

const MAX_FIELD_COUNT = 4096;

export interface RecordSample {
  /** For messages. */
  inputName: string;
  /** A name may be empty. */
  fieldNames: readonly string[];
  /** The first records, about 64, each with a value for each field. */
  records: readonly ArrayLike<unknown>[];
  /** The line of each record. Default: its number from 1. */
  lines?: number[];
}

/** The top-level fields, and then their nested fields in breadth-first order. */
function listFields({ fieldNames, records }: RecordSample): (FieldReference & { values: unknown[] })[] {
  const fields = fieldNames.map((_, index) => ({
    index,
    path: [] as string[],
    values: records.map((record) => record[index]),
  }));
  for (const { index, path, values } of fields) {
    if (path.length >= MAX_NESTING_DEPTH) continue;
    for (const key of new Set(values.flatMap(listNestedKeys))) {
      if (fields.length >= MAX_FIELD_COUNT) return fields;
      fields.push({ index, path: [...path, key], values: values.map((value) => getNestedValue(value, [key])) });
    }
  }
  return fields;
}

/** Replaces the first field of each grid that has a field per cell with the whole grid. Returns its field count. */
function mergeCellFields(sample: FieldSample, options: ReadOptions): number {
  const { inputName, fields, lines } = sample;
  if (lines.length === 0 || fields.some(({ grids }) => grids.some(Boolean))) return 1;
  const topLevelFields = fields.filter(({ isNested }) => !isNested);
  const rows = lines.map((_, row) => topLevelFields.map(({ texts }) => texts[row]));
  const names = topLevelFields.map(({ name }) => name);
  const cellColumns = findCellColumns(rows, names, options.size);
  if (!cellColumns) return 1;
  const cellCount = cellColumns.size ** 2;
  const firstColumn = options.column === undefined ? undefined : resolveFieldIndex('column', options.column, sample);
  for (const start of resolveCellColumns(inputName, cellColumns, firstColumn)) {
    const texts = rows.map((row) => stringifyGrid(row.slice(start, start + cellCount)));
    if (start < names.length) fields[start] = sampleField(names[start], texts, options);
  }
  return cellCount;
}

/** Throws a `UsageError` if the sample has no puzzles, or if their field is ambiguous. */
export function detectRecordLayout(
  recordSample: RecordSample,
  options: SourceOptions,
): { layout: InputLayout; selection: RecordSelection } {
  const { inputName, fieldNames, records, lines = records.map((_, row) => row + 1) } = recordSample;
  const references = listFields(recordSample);
  const fields = references.map(({ index, path, values }) => {
    // An object's grids belong to its nested fields.
    const texts = values.map((value) => (listNestedKeys(value).length > 0 ? '{"":0}' : stringifyGrid(value)));
    return { ...sampleField([fieldNames[index], ...path].join('.'), texts, options), isNested: path.length > 0 };
  });
  const sample = { inputName, fields, lines };
  const gridFieldCount = mergeCellFields(sample, options);
  const { layout, ...selected } =
    options.selectFields?.(sample, options) ?? selectFields(sample, options, gridFieldCount);
  const getReference = (field: number): FieldReference => ({
    index: references[field].index,
    path: references[field].path,
  });
  const puzzle = getReference(selected.puzzle);
  const answers = selected.answers === undefined ? undefined : getReference(selected.answers);
  const kept = selected.kept.map(getReference);
  const gridIndices = [puzzle, answers ?? puzzle].flatMap(({ index }) =>
    Array.from({ length: gridFieldCount }, (_, cell) => index + cell),
  );
  const fieldIndices = [...new Set([...gridIndices, ...kept.map(({ index }) => index)])]
    .filter((index) => index < fieldNames.length)
    .sort((a, b) => a - b);
  // A typed value cannot be a truncated line, so any size is accepted.
  return {
    layout: { ...layout, trustedSizes: undefined },
    selection: { fieldIndices, gridFieldCount, puzzle, answers, kept },
  };
}
