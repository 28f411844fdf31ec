// Detects the layout of a text file of answers. No line but a header is skipped, since records pair by position.
import type { SourceOptions } from '../../types.ts';
import { getGridValue } from '../records/decode.ts';
import { detectRecordLayout } from '../records/detect.ts';
import { containsProse } from '../records/free-text.ts';
import { getAnswerRank, isGridName } from '../records/select-fields.ts';
import { stringifyGrid } from '../records/values.ts';
import { isConsecutiveSequence } from '../text/block-rows.ts';
import { quoteExcerpt } from '../text/cells.ts';
import { splitRecords } from '../text/fields.ts';
import { getObjectValues, parseJsonLine } from '../text/json-lines.ts';
import { isJsonLines } from '../text/layout/detect-json.ts';
import type { InputSample } from '../text/layout/input-sample.ts';
import { rejectColumnOptions } from '../text/layout/options.ts';
import { detectGrid } from '../text/layout/shape.ts';
import { createAmbiguousFieldError, ID_NAME } from './select-field.ts';

const DELIMITERS = [',', '\t', ';', '|'];
/** Replaces a record that is empty or damaged, so that its verdict is `malformed`. */
const MALFORMED_RECORD = 'malformed';

export interface AnswerLayout {
  /** Set if a quoted field may span lines. */
  delimiter?: string;
  hasHeader?: boolean;
  columnName?: string;
  /** Returns the text of each record's answer. */
  extractAnswers(records: string[]): string[];
}

function detectJsonLayout(sample: InputSample, options: SourceOptions): AnswerLayout {
  const objects = sample.contentLines.map(({ text }) => parseJsonLine(text)).filter((item) => typeof item !== 'string');
  const keys = [...new Set(objects.flatMap(Object.keys))];
  const records = objects.map((object) => getObjectValues(object, keys));
  const { layout, selection } = detectRecordLayout({ inputName: sample.name, fieldNames: keys, records }, options);
  const { answerName = '' } = layout;
  const knownKeys = new Set(keys);
  const rejectLateAnswerKey = (key: string): void => {
    if (!knownKeys.has(key) && getAnswerRank(key) < getAnswerRank(answerName)) {
      throw createAmbiguousFieldError(`${sample.name} has both ${quoteExcerpt(answerName)} and ${quoteExcerpt(key)}`);
    }
  };
  const extractAnswer = (line: string): string => {
    const object = parseJsonLine(line);
    if (typeof object === 'string') return MALFORMED_RECORD;
    if (options.answers === undefined) Object.keys(object).forEach(rejectLateAnswerKey);
    return stringifyGrid(getGridValue(getObjectValues(object, keys), selection.puzzle, selection.gridFieldCount));
  };
  // A bare item of a JSON list has the implicit key `puzzle`.
  const columnName = answerName === 'puzzle' ? undefined : answerName;
  return { columnName, extractAnswers: (lines) => lines.map(extractAnswer) };
}

/** A refusal such as "No solution" or "Sorry, no answer" is a record. */
function isHeader(names: string[], secondRow: string[] | undefined, options: SourceOptions): boolean {
  if (names.some((name) => /\d{12}/.test(name) || detectGrid(name, options))) return false;
  if (names.length > 1 && /^[\d.]+$/.test(names[0])) return isConsecutiveSequence(names) && names.length > 25;
  const isKnownName = (name: string): boolean =>
    name.toLowerCase() === String(options.answers).toLowerCase() ||
    isGridName(name) ||
    (names.length > 1 && name !== '' && ID_NAME.test(name)) ||
    (/^(?!no|un)[\w.-]+$/i.test(name) && getAnswerRank(name) < Infinity);
  // pandas leaves the name of its index column empty, and numbers the rows from 0.
  if (names.some(isKnownName) || (names[0] === '' && secondRow?.[0] === '0')) return true;
  return names.length >= 16 && names.every((name) => /^[a-z][\w.-]*\d$/i.test(name));
}

function detectTableLayout(sample: InputSample, delimiter: string, options: SourceOptions): AnswerLayout | undefined {
  const texts = sample.readRecords(delimiter).map(({ text }) => text);
  const rows = splitRecords(texts, delimiter);
  const names = rows[0].map((name) => name.trim());
  const hasHeader = isHeader(names, rows[1], options);
  const body = rows.slice(+hasHeader).filter((fields) => fields.some(Boolean));
  const fieldCount = hasHeader ? names.length : Math.max(...body.map((fields) => fields.length));
  const records = body.filter((fields) => fields.length === fieldCount);
  const countGrids = (fields: string[]): number => fields.filter((field) => detectGrid(field, options)).length;
  const hasSeveralGrids = records.some((fields) => countGrids(fields) > 1);
  const hasGridColumn = records.length * 2 > body.length && records.some(countGrids);
  const isColumnSelected = /^\d+$/.test(String(options.answers));
  if (!hasHeader && options.answers !== undefined && !isColumnSelected) return undefined;
  if (fieldCount < 2 && !(hasHeader && !DELIMITERS.some((other) => texts[0].includes(other)))) return undefined;
  // Without a header, a delimiter may be the punctuation of a sentence.
  const mayBeProse = !hasHeader && !hasSeveralGrids && options.answers === undefined;
  if (mayBeProse && (!hasGridColumn || texts.some(containsProse))) return undefined;
  const fieldNames = hasHeader ? names : Array<string>(fieldCount).fill('');
  const { layout, selection } = detectRecordLayout({ inputName: sample.name, fieldNames, records }, options);
  const { puzzle: answerField, gridFieldCount } = selection;
  const extractAnswer = (fields: string[], record: string): string => {
    if (record.trim() === '') return MALFORMED_RECORD;
    const text =
      fields.length === fieldCount ? stringifyGrid(getGridValue(fields, answerField, gridFieldCount)) : undefined;
    if (mayBeProse) return text !== undefined && detectGrid(text, options) ? text : extractLineAnswer(record);
    if (text !== undefined) return text;
    // Unquoted delimiters can shift no field but the last without ambiguity.
    const isLastField = fields.length > fieldCount && answerField.index === fieldCount - 1 && !hasSeveralGrids;
    return isLastField ? fields.slice(answerField.index).join(delimiter) : MALFORMED_RECORD;
  };
  return {
    delimiter,
    hasHeader,
    columnName: layout.answerName,
    extractAnswers: (lines) => splitRecords(lines, delimiter).map((fields, row) => extractAnswer(fields, lines[row])),
  };
}

function extractLineAnswer(line: string): string {
  return /^\s*(null|none|nan|n\/?a|[\s,;"]*)\s*$/i.test(line) ? MALFORMED_RECORD : line;
}

export function detectAnswerLayout(sample: InputSample, options: SourceOptions): AnswerLayout {
  if (isJsonLines(sample)) return detectJsonLayout(sample, options);
  for (const delimiter of sample.contentLines.length > 0 ? DELIMITERS : []) {
    const layout = detectTableLayout(sample, delimiter, options);
    if (layout) return layout;
  }
  rejectColumnOptions({ answers: options.answers }, `${sample.name} has no header with that name`);
  return { extractAnswers: (lines) => lines.map(extractLineAnswer) };
}
