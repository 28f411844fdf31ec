import { UsageError } from '../../../../util/errors.ts';
import type { ReadOptions, TableFormat } from '../../../types.ts';
import { type CellColumns, findCellColumns, isCellRow, resolveCellColumns } from '../../records/cell-columns.ts';
import { isRoundedGrid } from '../../records/rounding.ts';
import {
  type FieldSample,
  isGridName,
  resolveFieldIndex,
  sampleField,
  selectFields,
} from '../../records/select-fields.ts';
import { isConsecutiveSequence } from '../block-rows.ts';
import { parseCellTokens, tokenizeText } from '../cells.ts';
import { getGridText, splitRecords } from '../fields.ts';
import {
  hasCandidateEliminations,
  isComment,
  isEmpty,
  isSeparatorLine,
  isSpreadsheetError,
  PENCIL_MARKS_MESSAGE,
} from '../lines.ts';
import type { InputSample, LayoutCandidate, SampleRecord } from './input-sample.ts';
import { detectGrid, findMostFrequent } from './shape.ts';

const DELIMITERS = [',', ';', '\t', '|', ':', ' '];
/** Exceeds the width of any puzzle table, and limits the time spent on an invalid line. */
const MAX_COLUMNS = 4096;

/** More cells than a date or a count has digits, or a word that starts as only a grid does. */
const GRID_FRAGMENT =
  /[\d._]{15}|^(?!\d+\.\d+$|\d\d?\.\d\d?\.\d{4}$|20\d\d\.\d\d\.\d\d$)([\d.]*\.[\d.]*|0\d+|\d{9,})$|^[A-Z\d._*?x-]{30,}$|^[A-Z.]*\.\.[A-Z.]*$/;

interface SplitRecord extends SampleRecord {
  fields: string[];
}

/** The sample, split at one delimiter. `rows` are the records that contain a grid. */
interface TableCandidate {
  name: string;
  delimiter: string;
  records: SplitRecord[];
  rows: SplitRecord[];
  size: number;
  gridFieldCount: number;
  /** The first record names a grid's column, which decides the delimiter. */
  hasHeader?: boolean;
  /** Set for a table with a field for each cell. */
  cellColumns?: CellColumns;
}

function splitSampleRecords(records: SampleRecord[], delimiter: string): SplitRecord[] {
  const nonEmptyRecords = records.filter(({ text }) => !isEmpty(text));
  const texts = nonEmptyRecords.map(({ text }) => text);
  return splitRecords(texts, delimiter).map((fields, index) => ({
    ...nonEmptyRecords[index],
    fields: fields.slice(0, MAX_COLUMNS),
  }));
}

function mayBeRow({ text, fields }: SplitRecord): boolean {
  return !isComment(text) || (/^"?#[^\s\d.]*\d{0,9}$/.test(fields[0]) && fields[0] !== '#' && fields.length > 1);
}

function getMaxFieldCount(rows: SplitRecord[]): number {
  return rows.reduce((maxCount, { fields }) => Math.max(maxCount, fields.length), 0);
}

function detectGridPerField(
  name: string,
  records: SplitRecord[],
  delimiter: string,
  options: ReadOptions,
): TableCandidate | undefined {
  // Prose counts only below a header, since a line of prose also splits into fields at its spaces.
  const headerFields = ': '.includes(delimiter) ? [] : (records.find(mayBeRow)?.fields ?? []);
  const hasHeader =
    headerFields.length > 1 && headerFields.some((field) => isGridName(field) || field === options.column);
  const findGrids = ({ fields }: SplitRecord) =>
    hasHeader ? sampleField('', fields, options).grids : fields.map((field) => detectGrid(field, options));
  const getMaxGridSize = (record: SplitRecord): number =>
    mayBeRow(record) ? Math.max(0, ...findGrids(record).map((grid) => grid?.size ?? 0)) : 0;
  const sizes = records.map(getMaxGridSize);
  const rows = records.filter((_, row) => sizes[row] > 0);
  const size = findMostFrequent(sizes.filter(Boolean).sort((a, b) => b - a));
  return size ? { name, delimiter, records, rows, size, gridFieldCount: 1, hasHeader } : undefined;
}

function detectCellPerField(
  name: string,
  records: SplitRecord[],
  delimiter: string,
  options: ReadOptions,
): TableCandidate | undefined {
  const candidateRecords = records.filter(
    (record) => mayBeRow(record) && isCellRow(record.fields) && !isConsecutiveSequence(record.fields.slice(1)),
  );
  const count = findMostFrequent(candidateRecords.map(({ fields }) => fields.length));
  const matchingRecords = candidateRecords.filter(({ fields }) => fields.length === count);
  if (matchingRecords.length === 0) return undefined;
  const names =
    records.findLast(({ line, fields }) => line < candidateRecords[0].line && fields.length === count)?.fields ?? [];
  const cells = matchingRecords.map(({ fields }) => fields);
  const cellColumns = findCellColumns(cells, names, options.size);
  if (!cellColumns) return undefined;
  const gridFieldCount = cellColumns.size ** 2;
  const rows = matchingRecords.filter(({ fields }) =>
    cellColumns.startColumns.some((start) =>
      detectGrid(getGridText(fields, start, gridFieldCount, delimiter), options, delimiter),
    ),
  );
  return rows.length > 0
    ? { name, delimiter, records, rows, gridFieldCount, size: cellColumns.size, cellColumns }
    : undefined;
}

/** Whether a line resembles a part of a grid, which makes it a malformed row instead of a title. */
function isMalformedGridRow({ text, fields }: SplitRecord, { gridFieldCount }: TableCandidate): boolean {
  if (isSeparatorLine(text)) return false;
  if (isSpreadsheetError(text)) return true;
  if (gridFieldCount > 1) {
    // A spreadsheet pads a title with as many empty fields as a row has.
    const isTitle = !fields.some((field) => /^\s*(\d\d?|[.A-Z])\s*$/i.test(field));
    const cellShare = fields.filter((field) => /^\s*(\d\d?(\.0)?|[.A-Z])?\s*$/i.test(field)).length / fields.length;
    return !isTitle && fields.length > 2 && cellShare > 0.7 && !isConsecutiveSequence(fields.slice(1));
  }
  return fields.some((field) => isRoundedGrid(field) || GRID_FRAGMENT.test(tokenizeText(field).join('')));
}

function getHeaderNames({ fields }: SplitRecord): string[] {
  return fields.map((field, index) => (index === 0 ? field.replace(/^#\s*(?=\S)/, '') : field).trim());
}

/** The header is the last line above the rows to name a grid's column, or else to have a name for each column. */
function findHeader(
  precedingRecords: SplitRecord[],
  { rows, delimiter }: TableCandidate,
  options: ReadOptions,
): SplitRecord | undefined {
  const count = findMostFrequent(rows.map(({ fields }) => fields.length)) ?? 1;
  const requestedNames = [options.column, options.answers].map((name) => String(name).toLowerCase());
  const isKnown = (name: string): boolean => isGridName(name) || requestedNames.includes(name.toLowerCase());
  const headerCandidates = precedingRecords.filter((record) => {
    const names = getHeaderNames(record);
    // With a space delimiter, any sentence has several fields.
    if (isComment(record.text) || delimiter === ' ') return names.length === count && names.some(isKnown);
    return !isSeparatorLine(record.text) && (names.length >= count - 1 || names.filter(isKnown).length > 1);
  });
  const isFull = (record: SplitRecord): boolean =>
    getHeaderNames(record).filter(Boolean).length >= Math.min(count, Math.max(2, count - 1));
  const hasColumnNames = (record: SplitRecord): boolean =>
    isFull(record) &&
    (record.fields.some((name) => /\p{L}/u.test(name)) || isConsecutiveSequence(record.fields.slice(1)));
  const known = headerCandidates.filter((record) => getHeaderNames(record).some(isKnown));
  return (
    known.findLast(isFull) ?? headerCandidates.findLast((record) => count > 1 && hasColumnNames(record)) ?? known.at(-1)
  );
}

function resolveTableLayout(
  candidate: TableCandidate,
  options: ReadOptions,
): ReturnType<LayoutCandidate['resolveLayout']> {
  const { name, delimiter, records, rows, gridFieldCount } = candidate;
  const first =
    records.find((record) => record === rows[0] || (mayBeRow(record) && isMalformedGridRow(record, candidate))) ??
    rows[0];
  const header = findHeader(records.slice(0, records.indexOf(first)), candidate, options);
  const eliminations = rows.find(({ text }) => hasCandidateEliminations(text));
  if (eliminations)
    throw new UsageError(`${name}, line ${eliminations.line}: ${PENCIL_MARKS_MESSAGE}`, { code: 'invalid-input' });
  const fields = findMostFrequent(rows.map((row) => row.fields.length).sort((a, b) => a - b)) ?? 1;
  const names = header ? getHeaderNames(header) : [];
  // R gives the column of row names no name.
  if (names.length === fields - 1 && isGridName(names[0] ?? '') && !detectGrid(rows[0].fields[0], options))
    names.unshift('');
  const body = records.filter((record) => record.line >= first.line && mayBeRow(record));
  const count = Math.max(getMaxFieldCount(rows), names.length);
  const createSample = (startColumns: number[] = []): FieldSample => ({
    inputName: name,
    lines: body.map(({ line }) => line),
    fields: Array.from({ length: count }, (_, column) => {
      const fieldCount = startColumns.includes(column) ? gridFieldCount : 1;
      const texts = body.map(({ fields }) => getGridText(fields, column, fieldCount, delimiter));
      return sampleField(names[column] ?? '', texts, options, fieldCount > 1 ? delimiter : undefined);
    }),
  });
  const { cellColumns } = candidate;
  const firstColumn =
    cellColumns && options.column !== undefined
      ? resolveFieldIndex('column', options.column, createSample())
      : undefined;
  const startColumns = cellColumns && resolveCellColumns(name, cellColumns, firstColumn);
  const { layout, ...columns } = selectFields(createSample(startColumns), options, gridFieldCount);
  const format: TableFormat = {
    kind: 'table',
    delimiter,
    header: names,
    fieldCount: fields,
    gridFieldCount,
    ...columns,
  };
  return {
    layout: { ...layout, format },
    firstLine: header?.endLine ?? first.line,
    isAmbiguous: !hasRepeatedValues(candidate),
  };
}

/** A line of sixteen cells that repeats a value is no row of a 16x16 grid. */
function hasRepeatedValues({ rows, size, delimiter }: TableCandidate): boolean {
  const lines = rows.map(({ text }) => parseCellTokens(tokenizeText(text, delimiter), 16, 16));
  return size > 4 || lines.some((cells) => cells === undefined || /([1-4A-D]).*\1/i.test(cells));
}

function findBestCandidate(
  sample: InputSample,
  options: ReadOptions,
  respectsQuotes: boolean,
): TableCandidate | undefined {
  const content = sample.contentLines.map(({ text }) => text);
  const hasQuotes = respectsQuotes && content.some((text) => text.includes('"'));
  const present = DELIMITERS.filter((delimiter) => sample.lines.some(({ text }) => text.includes(delimiter)));
  // A delimiter that does not occur makes each line a single field.
  const absent = DELIMITERS.filter((delimiter) => !present.includes(delimiter)).slice(0, 1);
  const getDelimiterRank = (delimiter: string): number => Number(': '.includes(delimiter));
  let best: TableCandidate | undefined;
  const scoreCandidate = (candidate?: TableCandidate): number =>
    candidate ? candidate.rows.length * candidate.size : 0;
  for (const delimiter of [...present, ...absent].sort((a, b) => getDelimiterRank(a) - getDelimiterRank(b))) {
    const records = splitSampleRecords(hasQuotes ? sample.readRecords(delimiter) : sample.lines, delimiter);
    for (const detectCandidate of [detectCellPerField, detectGridPerField]) {
      const candidate = detectCandidate(sample.name, records, delimiter, options);
      if (!candidate) continue;
      const hasMoreFields = best?.rows[0].fields.length === 1 && candidate.rows[0].fields.length > 1;
      if (
        scoreCandidate(candidate) > scoreCandidate(best) ||
        (scoreCandidate(candidate) === scoreCandidate(best) && hasMoreFields)
      )
        best = candidate;
    }
    if (best?.hasHeader && best.rows.length * 2 >= records.length - 1) break;
    if (best && best.rows.length + 1 >= content.length && best.rows[0].fields.length > 1 && best.size > 4) break;
  }
  // An unbalanced quote may span every row; `Chunker` reports that error.
  return best ?? (hasQuotes ? findBestCandidate(sample, options, false) : undefined);
}

export function detectTableLayout(sample: InputSample, options: ReadOptions): LayoutCandidate | undefined {
  const candidate = findBestCandidate(sample, options, true);
  if (!candidate) return undefined;
  const coveredLineCount = candidate.rows.reduce((lines, { line, endLine }) => lines + endLine - line, 0);
  return { size: candidate.size, coveredLineCount, resolveLayout: () => resolveTableLayout(candidate, options) };
}
