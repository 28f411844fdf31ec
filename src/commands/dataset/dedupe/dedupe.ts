import { ROW_FORMATS, resolveRowEncoding } from '../../../io/formats.ts';
import type { RowOutput } from '../../../io/row-output.ts';
import { selectRows } from '../../../io/rows.ts';
import type { Destination, SinkOptions } from '../../../io/sink/sink.ts';
import type { Rows } from '../../../io/types.ts';
import { MAX_CANONICAL_SIZE } from '../../../sudoku/canonical/minlex.ts';
import { UsageError } from '../../../util/errors.ts';
import { createInputSchemas } from '../../pipeline/input-columns.ts';
import type { RunInput } from '../../pipeline/inputs.ts';
import { validateRunArguments } from '../../pipeline/run-arguments.ts';
import { createRecordReporter } from '../record-reporter.ts';
import { type DatasetOptions, DatasetRun } from '../run.ts';
import { Deduplicator, type RelationCounts } from './deduplicator.ts';
import { createDuplicateTable } from './duplicate-table.ts';
import { createRecordSchemas, createRecordTable } from './record-table.ts';
import { canonicalTransform } from './transform.ts';

/** The options of `dedupeFiles`. `onNotice` receives the first records that could not be compared. */
export interface DedupeOptions extends DatasetOptions {
  /** Also remove the records that have an equivalent in one of these files. */
  against?: readonly string[];
  /** Where to list the removed records. The format follows the extension, and is otherwise `csv`. */
  duplicates?: Destination;
}

/** The totals of a run of `dedupeFiles`. */
export interface DedupeSummary {
  /** The number of input records, unreadable ones included, without those of `against`. */
  puzzles: number;
  /** The number of records written. */
  rows: number;
  /** The records removed because they match a record of `against`. */
  overlap: RelationCounts;
  /** The other removed records, which match an earlier input record. */
  repeated: RelationCounts;
  /** The records, in `against` too, that are unreadable or larger than 9x9. Those of the inputs are written. */
  unchecked: number;
  /** The duration of the run. */
  ms: number;
}

export async function dedupeFiles(
  inputArguments: readonly string[],
  options: DedupeOptions & Pick<SinkOptions, 'ignoreClosedPipe'>,
): Promise<DedupeSummary> {
  const { against = [], duplicates: duplicatesDestination } = options;
  validateRunArguments(inputArguments, options);
  validateRunArguments([...inputArguments, ...against], options);
  if (duplicatesDestination === options.output) {
    throw new UsageError((nameOption) => `${nameOption('duplicates')} and ${nameOption('output')} must differ`, {
      code: 'conflicting-options',
    });
  }
  const startTime = performance.now();
  const duplicatesEncoding = resolveRowEncoding({ output: duplicatesDestination }, ROW_FORMATS, 'csv');
  await using run = new DatasetRun(canonicalTransform, options);
  const inputs = await run.openInputs(inputArguments, { ...options, keep: 'all' });
  const againstInputs = await run.openInputs(against, { ...options, answers: undefined });
  const allInputs = [...againstInputs, ...inputs];
  allInputs.forEach(rejectLargeGrids);
  // Rejects an alphabet that would need escaping.
  createInputSchemas(inputs, {});
  const layouts = inputs.map(({ layout }) => layout);
  const schemas = createRecordSchemas(layouts, run.encoding.format === 'grid');
  const inputNames = allInputs.map(({ name }) => name);
  const deduplicator = new Deduplicator(inputNames, againstInputs.length, createRecordReporter(options));
  await run.startExecutor(1);
  let rowCount = 0;

  const writeRecords = async (output: RowOutput, duplicatesOutput?: RowOutput): Promise<void> => {
    for (const [inputIndex, input] of allInputs.entries()) {
      for await (const batch of run.mapOutputs(input, undefined)) {
        const duplicates = deduplicator.findDuplicates(batch, inputIndex);
        if (inputIndex < againstInputs.length) continue;
        const keptRows = removeRows(batch.rows, duplicates.rowIndices);
        rowCount += keptRows.batch.count;
        await output.writeTable(createRecordTable(keptRows, schemas[inputIndex - againstInputs.length]));
        await duplicatesOutput?.writeTable(createDuplicateTable(batch.rows, input.name, duplicates, inputNames));
      }
    }
  };
  await run.writeDocument(
    options.output,
    run.encoding,
    (output) =>
      duplicatesDestination === undefined
        ? writeRecords(output)
        : run.writeDocument(
            duplicatesDestination,
            duplicatesEncoding,
            (second) => writeRecords(output, second),
            options,
          ),
    // The list of duplicates must be complete even if the reader of the records exits.
    { ignoreClosedPipe: options.ignoreClosedPipe || duplicatesDestination !== undefined },
  );
  return { ...deduplicator.counts, rows: rowCount, ms: performance.now() - startTime };
}

function rejectLargeGrids({ name, layout }: RunInput): void {
  const size = layout.symbols.length;
  if (size <= MAX_CANONICAL_SIZE) return;
  const limit = `${MAX_CANONICAL_SIZE}x${MAX_CANONICAL_SIZE}`;
  throw new UsageError(`equivalence is unsupported above ${limit}, and ${name} has ${size}x${size} grids`, {
    code: 'invalid-input',
  });
}

/** `removedIndices` is in ascending order. */
function removeRows(rows: Rows, removedIndices: readonly number[]): Rows {
  if (removedIndices.length === 0) return rows;
  const keptIndices: number[] = [];
  for (let row = 0; row < rows.batch.count; row++) {
    if (removedIndices[row - keptIndices.length] !== row) keptIndices.push(row);
  }
  return selectRows(rows, keptIndices);
}
