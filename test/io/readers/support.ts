import { join } from 'node:path';
import { loadReader } from '../../../src/io/formats.ts';
import { openSource } from '../../../src/io/source.ts';
import { createTemporaryDirectory } from '../../support/command.ts';
import { createPuzzleRows, formatGrid } from '../../support/puzzles.ts';

const ANSWER_STATES = ['missing', 'malformed'];

export const ROWS = createPuzzleRows(4);
export const [PUZZLE_A, PUZZLE_B, PUZZLE_C] = ROWS.map(({ puzzle }) => puzzle);
export const [SOLUTION_A, SOLUTION_B] = ROWS.map(({ solution }) => solution);

export const replaceDotsWithZeros = (grid) => grid.replaceAll('.', '0');
export const splitText = (text, length = Math.sqrt(text.length)) => text.match(new RegExp(`.{${length}}`, 'g'));
export const toNumberArray = (grid) => Array.from(replaceDotsWithZeros(grid), (cell) => Number.parseInt(cell, 36));
export const toNestedArray = (grid) => splitText(grid).map(toNumberArray);
export const formatAsSpreadsheet = (grid) =>
  splitText(grid)
    .map((row) => Array.from(row, (cell) => (cell === '.' ? '' : cell)).join())
    .join('\n');

export function formatWithBorders(grid) {
  const rows = splitText(grid).map((row) =>
    splitText(row, 3)
      .map((box) => [...box].join(' '))
      .join(' | '),
  );
  return [0, 3, 6].map((top) => rows.slice(top, top + 3).join('\n')).join('\n------+-------+------\n');
}

/** Each row as `{ line, puzzle | error, answer?, kept? }`, with grids in 1-9A-P whatever the input's symbols. */
export function listRows(runs, layout) {
  return [runs].flat().flatMap((rows) => listRunRows(rows, layout));
}

function listRunRows({ batch, symbols, lines, unreadable, answers, kept }, layout) {
  const cellCount = symbols.length ** 2;
  const formatRowGrid = (cells, row) => formatGrid(cells.subarray(row * cellCount, (row + 1) * cellCount));
  const getKeptValue = (span) =>
    Buffer.from(kept.bytes.subarray(kept.spans[2 * span], kept.spans[2 * span + 1])).toString();
  return Array.from({ length: batch.count }, (_, row) => ({
    line: lines[row],
    ...(unreadable.has(row) ? { error: unreadable.get(row) } : { puzzle: formatRowGrid(batch.cells, row) }),
    ...(answers && { answer: ANSWER_STATES[answers.states[row]] ?? formatRowGrid(answers.cells, row) }),
    ...(kept && { kept: layout.kept.map((_, column) => getKeptValue(row * layout.kept.length + column)) }),
  }));
}

export function writeInputFile(content) {
  return join(createTemporaryDirectory({ 'in.txt': content }), 'in.txt');
}

/** Appends to `rows` incrementally, so the caller can inspect them after an error. */
export async function readInput(input, options = {}, rows = []) {
  const source = await openSource(input, options);
  const layout = structuredClone(source.layout);
  const { decodeChunk } = await loadReader(source.format);
  for await (const chunk of source.readChunks()) {
    for (const row of listRows(decodeChunk(structuredClone(chunk), layout), layout)) rows.push(row);
  }
  return { rows, layout, source };
}

export async function readRows(content, options = {}) {
  return (await readInput(writeInputFile(content), options)).rows;
}

export async function readPuzzles(content, options = {}) {
  return (await readRows(content, options)).map(({ puzzle, error }) => puzzle ?? error);
}
