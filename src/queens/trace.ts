import type { Square, Trace, TraceEvent } from '../search/trace.ts';
import { recordTarget, type TraceLimits, type TraceTarget } from '../search/trace-target.ts';
import { createEmptyBoard } from './board.ts';
import { Checker } from './checker.ts';
import { QUEENS_STRATEGIES } from './registry.ts';
import type { QueensStrategy } from './strategy.ts';

export const TRACEABLE_STRATEGIES: readonly QueensStrategy[] = QUEENS_STRATEGIES.filter(
  ({ isTraceable }) => isTraceable,
);

export function traceQueens(strategy: QueensStrategy, n: number, limits: TraceLimits): Trace {
  return { strategy: strategy.name, size: n, ...recordTarget(createTraceTarget(strategy, n), limits) };
}

function isAttack(rowDistance: number, columnDistance: number): boolean {
  return columnDistance === 0 || Math.abs(columnDistance) === Math.abs(rowDistance);
}

function createTraceTarget(strategy: QueensStrategy, n: number): TraceTarget<TraceEvent> {
  const checker = new Checker(n);
  /** In placement order. */
  const queens: Square[] = [];
  return {
    minValue: 0,
    maxValue: n - 1,
    slotCount: n,
    runSearch: (meter) => strategy.search?.(createEmptyBoard(n), meter),
    areConflicting: (first, second) => isAttack(first.slot - second.slot, first.value - second.value),
    describeSolutionError: (columns) =>
      checker.isSolution(columns)
        ? undefined
        : `[${columns.join(', ')}] is not the 0-based columns of ${n} non-attacking queens`,
    createPlaceEvent(slot, value) {
      const square = { row: slot + 1, column: value + 1 };
      queens.push(square);
      return { event: 'place', ...square };
    },
    createRejectEvent(slot, value) {
      const [row, column] = [slot + 1, value + 1];
      const by = queens.find((queen) => isAttack(queen.row - row, queen.column - column));
      return by && { event: 'reject', row, column, reason: by.column === column ? 'column' : 'diagonal', by };
    },
    createUndoEvent: () => ({ event: 'undo', ...(queens.pop() as Square) }),
    createSolutionEvent: (columns) => ({
      event: 'solution',
      solution: Array.from(columns, (column) => column + 1).join(' '),
    }),
  };
}
