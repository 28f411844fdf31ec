// The current batch: its limits and the addresses of its results. The arrays are those of `Answers`.
import { writeGrid } from './grids';
import { CELLS } from './layout';

export let maxSolutions: f64 = 0;
export let maxNodes: f64 = 0;
let maxStoredSolutions = 0;
let grids: usize = 0;
let counters: usize = 0;
let counterStep: usize = 0;

export function setLimits(solutions: f64, nodes: f64, keptSolutions: i32): void {
  maxSolutions = solutions;
  maxNodes = nodes;
  maxStoredSolutions = keptSolutions;
}

/** Four arrays start at `countersAddress`, `step` bytes apart: found, nodes, guesses and gaveUp. */
export function setAnswers(gridsAddress: usize, countersAddress: usize, step: usize): void {
  grids = gridsAddress;
  counters = countersAddress;
  counterStep = step;
}

export class Answer {
  @inline static shouldStoreSolution(solutionIndex: f64): bool {
    return solutionIndex < f64(maxStoredSolutions);
  }

  @inline static storeSolution(puzzle: i32, solutionIndex: f64, frame: usize): void {
    writeGrid(frame, grids + (puzzle * maxStoredSolutions + i32(solutionIndex)) * CELLS);
  }

  @inline static storeCounters(puzzle: i32, found: f64, nodes: f64, guesses: f64, gaveUp: bool): void {
    const address = counters + 8 * puzzle;
    store<f64>(address, found);
    store<f64>(address + counterStep, nodes);
    store<f64>(address + 2 * counterStep, guesses);
    store<bool>(counters + 3 * counterStep + puzzle, gaveUp);
  }
}
