// The options of `solve`, and their conversion to the task that jobs carry.

import type { RowFormat } from '../../io/formats.ts';
import type { Destination, SinkOptions } from '../../io/sink/sink.ts';
import type { ReadOptions } from '../../io/types.ts';
import { getDefaultStrategyName, getStrategyByName, type StrategyRegistry } from '../../problems/strategy-registry.ts';
import type { SolveMode } from '../../results/format.ts';
import { selectStrategy } from '../../sudoku/registry.ts';
import { rejectCombination, UsageError } from '../../util/errors.ts';
import type { ResumeOptions } from '../checkpoint-store.ts';
import type { ExecutorOptions } from '../executor.ts';
import {
  type LimitOptions,
  type ProgressOptions,
  type RecordOptions,
  resolveSearchLimits,
  type StrategyOptions,
  validateInteger,
} from '../options.ts';
import type { SudokuTask } from './transform.ts';

/** `first`, `count` and `all` are mutually exclusive; with none, uniqueness is proved. The default timeout is 10 s. */
export interface SolveOptions extends ReadOptions, LimitOptions, StrategyOptions {
  /** Stop at one solution. */
  first?: boolean;
  /** Count solutions up to this limit, which is at least 2. */
  count?: number;
  /** Return a result for each solution. */
  all?: boolean;
}

/** The options of `solveFiles`. */
export interface SolveFilesOptions
  extends SolveOptions,
    ExecutorOptions,
    RecordOptions,
    ResumeOptions,
    ProgressOptions {
  /** A path, or a stream, which is left open. */
  output: Destination;
  /** The default follows the extension of `output`, and is otherwise `csv`. A final `.gz` or `.zst` compresses it. */
  format?: RowFormat;
  /** The symbol for a blank cell. The default is `.`. */
  blank?: string;
  /** Add the columns `clues`, `nodes` and `guesses`. */
  stats?: boolean;
  /** A file of answers, paired with the puzzles by position. `answers` then names a column of this file. */
  answersFile?: string;
  /** Return totals for each value of this input column, or of `clues` or `difficulty`. */
  by?: string;
  /** A path or a stream that receives the totals as JSON. */
  summary?: Destination;
}

/** What the command adds to the library's options. */
export type SolveRunOptions = SolveFilesOptions & Pick<SinkOptions, 'ignoreClosedPipe'>;

export const DEFAULT_TIMEOUT_MS = 10_000;

export function getSolveMode({ first, count, all }: SolveOptions): SolveMode {
  rejectCombination({ first, count, all });
  return first ? 'first' : all ? 'all' : count === undefined ? 'unique' : 'count';
}

export function createSolveTask(options: SolveOptions, registry: StrategyRegistry): SudokuTask {
  const mode = getSolveMode(options);
  const { strategy = getDefaultStrategyName(registry, 'sudoku'), count = 2 } = options;
  if (strategy !== 'auto' && getStrategyByName(registry.sudoku, strategy).firstOnly && mode !== 'first') {
    throw new UsageError((nameOption) => `${strategy} finds only a first solution; add ${nameOption('first')}`, {
      code: 'conflicting-options',
    });
  }
  const solutions = mode === 'first' ? 1 : validateInteger('count', count, 2);
  const { nodes, ms } = resolveSearchLimits(options, DEFAULT_TIMEOUT_MS);
  return { strategy, limits: { solutions, nodes, ms }, count: mode === 'count', list: mode === 'all' };
}

/** Only a search that is certain to be short may block the main thread, which handles signals. */
export function canRunInline({ strategy, limits, list }: SudokuTask, sizes: readonly number[]): boolean {
  const isFastest = strategy === 'auto' || strategy === selectStrategy(9).name;
  return isFastest && limits.solutions <= 2 && !list && sizes.every((size) => size === 9);
}
