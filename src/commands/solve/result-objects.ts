import { formatGrids } from '../../io/writers/columns-kernel.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import { VERDICTS, type Verdict } from '../../sudoku/results.ts';
import { hasSolution, STATUS_CODE, STATUSES, type Status } from '../../sudoku/status.ts';
import type { VerifiedResults } from './verify.ts';

/** One puzzle's result, or under `all` one of its solutions. */
export interface SolveResult {
  /** The 1-based input line where the puzzle starts, or its 1-based index among the grids passed in. */
  line: number;
  /** The puzzle, with `.` for a blank; null if it is unreadable. */
  puzzle: string | null;
  /** Checked against the rules and the givens. */
  solution: string | null;
  /** The outcome, as in the `status` column. */
  status: Status;
  /** The number of solutions found before the search stopped. */
  solutions: number;
  /** The size of the search, in the strategy's unit. */
  nodes: number;
  /** The nodes at which another legal choice remained. */
  guesses: number;
  /** The reason for the status. */
  note?: string;
  /** The result of checking the answer supplied in the input. */
  verdict?: Verdict;
  /** The values of the input columns selected by `keep`. */
  kept?: Record<string, string>;
}

export function createResultObjects(results: VerifiedResults, layout: { kept: string[] }): SolveResult[] {
  const { puzzles, lines, answers, codes, notes, verdicts, kept } = results;
  const { cellCount } = getGeometry(puzzles.box);
  const length = codes.length * cellCount;
  const givens = formatGrids(puzzles.cells.subarray(0, length), `.${results.symbols}`);
  const solutions = formatGrids(answers.grids.subarray(0, length), `.${results.symbols}`);
  const objects: SolveResult[] = [];
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    const start = row * cellCount;
    objects.push({
      line: lines[row],
      puzzle: code === STATUS_CODE.unreadable ? null : givens.slice(start, start + cellCount),
      solution: hasSolution(code) ? solutions.slice(start, start + cellCount) : null,
      status: STATUSES[code],
      solutions: code === STATUS_CODE.error ? 0 : answers.found[row],
      nodes: code === STATUS_CODE.unreadable ? 0 : answers.nodes[row],
      guesses: answers.guesses[row],
    });
  }
  for (const [row, note] of notes) objects[row].note = note;
  if (verdicts) for (const [row, object] of objects.entries()) object.verdict = VERDICTS[verdicts[row]];
  if (kept) {
    const bytes = Buffer.from(kept.bytes.buffer, kept.bytes.byteOffset, kept.bytes.length);
    let span = 0;
    const readNextValue = (): string => bytes.toString('utf8', kept.spans[span++], kept.spans[span++]);
    for (const object of objects) object.kept = Object.fromEntries(layout.kept.map((name) => [name, readNextValue()]));
  }
  return objects;
}
