import { ROW_FORMATS, type RowFormat, resolveRowEncoding } from '../../io/formats.ts';
import { loadRowEncoder, writeRowDocument } from '../../io/row-output.ts';
import { type Destination, openSink } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import { createTable } from '../../io/table.ts';
import type { ReadOptions } from '../../io/types.ts';
import { getStrategyByName, inspectStrategyRegistry, listPluginFiles } from '../../problems/strategy-registry.ts';
import { readPuzzle } from '../../problems/sudoku/read-puzzle.ts';
import { STATUS_CODE } from '../../sudoku/status.ts';
import { formatGrid } from '../../sudoku/symbols.ts';
import { waitWithSignal } from '../../util/abort.ts';
import { createOptionError } from '../../util/errors.ts';
import { formatChoices, formatCount, formatInteger } from '../../util/format.ts';
import { openExecutor } from '../executor.ts';
import {
  type LimitOptions,
  type PoolOptions,
  type ProgressOptions,
  resolveWorkerCount,
  validateInteger,
} from '../options.ts';
import { openFileInput } from '../pipeline/file-input.ts';
import type { BatchInput } from '../pipeline/steps.ts';
import { createSolveTask } from '../solve/options.ts';
import { type SudokuTask, solveTransform } from '../solve/transform.ts';
import { createGridInput, type Failure, findFirstFailure, type SolveStage } from './failure.ts';
import { countBlanks, minimizeFailure } from './minimize.ts';
import { describeFailure } from './reason.ts';

/** The options of `shrinkPuzzle`. The default timeout is 10 s for each search. */
export interface ShrinkOptions
  extends Omit<ReadOptions, 'answers' | 'keep'>,
    LimitOptions,
    PoolOptions,
    ProgressOptions {
  /** Plugin files. At least one must solve sudoku. */
  plugins: readonly string[];
  /** The plugin's name, if there are several. */
  strategy?: string;
  /** Ask for one solution, without a uniqueness proof. Always set for a `firstOnly` plugin. */
  first?: boolean;
  /** Test only the puzzle that starts on this line. */
  line?: number;
  /** Where to write the row. Without it nothing is written. */
  output?: Destination;
  /** The default follows the extension of `output`, and is otherwise `csv`. */
  format?: Exclude<RowFormat, 'grid'>;
}

/** A puzzle on which the plugin fails. */
export interface ShrunkPuzzle {
  /** The input line of the original puzzle. */
  line: number;
  /** The original puzzle with clues added, with `.` for a blank. */
  puzzle: string;
  /** Why the plugin's answer to `puzzle` is wrong. */
  reason: string;
  /** The number of blanks in `puzzle`. */
  blankCount: number;
  /** The number of blanks in the original puzzle. */
  originalBlankCount: number;
}

const FORMATS = ROW_FORMATS.filter((format) => format !== 'grid');

export async function shrinkPuzzle(input: string, options: ShrinkOptions): Promise<ShrunkPuzzle | null> {
  const { output, signal } = options;
  const encoding = resolveRowEncoding(options, FORMATS, 'csv');
  resolveWorkerCount(options);
  if (options.line !== undefined) validateInteger('line', options.line, 1);
  const registry = await inspectStrategyRegistry(options);
  const plugins = registry.plugins.filter(({ problem }) => problem === 'sudoku');
  if (plugins.length === 0) throw createOptionError('plugins', 'must name a sudoku plugin');
  const names = plugins.map(({ name }) => name);
  const { strategy = names.length === 1 ? names[0] : '' } = options;
  if (!names.includes(strategy))
    throw createOptionError('strategy', `must select one plugin: choose ${formatChoices(names)}`);
  const first = options.first || getStrategyByName(registry.sudoku, strategy).firstOnly;
  const task = createSolveTask({ ...options, strategy, first }, registry);
  if (output === undefined) return shrinkFirstFailure(input, task, options);

  const encoder = await loadRowEncoder(encoding);
  const sink = await openSink(output, new WriteGuard([input, ...listPluginFiles(registry)]), { signal });
  return writeRowDocument(sink, encoder, async (rowOutput) => {
    const result = await shrinkFirstFailure(input, task, options);
    if (result)
      await rowOutput.writeTable(createTable({ line: 'integer', puzzle: 'string', reason: 'string' }, [result]));
    return result;
  });
}

async function shrinkFirstFailure(
  input: string,
  task: SudokuTask,
  options: ShrinkOptions,
): Promise<ShrunkPuzzle | null> {
  const { plugins, signal, onNotice, onProgress } = options;
  // Each phase has new threads, so that it inherits neither unfinished jobs nor the plugin's module state.
  async function runOnNewPool<Result>(
    workers: number | undefined,
    work: (stage: SolveStage) => Promise<Result>,
  ): Promise<Result> {
    await using executor = await openExecutor({ plugins, workers });
    return await work({ transform: solveTransform, task, executor, signal });
  }
  using cleanup = new DisposableStack();
  const { batches, symbols } = await waitWithSignal(openInput(input, options, cleanup), signal);
  const original = await runOnNewPool(options.workers, (stage) => scanInput(batches, stage, options));
  if (!original) return null;

  let trialCount = 0;
  const minimized = await runOnNewPool(1, (stage) =>
    minimizeFailure(original, (cells) => {
      onProgress?.({ label: 'adding clues', done: trialCount++, unit: 'grids' });
      return findFirstFailure(createGridInput({ box: original.box, cells }, symbols), stage);
    }),
  );
  const reproduced = await runOnNewPool(1, (stage) => findFirstFailure(createGridInput(minimized, symbols), stage));
  if (!reproduced) {
    onNotice?.(
      'The failure did not recur on a new thread, so the puzzle is unchanged: the plugin is nondeterministic or keeps state between searches.',
    );
  }
  const failure = reproduced ?? original;
  return {
    line: options.line ?? original.line,
    puzzle: formatGrid(failure.cells, symbols),
    reason: describeFailure(failure, symbols),
    blankCount: countBlanks(failure.cells),
    originalBlankCount: countBlanks(original.cells),
  };
}

async function openInput(
  input: string,
  options: ShrinkOptions,
  cleanup: DisposableStack,
): Promise<{ batches: BatchInput<never>; symbols: string }> {
  if (options.line !== undefined) {
    const { puzzle, symbols } = await readPuzzle(input, options);
    return { batches: createGridInput(puzzle, symbols), symbols };
  }
  const { input: batches, layout } = await openFileInput(input, options, cleanup);
  return { batches, symbols: layout.symbols };
}

/** Returns the first failure, or reports what was tested. */
async function scanInput(
  batches: BatchInput<never>,
  stage: SolveStage,
  { onNotice, onProgress }: ProgressOptions,
): Promise<Failure | undefined> {
  let [puzzleCount, gaveUpCount, unreadableCount] = [0, 0, 0];
  const failure = await findFirstFailure(batches, stage, (statusCodes) => {
    puzzleCount += statusCodes.length;
    for (const code of statusCodes) {
      gaveUpCount += +(code === STATUS_CODE['gave-up']);
      unreadableCount += +(code === STATUS_CODE.unreadable);
    }
    onProgress?.({ label: 'finding a wrong answer', done: puzzleCount, unit: 'puzzles' });
  });
  if (!failure) {
    const counts = `${formatInteger(gaveUpCount)} gave-up, ${formatInteger(unreadableCount)} unreadable`;
    onNotice?.(
      `Tested ${formatCount(puzzleCount, 'puzzle')}${gaveUpCount + unreadableCount > 0 ? ` (${counts})` : ''}`,
    );
  }
  return failure;
}
