// Finds the grids in prose, such as a prompt or a model's response.
import { getDefaultBox } from '../../../sudoku/geometry.ts';
import type { ReadOptions } from '../../types.ts';
import { normalizeToAscii, parseCellToken, tokenizeText } from '../text/cells.ts';
import { type DetectedGrid, detectGrid } from '../text/layout/shape.ts';
import { isSeparatorLine, splitLines } from '../text/lines.ts';

/** A word with the punctuation that ends it, a tag, or the end of a label. */
const PROSE = /\\?\b(?!null\b|None\b)[A-Za-z]?[a-z]{2,}\b[.!?*]*|<\/?\w{1,20}>|\*{0,2}[:=]\*{0,2}/;

/** Indented JSON has each cell on a line of its own. */
const INDENTED_CELL_BREAK = /(?<=[[,])\r?\n {1,40}(?=\d\d?,?\r?\n)/g;

export function containsProse(text: string): boolean {
  return /(^|[\s<\\])(?!null|None)[A-Za-z][a-z]+\b|```/.test(text);
}

/** Returns the content of the last `<answer>` block, which may lack its closing tag. */
export function findAnswerBlock(text: string): string | undefined {
  const parts = text.split(/<answer>/i);
  const block = parts.slice(1).findLast((part) => /<\/answer>/i.test(part)) ?? parts.slice(1).at(-1);
  return block?.split(/<\/answer>/i, 1)[0];
}

/** `text` may have emphasis marks around it and a full stop after it. */
function detectInlineGrid(text: string, options: ReadOptions): DetectedGrid | undefined {
  if (text.length < 16) return undefined;
  return (
    detectGrid(text, options) ??
    detectGrid(text.trim().replace(/^[*$]{1,2}|[*$]{1,2}\.?$|\.$/g, ''), options) ??
    undefined
  );
}

function parseRowCells(text: string): string | undefined {
  const tokens = tokenizeText(text.replace(/^\s*(\d\d?[.)] (?=\S{4}|\d )|- (?=\d))|&|\\\\|\*\*/g, ' '));
  const isGrouped = tokens.every((token) => token.length === tokens[0].length && !/^(null|None)$/.test(token));
  const cells = isGrouped ? tokens.join('') : tokens.map(parseCellToken).join('');
  return getDefaultBox(cells.length) ? cells : undefined;
}

/** Returns the grids that are written on one line or with a row on each line, in order. */
export function findGrids(text: string, options: ReadOptions): DetectedGrid[] {
  const grids: DetectedGrid[] = [];
  let rows: string[] = [];
  const flushRows = (): void => {
    const size = rows[0]?.length;
    // A table's header numbers its columns.
    if (rows.length === size + 1 && /^(0?123|ABC)/.test(rows[0])) rows.shift();
    for (let start = 0; rows.length % size === 0 && start < rows.length; start += size) {
      const grid = detectGrid(rows.slice(start, start + size).join(''), options);
      if (grid) grids.push(grid);
    }
    rows = [];
  };
  const unfoldedText = normalizeToAscii(text).replaceAll('\\n', '\n').replace(INDENTED_CELL_BREAK, '');
  for (const line of splitLines(unfoldedText)) {
    const parts = line.split(PROSE);
    const cells = isSeparatorLine(line) ? undefined : parts.map(parseRowCells).findLast(Boolean);
    const inlineGrids = parts.flatMap(
      (part) =>
        detectInlineGrid(part, options) ??
        part.split(/[\s"'`{}()[\],;]+/).flatMap((token) => detectInlineGrid(token, options) ?? []),
    );
    // A row of a 16x16 grid also has the cell count of a 4x4 grid.
    if (cells && (inlineGrids.length === 0 || (options.size ?? 4) === cells.length)) {
      if (rows.length > 0 && rows[0].length !== cells.length) flushRows();
      rows.push(cells);
    } else if (!(isSeparatorLine(line) || /^\s*\\hline\s*$/.test(line)) || rows.length % rows[0]?.length === 0) {
      flushRows();
      for (const grid of inlineGrids) grids.push(grid);
    }
  }
  flushRows();
  return grids;
}

/** Returns the distinct grids with blanks that a prompt contains. */
export function findPuzzles(text: string, options: ReadOptions): DetectedGrid[] {
  const puzzles = containsProse(text) ? findGrids(text, options).filter(({ hasBlanks }) => hasBlanks) : [];
  return [...new Map(puzzles.map((grid) => [grid.cells, grid])).values()];
}
