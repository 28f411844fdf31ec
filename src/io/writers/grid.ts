// Renders each row as a comment line with its fields, followed by its last grid: the solution, or else the puzzle.
import type { Box } from '../../sudoku/geometry.ts';
import { escapeControlCharacters } from '../../util/escape.ts';
import type { GridValues, Table } from '../table.ts';
import { type TextSpans, writeRows } from './columns-kernel.ts';
import { encodeValues, type TextEncoding } from './text-values.ts';

const FIELD_ENCODING: TextEncoding = {
  encodeValue: (value) => escapeControlCharacters(String(value ?? '')),
  usesQuotes: false,
  listSeparator: ' ',
};
const NOTE_ENCODING: TextEncoding = {
  ...FIELD_ENCODING,
  encodeValue: (note) => (note === null ? '' : ` (${FIELD_ENCODING.encodeValue(note)})`),
};
const FIELD_PREFIXES = new Map(Object.entries({ file: ' ', line: ' line ', status: ': ', note: '' }));
const CELL_PLACEHOLDER = '?';

export function encodeRows({ columns, rowCount }: Table): Uint8Array {
  const grids = columns.flatMap(({ values }) => (values.type === 'grid' ? values : []));
  const fields = columns
    .filter(({ values }) => values.type !== 'grid')
    .map(({ name, values }, index) => ({
      prefix: (index === 0 ? '#' : '') + (FIELD_PREFIXES.get(name) ?? `, ${escapeControlCharacters(name)} `),
      values: encodeValues(values, rowCount, name === 'note' ? NOTE_ENCODING : FIELD_ENCODING),
    }));
  return writeRows([...fields, { prefix: '\n', values: drawGrids(grids, rowCount) }], rowCount, {
    nullText: '-',
    rowSuffix: '\n',
  });
}

/** Returns the text of an empty grid and the byte offset of each cell. */
function createGridTemplate([boxRows, boxColumns]: Box): { text: Buffer; cellOffsets: Int32Array } {
  const line = Array(boxRows).fill(Array(boxColumns).fill(CELL_PLACEHOLDER).join(' ')).join(' | ');
  const separator = line.replace(/[^|]/g, '-').replaceAll('|', '+');
  const text = Array(boxColumns).fill(`${line}\n`.repeat(boxRows)).join(`${separator}\n`);
  return { text: Buffer.from(text), cellOffsets: Int32Array.from(text.matchAll(/\?/g), ({ index }) => index) };
}

function drawGrids(grids: readonly GridValues[], rowCount: number): TextSpans {
  const { text, cellOffsets } = createGridTemplate(grids[0].box);
  const cellCount = cellOffsets.length;
  const symbolBytes = Buffer.from(grids[0].symbols);
  const bytes = Buffer.alloc(rowCount * text.length, text);
  const spanIndices = Int32Array.from({ length: rowCount }, (_, row) => row);
  const spans = new Int32Array(2 * rowCount);
  for (let row = 0; row < rowCount; row++) {
    const cells = grids.findLast(({ presenceMask }) => presenceMask[row])?.cells;
    if (!cells) continue;
    const start = row * text.length;
    for (let cell = 0; cell < cellCount; cell++) {
      bytes[start + cellOffsets[cell]] = symbolBytes[cells[row * cellCount + cell]];
    }
    spans[2 * row] = start;
    spans[2 * row + 1] = start + text.length;
  }
  return { type: 'spans', spanIndices, spans, bytes };
}
