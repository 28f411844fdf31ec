// The search. After each sweep, scalar code handles the lanes that are stalled, solved or in conflict. Lanes are
// independent, so answers and counters do not depend on the size or order of a batch.
import { Answer, maxNodes, maxSolutions } from './batch';
import { Frame } from './frames';
import { makeGuess, NO_BAND, Progress } from './guess';
import { hasUnstartedPuzzles, INITIAL_PASS_END, INITIAL_SWEEP_COUNT, PendingQueue, startChunk } from './initial-pass';
import { BAND, CELLS, FRAME_BYTES, getHighestBit, LANES, PLACED, VECTOR } from './layout';
import { runSweep } from './sweep';

export { setAnswers, setLimits } from './batch';
export { setPuzzles, truncateBatch } from './initial-pass';

/** The caller reads the clock between calls, and V8 swaps in optimised code only between calls. */
const SWEEPS_PER_CALL = 2048;

/** Two guesses fix a digit in a band. The stacks are interleaved, so that their tops are adjacent in memory. */
const STACK_DEPTH = 2 * 9 * 6 + 1;
const STACK_STEP = LANES * FRAME_BYTES;
const STACKS = INITIAL_PASS_END;

/** Returns the first address available to the caller for puzzles and answers. */
export function getHeapBase(): usize {
  return STACKS + STACK_DEPTH * STACK_STEP;
}

@unmanaged
class Lane {
  puzzle: i32;
  /** The address of the next free frame. */
  top: usize;
  /** What `sweeps` would have been when the puzzle was loaded. */
  firstSweep: f64;
  startedMs: f64;
  found: f64;
  guesses: f64;

  @inline static getRecord(index: i32): Lane {
    return changetype<Lane>(LANE_RECORDS + index * LANE_BYTES);
  }
}

const LANE_BYTES = 64;
const LANE_RECORDS = memory.data(LANES * LANE_BYTES, VECTOR);

/** A bit for each lane that has a puzzle. */
let activeLanes = 0;
let sweeps: f64 = 0;
let nowMs: f64 = 0;

/** Runs for about 1 ms, and stops puzzles that exceed `timeoutMs`. Returns false when the batch is complete. */
export function advanceSearch(ms: f64, timeoutMs: f64): bool {
  nowMs = ms;
  for (let index = 0; index < LANES; index++) {
    if (activeLanes & (1 << index) && ms - Lane.getRecord(index).startedMs > timeoutMs) finishPuzzle(index, true);
  }
  if (activeLanes === 0 && hasUnstartedPuzzles()) {
    startChunk();
    for (let index = 0; index < LANES; index++) startNextPuzzle(index);
  }
  for (let sweepIndex = 0; sweepIndex < SWEEPS_PER_CALL && activeLanes !== 0; sweepIndex++) runStep();
  return activeLanes !== 0 || hasUnstartedPuzzles();
}

function runStep(): void {
  const placed = runSweep();
  sweeps++;
  const endedLanes = i16x8.bitmask(Progress.hasEnded(placed)) & activeLanes;
  const stalledLanes = Progress.updateLanes(placed) & activeLanes;
  for (let lanes = stalledLanes; lanes !== 0; lanes ^= 1 << getHighestBit(lanes)) branchLane(getHighestBit(lanes));
  for (let lanes = endedLanes; lanes !== 0; lanes ^= 1 << getHighestBit(lanes)) backtrackLane(getHighestBit(lanes));
}

function branchLane(index: i32): void {
  const lane = Lane.getRecord(index);
  if (sweeps - lane.firstSweep > maxNodes) {
    finishPuzzle(index, true);
  } else if (makeGuess(2 * index, load<u16>(2 * index, BAND), lane.top)) {
    lane.top += STACK_STEP;
    lane.guesses++;
  }
}

function backtrackLane(index: i32): void {
  const lane = Lane.getRecord(index);
  const gaveUp = sweeps - lane.firstSweep > maxNodes;
  if (!gaveUp && load<u16>(2 * index, PLACED) === CELLS) {
    if (Answer.shouldStoreSolution(lane.found)) {
      Frame.saveLane(2 * index, lane.top);
      Answer.storeSolution(lane.puzzle, lane.found, lane.top);
    }
    lane.found++;
  }
  if (gaveUp || lane.found >= maxSolutions || lane.top < STACKS + STACK_STEP) {
    finishPuzzle(index, gaveUp);
  } else {
    lane.top -= STACK_STEP;
    Frame.restoreLane(2 * index, lane.top);
  }
}

function finishPuzzle(index: i32, gaveUp: bool): void {
  const lane = Lane.getRecord(index);
  Answer.storeCounters(lane.puzzle, lane.found, min(sweeps - lane.firstSweep, maxNodes), lane.guesses, gaveUp);
  activeLanes &= ~(1 << index);
  startNextPuzzle(index);
}

function startNextPuzzle(index: i32): void {
  if (!PendingQueue.hasPuzzles()) return;
  const lane = Lane.getRecord(index);
  lane.puzzle = PendingQueue.dequeuePuzzle();
  lane.top = STACKS + index * FRAME_BYTES;
  lane.firstSweep = sweeps - INITIAL_SWEEP_COUNT;
  lane.startedMs = nowMs;
  lane.found = 0;
  lane.guesses = 0;
  Frame.restoreLane(2 * index, PendingQueue.getFrame(lane.puzzle));
  activeLanes |= 1 << index;
  if (load<u16>(2 * index, BAND) !== NO_BAND) branchLane(index);
}
