// The state in a checkpoint of `queens`. Only a run that finds a checkpoint loads this, since zod is slow to load.
import { z } from 'zod';
import { parseWithSchema } from '../../util/schema.ts';
import type { BoardRunState } from './session.ts';

const nonNegativeNumber = z.number().nonnegative();
/** JSON cannot represent a bigint. */
const decimalString = z.string().regex(/^\d+$/);

const countStateSchema = z.object({
  runState: z.object({
    n: z.int().positive(),
    strategy: z.string(),
    workers: z.int().positive(),
    nodes: nonNegativeNumber,
    guesses: nonNegativeNumber,
    nodeUnit: z.string().optional(),
    ms: nonNegativeNumber,
    note: z.string().optional(),
  }),
  /** Three times the number of solutions in the subproblems before `nextSubproblem`. */
  tripledSolutionCount: decimalString,
  nextSubproblem: decimalString,
});

/** The progress of one size's count. `runState.stopped` is never stored, so a stopped count can resume. */
export type CountState = z.infer<typeof countStateSchema> & { runState: Pick<BoardRunState, 'stopped'> };

/** Returns a state for each size that was started. */
export function parseCountStates(states: unknown, version: number, sizes: readonly number[]): CountState[] {
  const matchesSizes = (parsed: CountState[]): boolean =>
    parsed.every(({ runState }, index) => runState.n === sizes[index]);
  const schema = z.array(countStateSchema).refine(matchesSizes, 'its counts are for other sizes');
  return parseWithSchema(schema, version === 1 && Array.isArray(states) ? states.map(migrateVersion1) : states);
}

function migrateVersion1(state: unknown): unknown {
  const { attempt, thirds, next } = Object(state);
  return { runState: attempt, tripledSolutionCount: thirds, nextSubproblem: next };
}
