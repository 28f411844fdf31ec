// Learned clauses and their watch lists.
//
// A clause is a u16 length, a u8 glue, a u8 usage flag and its u16 literals, padded to 4 bytes. The first two literals are
// watched. A watch is a u32 literal of the clause, which spares a visit while it is true, and the clause's u32 address.
import {
  CAUSES,
  CLAUSE_BYTES,
  CLAUSE_REASON,
  CLAUSES,
  LEARNED,
  MAX_VARIABLES,
  State,
  WATCH_LISTS,
  WATCHES,
} from './cdcl-state';

/** The glue of a clause that blocks a solution, and so may never be deleted. */
export const PERMANENT_GLUE: u32 = 0;
const MAX_GLUE: u32 = 63;
const GLUE_HISTOGRAM = memory.data(4 * (MAX_GLUE + 1), 4);

let clausesEnd: usize = CLAUSES;
let watchesEnd: usize = WATCHES;

export class Clause {
  @inline static getLength(clause: usize): u32 {
    return load<u16>(clause);
  }

  @inline static getLiteral(clause: usize, index: u32): u32 {
    return load<u16>(clause + 2 * index, 4);
  }

  @inline static setLiteral(clause: usize, index: u32, literal: u32): void {
    store<u16>(clause + 2 * index, literal as u16, 4);
  }

  @inline static markUsed(clause: usize): void {
    store<u8>(clause, 1, 3);
  }

  @inline static getByteCount(clause: usize): usize {
    return (2 * Clause.getLength(clause) + 7) & ~3;
  }

  @inline static addWatch(literal: u32, blocker: u32, clause: usize): void {
    const list = 16 * literal;
    if (load<u32>(list, WATCH_LISTS + 4) == load<u32>(list, WATCH_LISTS + 8)) growWatchList(list);
    const end = load<u32>(list, WATCH_LISTS + 4);
    store<u64>(end, (blocker as u64) | ((clause as u64) << 32));
    store<u32>(list, end + 8, WATCH_LISTS + 4);
  }
}

/** Abandoned space is reclaimed when `reduceClauses` rebuilds the lists. */
function growWatchList(list: u32): void {
  const start = load<u32>(list, WATCH_LISTS);
  const byteCount = load<u32>(list, WATCH_LISTS + 4) - start;
  const newStart = watchesEnd;
  watchesEnd += 2 * byteCount + 32;
  const missingPageCount = ((watchesEnd >> 16) as i32) + 1 - memory.size();
  if (missingPageCount > 0) memory.grow(missingPageCount + 16);
  for (let offset: u32 = 0; offset < byteCount; offset += 8) store<u64>(newStart + offset, load<u64>(start + offset));
  store<u32>(list, newStart, WATCH_LISTS);
  store<u32>(list, newStart + byteCount, WATCH_LISTS + 4);
  store<u32>(list, watchesEnd, WATCH_LISTS + 8);
}

function clearWatches(): void {
  memory.fill(WATCH_LISTS, 0, 32 * State.variableCount);
  watchesEnd = WATCHES;
}

function watchClause(clause: usize): void {
  Clause.addWatch(Clause.getLiteral(clause, 0), Clause.getLiteral(clause, 1), clause);
  Clause.addWatch(Clause.getLiteral(clause, 1), Clause.getLiteral(clause, 0), clause);
}

export function clearClauses(): void {
  clausesEnd = CLAUSES;
  clearWatches();
}

/** Whether the longest possible clause might not fit. */
export function isClauseMemoryFull(): bool {
  return clausesEnd + 4 * MAX_VARIABLES > CLAUSES + CLAUSE_BYTES;
}

/** Stores the first `length` literals of `LEARNED`, and returns the clause as a reason. */
export function addClause(length: u32, glue: u32): u32 {
  const clause = clausesEnd;
  store<u32>(clause, length | (min(glue, MAX_GLUE) << 16));
  for (let index: u32 = 0; index < length; index++) Clause.setLiteral(clause, index, load<u16>(2 * index, LEARNED));
  clausesEnd += Clause.getByteCount(clause);
  watchClause(clause);
  return (clause as u32) | CLAUSE_REASON;
}

/** A clause that took part in a conflict since the last reduction ranks as if it had half its glue. */
function getRank(clause: usize): u32 {
  const glue: u32 = load<u8>(clause, 2);
  return load<u8>(clause, 3) ? (glue + 1) >> 1 : glue;
}

/** The lowest rank that is deleted, such that at most half of the bytes stay. */
function findRankLimit(): u32 {
  memory.fill(GLUE_HISTOGRAM, 0, 4 * (MAX_GLUE + 1));
  for (let clause = CLAUSES; clause < clausesEnd; clause += Clause.getByteCount(clause)) {
    const entry = GLUE_HISTOGRAM + 4 * getRank(clause);
    store<u32>(entry, load<u32>(entry) + (Clause.getByteCount(clause) as u32));
  }
  let rank = PERMANENT_GLUE + 1;
  for (let keptBytes: usize = 0; rank <= MAX_GLUE; rank++) {
    keptBytes += load<u32>(GLUE_HISTOGRAM + 4 * rank);
    if (keptBytes * 2 > clausesEnd - CLAUSES) break;
  }
  return rank;
}

/** Deletes the less useful half of the clauses, except for the reasons of assigned literals. */
export function reduceClauses(): void {
  const rankLimit = findRankLimit();
  const oldEnd = clausesEnd;
  clausesEnd = CLAUSES;
  clearWatches();
  for (let clause = CLAUSES, byteCount: usize = 0; clause < oldEnd; clause += byteCount) {
    byteCount = Clause.getByteCount(clause);
    const literal = Clause.getLiteral(clause, 0);
    const isReason = State.getValue(literal) > 0 && State.getReason(literal >> 1) == ((clause as u32) | CLAUSE_REASON);
    if (!isReason && getRank(clause) >= rankLimit) continue;
    if (isReason) store<u32>(8 * (literal >> 1), (clausesEnd as u32) | CLAUSE_REASON, CAUSES);
    memory.copy(clausesEnd, clause, byteCount);
    store<u8>(clausesEnd, 0, 3);
    watchClause(clausesEnd);
    clausesEnd += byteCount;
  }
}
