import type { Move, Square, Trace, TraceEvent } from '../../search/trace.ts';
import { escapeControlCharacters } from '../../util/escape.ts';
import { describeEvent, formatMoveValue, formatOutcome, formatTitle, parseSolution } from './labels.ts';

/** Yields one board per group of steps: undo steps, then rejections, then a placement or a dead end. */
export function* renderTraceText(trace: Trace): Generator<string> {
  const { events, size, sudoku } = trace;
  const cellTexts = sudoku?.givens.map((digit) => sudoku.symbols[digit - 1] ?? '.') ?? Array(size * size).fill('.');
  const legend = sudoku ? '[ ] is the cell being tried' : 'x is a rejected square';
  yield `${formatTitle(trace)}, by ${escapeControlCharacters(trace.strategy)}. Squares are (row,column), and ${legend}.\n\n`;

  const getCellIndex = ({ row, column }: Square): number => (row - 1) * size + column - 1;
  const formatCellText = (move: Move): string => (sudoku ? formatMoveValue(trace, move) : 'Q');
  const numberWidth = String(events.length).length;
  let lines: string[] = [];
  let rejected: number[] = [];
  let currentCell = -1;
  for (const [index, step] of events.entries()) {
    lines.push(`${String(index + 1).padStart(numberWidth)}. ${describeEvent(trace, step)}`);
    if (step.event !== 'solution') currentCell = getCellIndex(step);
    if (step.event === 'place') cellTexts[currentCell] = formatCellText(step);
    if (step.event === 'undo') cellTexts[currentCell] = '.';
    if (step.event === 'reject' && !sudoku) rejected.push(currentCell);
    if (!endsStepGroup(step, events[index + 1])) continue;
    const shown = cellTexts.map((cellText, cell) => (rejected.includes(cell) ? 'x' : cellText));
    if (step.event === 'solution') {
      for (const move of parseSolution(trace, step.solution)) shown[getCellIndex(move)] = formatCellText(move);
    }
    yield `${joinColumns(renderBoard(trace, shown, sudoku ? currentCell : -1), lines)}\n\n`;
    [lines, rejected] = [[], []];
  }
  yield `${escapeControlCharacters(formatOutcome(trace))}\n`;
}

function endsStepGroup({ event }: TraceEvent, next?: TraceEvent): boolean {
  if (!next || event === 'solution') return true;
  return event === 'place' ? next.event !== 'solution' : event === 'reject' && next.event === 'undo';
}

/** Returns equal-length lines with row and column numbers, box separators, and brackets around `bracketedCell`. */
function renderBoard({ size, sudoku }: Trace, cellTexts: string[], bracketedCell: number): string[] {
  const [boxRows, boxColumns] = sudoku?.box ?? [size, size];
  const width = String(size).length;
  const renderLine = (label: string, cells: string[], boxSeparator: string, bracketedColumn = -1): string => {
    let text = `${label.padStart(width)} `;
    for (const [column, cell] of cells.entries()) {
      const startsBox = column % boxColumns === 0;
      const gap = column > 0 && column - 1 === bracketedColumn ? ']' : ' ';
      const cellText = column === bracketedColumn ? `[${cell}` : cell;
      if (startsBox && column > 0) text += `${gap}${boxSeparator}`;
      text += cellText.padStart(width + 1, ' ').replace(/^ /, startsBox ? ' ' : gap);
    }
    return text + (bracketedColumn === size - 1 ? ']' : ' ');
  };
  const numbers = Array.from({ length: size }, (_, index) => String(index + 1));
  const separatorLine = renderLine('', numbers, '+').replace(/[^+]/g, (_, index) => (index > width ? '-' : ' '));
  const rows = numbers.flatMap((number, row) => {
    const bracketedColumn = Math.floor(bracketedCell / size) === row ? bracketedCell % size : -1;
    const cells = renderLine(number, cellTexts.slice(row * size, (row + 1) * size), '|', bracketedColumn);
    return row > 0 && row % boxRows === 0 ? [separatorLine, cells] : [cells];
  });
  return [renderLine('', numbers, ' '), ...rows];
}

function joinColumns(board: string[], steps: string[]): string {
  const blank = ' '.repeat(board[0].length);
  const stepLines = ['', ...steps];
  return Array.from({ length: Math.max(board.length, stepLines.length) }, (_, index) =>
    `${board[index] ?? blank}   ${stepLines[index] ?? ''}`.trimEnd(),
  ).join('\n');
}
