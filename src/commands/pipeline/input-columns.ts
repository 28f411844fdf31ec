// The output columns that come from the input: `file`, `line`, the symbols of grids, and the kept columns.
import { type ColumnValues, createConstantValues, type Table } from '../../io/table.ts';
import type { Rows } from '../../io/types.ts';
import { createOptionError } from '../../util/errors.ts';
import type { RunInput } from './inputs.ts';

export interface KeptColumn {
  name: string;
  /** The position among this input's kept columns, or -1 if this input lacks the column. */
  index: number;
}

/** How one input maps to the output. All inputs of a run have the same columns. */
export interface InputSchema {
  /** The input's name; set only if the run has several inputs. */
  file?: string;
  /** The symbol of a blank cell. */
  blank: string;
  keptColumns: KeptColumn[];
}

/** A grid is written without quotes or escapes, so none of its characters may split a field or start a formula. */
const UNSAFE_GRID_CHARACTER = /[^!-~]|[",;\\=+\-@]/;

export function createInputSchemas(inputs: readonly RunInput[], options: { blank?: string }): InputSchema[] {
  const { blank = '.' } = options;
  if (blank.length !== 1 || UNSAFE_GRID_CHARACTER.test(blank)) {
    throw createOptionError(
      'blank',
      `must be one character that needs no escaping, such as . 0 or _; received "${blank}"`,
    );
  }
  const keptColumnsByInput = mergeColumns(
    inputs.map(({ layout }) => (layout.groupColumn?.isHidden ? layout.kept.slice(0, -1) : layout.kept)),
  );
  return inputs.map(({ name, layout: { symbols } }, inputIndex) => {
    if (symbols.includes(blank)) throw createOptionError('blank', `cannot be ${blank}, which is a value in ${name}`);
    const [unsafeCharacter] = UNSAFE_GRID_CHARACTER.exec(symbols) ?? [];
    if (unsafeCharacter) throw createOptionError('symbols', `cannot include "${unsafeCharacter}"`);
    return { file: inputs.length > 1 ? name : undefined, blank, keptColumns: keptColumnsByInput[inputIndex] };
  });
}

/** Returns, for each input, the union of all inputs' columns in order of first occurrence. */
export function mergeColumns(namesByInput: readonly (readonly string[])[]): KeptColumn[][] {
  const keysByInput = namesByInput.map(getColumnKeys);
  const namesByKey = new Map<string, string>();
  for (const [inputIndex, keys] of keysByInput.entries()) {
    for (const [index, key] of keys.entries()) {
      if (!namesByKey.has(key)) namesByKey.set(key, namesByInput[inputIndex][index]);
    }
  }
  return keysByInput.map((keys) => Array.from(namesByKey, ([key, name]) => ({ name, index: keys.indexOf(key) })));
}

/** Columns of different inputs match by their case-insensitive name and its occurrence number. */
function getColumnKeys(names: readonly string[]): string[] {
  const occurrenceCounts = new Map<string, number>();
  return names.map((name) => {
    const lowerCaseName = name.toLowerCase();
    occurrenceCounts.set(lowerCaseName, (occurrenceCounts.get(lowerCaseName) ?? 0) + 1);
    return `${occurrenceCounts.get(lowerCaseName)} ${lowerCaseName}`;
  });
}

/** Returns the blank, then `symbols`. A later record's alphabet may use the requested blank as a value. */
export function getOutputSymbols(symbols: string, { blank }: Pick<InputSchema, 'blank'>): string {
  return (symbols.includes(blank) ? '.' : blank) + symbols;
}

export function createPositionColumns(lines: Float64Array, { file }: Pick<InputSchema, 'file'>): Table['columns'] {
  const lineColumn = { name: 'line', values: { type: 'integer', integers: lines } } as const;
  if (file === undefined) return [lineColumn];
  return [{ name: 'file', values: createConstantValues(file, lines.length) }, lineColumn];
}

export function appendKeptColumns({ columns, rowCount }: Table, kept: Rows['kept'], schema: InputSchema): void {
  const usedNames = new Set([...columns.map(({ name }) => name), 'note']);
  for (const { name, index } of schema.keptColumns) {
    columns.push({ name: reserveColumnName(name, usedNames), values: getKeptValues(kept, index, rowCount) });
  }
}

/** An input column whose name is in use gets the prefix `input_`. */
function reserveColumnName(name: string, usedNames: Set<string>): string {
  if (usedNames.has(name.toLowerCase())) return reserveColumnName(`input_${name}`, usedNames);
  usedNames.add(name.toLowerCase());
  return name;
}

export function getKeptValues(kept: Rows['kept'], index: number, rowCount: number): ColumnValues {
  if (!kept || index < 0) return createConstantValues('', rowCount);
  return {
    type: 'utf8',
    bytes: kept.bytes,
    spans: kept.spans.subarray(2 * index),
    stride: kept.spans.length / rowCount,
  };
}
