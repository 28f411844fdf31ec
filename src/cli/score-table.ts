// The table that `solve --by` prints.
import type { SolveGroup } from '../commands/solve/summary.ts';
import { escapeControlCharacters } from '../util/escape.ts';
import { formatCount, formatCounts, formatInteger, formatPercent } from '../util/format.ts';

const MAX_ROW_COUNT = 100;
const MAX_VALUE_LENGTH = 40;

function formatCells({ value, puzzles, statuses, answers, accuracy }: SolveGroup): string[] {
  const excerpt = value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH - 3)}...` : value;
  const cells = [escapeControlCharacters(excerpt) || '(empty)', formatInteger(puzzles)];
  if (!answers) return [...cells, formatCounts(statuses)];
  const { correct, wrong, malformed, missing, blanks, blanksRight } = answers;
  return [
    ...cells,
    formatInteger(correct),
    accuracy === undefined ? '-' : formatPercent(correct, correct + wrong + malformed + missing),
    blanks === 0 ? '-' : formatPercent(blanksRight, blanks),
  ];
}

export function formatScoreTable(by: string, groups: readonly SolveGroup[]): string {
  const scoreNames = groups[0]?.answers ? ['correct', 'accuracy', 'cell accuracy'] : ['statuses'];
  const rows = [[by, 'puzzles', ...scoreNames], ...groups.slice(0, MAX_ROW_COUNT).map(formatCells)];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const padCell = (cell: string, column: number): string =>
    column === 0 || rows[0][column] === 'statuses' ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  const lines = rows.map((cells) => cells.map(padCell).join('  ').trimEnd());
  const omittedCount = groups.length - MAX_ROW_COUNT;
  if (omittedCount > 0) lines.push(`${formatCount(omittedCount, 'more group')}; --summary lists all`);
  return lines.join('\n');
}
