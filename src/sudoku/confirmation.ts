// The checker verifies a solution, but not how many exist. The built-in solver confirms that claim of a plugin.
import { getGeometry } from './geometry.ts';
import { selectStrategy } from './registry.ts';
import type { Answers, Batch, BatchLimits, SudokuStrategy } from './strategy.ts';

/** The plugin may use the whole time slice, so confirmation has at least this long before the batch is truncated. */
const MIN_CONFIRMATION_MS = 1000;

/** Returns `plugin` with a `solve` that also fills `refutations` and `unconfirmed`. */
export function addConfirmation(plugin: SudokuStrategy): SudokuStrategy {
  const solveBatch = (batch: Batch, limits: BatchLimits): Answers => {
    const answers = plugin.solve(batch, limits);
    const deadline = Math.max(limits.sliceEnd ?? Infinity, performance.now() + MIN_CONFIRMATION_MS);
    for (let index = 0; index < answers.done; index++) {
      if (!answers.crashes?.has(index)) confirmAnswer(batch, limits, answers, index);
      if (performance.now() > deadline) answers.done = index + 1;
    }
    return answers;
  };
  return { ...plugin, solve: solveBatch };
}

function confirmAnswer({ box, cells }: Batch, limits: BatchLimits, answers: Answers, index: number): void {
  const { cellCount, size } = getGeometry(box);
  const { solutions, nodes, ms, keep = 1 } = limits;
  const claimedCount = answers.found[index];
  const refuteClaim = (cause: string): void => {
    answers.refutations ??= new Map();
    answers.refutations.set(index, cause);
  };
  const keptGrids = answers.grids.subarray(index * keep * cellCount);
  if (hasDuplicateGrid(keptGrids, Math.min(claimedCount, keep), cellCount)) {
    refuteClaim('the strategy reported a solution twice');
    return;
  }
  // A search that gave up claims no count, and the checker alone proves `solved`.
  if (answers.gaveUp[index] || (solutions === 1 && claimedCount === 1)) return;
  const puzzle = { box, count: 1, cells: cells.subarray(index * cellCount, (index + 1) * cellCount) };
  const solutionLimit = Math.min(solutions, claimedCount + 1);
  const reference = selectStrategy(size).solve(puzzle, { solutions: solutionLimit, nodes, ms });
  const [referenceCount] = reference.found;
  if (reference.gaveUp[0]) {
    answers.unconfirmed ??= new Set();
    answers.unconfirmed.add(index);
  } else if (referenceCount !== claimedCount) {
    const expected = referenceCount > claimedCount ? `at least ${referenceCount}` : referenceCount;
    refuteClaim(`the strategy's solution count is ${claimedCount}, and the built-in solver's is ${expected}`);
  }
}

function hasDuplicateGrid(grids: Uint8Array, gridCount: number, cellCount: number): boolean {
  if (gridCount < 2) return false;
  const keys = Array.from({ length: gridCount }, (_, index) =>
    grids.subarray(index * cellCount, (index + 1) * cellCount).join(),
  );
  return new Set(keys).size < gridCount;
}
