// Counts 9x9 solutions: by enumeration while they are few, and with the counting kernel otherwise.
import { createEmptyAnswers } from '../adapter.ts';
import type { Answers, Batch, BatchLimits, SudokuStrategy } from '../strategy.ts';
import { addVisit, type CountState, hasReachedLimit, visitSubproblem } from './subproblems.ts';

export interface CountResult {
  answers: Answers;
  /** The state of the puzzle at index `answers.done`, if its count was suspended. */
  suspended?: CountState;
}

export interface CountOptions {
  /** Resumes the count of the first puzzle. */
  resumed?: CountState;
  /** A `performance.now()` deadline after which a count is suspended. Default: none. */
  suspendAt?: number;
}

const CELL_COUNT = 81;
/** Up to this limit, enumeration costs no more than the kernel's tables. */
const MAX_ENUMERATED_LIMIT = 16_384;
/** The number of solutions enumerated before a puzzle goes to the kernel. */
const PROBE_SOLUTION_COUNT = 1024;
/** Groups are small while puzzles need the kernel, since the probes after the end of a time slice are discarded. */
const MIN_GROUP_SIZE = 16;

export function countBatch(
  enumerate: SudokuStrategy['solve'],
  batch: Batch,
  limits: BatchLimits,
  { resumed, suspendAt = Infinity }: CountOptions = {},
): CountResult {
  if (limits.solutions <= MAX_ENUMERATED_LIMIT) return { answers: enumerate(batch, limits) };
  const answers = createEmptyAnswers(batch, 1);
  const isSliceOver = (): boolean => answers.done > 0 && performance.now() >= (limits.sliceEnd ?? Infinity);
  for (let groupSize = MIN_GROUP_SIZE; answers.done < batch.count && !isSliceOver(); groupSize *= 2) {
    const count = Math.min(groupSize, batch.count - answers.done);
    const group = { box: batch.box, count, cells: batch.cells.subarray(answers.done * CELL_COUNT) };
    const groupEnd = appendAnswers(answers, enumerate(group, { ...limits, solutions: PROBE_SOLUTION_COUNT }));
    for (; answers.done < groupEnd; answers.done++) {
      const index = answers.done;
      const isResumed = index === 0 && resumed !== undefined;
      if (!isResumed && answers.found[index] < PROBE_SOLUTION_COUNT) continue;
      if (isSliceOver()) return { answers };
      groupSize = MIN_GROUP_SIZE / 2;
      const state = isResumed ? structuredClone(resumed) : createCountState(batch, answers, index);
      while (state.subproblems.length > 0 && !hasReachedLimit(state, limits)) {
        addVisit(state, visitSubproblem(state.subproblems, limits.solutions), limits);
        if (state.subproblems.length > 0 && performance.now() >= suspendAt) return { answers, suspended: state };
      }
      storeCount(answers, index, state, limits);
    }
  }
  return { answers };
}

/** Copies `group` to index `answers.done`, and returns the index of its end. */
function appendAnswers(answers: Answers, group: Answers): number {
  answers.grids.set(group.grids, answers.done * CELL_COUNT);
  for (const name of ['found', 'gaveUp', 'nodes', 'guesses'] as const) answers[name].set(group[name], answers.done);
  return answers.done + group.done;
}

function createCountState({ cells }: Batch, { nodes, guesses }: Answers, index: number): CountState {
  const grid = [...cells.subarray(index * CELL_COUNT, (index + 1) * CELL_COUNT)];
  return { subproblems: [grid], found: 0, nodes: nodes[index], guesses: guesses[index], ms: 0 };
}

function storeCount(answers: Answers, index: number, state: CountState, limits: BatchLimits): void {
  const isComplete = state.found >= limits.solutions || (state.subproblems.length === 0 && state.nodes <= limits.nodes);
  answers.found[index] = isComplete ? state.found : Math.max(state.found, answers.found[index]);
  answers.gaveUp[index] = +!isComplete;
  answers.nodes[index] = Math.min(state.nodes, limits.nodes);
  answers.guesses[index] = state.guesses;
}
