// The library's public functions: each validates its arguments, then calls the implementation that the CLI also uses.

import {
  type Benchmark,
  type BenchmarkOptions,
  runBenchmark as executeBenchmark,
} from '../commands/benchmark/benchmark.ts';
import type { CheckOptions, CheckResult } from '../commands/benchmark/gate/check.ts';
import type { WorkerOptions } from '../commands/cluster.ts';
import type { AnalyzeOptions, AnalyzeSummary } from '../commands/dataset/analyze/analyze.ts';
import type { AugmentOptions, AugmentSummary } from '../commands/dataset/augment/augment.ts';
import type { DedupeOptions, DedupeSummary } from '../commands/dataset/dedupe/dedupe.ts';
import { type Exploration, type Problem, exploreProblem as runExplore } from '../commands/explore.ts';
import {
  type GeneratedPuzzle,
  type GenerateOptions,
  generatePuzzles as runGenerate,
} from '../commands/generate/generate.ts';
import type { LimitOptions } from '../commands/options.ts';
import { type QueensCount, type QueensCountOptions, countQueens as runCountQueens } from '../commands/queens/count.ts';
import { type QueensFindOptions, type QueensFound, findQueens as runFindQueens } from '../commands/queens/find.ts';
import { type QueensListOptions, listQueens as runListQueens } from '../commands/queens/list.ts';
import {
  type RateManyOptions,
  type RateOptions,
  type RateResult,
  ratePuzzle as runRate,
  rateMany as runRateMany,
} from '../commands/rate/rate.ts';
import type { DocumentOptions, Report, ResultsComparison } from '../commands/report/documents.ts';
import type { RunOptions, RunSummary } from '../commands/run/run.ts';
import type { ShrinkOptions, ShrunkPuzzle } from '../commands/shrink/shrink.ts';
import type { SolveFilesOptions } from '../commands/solve/options.ts';
import { solveFiles as runSolveFiles } from '../commands/solve/solve-files.ts';
import {
  type Grid,
  solvePuzzle as runSolve,
  solveMany as runSolveMany,
  type SolveManyOptions,
  type SolveOneOptions,
  type SolveResult,
} from '../commands/solve/solve-puzzle.ts';
import type { SolveSummary } from '../commands/solve/summary.ts';
import type { ListedStrategy, ListStrategiesOptions } from '../commands/strategies.ts';
import {
  type ProblemSubject,
  type ProblemTrace,
  traceSearch as runTrace,
  type Trace,
  type TraceOptions,
  type TraceSubject,
} from '../commands/trace/trace.ts';
import { type ReadResultsOptions, readResults as runReadResults, type SavedRun } from '../results/read-results.ts';
import { NUMBER, validateOptions, validateValue } from '../util/validate.ts';
import * as validators from './arguments.ts';

/** Solves one puzzle on this thread. A grid that cannot be read gives the status `unreadable`. */
export function solvePuzzle(grid: Grid, options?: SolveOneOptions): SolveResult {
  validateValue('grid', grid, validators.GRID);
  if (options !== undefined) validateOptions(options, validators.SOLVE_ONE_OPTIONS);
  return runSolve(grid, options);
}

/**
 * Solves puzzles on the pool, and yields their results in order. A string is a file, or one grid.
 * Leaving the loop, or aborting `signal`, ends the workers.
 */
export function solveMany(
  input: string | Iterable<Grid> | AsyncIterable<Grid>,
  options: SolveManyOptions = {},
): AsyncIterableIterator<SolveResult> {
  return deferErrors(() => {
    validateValue('input', input, validators.PUZZLE_SOURCE);
    validateOptions(options, validators.SOLVE_MANY_OPTIONS);
    return runSolveMany(input, options);
  });
}

/** Solves files, `-` for standard input, or grids, and writes a row for each puzzle: what `backtrack solve` does. */
export async function solveFiles(inputs: readonly string[], options: SolveFilesOptions): Promise<SolveSummary> {
  validateValue('inputs', inputs, validators.INPUT_LIST);
  if (options !== undefined) validateOptions(options, validators.SOLVE_FILES_OPTIONS);
  return runSolveFiles(inputs, options);
}

/** Solves instances of a problem file, given as text, files or directories, and writes a row for each. */
export async function runProblem(inputs: readonly string[], options: RunOptions): Promise<RunSummary> {
  validateValue('inputs', inputs, validators.INPUT_LIST);
  validateOptions(options, validators.RUN_OPTIONS, ['problem', 'output']);
  return (await import('../commands/run/run.ts')).runProblem(inputs, options);
}

/** Rates one puzzle on this thread. */
export function ratePuzzle(grid: Grid, options: RateOptions = {}): RateResult {
  validateValue('grid', grid, validators.GRID);
  validateOptions(options, validators.RATE_OPTIONS);
  return runRate(grid, options);
}

/** Rates puzzles on the pool, and yields their results in order. The input is as for `solveMany`. */
export function rateMany(
  input: string | Iterable<Grid> | AsyncIterable<Grid>,
  options: RateManyOptions = {},
): AsyncIterableIterator<RateResult> {
  return deferErrors(() => {
    validateValue('input', input, validators.PUZZLE_SOURCE);
    validateOptions(options, validators.RATE_MANY_OPTIONS);
    return runRateMany(input, options);
  });
}

/** Writes the status and the chosen properties of each puzzle. */
export async function analyzeFiles(inputs: readonly string[], options: AnalyzeOptions): Promise<AnalyzeSummary> {
  validateValue('inputs', inputs, validators.INPUT_LIST);
  validateOptions(options, validators.ANALYZE_OPTIONS, ['output']);
  return (await import('../commands/dataset/analyze/analyze.ts')).analyzeFiles(inputs, options);
}

/** Writes the first record of each equivalence class, unless it has an equivalent in `against`. */
export async function dedupeFiles(inputs: readonly string[], options: DedupeOptions): Promise<DedupeSummary> {
  validateValue('inputs', inputs, validators.INPUT_LIST);
  validateOptions(options, validators.DEDUPE_OPTIONS, ['output']);
  return (await import('../commands/dataset/dedupe/dedupe.ts')).dedupeFiles(inputs, options);
}

/** Writes `count` distinct random equivalents of each puzzle, with their solutions. */
export async function augmentFiles(inputs: readonly string[], options: AugmentOptions): Promise<AugmentSummary> {
  validateValue('inputs', inputs, validators.INPUT_LIST);
  validateOptions(options, validators.AUGMENT_OPTIONS, ['output', 'count']);
  return (await import('../commands/dataset/augment/augment.ts')).augmentFiles(inputs, options);
}

/** Counts the solutions of an n x n board, on a pool of workers if it is large. */
export async function countQueens(n: number, options: QueensCountOptions = {}): Promise<QueensCount> {
  validateValue('n', n, NUMBER);
  validateOptions(options, validators.QUEENS_COUNT_OPTIONS);
  return runCountQueens(n, options);
}

/** Finds one solution of an n x n board, and checks it. */
export async function findQueens(n: number, options: QueensFindOptions = {}): Promise<QueensFound> {
  validateValue('n', n, NUMBER);
  validateOptions(options, validators.QUEENS_FIND_OPTIONS);
  return runFindQueens(n, options);
}

/**
 * Yields every solution in lexicographic order, as each row's column counted from 1.
 * Throws if a limit or a fault of the strategy cuts the list short.
 */
export function listQueens(n: number, options: QueensListOptions = {}): AsyncGenerator<number[]> {
  return deferErrors(() => {
    validateValue('n', n, NUMBER);
    validateOptions(options, validators.QUEENS_LIST_OPTIONS);
    return runListQueens(n, options);
  });
}

/** Makes puzzles that each have exactly one solution. Throws if one takes longer than `timeoutMs`. */
export function generatePuzzles(options: GenerateOptions = {}): AsyncGenerator<GeneratedPuzzle> {
  return deferErrors(() => {
    validateOptions(options, validators.GENERATE_OPTIONS);
    return runGenerate(options);
  });
}

/** Compares strategies on the same work. A wrong answer is not thrown: it is counted in its row's `wrong`. */
export async function runBenchmark(options: BenchmarkOptions = {}): Promise<Benchmark> {
  validateOptions(options, validators.BENCHMARK_OPTIONS);
  return executeBenchmark(options);
}

/** Gates answers and counters against a baseline, and time against a base. A failed gate is not thrown: see `passed`. */
export async function runCheck(options: CheckOptions = {}): Promise<CheckResult> {
  validateOptions(options, validators.CHECK_OPTIONS);
  return (await import('../commands/benchmark/gate/check.ts')).runCheck(options);
}

/** Renders the runs in these results files and directories as tables, plots or a page. */
export async function createReport(paths: string | readonly string[], options: DocumentOptions = {}): Promise<Report> {
  validateValue('paths', paths, validators.PATH_OR_LIST);
  validateOptions(options, validators.DOCUMENT_OPTIONS);
  return (await import('../commands/report/documents.ts')).createReport([paths].flat(), options);
}

/** Compares two saved runs, case by case. A directory stands for its latest run. */
export async function compareResults(
  before: string,
  after: string,
  options: DocumentOptions = {},
): Promise<ResultsComparison> {
  validateValue('before', before, validators.SYSTEM_STRING);
  validateValue('after', after, validators.SYSTEM_STRING);
  validateOptions(options, validators.DOCUMENT_OPTIONS);
  return (await import('../commands/report/documents.ts')).compareResults(before, after, options);
}

/** The built-in strategies and those of `plugins`, with what each can do. */
export async function listStrategies(options: ListStrategiesOptions = {}): Promise<ListedStrategy[]> {
  validateOptions(options, validators.LIST_OPTIONS);
  return (await import('../commands/strategies.ts')).inspectStrategies(options);
}

/** The runs in these files, and in the `.jsonl` files of these directories, oldest first. */
export async function readResults(
  paths: string | readonly string[],
  options: ReadResultsOptions = {},
): Promise<SavedRun[]> {
  validateValue('paths', paths, validators.PATH_OR_LIST);
  validateOptions(options, validators.READ_RESULTS_OPTIONS);
  return runReadResults(paths, options);
}

/** Backtracks over your own problem: `first()`, `all()` or `count()`. There is no limit unless one is given. */
export function exploreProblem<Choice>(problem: Problem<Choice>, options: LimitOptions = {}): Exploration<Choice> {
  validateValue('problem', problem, validators.PROBLEM);
  validateOptions(options, validators.LIMIT_OPTIONS);
  return runExplore(problem, options);
}

/** Runs a strategy or a plugin, and returns each placement, rejection, undo step and solution. */
export function traceSearch(subject: TraceSubject, options?: TraceOptions): Promise<Trace>;
/** Traces one instance of a problem file. */
export function traceSearch(subject: ProblemSubject, options?: TraceOptions): Promise<ProblemTrace>;
export async function traceSearch(
  subject: TraceSubject | ProblemSubject,
  options: TraceOptions = {},
): Promise<Trace | ProblemTrace> {
  validateValue('subject', subject, validators.TRACE_SUBJECT);
  validateOptions(options, validators.TRACE_OPTIONS);
  return runTrace(subject, options);
}

/**
 * Finds the first puzzle of a file, or one grid, that a plugin gets wrong, and adds clues for as long as it still does.
 * Resolves to null if no answer is wrong.
 */
export async function shrinkPuzzle(input: string, options: ShrinkOptions): Promise<ShrunkPuzzle | null> {
  validateValue('input', input, validators.SYSTEM_STRING);
  validateOptions(options, validators.SHRINK_OPTIONS, ['plugins']);
  return (await import('../commands/shrink/shrink.ts')).shrinkPuzzle(input, options);
}

/** Serves the jobs of a Redis server on this machine's threads, until `signal` is aborted. */
export async function serveJobs(options: WorkerOptions): Promise<void> {
  validateOptions(options, validators.WORKER_OPTIONS, ['redis']);
  // executor.ts imports this module dynamically. A static import would put its namespace among the bundle's exports.
  return (await import('../commands/cluster.ts')).serveJobs(options);
}

/** Reports an error of `createIterator` from the first `next()`, without the per-item cost of a wrapping generator. */
function deferErrors<Result>(createIterator: () => Result): Result | AsyncGenerator<never> {
  try {
    return createIterator();
  } catch (error) {
    return (async function* () {
      yield await Promise.reject<never>(error);
    })();
  }
}
