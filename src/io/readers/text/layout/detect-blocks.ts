// Evaluates each row-per-line format, and selects the one that yields the most complete grids.
import { type Box, getDefaultBox, MAX_SIZE, MIN_SIZE } from '../../../../sudoku/geometry.ts';
import { DEFAULT_SYMBOLS } from '../../../../sudoku/symbols.ts';
import { createOptionError, UsageError } from '../../../../util/errors.ts';
import type { BlockFormat, InputLayout, ReadOptions } from '../../../types.ts';
import { BLANKS } from '../alphabet.ts';
import { parseBlockLine, parseSpacedRow, tokenizeRow } from '../block-rows.ts';
import { BlockReader } from '../blocks.ts';
import { isSeparatorLine } from '../lines.ts';
import type { GridBlock } from '../row-sequence.ts';
import type { DetectedLayout, InputSample, LayoutCandidate } from './input-sample.ts';
import { rejectColumnOptions } from './options.ts';
import { findMostFrequent, inferFileLayout } from './shape.ts';

/** Empty columns that a spreadsheet may leave to the right of a grid. */
const MAX_RIGHT_MARGIN = 3;
const MAX_LINES = 400;

interface BlockLayoutCandidate {
  layout: InputLayout;
  format: BlockFormat;
  blocks: GridBlock[];
  validBlocks: GridBlock[];
  /** The cells of each valid row, including those outside a complete grid. */
  validRows: string[];
}

function* generateBlockFormats(lines: string[]): Generator<[size: number, Omit<BlockFormat, 'maxBlankLines'>]> {
  for (const delimiter of [',', ';', '\t', undefined, '|']) {
    const rows = lines
      .filter((text) => delimiter === undefined || text.includes(delimiter))
      .map((text) => tokenizeRow(text, delimiter))
      .filter((tokens) => tokens.join('').length >= (delimiter ? 1 : 4));
    const fields = findMostFrequent(rows.map((tokens) => tokens.length)) ?? 0;
    for (const margin of delimiter ? (['none', 'label', 'empty'] as const) : (['none', 'label'] as const)) {
      const first = margin === 'none' ? 0 : 1;
      const sizes = delimiter
        ? Array.from({ length: MAX_RIGHT_MARGIN + 1 }, (_, right) => fields - first - right)
        : [fields - first, findMostFrequent(rows.map((tokens) => tokens.slice(first).join('').length)) ?? 0];
      for (const size of new Set(sizes))
        if (getDefaultBox(size)) yield [size, { kind: 'block', delimiter, fieldCount: fields, margin }];
    }
  }
  const spacedLines = lines.filter((text) => text.includes('  ')).slice(0, MAX_SIZE);
  for (let size = MIN_SIZE; size <= MAX_SIZE; size++) {
    if (getDefaultBox(size) && spacedLines.some((text) => parseSpacedRow(text, size)))
      yield [size, { kind: 'block', delimiter: ' ', fieldCount: size, margin: 'none' }];
  }
}

function* generateCandidates(sample: InputSample, options: ReadOptions): Generator<BlockLayoutCandidate> {
  const start = Math.max(
    0,
    sample.lines.findIndex(({ text }) => text === sample.contentLines[0]?.text),
  );
  const lines = sample.lines.slice(0, start + MAX_LINES).map(({ text }) => text);
  const content = sample.contentLines.slice(0, MAX_LINES).map(({ text }) => text);
  const isTruncated = !sample.isWholeInput || lines.length < sample.lines.length;
  const dashIsBlank = content.some((text) => text.includes('-') && !isSeparatorLine(text) && !/\p{L}{3}/u.test(text));
  for (const [size, shape] of generateBlockFormats(
    content.filter((text) => !isSeparatorLine(text) && text.length < 1000),
  )) {
    if (size !== (options.size ?? size)) continue;
    const box = options.box ?? (getDefaultBox(size) as Box);
    const symbols = options.symbols ?? DEFAULT_SYMBOLS.slice(0, size);
    for (const blanks of dashIsBlank ? [BLANKS.replace('-', ''), BLANKS] : [BLANKS.replace('-', '')]) {
      const layout = {
        box,
        symbols,
        blanks,
        hasAnswers: false,
        kept: [],
        options: { size: options.size, symbols: options.symbols },
      };
      const validRows = content
        .map((text) => parseBlockLine(text, 0, { ...shape, maxBlankLines: 0 }, layout))
        .flatMap((row) => (typeof row === 'object' && row.cells.length === size ? row.cells : []));
      for (const maxBlankLines of validRows.length > 0 ? [0, 1, 2, 3] : []) {
        const format = { ...shape, maxBlankLines };
        const { blocks } = new BlockReader(layout, format).readLines(lines, 1).endSequence(isTruncated);
        const validBlocks = blocks.filter(({ cells }) => cells.length === size * size);
        yield { layout, format, blocks, validBlocks, validRows };
        if (blocks.filter(({ error, likelyLines }) => !error || likelyLines).length * 2 >= blocks.length) break;
      }
    }
  }
}

/** Consecutive labels are strong evidence, so labelled lines have double weight. */
function countCoveredLines({ validBlocks, layout, format }: BlockLayoutCandidate): number {
  return validBlocks.length * layout.symbols.length * (format.margin === 'label' ? 2 : 1);
}

/** Whether the first grid's top row and left column are the labels of a smaller grid, with one mismatch. */
function misreadsLabelsAsCells({ validBlocks, layout, format }: BlockLayoutCandidate): boolean {
  const size = layout.symbols.length;
  if (validBlocks.length === 0 || format.margin === 'label' || size < 9 || !getDefaultBox(size - 1)) return false;
  const { cells } = validBlocks[0];
  return [DEFAULT_SYMBOLS, `0${DEFAULT_SYMBOLS}`].some((labels) => {
    const mismatches = Array.from(labels.slice(0, size - 1)).flatMap((label, index) =>
      [cells[index + 1], cells[(index + 1) * size]].filter((cell) => cell !== label),
    );
    return mismatches.length === 1;
  });
}

function resolveBlockLayout(
  { layout: candidateLayout, format, blocks, validBlocks }: BlockLayoutCandidate,
  sample: InputSample,
  options: ReadOptions,
): DetectedLayout {
  const { name } = sample;
  const hasStack = blocks.some(({ isStacked, likelyLines }) => isStacked || likelyLines);
  if (validBlocks.length === 0 && !hasStack)
    throw new UsageError(`${name}, ${blocks[0].error}`, { code: 'invalid-input' });
  rejectColumnOptions(options, `${name} has each grid over several lines`);
  if (options.offset)
    throw createOptionError('offset', `needs a grid in each record, but ${name} has each over several lines`);
  const size = candidateLayout.symbols.length;
  const grids = validBlocks.map(({ cells }) => ({ size, cells, hasBlanks: true }));
  const layout = grids.length > 0 ? inferFileLayout(name, grids, [], options) : candidateLayout;
  // If a dash is not a blank, a line of dashes is a separator.
  const blanks = candidateLayout.blanks.includes('-') ? layout.blanks : layout.blanks.replace('-', '');
  return { layout: { ...layout, blanks, format, trustedSizes: undefined }, firstLine: 1, hasStack };
}

/** `resemblesGridRows`: the lines contain values above 4 and few duplicates, like the rows of a large grid. */
export function detectBlockLayout(
  sample: InputSample,
  options: ReadOptions,
): (LayoutCandidate & { resemblesGridRows: boolean }) | undefined {
  const candidates = [...generateCandidates(sample, options)];
  const excludesValues = ({ format, validRows }: BlockLayoutCandidate): boolean =>
    format.margin !== 'label' &&
    candidates.some(
      (other) =>
        other.format.delimiter === (format.delimiter ?? '') &&
        other.format.margin === 'none' &&
        other.validRows.length > validRows.length + 1,
    );
  const [best] = candidates
    .filter(
      ({ blocks, validRows, layout }) =>
        blocks.length > 0 && validRows.length * 3 >= layout.symbols.length && validRows.length > 1,
    )
    .filter((candidate) => !misreadsLabelsAsCells(candidate) && !excludesValues(candidate))
    .sort((a, b) => countCoveredLines(b) - countCoveredLines(a) || b.validRows.length - a.validRows.length);
  // A larger sample may contain a valid grid.
  if (!best || (best.validBlocks.length === 0 && sample.canGrow)) return undefined;
  const size = best.layout.symbols.length;
  const rows = best.validRows;
  const rowsWithDuplicates = rows.filter((cells) => /([1-9A-W]).*\1/i.test(cells));
  const resemblesGridRows =
    rows.some((cells) => /[5-9A-W]/i.test(cells)) && rowsWithDuplicates.length * 2 < rows.length;
  return {
    size,
    coveredLineCount: Math.max(countCoveredLines(best), rows.length / 2),
    resemblesGridRows,
    resolveLayout: () => resolveBlockLayout(best, sample, options),
  };
}
