// The output of `dedupe`: input records with all their columns.
import { type ColumnValues, createConstantValues, type Table } from '../../../io/table.ts';
import { ANSWER_GRID, type InputLayout, type Rows } from '../../../io/types.ts';
import { getKeptValues, mergeColumns } from '../../pipeline/input-columns.ts';

type GridRole = 'puzzle' | 'answers';

/** `source` is the index of a kept column, -1 for a column of another input, or a grid that is formatted anew. */
export type RecordSchema = { name: string; source: number | GridRole }[];

const DEFAULT_NAMES = { puzzle: 'puzzle', answers: 'solution' };
/** The name that the readers give a column without a header. */
const GENERATED_NAME = /^column_\d+$/;

/**
 * Returns a schema for each input, all with the same columns. The puzzles of all inputs share one column, named as in
 * the first, and so do the answers. With `drawsPuzzles`, for the format `grid`, the puzzle is never copied as text.
 */
export function createRecordSchemas(layouts: readonly InputLayout[], drawsPuzzles: boolean): RecordSchema[] {
  const gridNames: Partial<Record<GridRole, string>> = {};
  const columnsByInput = layouts.map(({ kept, keptGridIndices, hasAnswers }) => {
    const columns: RecordSchema = kept.map((name, index) => ({ name, source: index }));
    const addedColumns: RecordSchema = [];
    for (const role of hasAnswers ? (['puzzle', 'answers'] as const) : (['puzzle'] as const)) {
      const column = columns[keptGridIndices?.[role] ?? -1];
      let name = column && !GENERATED_NAME.test(column.name) ? column.name : undefined;
      name ??= findUnusedName(DEFAULT_NAMES[role], kept);
      gridNames[role] ??= name;
      if (!column) addedColumns.push({ name: gridNames[role], source: role });
      else Object.assign(column, { name: gridNames[role] }, drawsPuzzles && role === 'puzzle' && { source: role });
    }
    return [...addedColumns, ...columns];
  });
  return mergeColumns(columnsByInput.map((columns) => columns.map(({ name }) => name))).map((merged, inputIndex) =>
    merged.map(({ name, index }) => ({ name, source: columnsByInput[inputIndex][index]?.source ?? -1 })),
  );
}

function findUnusedName(name: string, usedNames: readonly string[]): string {
  return usedNames.some((used) => used.toLowerCase() === name) ? findUnusedName(`${name}_grid`, usedNames) : name;
}

export function createRecordTable(rows: Rows, schema: RecordSchema): Table {
  const { batch, answers, kept, unreadable } = rows;
  const { box, count: rowCount } = batch;
  const symbols = `.${rows.symbols}`;
  const createValues = (source: number | GridRole): ColumnValues => {
    if (typeof source === 'number') return getKeptValues(kept, source, rowCount);
    if (source === 'puzzle') {
      const presenceMask = new Uint8Array(rowCount).fill(1);
      for (const row of unreadable.keys()) presenceMask[row] = 0;
      return { type: 'grid', box, cells: batch.cells, presenceMask, symbols };
    }
    if (!answers) return createConstantValues(null, rowCount);
    const presenceMask = answers.states.map((state) => +(state === ANSWER_GRID));
    return { type: 'grid', box, cells: answers.cells, presenceMask, symbols };
  };
  return { rowCount, columns: schema.map(({ name, source }) => ({ name, values: createValues(source) })) };
}
