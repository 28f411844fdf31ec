// The state of the clause-learning search, at constant addresses.
//
// A variable is a candidate that the givens leave: one digit in one cell. Literal 2v places it and 2v + 1 eliminates it.
// A constraint requires exactly one of its variables: those of a cell, or those of a digit in a row, column or box.
// A variable's slot in a constraint is 32 * constraint + the bit that stands for it in the constraint's domain.

export const MAX_VARIABLES: u32 = 1 << 14;
export const MAX_CONSTRAINTS: u32 = 2560;
/** Each decision fills a cell. */
const MAX_LEVELS: u32 = 626;

/** u8 per cell: the givens, and then each solution. */
export const GRID: usize = 1 << 12;
/** A queue of u32 slots. A constraint enters when one variable is left, and again when none is. */
export const SINGLES: usize = GRID + 1024;
/** u16 per slot. */
export const SLOT_VARIABLES: usize = SINGLES + 8 * MAX_CONSTRAINTS;
/** Four u32 per variable: its slots in its cell, row, column and box. */
export const VARIABLE_SLOTS: usize = SLOT_VARIABLES + 64 * MAX_CONSTRAINTS;
/** i16 per literal: 1 if true, -1 if false, 0 if unassigned. */
export const VALUES: usize = VARIABLE_SLOTS + 16 * MAX_VARIABLES;
/** Two u32 per assigned variable: its reason and its decision level. */
export const CAUSES: usize = VALUES + 4 * MAX_VARIABLES;
/** f32 per variable. */
export const ACTIVITIES: usize = CAUSES + 8 * MAX_VARIABLES;
/** u32 per assignment: the true literals in order. */
export const TRAIL: usize = ACTIVITIES + 4 * MAX_VARIABLES;
/** u32 per decision level: the trail's length before its decision. */
export const LEVEL_STARTS: usize = TRAIL + 4 * MAX_VARIABLES;
/** u8 per variable, for conflict analysis. */
export const MARKS: usize = LEVEL_STARTS + 4 * MAX_VARIABLES;
/** u32 per marked variable. */
export const MARKED_VARIABLES: usize = MARKS + MAX_VARIABLES;
/** u32 per decision level: the last conflict whose clause had a literal of that level. */
export const LEVEL_STAMPS: usize = MARKED_VARIABLES + 4 * MAX_VARIABLES;
/** u16 per literal of the clause being learned. */
export const LEARNED: usize = LEVEL_STAMPS + 4 * MAX_VARIABLES;
/** Four u32 per literal: the start, end and capacity limit of its watch list, and padding. */
export const WATCH_LISTS: usize = LEARNED + 2 * MAX_VARIABLES;
export const CLAUSES: usize = WATCH_LISTS + 32 * MAX_VARIABLES;
export const CLAUSE_BYTES: u32 = 16 << 20;
/** The domains of level 0, and then of each further level: u32 per constraint, the variables that are not eliminated. */
export const ROOT_DOMAINS: usize = CLAUSES + CLAUSE_BYTES;
/** The entries of all watch lists, which extend to the end of the memory. */
export const WATCHES: usize = ROOT_DOMAINS + 4 * MAX_CONSTRAINTS * MAX_LEVELS;

/** A reason or a conflict is 4 * payload + kind. The payload of a clause is a quarter of its address. */
export const NO_REASON: u32 = 0;
/** The payload is a placed variable that shares a constraint. */
export const PLACEMENT_REASON: u32 = 1;
/** The payload is a constraint whose other variables are eliminated. */
export const CONSTRAINT_REASON: u32 = 2;
export const CLAUSE_REASON: u32 = 3;

export class State {
  static variableCount: u32 = 0;
  static trailLength: u32 = 0;
  static level: u32 = 0;
  /** The address of the current level's domains, and their size rounded up to 64 bytes. */
  static domains: usize = ROOT_DOMAINS;
  static domainBytes: u32 = 0;
  static placementCount: f64 = 0;

  @inline static getValue(literal: u32): i32 {
    return load<i16>(2 * literal, VALUES);
  }

  @inline static getReason(variable: u32): u32 {
    return load<u32>(8 * variable, CAUSES);
  }

  @inline static getLevel(variable: u32): u32 {
    return load<u32>(8 * variable, CAUSES + 4);
  }

  @inline static getTrailLiteral(index: u32): u32 {
    return load<u32>(4 * index, TRAIL);
  }

  @inline static getDomain(constraint: u32): u32 {
    return load<u32>(State.domains + 4 * constraint);
  }

  /** The variable of the highest bit in `mask`. */
  @inline static getVariable(constraint: u32, mask: u32): u32 {
    return load<u16>(2 * (32 * constraint + 31 - clz(mask)), SLOT_VARIABLES);
  }

  @inline static clearHighestBit(mask: u32): u32 {
    return mask ^ ((0x80000000 as u32) >> clz(mask));
  }

  @inline static getSlot(variable: u32, index: u32): u32 {
    return load<u32>(16 * variable + (VARIABLE_SLOTS + 4 * index));
  }

  @inline static getCause(reason: u32): u64 {
    return (reason as u64) | ((State.level as u64) << 32);
  }

  /** `sign` is 0 for a placement and 1 for an elimination. */
  @inline static storeAssignment(variable: u32, sign: u32, cause: u64, trailIndex: u32): void {
    store<u32>(4 * variable, rotl<u32>(0xffff0001, 16 * sign), VALUES);
    store<u64>(8 * variable, cause, CAUSES);
    store<u32>(4 * trailIndex, 2 * variable + sign, TRAIL);
  }
}
