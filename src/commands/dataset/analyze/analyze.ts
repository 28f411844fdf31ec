import type { ReadOptions } from '../../../io/types.ts';
import { DIFFICULTIES, type Difficulty } from '../../../sudoku/rating/levels.ts';
import { STATUSES, type Status } from '../../../sudoku/status.ts';
import { createOptionError } from '../../../util/errors.ts';
import { formatChoices } from '../../../util/format.ts';
import { type LimitOptions, resolveSearchLimits } from '../../options.ts';
import { createInputSchemas } from '../../pipeline/input-columns.ts';
import type { RunInput } from '../../pipeline/inputs.ts';
import { validateRunArguments } from '../../pipeline/run-arguments.ts';
import { DEFAULT_TIMEOUT_MS } from '../../solve/options.ts';
import { labelCounts } from '../../solve/summary.ts';
import { type DatasetOptions, DatasetRun } from '../run.ts';
import { ANALYSIS_COLUMN_NAMES, type AnalysisColumn } from './column-names.ts';
import { ANALYSIS_COLUMNS } from './columns.ts';
import { analysisTransform } from './transform.ts';

/** The options of `analyzeFiles`. The default timeout is 10 s. */
export interface AnalyzeOptions extends DatasetOptions, LimitOptions, Pick<ReadOptions, 'keep'> {
  /** The columns to compute, in output order. The default is all of them. */
  columns?: readonly AnalysisColumn[];
  /** The symbol for a blank cell in the column `puzzle`. The default is `.`. */
  blank?: string;
}

/** The totals of a run of `analyzeFiles`. */
export interface AnalyzeSummary {
  /** The number of input records, unreadable ones included. */
  puzzles: number;
  /** The number of puzzles with each status. */
  statuses: Record<Status, number>;
  /** The number of puzzles of each difficulty. All are 0 without a column `difficulty`, `rating` or `technique`. */
  difficulties: Record<Difficulty, number>;
  /** The number of puzzles whose status is known, but for which the search of a column reached a limit. */
  incomplete: number;
  /** The duration of the run. */
  ms: number;
}

/** The minimality check solves a puzzle once for each clue. */
const RELATIVE_COST = 10;

export async function analyzeFiles(
  inputArguments: readonly string[],
  options: AnalyzeOptions,
): Promise<AnalyzeSummary> {
  validateRunArguments(inputArguments, options);
  const startTime = performance.now();
  const limits = { ...resolveSearchLimits(options, DEFAULT_TIMEOUT_MS), solutions: 2 };
  const task = { columns: resolveColumns(options), limits };
  await using run = new DatasetRun(analysisTransform, options);
  const inputs = await run.openInputs(inputArguments);
  for (const input of inputs) rejectUnsupportedColumns(input, options);
  const schemas = createInputSchemas(inputs, options);
  const drawsPuzzles = run.encoding.format === 'grid';
  await run.startExecutor(RELATIVE_COST);
  const statusCounts = STATUSES.map(() => 0);
  const difficultyCounts = DIFFICULTIES.map(() => 0);
  let puzzles = 0;
  let incomplete = 0;
  await run.writeDocument(options.output, run.encoding, async (output) => {
    for (const [index, input] of inputs.entries()) {
      for await (const summary of run.writeRows(input, task, { ...schemas[index], drawsPuzzles }, output)) {
        puzzles += summary.recordCount;
        incomplete += summary.incompleteCount;
        for (const [code, count] of summary.statusCounts.entries()) statusCounts[code] += count;
        for (const [code, count] of summary.difficultyCounts.entries()) difficultyCounts[code] += count;
      }
    }
  });
  return {
    puzzles,
    statuses: labelCounts(STATUSES, statusCounts),
    difficulties: labelCounts(DIFFICULTIES, difficultyCounts),
    incomplete,
    ms: performance.now() - startTime,
  };
}

function resolveColumns({ columns = ANALYSIS_COLUMN_NAMES }: AnalyzeOptions): AnalysisColumn[] {
  const unknownName = columns.find((name) => !ANALYSIS_COLUMN_NAMES.includes(name));
  if (unknownName === undefined) return [...new Set(columns)];
  throw createOptionError('columns', `must list ${formatChoices(ANALYSIS_COLUMN_NAMES)}; received "${unknownName}"`);
}

/** A default column is left empty instead, with a note. */
function rejectUnsupportedColumns({ name: inputName, layout }: RunInput, { columns = [] }: AnalyzeOptions): void {
  const size = layout.symbols.length;
  for (const name of columns) {
    const { maxSize = size } = ANALYSIS_COLUMNS[name];
    if (size <= maxSize) continue;
    const cause = `is unsupported above ${maxSize}x${maxSize}, and ${inputName} has ${size}x${size} grids`;
    throw createOptionError('columns', `${name} ${cause}`);
  }
}
