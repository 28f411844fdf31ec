// The output columns of `solve`.
import { type ColumnValues, createConstantValues, createSparseValues, type Table } from '../../io/table.ts';
import { countClues } from '../../sudoku/checker.ts';
import { VERDICTS } from '../../sudoku/results.ts';
import { hasSolution, STATUS_CODE, STATUSES } from '../../sudoku/status.ts';
import {
  appendKeptColumns,
  createPositionColumns,
  getOutputSymbols,
  type InputSchema,
} from '../pipeline/input-columns.ts';
import { createPresenceMask, isReadable, maskIntegers, type StatusFilter } from '../pipeline/status-masks.ts';
import type { VerifiedResults } from './verify.ts';

/** The output schema for one input. All inputs of a run have the same columns. */
export interface OutputSchema extends InputSchema {
  hasSolutionCount: boolean;
  hasStats: boolean;
  hasVerdict: boolean;
}

const isAnswered: StatusFilter = (statusCode) => statusCode <= STATUS_CODE.invalid;

export function createResultTable(results: VerifiedResults, schema: OutputSchema): Table {
  const { puzzles, answers, codes, lines, verdicts, kept, notes } = results;
  const symbols = getOutputSymbols(results.symbols, schema);
  const rowCount = codes.length;
  const columns = createPositionColumns(lines, schema);
  const addColumn = (name: string, values: ColumnValues): void => void columns.push({ name, values });
  const addGrids = (name: string, cells: Uint8Array, isPresent: StatusFilter): void => {
    const presenceMask = createPresenceMask(codes, isPresent);
    addColumn(name, { type: 'grid', box: puzzles.box, cells, presenceMask, symbols });
  };
  const addIntegers = (name: string, values: Float64Array, isPresent: StatusFilter): void =>
    addColumn(name, { type: 'integer', integers: maskIntegers(values, createPresenceMask(codes, isPresent)) });

  addGrids('puzzle', puzzles.cells, isReadable);
  addGrids('solution', answers.grids, hasSolution);
  addColumn('status', { type: 'dictionary', dictionary: STATUSES, indices: codes });
  if (schema.hasSolutionCount) addIntegers('solutions', answers.found, isAnswered);
  if (schema.hasStats) {
    addIntegers('clues', countClues(puzzles).clueCounts, isReadable);
    addIntegers('nodes', answers.nodes, isReadable);
    addIntegers('guesses', answers.guesses, isReadable);
  }
  if (schema.hasVerdict) {
    const dictionary = [...VERDICTS, null];
    addColumn(
      'verdict',
      verdicts ? { type: 'dictionary', dictionary, indices: verdicts } : createConstantValues(null, rowCount),
    );
  }
  appendKeptColumns({ rowCount, columns }, kept, schema);
  addColumn('note', createSparseValues(notes, rowCount));
  return { rowCount, columns };
}
