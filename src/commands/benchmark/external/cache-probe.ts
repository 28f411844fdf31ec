// Finds an external that caches answers, in memory or on disk, by comparing new inputs with repeated ones.
// An external has no counters, so the evidence is time: each threshold is wide and must be met several times in a row.

import type { InstanceSet } from '../../../problems/definition.ts';
import type { CacheProbe } from '../../../problems/external.ts';
import { MIN_SPEEDUP } from '../../../problems/external.ts';
import { SolverError } from '../solver.ts';
import { loadProtocol } from './invocation.ts';

/** Returns the reason if the external caches. */
export async function detectCache(work: InstanceSet, probe: CacheProbe<InstanceSet>): Promise<string | undefined> {
  try {
    if (!(await (await loadProtocol(work)).hasCache(work, probe))) return undefined;
    return `it caches answers: repeated input was answered over ${MIN_SPEEDUP} times faster than new input; disable its cache`;
  } catch (error) {
    // Only the user's instances decide whether an external crashes or times out.
    if (error instanceof SolverError) return undefined;
    throw error;
  }
}
