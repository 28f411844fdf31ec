// Unit propagation. The rules of sudoku act on the domains, so they need no clauses.
import { Clause } from './cdcl-clauses';
import {
  CLAUSE_REASON,
  CONSTRAINT_REASON,
  LEVEL_STARTS,
  NO_REASON,
  PLACEMENT_REASON,
  ROOT_DOMAINS,
  SINGLES,
  SLOT_VARIABLES,
  State,
  VALUES,
  WATCH_LISTS,
} from './cdcl-state';

/** Set in the domain of a constraint whose variable is placed. With two bits, it never looks like a single. */
const SATISFIED: u32 = 0xc0000000;

/** The length of `SINGLES`, in bytes. */
let singlesEnd: u32 = 0;
/** The trail's literals before this index have been applied to the clauses. */
let clauseHead: u32 = 0;

export function resetPropagation(): void {
  singlesEnd = 0;
  clauseHead = 0;
}

class Domain {
  @inline static toggleBits(domains: usize, slot: u32, bits: u32): u32 {
    const address = domains + 4 * (slot >> 5);
    const domain = load<u32>(address) ^ bits;
    store<u32>(address, domain);
    return domain;
  }

  /** Returns the new end of `SINGLES`. A branch here would be mispredicted more than any other. */
  @inline static removeSlot(domains: usize, slot: u32, end: u32): u32 {
    const domain = Domain.toggleBits(domains, slot, 1 << slot);
    store<u32>(end, slot, SINGLES);
    return end + 4 * u32((domain & (domain - 1)) == 0);
  }

  @inline static removeVariable(domains: usize, variable: u32, end: u32): u32 {
    end = Domain.removeSlot(domains, State.getSlot(variable, 0), end);
    end = Domain.removeSlot(domains, State.getSlot(variable, 1), end);
    end = Domain.removeSlot(domains, State.getSlot(variable, 2), end);
    return Domain.removeSlot(domains, State.getSlot(variable, 3), end);
  }

  /** The two constraints must share no other variable. One loop for both ends with one misprediction. */
  @inline static eliminatePeers(lowSlot: u32, highSlot: u32, cause: u64): void {
    const lowBase = lowSlot & ~31;
    const highBase = (highSlot & ~31) - 32;
    const domains = State.domains;
    let trailLength = State.trailLength;
    let end = singlesEnd;
    for (let peers = Domain.getPeers(lowSlot) | (Domain.getPeers(highSlot) << 32); peers; peers &= peers - 1) {
      const bit = ctz(peers) as u32;
      const peer: u32 = load<u16>(2 * (select(lowBase, highBase, bit < 32) + bit), SLOT_VARIABLES);
      State.storeAssignment(peer, 1, cause, trailLength++);
      end = Domain.removeVariable(domains, peer, end);
    }
    State.trailLength = trailLength;
    singlesEnd = end;
  }

  @inline static getPeers(slot: u32): u64 {
    return State.getDomain(slot >> 5) & ~(SATISFIED | (1 << slot));
  }

  @inline static placeVariable(variable: u32, reason: u32): void {
    State.placementCount++;
    State.storeAssignment(variable, 0, State.getCause(reason), State.trailLength++);
    const cellSlot = State.getSlot(variable, 0);
    const rowSlot = State.getSlot(variable, 1);
    const columnSlot = State.getSlot(variable, 2);
    const boxSlot = State.getSlot(variable, 3);
    Domain.toggleBits(State.domains, cellSlot, SATISFIED);
    Domain.toggleBits(State.domains, rowSlot, SATISFIED);
    Domain.toggleBits(State.domains, columnSlot, SATISFIED);
    Domain.toggleBits(State.domains, boxSlot, SATISFIED);
    const cause = State.getCause(4 * variable + PLACEMENT_REASON);
    Domain.eliminatePeers(cellSlot, boxSlot, cause);
    Domain.eliminatePeers(rowSlot, columnSlot, cause);
  }
}

/** Makes an unassigned literal true. A placement eliminates its peers at once, so two placements never conflict. */
export function assignLiteral(literal: u32, reason: u32): void {
  if (literal & 1) {
    State.storeAssignment(literal >> 1, 1, State.getCause(reason), State.trailLength++);
    singlesEnd = Domain.removeVariable(State.domains, literal >> 1, singlesEnd);
  } else Domain.placeVariable(literal >> 1, reason);
}

export function enqueueSingle(constraint: u32): void {
  store<u32>(singlesEnd, 32 * constraint, SINGLES);
  singlesEnd += 4;
}

/** Each function that propagates returns a conflict, or `NO_REASON`. */
function propagateSingles(): u32 {
  for (let head: u32 = 0; head < singlesEnd; head += 4) {
    const constraint = load<u32>(head, SINGLES) >> 5;
    const domain = State.getDomain(constraint);
    if (domain >= SATISFIED) continue;
    if (domain == 0) return 4 * constraint + CONSTRAINT_REASON;
    Domain.placeVariable(State.getVariable(constraint, domain), 4 * constraint + CONSTRAINT_REASON);
  }
  singlesEnd = 0;
  return NO_REASON;
}

function propagateClauses(falseLiteral: u32): u32 {
  const list = 16 * falseLiteral;
  const end = load<u32>(list, WATCH_LISTS + 4);
  let read = load<u32>(list, WATCH_LISTS);
  let write = read;
  let conflict = NO_REASON;
  while (read < end) {
    const watch = load<u64>(read);
    store<u64>(write, watch);
    read += 8;
    write += 8;
    if (State.getValue(watch as u32) > 0 || conflict != NO_REASON) continue;
    const clause = (watch >> 32) as usize;
    const other = Clause.getLiteral(clause, 0) ^ Clause.getLiteral(clause, 1) ^ falseLiteral;
    const otherValue = State.getValue(other);
    store<u32>(write - 8, other);
    if (otherValue > 0) continue;
    const length = Clause.getLength(clause);
    let index: u32 = 2;
    while (index < length && State.getValue(Clause.getLiteral(clause, index)) < 0) index++;
    if (index < length) {
      const replacement = Clause.getLiteral(clause, index);
      store<u32>(clause, other | (replacement << 16), 4);
      Clause.setLiteral(clause, index, falseLiteral);
      Clause.addWatch(replacement, other, clause);
      write -= 8;
    } else if (otherValue == 0) {
      store<u32>(clause, other | (falseLiteral << 16), 4);
      assignLiteral(other, (clause as u32) | CLAUSE_REASON);
    } else conflict = (clause as u32) | CLAUSE_REASON;
  }
  store<u32>(list, write, WATCH_LISTS + 4);
  return conflict;
}

/** The singles go first, since they are cheaper and give shorter reasons. */
export function propagateLiterals(): u32 {
  let conflict = propagateSingles();
  let head = clauseHead;
  while (conflict == NO_REASON && head < State.trailLength) {
    const falseLiteral = State.getTrailLiteral(head++) ^ 1;
    if (load<u32>(16 * falseLiteral, WATCH_LISTS) == load<u32>(16 * falseLiteral, WATCH_LISTS + 4)) continue;
    conflict = propagateClauses(falseLiteral);
    if (conflict == NO_REASON && singlesEnd > 0) conflict = propagateSingles();
  }
  clauseHead = head;
  return conflict;
}

/** Copying the domains costs less than undoing their changes one by one. */
export function pushLevel(): void {
  store<u32>(4 * ++State.level, State.trailLength, LEVEL_STARTS);
  const start = State.domains;
  const end = start + State.domainBytes;
  for (let from = start, to = end; from < end; from += 64, to += 64) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
    v128.store(to, v128.load(from, 48), 48);
  }
  State.domains = end;
}

/** Undoes every assignment above decision level `level`. */
export function backtrackLevels(level: u32): void {
  if (level >= State.level) return;
  const start = load<u32>(4 * (level + 1), LEVEL_STARTS);
  for (let index = start, end = State.trailLength; index < end; index++) {
    store<u32>(4 * (State.getTrailLiteral(index) >> 1), 0, VALUES);
  }
  State.level = level;
  State.domains = ROOT_DOMAINS + level * State.domainBytes;
  State.trailLength = start;
  singlesEnd = 0;
  clauseHead = start;
}
