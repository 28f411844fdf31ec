// The initial sweeps of every puzzle, eight consecutive puzzles in lockstep. Easy puzzles finish here without scalar
// loads; the others are queued as frames.
import { Answer, maxNodes } from './batch';
import { saveAllLanes } from './frames';
import { loadGrids } from './grids';
import { Progress } from './guess';
import { CELLS, FRAME_BYTES, LANES, PLACED } from './layout';
import { runSweep } from './sweep';

export const INITIAL_SWEEP_COUNT = 2;

/** Puzzles per chunk: large enough that lanes are rarely idle, small enough that the frames fit in the cache. */
const CHUNK_SIZE = 4096;
const FRAMES = __heap_base;
const PENDING_QUEUE = FRAMES + CHUNK_SIZE * FRAME_BYTES;
export const INITIAL_PASS_END = PENDING_QUEUE + CHUNK_SIZE * 4;

let cells: usize = 0;
let count = 0;
let startedCount = 0;
let queueHead: usize = 0;
let queueTail: usize = 0;

export function setPuzzles(cellsAddress: usize, puzzles: i32): void {
  cells = cellsAddress;
  count = puzzles;
  startedCount = 0;
  queueHead = queueTail;
}

/** Drops the unstarted puzzles. Returns the number of leading puzzles that will be processed. */
export function truncateBatch(): i32 {
  count = PendingQueue.hasPuzzles() ? load<i32>(queueHead) : startedCount;
  startedCount = count;
  queueHead = queueTail;
  return count;
}

export function hasUnstartedPuzzles(): bool {
  return startedCount < count;
}

export class PendingQueue {
  @inline static hasPuzzles(): bool {
    return queueHead < queueTail;
  }

  @inline static dequeuePuzzle(): i32 {
    queueHead += 4;
    return load<i32>(queueHead - 4);
  }

  @inline static getFrame(puzzle: i32): usize {
    return FRAMES + (puzzle & (CHUNK_SIZE - 1)) * FRAME_BYTES;
  }
}

/** Overwrites every lane, so none may be busy. */
export function startChunk(): void {
  queueHead = PENDING_QUEUE;
  queueTail = PENDING_QUEUE;
  const end = min(count, startedCount + CHUNK_SIZE);
  for (let first = startedCount; first < end; first += LANES) startGroup(first, min(first + LANES, end));
  startedCount = end;
}

function startGroup(first: i32, end: i32): void {
  loadGrids(cells + first * CELLS);
  for (let sweepIndex = 1; sweepIndex < INITIAL_SWEEP_COUNT; sweepIndex++) v128.store(PLACED, runSweep());
  Progress.updateLanes(runSweep());
  saveAllLanes(PendingQueue.getFrame(first));
  for (let puzzle = first; puzzle < end; puzzle++) {
    const placed = i32(load<u16>(2 * (puzzle - first), PLACED));
    if (maxNodes < INITIAL_SWEEP_COUNT) {
      Answer.storeCounters(puzzle, 0, maxNodes, 0, true);
    } else if (placed < CELLS) {
      store<i32>(queueTail, puzzle);
      queueTail += 4;
    } else {
      if (placed === CELLS) Answer.storeSolution(puzzle, 0, PendingQueue.getFrame(puzzle));
      Answer.storeCounters(puzzle, f64(placed === CELLS), INITIAL_SWEEP_COUNT, 0, false);
    }
  }
}
