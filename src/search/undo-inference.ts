export interface Placement {
  slot: number;
  value: number;
}

type PlaceCall = { method: 'place'; guess: boolean } & Placement;

export type MeterCall =
  | PlaceCall
  | { method: 'visit' | 'undo'; slot: number }
  | { method: 'solution'; values: readonly number[] };

type PlacementRelation = (earlier: Placement, later: Placement) => boolean;

/**
 * Adds the `undo` calls of a search that makes none. After backtracking, its next placement is an alternative to one
 * on the path, which a search can choose in two ways:
 *
 * - another value for the same slot, even if its placements violate constraints;
 * - another way to satisfy a constraint, such as another row for a column's queen, so that the two conflict.
 *
 * The result is the interpretation that agrees better with the reported solutions and `guess` flags.
 */
export function inferUndoCalls(calls: MeterCall[], areConflicting: PlacementRelation): MeterCall[] {
  if (calls.some(({ method }) => method === 'undo')) return calls;
  const bySlot = insertUndoCalls(calls, () => false);
  if (bySlot.mismatchCount === 0) return bySlot.calls;
  const byConflict = insertUndoCalls(calls, areConflicting);
  return byConflict.mismatchCount < bySlot.mismatchCount ? byConflict.calls : bySlot.calls;
}

function insertUndoCalls(
  loggedCalls: MeterCall[],
  isAlternative: PlacementRelation,
): { calls: MeterCall[]; mismatchCount: number } {
  const reportsGuesses = loggedCalls.some((call) => call.method === 'place' && call.guess);
  const calls: MeterCall[] = [];
  const path: PlaceCall[] = [];
  let mismatchCount = 0;
  const undoFirstMatch = (isUndone: (placement: PlaceCall) => boolean): void => {
    const depth = path.findIndex(isUndone);
    if (depth < 0) return;
    const [{ slot, guess }] = path.splice(depth);
    calls.push({ method: 'undo', slot });
    if (reportsGuesses && !guess) mismatchCount++;
  };
  for (const call of loggedCalls) {
    if (call.method === 'place') {
      undoFirstMatch((placement) => placement.slot === call.slot || isAlternative(placement, call));
      path.push(call);
    } else if (call.method === 'solution') {
      undoFirstMatch(({ slot, value }) => call.values[slot] !== value);
      mismatchCount += call.values.length - path.length;
    }
    calls.push(call);
  }
  return { calls, mismatchCount };
}
