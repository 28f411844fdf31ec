// Conflict analysis: learns the clause of the first unique implication point, and updates the activities.
import { Clause } from './cdcl-clauses';
import {
  ACTIVITIES,
  CLAUSE_REASON,
  CONSTRAINT_REASON,
  LEARNED,
  LEVEL_STAMPS,
  MARKED_VARIABLES,
  MARKS,
  NO_REASON,
  PLACEMENT_REASON,
  ROOT_DOMAINS,
  State,
} from './cdcl-state';

/** `IMPLIED` is in the clause or follows from it. */
const IMPLIED: u8 = 1;
const NOT_IMPLIED: u8 = 2;
const MAX_ACTIVITY: f32 = 1e20;
const ACTIVITY_GROWTH: f32 = 1.02;
const MAX_MINIMIZATION_DEPTH: u32 = 30;

/** The clause in `LEARNED`: its length and its number of distinct levels. */
export let learnedLength: u32 = 0;
export let learnedGlue: u32 = 0;
let activityIncrement: f32 = 1;
let markedCount: u32 = 0;
/** The marked variables of the conflict's level that are not yet resolved. */
let openCount: u32 = 0;
let stamp: u32 = 0;

export function resetAnalysis(): void {
  activityIncrement = 1;
}

function markVariable(variable: u32, mark: u8): void {
  store<u8>(variable, mark, MARKS);
  store<u32>(4 * markedCount++, variable, MARKED_VARIABLES);
}

function bumpActivity(variable: u32): void {
  store<f32>(4 * variable, load<f32>(4 * variable, ACTIVITIES) + activityIncrement, ACTIVITIES);
}

/** Adds an assigned variable to the resolvent. */
function addVariable(assigned: u32): void {
  // One placement stands for all of its eliminations, which shortens both the analysis and the clause.
  const reason = State.getReason(assigned);
  const variable = select(reason >> 2, assigned, (reason & 3) == PLACEMENT_REASON);
  // Crediting the elimination too means fewer conflicts at 25x25.
  bumpActivity(assigned);
  const level = State.getLevel(variable);
  if (load<u8>(variable, MARKS) | u32(level == 0)) return;
  markVariable(variable, IMPLIED);
  bumpActivity(variable);
  const isOpen = u32(level == State.level);
  store<u16>(2 * learnedLength, (2 * variable + u32(State.getValue(2 * variable) > 0)) as u16, LEARNED);
  learnedLength += 1 - isOpen;
  openCount += isOpen;
}

/** The implied variable is in its own reason, but is already marked. */
function addReason(reason: u32): void {
  const payload = reason >> 2;
  if ((reason & 3) == PLACEMENT_REASON) addVariable(payload);
  else if ((reason & 3) == CONSTRAINT_REASON) {
    for (let mask = load<u32>(4 * payload, ROOT_DOMAINS); mask; mask = State.clearHighestBit(mask)) {
      addVariable(State.getVariable(payload, mask));
    }
  } else {
    const clause: usize = reason - CLAUSE_REASON;
    Clause.markUsed(clause);
    for (let index: u32 = 0; index < Clause.getLength(clause); index++)
      addVariable(Clause.getLiteral(clause, index) >> 1);
  }
}

/** Whether the other literals of the clause imply the assignment of `variable`. */
function isImplied(variable: u32, depth: u32): bool {
  const mark = load<u8>(variable, MARKS);
  const level = State.getLevel(variable);
  if (mark || level == 0) return mark != NOT_IMPLIED;
  if (load<u32>(4 * level, LEVEL_STAMPS) != stamp || depth > MAX_MINIMIZATION_DEPTH) return false;
  const result = isReasonImplied(variable, depth + 1);
  markVariable(variable, result ? IMPLIED : NOT_IMPLIED);
  return result;
}

function isReasonImplied(variable: u32, depth: u32): bool {
  const reason = State.getReason(variable);
  const payload = reason >> 2;
  if (reason == NO_REASON) return false;
  if ((reason & 3) == PLACEMENT_REASON) return isImplied(payload, depth);
  if ((reason & 3) == CONSTRAINT_REASON) {
    for (let mask = load<u32>(4 * payload, ROOT_DOMAINS); mask; mask = State.clearHighestBit(mask)) {
      const other = State.getVariable(payload, mask);
      if (other != variable && !isImplied(other, depth)) return false;
    }
    return true;
  }
  const clause: usize = reason - CLAUSE_REASON;
  for (let index: u32 = 1; index < Clause.getLength(clause); index++) {
    if (!isImplied(Clause.getLiteral(clause, index) >> 1, depth)) return false;
  }
  return true;
}

/** Stamps the levels of the clause's literals, and returns how many there are. */
function stampLevels(): u32 {
  let levelCount: u32 = 1;
  stamp++;
  for (let index: u32 = 1; index < learnedLength; index++) {
    const level = State.getLevel(load<u16>(2 * index, LEARNED) >> 1);
    levelCount += u32(load<u32>(4 * level, LEVEL_STAMPS) != stamp);
    store<u32>(4 * level, stamp, LEVEL_STAMPS);
  }
  return levelCount;
}

/** Removes implied literals, and moves one of the highest remaining level to index 1. Returns that level. */
function minimizeClause(): u32 {
  let keptCount: u32 = 1;
  let backjumpLevel: u32 = 0;
  for (let index: u32 = 1; index < learnedLength; index++) {
    let literal = load<u16>(2 * index, LEARNED);
    if (isReasonImplied(literal >> 1, 0)) continue;
    if (State.getLevel(literal >> 1) > backjumpLevel) {
      backjumpLevel = State.getLevel(literal >> 1);
      const displaced = keptCount > 1 ? load<u16>(2, LEARNED) : literal;
      store<u16>(2, literal, LEARNED);
      literal = displaced;
    }
    store<u16>(2 * keptCount++, literal, LEARNED);
  }
  learnedLength = keptCount;
  return backjumpLevel;
}

function decayActivities(): void {
  activityIncrement *= ACTIVITY_GROWTH;
  if (activityIncrement < MAX_ACTIVITY) return;
  for (let variable: u32 = 0; variable < State.variableCount; variable++) {
    store<f32>(4 * variable, load<f32>(4 * variable, ACTIVITIES) / MAX_ACTIVITY, ACTIVITIES);
  }
  activityIncrement /= MAX_ACTIVITY;
}

/** Leaves the clause in `LEARNED`, with the literal that it asserts first. Returns the level at which it does so. */
export function analyzeConflict(conflict: u32): u32 {
  learnedLength = 1;
  openCount = 0;
  addReason(conflict);
  for (let index = State.trailLength; ; ) {
    const literal = State.getTrailLiteral(--index);
    if (!load<u8>(literal >> 1, MARKS)) continue;
    if (--openCount == 0) {
      store<u16>(0, (literal ^ 1) as u16, LEARNED);
      break;
    }
    addReason(State.getReason(literal >> 1));
  }
  stampLevels();
  const backjumpLevel = minimizeClause();
  learnedGlue = stampLevels();
  while (markedCount > 0) store<u8>(load<u32>(4 * --markedCount, MARKED_VARIABLES), 0, MARKS);
  decayActivities();
  return backjumpLevel;
}
