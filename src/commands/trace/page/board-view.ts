import type { Move, Reason, Square, Trace } from '../../../search/trace.ts';
import { describeEvent, formatMoveValue, formatMoveVariable, parseSolution } from '../labels.ts';
import { createSvgElement } from './elements.ts';
import type { ProblemView } from './problem-view.ts';
import { getPathFromRoot, type TreeNode } from './tree.ts';

/** The variation selector prevents emoji rendering on mobile browsers. */
const QUEEN = '♛\ufe0e';

/** Renders a sudoku or a queens board as a table. A cell's `data-state` is its state at the current step. */
export class BoardView implements ProblemView {
  readonly #trace: Trace;
  readonly #cells: HTMLTableCellElement[] = [];
  readonly #attackOverlay: SVGElement;

  constructor(trace: Trace, container: HTMLElement) {
    this.#trace = trace;
    const { size, sudoku } = trace;
    const frame = Object.assign(document.createElement('div'), { id: 'frame' });
    const table = Object.assign(document.createElement('table'), {
      id: 'board',
      className: sudoku ? 'sudoku' : 'queens',
    });
    const viewBox = `0.5 0.5 ${size} ${size}`;
    this.#attackOverlay = createSvgElement('svg', { id: 'attack', 'aria-hidden': 'true', viewBox });
    frame.style.setProperty('--size', String(size));
    for (let row = 0; row <= size; row++) {
      const tableRow = table.insertRow();
      for (let column = 0; column <= size; column++) {
        if (row > 0 && column > 0) this.#addCell(tableRow.insertCell(), row, column);
        else tableRow.appendChild(document.createElement('th')).textContent = String(row + column || '');
      }
    }
    container.appendChild(frame).append(table, this.#attackOverlay);
  }

  describeStep(step: number): string {
    return describeEvent(this.#trace, this.#trace.events[step - 1]);
  }

  formatVariable(node: TreeNode): string {
    return formatMoveVariable(this.#trace, this.#getMove(node));
  }

  formatValue(node: TreeNode): string {
    return formatMoveValue(this.#trace, this.#getMove(node));
  }

  showStep(node: TreeNode, step: number): void {
    const { events, sudoku } = this.#trace;
    const texts = this.#cells.map((_, cell) => sudoku?.symbols[sudoku.givens[cell] - 1] ?? '');
    const states = this.#cells.map(() => '');
    const setCell = (move: Move, state: string): void => {
      texts[this.#indexOf(move)] = sudoku ? formatMoveValue(this.#trace, move) : state === 'reject' ? '' : QUEEN;
      states[this.#indexOf(move)] = state;
    };
    const current = events[step - 1];
    if (current?.event === 'solution') {
      for (const move of parseSolution(this.#trace, current.solution))
        if (!sudoku?.givens[this.#indexOf(move)]) setCell(move, 'solution');
    } else if (current) {
      // Queens: keep the earlier rejections in the current row marked.
      for (const sibling of sudoku ? [] : (node.parent?.children ?? []))
        if (sibling.isRejected && sibling.createdStep < step) setCell(this.#getMove(sibling), 'reject');
      for (const ancestor of getPathFromRoot(node).slice(1)) setCell(this.#getMove(ancestor), 'active');
      setCell(current, current.event);
    }
    this.#attackOverlay.replaceChildren();
    if (current?.event === 'reject') {
      states[this.#indexOf(current.by)] = 'blocker';
      if (!sudoku) this.#attackOverlay.append(createAttackLine(current.by, current));
    }
    for (const [index, cell] of this.#cells.entries()) {
      if (cell.textContent !== texts[index]) cell.textContent = texts[index];
      cell.classList.toggle('unit', current?.event === 'reject' && this.#isInUnit(current.reason, current, index));
      if (cell.dataset.state !== states[index]) cell.dataset.state = states[index];
    }
  }

  #getMove({ createdStep }: TreeNode): Move {
    return this.#trace.events[createdStep - 1] as Move;
  }

  #addCell(cell: HTMLTableCellElement, row: number, column: number): void {
    const { size, sudoku } = this.#trace;
    const [boxRows, boxColumns] = sudoku?.box ?? [size, size];
    cell.classList.toggle('dark', !sudoku && (row + column) % 2 === 1);
    cell.classList.toggle('given', Boolean(sudoku?.givens[this.#cells.length]));
    cell.classList.toggle('top', (row - 1) % boxRows === 0);
    cell.classList.toggle('left', (column - 1) % boxColumns === 0);
    this.#cells.push(cell);
  }

  /** Returns whether sudoku `cell` is in the same `unit` (row, column or box) as the square. */
  #isInUnit(unit: Reason, { row, column }: Square, cell: number): boolean {
    const { size, sudoku } = this.#trace;
    if (!sudoku) return false;
    const [rows, columns] = unit === 'box' ? sudoku.box : unit === 'row' ? [1, size] : [size, 1];
    const sameBand = Math.floor((row - 1) / rows) === Math.floor(cell / size / rows);
    return sameBand && Math.floor((column - 1) / columns) === Math.floor((cell % size) / columns);
  }

  #indexOf({ row, column }: Square): number {
    return (row - 1) * this.#trace.size + column - 1;
  }
}

/** Creates a line between two squares, inset at both ends so that it does not overlap their symbols. */
function createAttackLine(from: Square, to: Square): SVGElement {
  const [dx, dy] = [to.column - from.column, to.row - from.row];
  const insetRatio = 0.46 / Math.hypot(dx, dy);
  return createSvgElement('line', {
    x1: from.column + dx * insetRatio,
    y1: from.row + dy * insetRatio,
    x2: to.column - dx * insetRatio,
    y2: to.row - dy * insetRatio,
  });
}
