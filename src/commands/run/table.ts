import { type CellValue, createTable, type Table } from '../../io/table.ts';
import type { InstanceOutcome } from '../../problems/user/solve.ts';

const COLUMNS = {
  instance: 'string',
  status: 'string',
  solution: 'string',
  solutions: 'integer',
  nodes: 'integer',
  guesses: 'integer',
  ms: 'float',
  note: 'string',
} as const;

const MAX_ROWS_PER_TABLE = 16_384;

/** A row for each listed solution, or one for an instance without any. */
export function* createOutcomeTables(results: readonly [{ label: string }, InstanceOutcome][]): Generator<Table> {
  let rows: Partial<Record<keyof typeof COLUMNS, CellValue>>[] = [];
  for (const [{ label: instance }, { status, solutionTexts, solutionCount, nodes, guesses, ms, note }] of results) {
    const counters = status === 'unreadable' ? {} : { nodes, guesses, ms: Number(ms.toFixed(3)) };
    const solutions = ['solved', 'unreadable', 'error'].includes(status) ? null : solutionCount;
    for (const solution of solutionTexts.length > 0 && status !== 'error' ? solutionTexts : [null]) {
      if (rows.length === MAX_ROWS_PER_TABLE) {
        yield createTable(COLUMNS, rows);
        rows = [];
      }
      rows.push({ instance, status, solution, solutions, note, ...counters });
    }
  }
  yield createTable(COLUMNS, rows);
}
