import {
  formatAsSpreadsheet,
  formatWithBorders,
  replaceDotsWithZeros,
  splitText,
  toNestedArray,
  toNumberArray,
} from './support.ts';

const BORDER = '+-------+-------+-------+';
const joinRows =
  (formatRow, separator = '\n', header = '') =>
  (rows) =>
    `${header}${rows.map(formatRow).join(separator)}\n`;
const formatBlock = ({ puzzle }) => splitText(puzzle).join('\n');
const formatFramed = (grid) =>
  `${BORDER}\n${formatWithBorders(grid).replace(/^.*$/gm, (line) => (line.includes('+') ? BORDER : `| ${line} |`))}\n${BORDER}`;

/** For each text layout, a function that formats a list of `{ puzzle, solution }` as a file. */
export const TEXT_FORMATS = {
  lines: joinRows(({ puzzle }) => puzzle),
  'lines with zeros': joinRows(({ puzzle }) => replaceDotsWithZeros(puzzle)),
  pairs: joinRows(({ puzzle, solution }) => `${puzzle},${solution}`, '\n', 'puzzle,solution\n'),
  'a table': joinRows(({ puzzle }, index) => `${index},${puzzle},easy`, '\n', 'id,puzzle,level\n'),
  'rated lines': joinRows(({ puzzle }) => `${puzzle} 7.2`),
  'a field for each cell': joinRows(({ puzzle }) => toNumberArray(puzzle)),
  'qqwing statistics': joinRows(({ puzzle }) => `${puzzle}\nNumber of Givens: 30\nDifficulty: Easy`),
  'JSON Lines': joinRows((row) => JSON.stringify(row)),
  'a JSON list': (rows) => JSON.stringify(rows, null, 1),
  'a JSON list of strings': (rows) =>
    JSON.stringify(
      rows.map(({ puzzle }) => puzzle),
      null,
      1,
    ),
  'a JSON list of arrays': (rows) =>
    `[\n${rows
      .map(
        ({ puzzle }) =>
          `[${toNestedArray(puzzle)
            .map((row) => `[${row}]`)
            .join(',\n')}]`,
      )
      .join(',\n')}\n]`,
  OpenSudoku: (rows) =>
    `<opensudoku>\n${joinRows(({ puzzle }) => `<game data="${replaceDotsWithZeros(puzzle)}"/>`)(rows)}</opensudoku>\n`,
  blocks: joinRows(formatBlock, '\n\n'),
  'labelled blocks': joinRows((row, index) => `Grid ${index}\n${formatBlock(row)}`),
  'blocks between rules': joinRows(formatBlock, '\n=========\n'),
  'a stack': joinRows(formatBlock),
  'a stack of drawings': joinRows(({ puzzle }) => formatWithBorders(puzzle)),
  'a stack of bands': joinRows(({ puzzle }) => formatWithBorders(puzzle).replace(/^-.*/gm, ''), '\n\n'),
  'framed drawings': joinRows(({ puzzle }) => formatFramed(puzzle)),
  'spaces for blanks': joinRows(({ puzzle }) => formatFramed(puzzle).replaceAll('.', ' '), '\n\n'),
  sheets: joinRows(({ puzzle }) => formatAsSpreadsheet(puzzle), '\n,,,,,,,,\n'),
  'a stack of sheets': joinRows(({ puzzle }) => formatAsSpreadsheet(puzzle)),
};

/** Each takes the lines, the index of one, and a fraction below 1. */
export const LINE_MUTATIONS = {
  delete: (lines, index) => lines.toSpliced(index, 1),
  duplicate: (lines, index) => lines.toSpliced(index, 0, lines[index]),
  join: (lines, index) => lines.toSpliced(index, 2, lines[index] + (lines[index + 1] ?? '')),
  truncate: (lines, index, fraction) =>
    lines.with(index, lines[index].slice(0, Math.max(lines[index].search(/\S/) + 1, fraction * lines[index].length))),
};
