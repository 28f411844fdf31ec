import { createExploration, type Exploration, type Problem } from '../search/explore.ts';
import { type LimitOptions, resolveSearchLimits } from './options.ts';

export type { Counters, Exploration, Problem } from '../search/explore.ts';

/** Creates a backtracking search of `problem`, run by `first()`, `all()` or `count()`. Default: no limits. */
export function exploreProblem<Choice>(problem: Problem<Choice>, options: LimitOptions = {}): Exploration<Choice> {
  return createExploration(problem, resolveSearchLimits(options, Infinity));
}
