import { loadKernel } from '../../util/wasm.ts';
import { createEmptyAnswers } from '../adapter.ts';
import { getGeometry } from '../geometry.ts';
import type { Answers, Batch, BatchLimits, SudokuStrategy } from '../strategy.ts';

interface CdclKernel {
  memory: WebAssembly.Memory;
  getGridAddress(): number;
  getNodeCount(): number;
  getGuessCount(): number;
  startSearch(boxRows: number, boxColumns: number): number;
  advanceSearch(nodeLimit: number): number;
  writeSolution(): void;
}

/** The results of `advanceSearch`. */
const SOLVED = 1;
const EXHAUSTED = 2;
/** A few milliseconds of search. */
const POLL_INTERVAL_NODES = 1 << 13;

let loadedKernel: CdclKernel | undefined;

/** Searches the puzzle in the kernel's grid. Returns false if a node or time limit ended the search. */
function searchPuzzle(kernel: CdclKernel, limits: BatchLimits, onSolution: () => number): boolean {
  const deadline = performance.now() + limits.ms;
  for (let pauseNodeCount = POLL_INTERVAL_NODES; ; ) {
    const outcome = kernel.advanceSearch(Math.min(pauseNodeCount, limits.nodes));
    const nodeCount = kernel.getNodeCount();
    if (nodeCount > limits.nodes) return false;
    if (outcome === EXHAUSTED || (outcome === SOLVED && onSolution() >= limits.solutions)) return true;
    if (nodeCount <= pauseNodeCount) continue;
    if (performance.now() > deadline) return false;
    pauseNodeCount = nodeCount + POLL_INTERVAL_NODES;
  }
}

function solveBatch(batch: Batch, limits: BatchLimits): Answers {
  loadedKernel ??= loadKernel<CdclKernel>('cdcl');
  const kernel = loadedKernel;
  const { keep = 1, sliceEnd = Infinity } = limits;
  const { cellCount } = getGeometry(batch.box);
  const answers = createEmptyAnswers(batch, keep);
  // The kernel grows its memory for watch lists, which detaches any earlier view.
  const getGrid = (): Uint8Array => new Uint8Array(kernel.memory.buffer, kernel.getGridAddress(), cellCount);
  const recordSolution = (): number => {
    const solutionIndex = answers.found[answers.done]++;
    if (solutionIndex < keep) {
      kernel.writeSolution();
      answers.grids.set(getGrid(), (answers.done * keep + solutionIndex) * cellCount);
    }
    return solutionIndex + 1;
  };
  while (answers.done < batch.count) {
    const index = answers.done;
    getGrid().set(batch.cells.subarray(index * cellCount, (index + 1) * cellCount));
    if (kernel.startSearch(...batch.box)) answers.gaveUp[index] = +!searchPuzzle(kernel, limits, recordSolution);
    answers.nodes[index] = Math.min(kernel.getNodeCount(), limits.nodes);
    answers.guesses[index] = Math.min(kernel.getGuessCount(), limits.nodes);
    answers.done++;
    if (sliceEnd < Infinity && performance.now() >= sliceEnd) break;
  }
  return answers;
}

export const cdcl: SudokuStrategy = {
  name: 'cdcl',
  summary: 'Learns a clause from each conflict, with restarts and activity-based branching',
  solve: solveBatch,
};
