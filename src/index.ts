export type { Benchmark, BenchmarkOptions } from './commands/benchmark/benchmark.ts';
export type { CheckOptions, CheckResult } from './commands/benchmark/gate/check.ts';
export type { WorkerOptions } from './commands/cluster.ts';
export type { AnalyzeOptions, AnalyzeSummary } from './commands/dataset/analyze/analyze.ts';
export type { AnalysisColumn } from './commands/dataset/analyze/column-names.ts';
export type { AugmentOptions, AugmentSummary } from './commands/dataset/augment/augment.ts';
export type { DedupeOptions, DedupeSummary } from './commands/dataset/dedupe/dedupe.ts';
export type { Counters, Exploration, Problem } from './commands/explore.ts';
export type { GeneratedPuzzle, GenerateOptions, Symmetry } from './commands/generate/generate.ts';
export type { QueensCount, QueensCountOptions } from './commands/queens/count.ts';
export type { QueensFindOptions, QueensFound } from './commands/queens/find.ts';
export type { QueensListOptions } from './commands/queens/list.ts';
export type { Difficulty, RateManyOptions, RateOptions, RateResult, Technique } from './commands/rate/rate.ts';
export type { DocumentOptions, Report, ResultsComparison } from './commands/report/documents.ts';
export type { RunOptions, RunSummary } from './commands/run/run.ts';
export type { ShrinkOptions, ShrunkPuzzle } from './commands/shrink/shrink.ts';
export type { SolveFilesOptions } from './commands/solve/options.ts';
export type { Grid, SolveManyOptions, SolveOneOptions, SolveResult } from './commands/solve/solve-puzzle.ts';
export type { SolveGroup, SolveSummary } from './commands/solve/summary.ts';
export type { ListedStrategy, ListStrategiesOptions } from './commands/strategies.ts';
export type {
  ChoiceEvent,
  ProblemSubject,
  ProblemTrace,
  Trace,
  TraceEvent,
  TraceOptions,
  TraceSubject,
} from './commands/trace/trace.ts';
export {
  analyzeFiles,
  augmentFiles,
  compareResults,
  countQueens,
  createReport,
  dedupeFiles,
  exploreProblem as explore,
  findQueens,
  generatePuzzles as generate,
  listQueens,
  listStrategies,
  rateMany,
  ratePuzzle as rate,
  readResults,
  runBenchmark as benchmark,
  runCheck,
  runProblem,
  serveJobs,
  shrinkPuzzle,
  solveFiles,
  solveMany,
  solvePuzzle as solve,
  traceSearch as trace,
} from './library/functions.ts';
export type { Plugin, QueensPlugin, SudokuPlugin } from './problems/plugins/loader.ts';
export type {
  ChoiceSearch,
  ProblemDefinition,
  ProblemMeter,
  ProblemPlugin,
  ProblemStrategy,
} from './problems/user/types.ts';
export type { ReadResultsOptions, ResultsLine, SavedRun } from './results/read-results.ts';
export { UsageError } from './util/errors.ts';
