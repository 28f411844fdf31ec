import { validateBoardSize } from '../../queens/sizes.ts';
import { TRACEABLE_STRATEGIES, traceQueens } from '../../queens/trace.ts';
import type { Tracer } from '../definition.ts';

export const queensTracer: Tracer<(typeof TRACEABLE_STRATEGIES)[number], number> = {
  strategies: TRACEABLE_STRATEGIES,
  loadInstance: (n: number) => validateBoardSize(n),
  recordTrace: traceQueens,
};
