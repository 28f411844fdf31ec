// Labels shared by the text format and the page. This file runs in the browser, so it must not import Node.js modules.
import type { AnyTrace, ChoiceEvent, Move, Square, Trace, TraceEvent } from '../../search/trace.ts';
import type { Recording } from '../../search/trace-recorder.ts';
import { formatCount } from '../../util/format.ts';

export function formatTitle(trace: AnyTrace): string {
  if ('problem' in trace) return `${trace.problem}: ${trace.instance}`;
  const { size, sudoku } = trace;
  return sudoku ? `${size}x${size} sudoku` : formatCount(size, 'queen');
}

export function formatSquare({ row, column }: Square): string {
  return `(${row},${column})`;
}

/** Formats the value that a move assigns: a sudoku digit or a queen's column. */
export function formatMoveValue({ sudoku }: Trace, { column, digit }: Move): string {
  return sudoku && digit ? sudoku.symbols[digit - 1] : String(column);
}

export function describeEvent(trace: Trace, step: TraceEvent): string {
  if (step.event === 'solution') return trace.sudoku ? 'Solution: every cell is filled' : `Solution: ${step.solution}`;
  const move = trace.sudoku ? `${formatMoveValue(trace, step)} at ${formatSquare(step)}` : formatSquare(step);
  if (step.event !== 'reject') return `${step.event === 'place' ? 'Place' : 'Undo'} ${move}`;
  const { reason, by } = step;
  const blocker = trace.sudoku ? `${formatMoveValue(trace, step)} at` : 'queen on';
  return `Reject ${move}: same ${reason} as the ${blocker} ${formatSquare(by)}`;
}

const CHOICE_VERBS = { place: 'Place', reject: 'Reject', undo: 'Undo' };

export function describeChoiceEvent(step: ChoiceEvent): string {
  if (step.event === 'solution') return `Solution: ${step.solution}`;
  return `${CHOICE_VERBS[step.event]} ${step.variable} = ${step.value}`;
}

/** Formats the variable that a move assigns: a sudoku cell or a queen's row. */
export function formatMoveVariable({ sudoku }: Trace, move: Move): string {
  return sudoku ? formatSquare(move) : `row ${move.row}`;
}

/** Returns every move of a solution, including those that a plugin did not report. */
export function parseSolution({ size, sudoku }: Trace, solution: string): Move[] {
  if (!sudoku) return solution.split(' ').map((column, index) => ({ row: index + 1, column: Number(column) }));
  return [...solution].map((symbol, cell) => ({
    row: Math.floor(cell / size) + 1,
    column: (cell % size) + 1,
    digit: sudoku.symbols.indexOf(symbol) + 1,
  }));
}

export function formatOutcome({ events, nodes, solutions, end, error }: Recording<unknown>): string {
  const [steps, placements] = [formatCount(events.length, 'step'), formatCount(nodes, 'placement')];
  const counts = `${placements}, ${solutions === 0 ? 'no solution' : formatCount(solutions, 'solution')}`;
  return {
    solved: `First solution: ${steps}, ${placements}.`,
    exhausted: `Exhaustive search: ${steps}, ${counts}.`,
    cut: `Truncated at ${steps} (see --max-steps): ${counts} so far.`,
    timeout: `Timed out after ${steps} (see --timeout): ${counts} so far.`,
    error: `Failed after ${steps}: ${error}`,
  }[end];
}
