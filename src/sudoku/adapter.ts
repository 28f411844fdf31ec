import { CountingMeter, type Search } from '../search/meter.ts';
import type { StrategyInfo } from '../search/strategy.ts';
import { findConflict } from './conflict.ts';
import { getGeometry } from './geometry.ts';
import type { Answers, Batch, BatchLimits, Puzzle, SudokuStrategy } from './strategy.ts';

/** Runs `task`. Returns false if it was terminated for exceeding `timeoutMs`. */
export type Watchdog = (task: () => void, timeoutMs: number) => boolean;

/** The time slice under a watchdog. It is short, so that a hung search is terminated soon after its timeout. */
const WATCHDOG_SLICE_MS = 100;

/** Creates a strategy from a single-puzzle search. A search that may ignore its meter needs `watchdog`. */
export function createStrategyFromSearch(
  info: StrategyInfo,
  search: Search<Puzzle>,
  watchdog?: Watchdog,
): SudokuStrategy {
  const solveBatch = (batch: Batch, limits: BatchLimits): Answers => {
    const answers = createEmptyAnswers(batch, limits.keep ?? 1);
    const sliceEnd = limits.sliceEnd ?? Infinity;
    do {
      const startMs = performance.now();
      if (!watchdog) solveSlice(sliceEnd, search, batch, limits, answers);
      else {
        let searchMs = 0;
        const runSlice = (): void => {
          const searchStartMs = performance.now();
          solveSlice(Math.min(sliceEnd, startMs + WATCHDOG_SLICE_MS), search, batch, limits, answers);
          searchMs = performance.now() - searchStartMs;
        };
        if (watchdog(runSlice, limits.ms + 2 * WATCHDOG_SLICE_MS)) {
          answers.watchdogMs = (answers.watchdogMs ?? 0) + performance.now() - startMs - searchMs;
        } else if (answers.done < batch.count) answers.gaveUp[answers.done++] = 1;
      }
    } while (answers.done < batch.count && performance.now() < sliceEnd);
    return answers;
  };
  return { ...info, search, solve: solveBatch };
}

export function createEmptyAnswers({ box, count }: Pick<Batch, 'box' | 'count'>, keep: number): Answers {
  return {
    done: 0,
    grids: new Uint8Array(count * keep * getGeometry(box).cellCount),
    found: new Float64Array(count),
    gaveUp: new Uint8Array(count),
    nodes: new Float64Array(count),
    guesses: new Float64Array(count),
  };
}

function solveSlice(
  sliceEnd: number,
  search: Search<Puzzle>,
  batch: Batch,
  limits: BatchLimits,
  answers: Answers,
): void {
  const geometry = getGeometry(batch.box);
  const { cellCount, size } = geometry;
  const keep = limits.keep ?? 1;
  const storeSolution = (values: ArrayLike<number>, index: number): void => {
    if (index >= keep) return;
    if (values.length !== cellCount) throw new Error(`its solution has ${values.length} cells, not ${cellCount}`);
    const start = (answers.done * keep + index) * cellCount;
    // A byte would truncate 257 to 1, so an out-of-range value is stored as a blank, which the checker rejects.
    for (let cell = 0; cell < cellCount; cell++) answers.grids[start + cell] = values[cell] <= size ? values[cell] : 0;
  };
  const cells = new Uint8Array(cellCount);
  const puzzle: Puzzle = { ...geometry, cells };
  while (answers.done < batch.count) {
    const index = answers.done;
    cells.set(batch.cells.subarray(index * cellCount, (index + 1) * cellCount));
    if (!findConflict(geometry, cells)) {
      const meter = new CountingMeter(limits, storeSolution);
      try {
        search(puzzle, meter);
      } catch (error) {
        answers.crashes ??= new Map();
        answers.crashes.set(index, error instanceof Error ? error.message : String(error));
      }
      answers.found[index] = meter.solutionCount;
      answers.gaveUp[index] = +meter.gaveUp;
      answers.nodes[index] = meter.nodes;
      answers.guesses[index] = meter.guesses;
    }
    answers.done++;
    if (performance.now() >= sliceEnd) return;
  }
}
