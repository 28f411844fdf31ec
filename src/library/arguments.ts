// The validators of the library's arguments. Each option table is composed like the interface that it describes.

import type { BenchmarkOptions } from '../commands/benchmark/benchmark.ts';
import type { MeasureOptions } from '../commands/benchmark/config.ts';
import type { CheckOptions } from '../commands/benchmark/gate/check.ts';
import type { WorkerOptions } from '../commands/cluster.ts';
import type { AnalyzeOptions } from '../commands/dataset/analyze/analyze.ts';
import type { AnalysisColumn } from '../commands/dataset/analyze/column-names.ts';
import type { AugmentOptions } from '../commands/dataset/augment/augment.ts';
import type { DedupeOptions } from '../commands/dataset/dedupe/dedupe.ts';
import type { DatasetOptions } from '../commands/dataset/run.ts';
import type { ExecutorOptions } from '../commands/executor.ts';
import type { Problem } from '../commands/explore.ts';
import type { GenerateOptions } from '../commands/generate/generate.ts';
import type {
  LimitOptions,
  PoolOptions,
  ProgressOptions,
  RecordOptions,
  StrategyOptions,
} from '../commands/options.ts';
import type { QueensCountOptions } from '../commands/queens/count.ts';
import type { QueensFindOptions } from '../commands/queens/find.ts';
import type { QueensListOptions } from '../commands/queens/list.ts';
import type { QueensOptions } from '../commands/queens/session.ts';
import type { RateManyOptions, RateOptions } from '../commands/rate/rate.ts';
import type { DocumentOptions } from '../commands/report/documents.ts';
import type { RunOptions } from '../commands/run/run.ts';
import type { ShrinkOptions } from '../commands/shrink/shrink.ts';
import type { SolveFilesOptions } from '../commands/solve/options.ts';
import type { SolveManyOptions, SolveOneOptions } from '../commands/solve/solve-puzzle.ts';
import type { ListStrategiesOptions } from '../commands/strategies.ts';
import type { TraceOptions } from '../commands/trace/trace.ts';
import type { Destination } from '../io/sink/sink.ts';
import type { ReadOptions } from '../io/types.ts';
import type { ReadResultsOptions } from '../results/read-results.ts';
import {
  acceptArray,
  acceptEither,
  acceptLiterals,
  acceptRecord,
  BOOLEAN,
  createValidator,
  defineOptions,
  FUNCTION,
  hasMethods,
  isRecord,
  NUMBER,
  STRING,
  type Validator,
  validateOptions,
  validateValue,
} from '../util/validate.ts';

/** A path or a shell command. Node.js throws a TypeError for one that contains NUL. */
export const SYSTEM_STRING: Validator<string> = {
  ...STRING,
  validateMembers: (name, value) => validateValue(name, value, NUL_FREE),
};
const NUL_FREE = createValidator('a string without NUL characters', (value) => !String(value).includes('\0'));
const PATHS = acceptArray('a list of paths', SYSTEM_STRING);
const STRINGS = acceptArray('a list of strings', STRING);
const NUMBER_OR_LIST = acceptEither(NUMBER, acceptArray('a list of numbers', NUMBER));
const COLUMN = acceptEither(STRING, NUMBER);
const DESTINATION: Validator<Destination> = acceptEither(
  { ...SYSTEM_STRING, expected: 'a path' },
  createValidator<NodeJS.WritableStream>('a writable stream', (value) => hasMethods(value, 'write', 'on', 'off')),
);

export const INPUT_LIST = acceptArray('a list of inputs', SYSTEM_STRING);
export const PATH_OR_LIST = acceptEither(SYSTEM_STRING, PATHS);

/** Only the types of the cells are validated: a wrong cell count or cell value gives the status `unreadable`. */
export const GRID = createValidator('a string, a list of numbers or a list of rows', (value) => {
  if (!Array.isArray(value)) return typeof value === 'string' || isArrayLike(value);
  return value.every((item) => isCell(item) || (isArrayLike(item) && Array.prototype.every.call(item, isCell)));
});

function isCell(value: unknown): boolean {
  return typeof value === 'number' || typeof value === 'string' || value === null || value === undefined;
}

function isArrayLike(value: unknown): boolean {
  return hasMethods(value, 'toString') && typeof value === 'object' && typeof Object(value).length === 'number';
}

export const PUZZLE_SOURCE = acceptEither(
  { ...SYSTEM_STRING, expected: 'a path as a string' },
  createValidator(
    'an iterable of grids',
    (value) => hasMethods(value, Symbol.iterator) || hasMethods(value, Symbol.asyncIterator),
  ),
);

export const PROBLEM: Validator = {
  expected: 'an object',
  accepts: (value) => Object(value) === value,
  validateMembers(name, problem: Record<string, unknown>) {
    for (const [key, method] of Object.entries(PROBLEM_METHODS)) validateValue(`${name}.${key}`, problem[key], method);
  },
};

const PROBLEM_METHODS = defineOptions<Problem<unknown>>()({
  choices: FUNCTION,
  isValid: FUNCTION,
  apply: FUNCTION,
  undo: FUNCTION,
  isSolution: FUNCTION,
});

export const TRACE_SUBJECT: Validator = {
  expected: '{ queens: number }, { sudoku: string } or { problem: string, instance: string }',
  accepts: (value) => isRecord(value) && ('queens' in value || 'sudoku' in value || 'problem' in value),
  validateMembers(name, subject: object) {
    if ('problem' in subject) {
      return validateOptions(
        subject,
        { problem: SYSTEM_STRING, instance: SYSTEM_STRING },
        ['problem', 'instance'],
        name,
      );
    }
    const requiredKey = 'queens' in subject ? 'queens' : 'sudoku';
    validateOptions(subject, { queens: NUMBER, sudoku: SYSTEM_STRING }, [requiredKey], name);
  },
};

export const LIMIT_OPTIONS = defineOptions<LimitOptions>()({ timeoutMs: NUMBER, maxNodes: NUMBER });
const STRATEGY_OPTIONS = defineOptions<StrategyOptions>()({ strategy: STRING, plugins: PATHS });
const RECORD_OPTIONS = defineOptions<RecordOptions>()({ results: SYSTEM_STRING, command: STRINGS });
const PROGRESS_OPTIONS = defineOptions<ProgressOptions>()({ onProgress: FUNCTION, onNotice: FUNCTION });

const POOL_OPTIONS = defineOptions<PoolOptions>()({
  workers: NUMBER,
  signal: createValidator<AbortSignal>('an AbortSignal', (value) => value instanceof AbortSignal),
});

const EXECUTOR_OPTIONS = defineOptions<ExecutorOptions>()({
  ...POOL_OPTIONS,
  plugins: STRATEGY_OPTIONS.plugins,
  onNotice: PROGRESS_OPTIONS.onNotice,
  redis: { ...STRING, isSecret: true },
});

const SHAPE_OPTIONS = defineOptions<Pick<ReadOptions, 'size' | 'box' | 'symbols' | 'offset'>>()({
  offset: NUMBER,
  size: NUMBER,
  box: acceptArray('a pair of rows and columns, such as [2, 3]', NUMBER, 2),
  symbols: STRING,
});

const READ_OPTIONS = defineOptions<ReadOptions>()({
  ...SHAPE_OPTIONS,
  column: COLUMN,
  answers: COLUMN,
  keep: acceptEither(acceptArray('a list of columns', STRING), acceptLiterals('all')),
});

export const SOLVE_ONE_OPTIONS = defineOptions<SolveOneOptions>()({
  ...SHAPE_OPTIONS,
  ...LIMIT_OPTIONS,
  strategy: STRATEGY_OPTIONS.strategy,
  first: BOOLEAN,
  count: NUMBER,
});

export const SOLVE_MANY_OPTIONS = defineOptions<SolveManyOptions>()({
  ...SOLVE_ONE_OPTIONS,
  ...READ_OPTIONS,
  ...EXECUTOR_OPTIONS,
  all: BOOLEAN,
});

export const SOLVE_FILES_OPTIONS = defineOptions<SolveFilesOptions>()({
  ...SOLVE_MANY_OPTIONS,
  ...RECORD_OPTIONS,
  ...PROGRESS_OPTIONS,
  resume: BOOLEAN,
  restart: BOOLEAN,
  output: DESTINATION,
  format: STRING,
  blank: STRING,
  stats: BOOLEAN,
  answersFile: SYSTEM_STRING,
  by: STRING,
  summary: DESTINATION,
});

const DATASET_OPTIONS = defineOptions<DatasetOptions>()({
  ...SHAPE_OPTIONS,
  ...POOL_OPTIONS,
  ...PROGRESS_OPTIONS,
  column: READ_OPTIONS.column,
  answers: READ_OPTIONS.answers,
  output: DESTINATION,
  format: STRING,
});

export const ANALYZE_OPTIONS = defineOptions<AnalyzeOptions>()({
  ...DATASET_OPTIONS,
  keep: READ_OPTIONS.keep,
  ...LIMIT_OPTIONS,
  columns: STRINGS as Validator<readonly AnalysisColumn[]>,
  blank: STRING,
});

export const DEDUPE_OPTIONS = defineOptions<DedupeOptions>()({
  ...DATASET_OPTIONS,
  against: INPUT_LIST,
  duplicates: DESTINATION,
});

export const AUGMENT_OPTIONS = defineOptions<AugmentOptions>()({
  ...DATASET_OPTIONS,
  ...LIMIT_OPTIONS,
  keep: READ_OPTIONS.keep,
  count: NUMBER,
  seed: NUMBER,
  blank: STRING,
});

const QUEENS_OPTIONS = defineOptions<QueensOptions>()({
  ...STRATEGY_OPTIONS,
  ...LIMIT_OPTIONS,
  ...EXECUTOR_OPTIONS,
  ...PROGRESS_OPTIONS,
  place: acceptArray('a list of [row, column] pairs', acceptArray('a [row, column] pair', NUMBER, 2)),
});

export const QUEENS_COUNT_OPTIONS = defineOptions<QueensCountOptions>()({ ...QUEENS_OPTIONS, fundamental: BOOLEAN });
export const QUEENS_LIST_OPTIONS = defineOptions<QueensListOptions>()(QUEENS_COUNT_OPTIONS);
export const QUEENS_FIND_OPTIONS = defineOptions<QueensFindOptions>()({ ...QUEENS_OPTIONS, seed: NUMBER });
export const WORKER_OPTIONS = defineOptions<WorkerOptions>()({ ...EXECUTOR_OPTIONS, problem: SYSTEM_STRING });
export const READ_RESULTS_OPTIONS = defineOptions<ReadResultsOptions>()({ onNotice: PROGRESS_OPTIONS.onNotice });

export const RATE_OPTIONS = defineOptions<RateOptions>()({
  ...LIMIT_OPTIONS,
  symbols: READ_OPTIONS.symbols,
  offset: READ_OPTIONS.offset,
});

export const RATE_MANY_OPTIONS = defineOptions<RateManyOptions>()({
  ...RATE_OPTIONS,
  ...POOL_OPTIONS,
  column: READ_OPTIONS.column,
  keep: READ_OPTIONS.keep,
});

export const GENERATE_OPTIONS = defineOptions<GenerateOptions>()({
  ...POOL_OPTIONS,
  size: SHAPE_OPTIONS.size,
  box: SHAPE_OPTIONS.box,
  timeoutMs: LIMIT_OPTIONS.timeoutMs,
  count: NUMBER,
  clues: acceptEither(NUMBER, acceptArray('a [min, max] pair', NUMBER, 2)),
  difficulty: STRING,
  symmetry: STRING,
  minimal: BOOLEAN,
  hard: BOOLEAN,
  seed: NUMBER,
});

const PARAMETER_VALUE = acceptEither(SYSTEM_STRING, acceptEither(NUMBER, BOOLEAN));

const MEASURE_OPTIONS = defineOptions<MeasureOptions>()({
  ...SHAPE_OPTIONS,
  ...LIMIT_OPTIONS,
  ...RECORD_OPTIONS,
  ...PROGRESS_OPTIONS,
  column: READ_OPTIONS.column,
  plugins: STRATEGY_OPTIONS.plugins,
  signal: POOL_OPTIONS.signal,
  sample: NUMBER,
  shuffle: BOOLEAN,
  by: STRING,
  files: PATHS,
  problem: SYSTEM_STRING,
  queens: acceptEither(STRING, NUMBER_OR_LIST),
  suite: SYSTEM_STRING,
  strategies: STRINGS,
  externals: acceptRecord('an object of shell commands by name', SYSTEM_STRING),
  first: BOOLEAN,
  seed: NUMBER,
  parameters: acceptRecord(
    'an object of values by parameter name',
    acceptEither(PARAMETER_VALUE, acceptArray('a list of these', PARAMETER_VALUE)),
  ),
  exhaustive: BOOLEAN,
  instances: DESTINATION,
  profile: SYSTEM_STRING,
  output: DESTINATION,
  format: STRING,
});

export const BENCHMARK_OPTIONS = defineOptions<BenchmarkOptions>()({
  ...MEASURE_OPTIONS,
  workers: NUMBER_OR_LIST,
  budgetMs: NUMBER,
  rounds: NUMBER,
  reference: STRING,
});

export const RUN_OPTIONS = defineOptions<RunOptions>()({
  ...EXECUTOR_OPTIONS,
  ...STRATEGY_OPTIONS,
  ...LIMIT_OPTIONS,
  ...RECORD_OPTIONS,
  ...PROGRESS_OPTIONS,
  problem: SYSTEM_STRING,
  parameters: MEASURE_OPTIONS.parameters,
  first: BOOLEAN,
  count: NUMBER,
  all: BOOLEAN,
  output: DESTINATION,
  format: STRING,
});

export const CHECK_OPTIONS = defineOptions<CheckOptions>()({
  ...MEASURE_OPTIONS,
  baseline: SYSTEM_STRING,
  update: BOOLEAN,
  prune: BOOLEAN,
  base: SYSTEM_STRING,
  setup: SYSTEM_STRING,
  tolerance: NUMBER,
  strict: BOOLEAN,
  stepSummary: SYSTEM_STRING,
});

export const DOCUMENT_OPTIONS = defineOptions<DocumentOptions>()({
  ...READ_RESULTS_OPTIONS,
  output: DESTINATION,
  format: STRING,
});

export const LIST_OPTIONS = defineOptions<ListStrategiesOptions>()({
  problem: SYSTEM_STRING,
  plugins: STRATEGY_OPTIONS.plugins,
  signal: POOL_OPTIONS.signal,
});

export const SHRINK_OPTIONS = defineOptions<ShrinkOptions>()({
  ...SHAPE_OPTIONS,
  ...STRATEGY_OPTIONS,
  ...LIMIT_OPTIONS,
  ...POOL_OPTIONS,
  ...PROGRESS_OPTIONS,
  column: READ_OPTIONS.column,
  first: BOOLEAN,
  line: NUMBER,
  output: DESTINATION,
  format: STRING,
});

export const TRACE_OPTIONS = defineOptions<TraceOptions>()({
  ...SHAPE_OPTIONS,
  column: READ_OPTIONS.column,
  ...STRATEGY_OPTIONS,
  timeoutMs: LIMIT_OPTIONS.timeoutMs,
  onNotice: PROGRESS_OPTIONS.onNotice,
  signal: POOL_OPTIONS.signal,
  all: BOOLEAN,
  maxSteps: NUMBER,
  parameters: MEASURE_OPTIONS.parameters,
  line: NUMBER,
  output: DESTINATION,
  format: STRING,
});
