// `solve` as a transform of the pipeline.
import { BUILT_IN_STRATEGIES, resolveSudokuStrategy } from '../../problems/strategy-registry.ts';
import type { Limits } from '../../search/limits.ts';
import { createEmptyAnswers } from '../../sudoku/adapter.ts';
import { addConfirmation } from '../../sudoku/confirmation.ts';
import type { CountState } from '../../sudoku/counting/subproblems.ts';
import { type EnumerationResult, type EnumerationState, listSolutions } from '../../sudoku/enumeration.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import type { Batch } from '../../sudoku/strategy.ts';
import type { JobContext } from '../job-handler.ts';
import type { BatchRequest, BatchResponse, BatchTransform } from '../pipeline/transform.ts';
import { type BatchSummary, summarizeResults } from './counts.ts';
import { createResultTable, type OutputSchema } from './table.ts';
import { type VerifiedResults, verifyResults } from './verify.ts';

/** What to do with each puzzle. */
export interface SudokuTask {
  strategy: string;
  /** What `auto` means for sizes other than 9x9. A resumed run keeps that of its checkpoint. */
  generalStrategy?: string;
  limits: Limits;
  /** Report the number of solutions. */
  count?: boolean;
  /** Report every solution. */
  list?: boolean;
}

/** Unverified answers to the first puzzles of a batch. */
export type BatchResult = Partial<EnumerationResult> & Pick<EnumerationResult, 'answers'>;

export interface SolveTypes {
  task: SudokuTask;
  /** `EnumerationState` under `task.list`, and `CountState` under `task.count`. */
  continuation: EnumerationState | CountState;
  result: BatchResult;
  output: VerifiedResults;
  summary: BatchSummary;
  schema: OutputSchema;
}

export const solveTransform: BatchTransform<SolveTypes> = {
  name: 'sudoku',
  computeBatch: solveBatch,
  copyResult,
  getResultBytes: ({ answers }) => answers.grids,
  createCrashResult: ({ box }, cause) => ({
    answers: { ...createEmptyAnswers({ box, count: 1 }, 1), done: 1, crashes: new Map([[0, cause]]) },
  }),
  verifyResult: verifyResults,
  summarizeOutput: summarizeResults,
  createTable: createResultTable,
};

function solveBatch(
  { task, batch, continuation }: BatchRequest<SolveTypes>,
  { registry, sliceEnd }: JobContext,
): BatchResponse<SolveTypes> {
  const selected = resolveSudokuStrategy(registry, task, getGeometry(batch.box).size);
  const strategy = BUILT_IN_STRATEGIES.sudoku.includes(selected) ? selected : addConfirmation(selected);
  const limits = { ...task.limits, sliceEnd };
  if (task.list) {
    const { completedPuzzleCount, unlisted, ...result } = listSolutions(
      strategy,
      batch,
      limits,
      continuation as EnumerationState | undefined,
    );
    return { result, finishedCount: completedPuzzleCount, continuation: unlisted };
  }
  if (task.count && strategy.count) {
    const resumed = continuation as CountState | undefined;
    const { answers, suspended } = strategy.count(batch, limits, { resumed, suspendAt: sliceEnd });
    return { result: { answers }, finishedCount: answers.done, continuation: suspended };
  }
  const answers = strategy.solve(batch, limits);
  return { result: { answers }, finishedCount: answers.done };
}

function copyResult(result: BatchResult, { box }: Batch): BatchResult {
  const { done, grids, found, gaveUp, nodes, guesses } = result.answers;
  const answers = {
    ...result.answers,
    grids: grids.slice(0, done * getGeometry(box).cellCount),
    found: found.slice(0, done),
    gaveUp: gaveUp.slice(0, done),
    nodes: nodes.slice(0, done),
    guesses: guesses.slice(0, done),
  };
  return { ...result, answers };
}
