import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { traceSearch } from '../../../src/commands/trace/trace.ts';
import { createEmptyBoard } from '../../../src/queens/board.ts';
import { QUEENS_STRATEGIES } from '../../../src/queens/registry.ts';
import { UNLIMITED } from '../../../src/search/limits.ts';
import { CountingMeter } from '../../../src/search/meter.ts';
import { SUDOKU_STRATEGIES } from '../../../src/sudoku/registry.ts';
import {
  createBatch,
  createMultiSolutionPuzzle,
  createUniquePuzzle,
  createUnsolvablePuzzle,
  findReferenceSolutions,
  formatGrid,
} from '../../support/puzzles.ts';

const filterEvents = (events, kind) => events.filter(({ event }) => event === kind);
const findStrategy = (strategies, strategyName) => strategies.find(({ name }) => name === strategyName);

/**
 * Replays a trace and checks that placements are legal, each rejection names a real conflict, each undo removes the
 * latest placement, and all values of a row or cell are tried in order before the search backtracks from it.
 */
function verifyTrace({ events, size, end }, { givens, getVariable, getValue, conflictChecks, formatBoard }) {
  const placed = [];
  const tried = [[]];
  const violations = [];
  const findConflicts = (move, other) =>
    Object.keys(conflictChecks).filter((reason) => conflictChecks[reason](move, other));
  for (const [index, step] of events.entries()) {
    const checkInvariant = (condition) => condition || violations.push({ index, step });
    const board = [...givens, ...placed];
    const currentAttempts = tried.at(-1);
    if (step.event === 'solution') checkInvariant(step.solution === formatBoard(board));
    else if (step.event === 'undo') {
      checkInvariant(tried.pop().length === (events[index - 1].event === 'solution' ? 0 : size));
      checkInvariant(JSON.stringify({ ...placed.pop(), event: 'undo' }) === JSON.stringify(step));
    } else {
      checkInvariant(
        getValue(step) === currentAttempts.push(step) && getVariable(step) === getVariable(currentAttempts[0]),
      );
      if (step.event === 'reject') {
        const blocker = board.find(({ row, column }) => row === step.by.row && column === step.by.column);
        checkInvariant(blocker && findConflicts(step, blocker).includes(step.reason));
      } else {
        checkInvariant(
          board.every((other) => getVariable(other) !== getVariable(step) && findConflicts(step, other).length === 0),
        );
        placed.push(step);
        tried.push([]);
      }
    }
  }
  expect(violations).toEqual([]);
  if (end === 'exhausted') expect(tried.map((values) => values.length)).toEqual([size]);
}

const sortRowMajor = (board) => board.toSorted((a, b) => a.row - b.row || a.column - b.column);

const QUEENS = {
  givens: [],
  getVariable: ({ row }) => row,
  getValue: ({ column }) => column,
  conflictChecks: {
    column: (a, b) => a.column === b.column,
    diagonal: (a, b) => a.row + a.column === b.row + b.column || a.row - a.column === b.row - b.column,
  },
  formatBoard: (board) => sortRowMajor(board).map(QUEENS.getValue).join(' '),
};

function createSudokuRules(grid, [rows, columns]) {
  const size = rows * columns;
  const getBoxKey = ({ row, column }) => `${Math.ceil(row / rows)},${Math.ceil(column / columns)}`;
  const cells = grid.map((digit, cell) => ({ row: Math.floor(cell / size) + 1, column: (cell % size) + 1, digit }));
  return {
    givens: cells.filter(({ digit }) => digit > 0),
    getVariable: ({ row, column }) => row * size + column,
    getValue: ({ digit }) => digit,
    conflictChecks: {
      row: (a, b) => a.digit === b.digit && a.row === b.row,
      column: (a, b) => a.digit === b.digit && a.column === b.column,
      box: (a, b) => a.digit === b.digit && getBoxKey(a) === getBoxKey(b),
    },
    formatBoard: (board) => formatGrid(sortRowMajor(board).map(({ digit }) => digit)),
  };
}

test('naive visits the 4-queens placements in the standard backtracking order', async () => {
  const { events, end } = await traceSearch({ queens: 4 });
  const squares = filterEvents(events, 'place').map(({ row, column }) => `(${row},${column})`);
  expect(squares.join(', ')).toBe('(1,1), (2,3), (2,4), (3,2), (1,2), (2,4), (3,1), (4,3)');
  expect(events.slice(1, 3)).toEqual([
    { event: 'reject', row: 2, column: 1, reason: 'column', by: { row: 1, column: 1 } },
    { event: 'reject', row: 2, column: 2, reason: 'diagonal', by: { row: 1, column: 1 } },
  ]);
  expect([events.at(-1), end]).toEqual([{ event: 'solution', solution: '2 4 1 3' }, 'solved']);

  const fullTrace = await traceSearch({ queens: 4 }, { all: true });
  expect(filterEvents(fullTrace.events, 'solution').map(({ solution }) => solution)).toEqual(['2 4 1 3', '3 1 4 2']);
});

describe.each(['naive', 'arrays', 'bitmask', 'mrv'])('queens by %s', (strategy) => {
  test.each([false, true])('yields a valid trace with one placement per node (all: %s)', async (all) => {
    for (const [index, solutions] of [1, 0, 0, 2, 10, 4, 40].entries()) {
      const traced = await traceSearch({ queens: index + 1 }, { strategy, all });
      const meter = new CountingMeter({ ...UNLIMITED, solutions: all ? Infinity : 1 });
      findStrategy(QUEENS_STRATEGIES, strategy).search(createEmptyBoard(index + 1), meter);
      verifyTrace(traced, QUEENS);
      expect(filterEvents(traced.events, 'place')).toHaveLength(meter.nodes);
      expect(traced).toMatchObject({ nodes: meter.nodes, guesses: meter.guesses });
      expect(filterEvents(traced.events, 'solution')).toHaveLength(all ? solutions : Math.min(1, solutions));
    }
  });

  test('yields a valid trace for the maximum board size', async () => {
    verifyTrace(await traceSearch({ queens: 32 }, { strategy, maxSteps: 3000 }), QUEENS);
  });
});

test.each(['naive', 'bitmask', 'mrv'])('sudoku by %s yields a valid trace with one placement per node', (strategy) => {
  const boxes = fc.constantFrom([2, 2], [2, 3], [3, 2], [3, 3]);
  const factories = fc.constantFrom(
    (seed, box) => createUniquePuzzle(seed, box).puzzle,
    createMultiSolutionPuzzle,
    createUnsolvablePuzzle,
  );
  const property = fc.asyncProperty(fc.nat(), boxes, factories, fc.boolean(), async (seed, box, createPuzzle, all) => {
    const grid = createPuzzle(seed, box);
    const traced = await traceSearch({ sudoku: formatGrid(grid) }, { strategy, all, box });
    const limits = { ...UNLIMITED, solutions: all ? Infinity : 1 };
    const { nodes, guesses } = findStrategy(SUDOKU_STRATEGIES, strategy).solve(createBatch([grid], box), limits);
    verifyTrace(traced, createSudokuRules(grid, box));
    expect([filterEvents(traced.events, 'place').length, traced.guesses]).toEqual([nodes[0], guesses[0]]);
    expect(filterEvents(traced.events, 'solution')).toHaveLength(
      findReferenceSolutions(grid, box, limits.solutions).length,
    );
  });
  return fc.assert(property, { seed: 11, numRuns: 20 });
});

test.each([false, true])('a truncated trace is a prefix of the full trace and has end "cut" (all: %s)', async (all) => {
  const fullTrace = await traceSearch({ queens: 4 }, { all });
  for (let maxSteps = 1; maxSteps <= fullTrace.events.length; maxSteps++) {
    const events = fullTrace.events.slice(0, maxSteps);
    expect(await traceSearch({ queens: 4 }, { all, maxSteps })).toMatchObject({
      events,
      nodes: filterEvents(events, 'place').length,
      solutions: filterEvents(events, 'solution').length,
      end: maxSteps < fullTrace.events.length ? 'cut' : fullTrace.end,
    });
  }
});
