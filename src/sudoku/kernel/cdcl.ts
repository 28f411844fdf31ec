// The search loop of the `cdcl` strategy. It returns to JavaScript at each solution, and whenever its node budget ends.
import { analyzeConflict, learnedGlue, learnedLength, resetAnalysis } from './cdcl-analysis';
import { addClause, clearClauses, isClauseMemoryFull, PERMANENT_GLUE, reduceClauses } from './cdcl-clauses';
import { assignLiteral, backtrackLevels, propagateLiterals, pushLevel, resetPropagation } from './cdcl-propagation';
import { initializeActivities, loadGivens } from './cdcl-setup';
import { ACTIVITIES, GRID, LEARNED, LEVEL_STARTS, MAX_VARIABLES, NO_REASON, State, VALUES } from './cdcl-state';

export { writeSolution } from './cdcl-setup';

const PAUSED = 0;
const SOLVED = 1;
const EXHAUSTED = 2;
/** Blocking a solution by a clause keeps restarts possible, but costs memory, so later solutions flip a decision. */
const MAX_BLOCKED_SOLUTIONS: u32 = 4;
/** In conflicts. */
const RESTART_UNIT: u32 = 400;
const FIRST_REDUCTION: u32 = 2000;
const REDUCTION_GROWTH: u32 = 300;

let guessCount: f64 = 0;
let solutionCount: u32 = 0;
let isAtSolution = false;
let hasSearched = false;
/** Levels up to this one hold flipped decisions, whose other branches are finished. A backjump must not undo them. */
let fixedLevel: u32 = 0;
let conflictCount: u32 = 0;
let restartCount: u32 = 0;
let nextRestart: u32 = 0;
let reductionInterval: u32 = 0;
let nextReduction: u32 = 0;

export function getGridAddress(): usize {
  return GRID;
}

export function getNodeCount(): f64 {
  return State.placementCount;
}

export function getGuessCount(): f64 {
  return guessCount;
}

/** Starts on the givens in `GRID`. Returns false if they have no solution for a reason that needs no search. */
export function startSearch(boxRows: u32, boxColumns: u32): bool {
  State.placementCount = 0;
  guessCount = 0;
  solutionCount = 0;
  isAtSolution = false;
  hasSearched = false;
  fixedLevel = 0;
  conflictCount = 0;
  restartCount = 0;
  nextRestart = RESTART_UNIT;
  reductionInterval = FIRST_REDUCTION;
  nextReduction = reductionInterval;
  resetPropagation();
  resetAnalysis();
  const isConsistent = loadGivens(boxRows, boxColumns);
  clearClauses();
  return isConsistent;
}

/** The unassigned variable of the highest activity. A vector scan is cheaper than a heap that every conflict updates. */
function selectVariable(): u32 {
  const indexMask = i32x4.splat(MAX_VARIABLES - 1);
  const step = i32x4.splat(4);
  const zero = i32x4.splat(0);
  // Positive floats order as integers do. The low bits hold the variable, reversed so that the first wins a tie.
  let tags = i32x4(MAX_VARIABLES - 1, MAX_VARIABLES - 2, MAX_VARIABLES - 3, MAX_VARIABLES - 4);
  let best = zero;
  for (let offset: u32 = 0, end: u32 = 4 * State.variableCount; offset < end; offset += 16) {
    const keys = v128.bitselect(tags, v128.load(offset, ACTIVITIES), indexMask);
    best = i32x4.max_s(best, v128.and(keys, i32x4.eq(v128.load(offset, VALUES), zero)));
    tags = i32x4.sub(tags, step);
  }
  const lowBest = max(i32x4.extract_lane(best, 0), i32x4.extract_lane(best, 1));
  return ~max(lowBest, max(i32x4.extract_lane(best, 2), i32x4.extract_lane(best, 3))) & (MAX_VARIABLES - 1);
}

function makeDecision(): void {
  if (!hasSearched) initializeActivities();
  hasSearched = true;
  const variable = selectVariable();
  pushLevel();
  guessCount++;
  // A placement propagates far more than an elimination, and needs fewer conflicts than a saved phase does.
  assignLiteral(2 * variable, NO_REASON);
}

function getDecision(level: u32): u32 {
  return State.getTrailLiteral(load<u32>(4 * level, LEVEL_STARTS));
}

/** Replaces the last decision, whose branch is finished, with its negation. */
function flipDecision(): void {
  const decision = getDecision(State.level);
  backtrackLevels(State.level - 1);
  fixedLevel = State.level;
  assignLiteral(decision ^ 1, NO_REASON);
}

/** Backjumps, and asserts the first literal of the clause in `LEARNED`. */
function assertClause(length: u32, glue: u32, level: u32): void {
  backtrackLevels(max(level, fixedLevel));
  if (conflictCount >= nextReduction || isClauseMemoryFull()) {
    reduceClauses();
    reductionInterval += REDUCTION_GROWTH;
    nextReduction = conflictCount + reductionInterval;
  }
  assignLiteral(load<u16>(0, LEARNED), length > 1 ? addClause(length, glue) : NO_REASON);
}

function excludeSolution(): void {
  if (solutionCount > MAX_BLOCKED_SOLUTIONS) {
    flipDecision();
    return;
  }
  const length = State.level;
  for (let index: u32 = 0; index < length; index++)
    store<u16>(2 * index, (getDecision(length - index) ^ 1) as u16, LEARNED);
  assertClause(length, PERMANENT_GLUE, length - 1);
}

/** The sequence 1, 1, 2, 1, 1, 2, 4, ... of Luby, Sinclair and Zuckerman, with `index` from 1. */
function getLubyTerm(index: u32): u32 {
  const power: u32 = 1 << (31 - clz(index));
  return index == 2 * power - 1 ? power : getLubyTerm(index - power + 1);
}

/** Searches until the next solution, or until the node count exceeds `nodeLimit`. */
export function advanceSearch(nodeLimit: f64): i32 {
  if (isAtSolution) {
    if (State.level == 0) return EXHAUSTED;
    isAtSolution = false;
    excludeSolution();
  }
  while (State.placementCount <= nodeLimit) {
    const conflict = propagateLiterals();
    if (conflict != NO_REASON) {
      if (State.level == 0) return EXHAUSTED;
      if (State.level == fixedLevel) flipDecision();
      else {
        conflictCount++;
        const level = analyzeConflict(conflict);
        assertClause(learnedLength, learnedGlue, level);
      }
    } else if (State.trailLength == State.variableCount) {
      isAtSolution = true;
      solutionCount = min(solutionCount, MAX_BLOCKED_SOLUTIONS) + 1;
      return SOLVED;
    } else {
      if (conflictCount >= nextRestart) {
        nextRestart = conflictCount + RESTART_UNIT * getLubyTerm(++restartCount);
        backtrackLevels(fixedLevel);
      }
      makeDecision();
    }
  }
  return PAUSED;
}
