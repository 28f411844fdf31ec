// The output of `dedupe` for the option `duplicates`: each removed record with its match.
import { selectRows } from '../../../io/rows.ts';
import type { Table } from '../../../io/table.ts';
import type { Rows } from '../../../io/types.ts';
import { createPositionColumns } from '../../pipeline/input-columns.ts';

export const RELATIONS = ['equivalent', 'identical'] as const;

/** The removed rows of one batch, as parallel arrays. */
export interface Duplicates {
  rowIndices: number[];
  matchInputIndices: number[];
  matchLines: number[];
  /** Indices of RELATIONS. */
  relations: number[];
}

/** `inputNames` is indexed by `matchInputIndices`. */
export function createDuplicateTable(
  allRows: Rows,
  file: string,
  { rowIndices, matchInputIndices, matchLines, relations }: Duplicates,
  inputNames: readonly string[],
): Table {
  const { batch, lines, symbols } = selectRows({ ...allRows, answers: undefined, kept: undefined }, rowIndices);
  const presenceMask = new Uint8Array(batch.count).fill(1);
  const columns: Table['columns'] = [
    ...createPositionColumns(lines, { file }),
    {
      name: 'puzzle',
      values: { type: 'grid', box: batch.box, cells: batch.cells, presenceMask, symbols: `.${symbols}` },
    },
    { name: 'match_file', values: { type: 'dictionary', dictionary: inputNames, indices: matchInputIndices } },
    { name: 'match_line', values: { type: 'integer', integers: new Float64Array(matchLines) } },
    { name: 'relation', values: { type: 'dictionary', dictionary: RELATIONS, indices: relations } },
  ];
  return { rowCount: batch.count, columns };
}
