import type { Limits } from '../../search/limits.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import { computeStatuses, STATUSES } from '../../sudoku/status.ts';
import type { Answers, Batch, Puzzle, SudokuStrategy } from '../../sudoku/strategy.ts';
import { DEFAULT_SYMBOLS } from '../../sudoku/symbols.ts';
import { shuffleBatch } from '../../sudoku/symmetry.ts';
import type { Random } from '../../util/random.ts';
import { computeSum } from '../../util/statistics/order-statistics.ts';
import type { Harness, InProcessSolver, InstanceResult, PluginVerdict, RunLimits } from '../harness.ts';
import { createSearchLimits, GAVE_UP } from '../harness.ts';
import type { SudokuInstances } from './instances.ts';
import { createAmbiguousGrid, createPatternGrid, getGrid, repeatBatch } from './instances.ts';

/** A small batch is repeated inside one call up to this many puzzles, which keeps every lane of `simd` busy. */
const PUZZLES_PER_CALL = 4096;
/** So that the first puzzles of a verification run are not charged for compiling the strategy. */
const WARM_UP_MS = 10;
/** A time up to this may be mostly a pause for garbage collection or compilation, so the puzzle is timed again. */
const MAX_PAUSE_MS = 10;
const MAX_AUDIT_BLANK_COUNT = 36;

let isWarm = false;

export const sudokuHarness: Harness<SudokuInstances, SudokuStrategy> = {
  createSolver,
  verifyPlugin: verifyUniquenessCheck,
  createAuditInputs: ({ batch }) => ({
    createInput: (random) => createPuzzle(batch.box, random),
    copyInput: (puzzle: Puzzle) => ({ ...puzzle, cells: puzzle.cells.slice() }),
  }),
};

function createSolver(strategy: SudokuStrategy, work: SudokuInstances): InProcessSolver {
  const { batch } = work;
  let lastResult: Answers;

  function solveBatch(subset: Batch, limits: Limits, sliceEnd?: number): InstanceResult[] {
    const startTime = performance.now();
    const answers = strategy.solve(subset, { ...limits, sliceEnd });
    return createInstanceResults(subset, answers, limits, performance.now() - startTime - (answers.watchdogMs ?? 0));
  }

  function solveInstance(index: number, limits: Limits): InstanceResult {
    const puzzle = { ...batch, count: 1, cells: getGrid(batch, index) };
    const [result] = solveBatch(puzzle, limits);
    if (result.ms > MAX_PAUSE_MS || result.timedOut) return result;
    return { ...result, ms: Math.min(result.ms, solveBatch(puzzle, limits)[0].ms) };
  }

  return {
    runVerification({ timeoutMs, maxNodes, individuallyTimedCount }, sliceMs) {
      const limits = createSearchLimits(work, timeoutMs, maxNodes);
      if (!isWarm && individuallyTimedCount > 0)
        solveBatch(batch, { ...limits, ms: WARM_UP_MS }, performance.now() + WARM_UP_MS);
      isWarm = true;
      const sliceEnd = performance.now() + sliceMs;
      if (individuallyTimedCount === 0) return solveBatch(batch, limits, sliceEnd);
      const results: InstanceResult[] = [];
      do results.push(solveInstance(results.length, limits));
      while (results.length < Math.min(individuallyTimedCount, batch.count) && performance.now() < sliceEnd);
      return results;
    },
    preparePass(copies) {
      const callCount = Math.ceil(copies / Math.ceil(PUZZLES_PER_CALL / batch.count));
      const repeatedBatch = repeatBatch(batch, Math.ceil(copies / callCount));
      return {
        instances: callCount * repeatedBatch.count,
        run(timeoutMs) {
          const limits = { ...createSearchLimits(work, timeoutMs), sliceEnd: performance.now() + timeoutMs };
          for (let call = 0; call < callCount; call++) lastResult = strategy.solve(repeatedBatch, limits);
        },
      };
    },
    getAnswers: () =>
      createInstanceResults(batch, { ...lastResult, done: batch.count }, createSearchLimits(work), 0).map(
        ({ answer }) => answer,
      ),
  };
}

/** Puzzles that were solved together share their time in proportion to their nodes. */
export function createInstanceResults(batch: Batch, answers: Answers, limits: Limits, ms: number): InstanceResult[] {
  const { codes, notes } = computeStatuses(batch, answers, limits, DEFAULT_SYMBOLS);
  const results = Array.from(codes, (code, index) => {
    const nodes = answers.nodes[index];
    const timedOut = STATUSES[code] === GAVE_UP && nodes < limits.nodes;
    const guesses = answers.guesses[index];
    const crashed = answers.crashes?.has(index);
    return { answer: STATUSES[code], note: notes.get(index), timedOut, crashed, nodes, guesses, ms: limits.ms };
  });
  const finished = results.filter(({ timedOut }) => !timedOut);
  const timedOutCount = results.length - finished.length;
  const sharedMs = Math.max(0, ms - (timedOutCount && timedOutCount * limits.ms));
  const totalWeight = computeSum(finished.map(({ nodes }) => nodes + 1));
  for (const result of finished) result.ms = (sharedMs * (result.nodes + 1)) / totalWeight;
  return results;
}

/** If every puzzle has one solution, a search that skips the uniqueness proof answers correctly, and faster. */
function verifyUniquenessCheck(
  strategy: SudokuStrategy,
  work: SudokuInstances,
  limits: RunLimits,
  answers: string[],
): PluginVerdict {
  if (!answers.includes('unique')) return {};
  const batch = createAmbiguousGrid(work.batch.box);
  const [{ answer }] = createSolver(strategy, { ...work, batch }).runVerification(limits, 0);
  if (answer !== 'unique') return {};
  return { failure: 'it called a grid with several solutions unique; if it stops at one, set firstOnly' };
}

/** A random puzzle that is easy for any search. */
function createPuzzle(box: Batch['box'], random: Random): Puzzle {
  const { cells } = shuffleBatch(createPatternGrid(box), random);
  const blankCount = Math.min(MAX_AUDIT_BLANK_COUNT, cells.length / 2);
  for (const cell of random.createPermutation(cells.length).slice(0, blankCount)) cells[cell] = 0;
  return { ...getGeometry(box), cells };
}
