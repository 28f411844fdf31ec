import type { Chunk, InputLayout, JsonFormat, Rows } from '../../types.ts';
import { NonFiniteFilter } from '../json/non-finite.ts';
import { decodeRecords } from '../records/decode.ts';
import { isObject, MAX_NESTING_DEPTH, NESTING_LIMIT_MESSAGE } from '../records/values.ts';
import { quoteExcerpt } from './cells.ts';
import { isComment, isSeparatorLine, splitLines, wrapInBuffer } from './lines.ts';

type JsonObject = Record<string, unknown>;

function isUnsafeInteger(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** Returns Infinity once `MAX_NESTING_DEPTH` is exceeded. */
function countUnsafeIntegers(container: object, depth: number): number {
  if (depth > MAX_NESTING_DEPTH) return Infinity;
  let count = 0;
  for (const value of Array.isArray(container) ? container : Object.values(container)) {
    if (typeof value === 'object' && value !== null) count += countUnsafeIntegers(value, depth + 1);
    else if (isUnsafeInteger(value)) count++;
  }
  return count;
}

/** Preserves the digits of a large integer, such as an id or an unquoted grid. */
function reviveLargeInteger(_key: string, value: unknown, context?: { source?: string }): unknown {
  return isUnsafeInteger(value) ? context?.source : value;
}

function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns the object on a line, or the reason why there is none. */
export function parseJsonLine(line: string): JsonObject | string {
  let objectText = line.startsWith('{') && line.endsWith('}') ? line : line.trim().replace(/^\[|[,\]]$/g, '');
  let value = tryParseJson(objectText);
  if (value === undefined && /NaN|Infinity/.test(line)) {
    objectText = new NonFiniteFilter().filterText(`${objectText}\n`);
    value = tryParseJson(objectText);
  }
  if (!isObject(value)) return 'the line is not a JSON object';
  const unsafeIntegerCount = countUnsafeIntegers(value, 1);
  if (unsafeIntegerCount === Infinity) return NESTING_LIMIT_MESSAGE;
  return unsafeIntegerCount > 0 ? JSON.parse(objectText, reviveLargeInteger) : value;
}

export function getObjectValues(object: JsonObject, keys: readonly string[]): unknown[] {
  return keys.map((key) => (Object.hasOwn(object, key) ? object[key] : undefined));
}

export function decodeJsonLines(chunk: Chunk, layout: InputLayout, { keys, selection }: JsonFormat): Rows[] {
  const records: unknown[][] = [];
  const lines: number[] = [];
  const errors = new Map<number, string>();
  const puzzleKey = keys[selection.puzzle.index];
  splitLines(wrapInBuffer(chunk.bytes).toString()).forEach((line, index) => {
    if (!line.startsWith('{') && (isSeparatorLine(line) || isComment(line))) return;
    const object = parseJsonLine(line);
    if (typeof object === 'string') errors.set(records.length, object);
    else if (!(puzzleKey in object)) errors.set(records.length, `the object has no ${quoteExcerpt(puzzleKey)}`);
    records.push(typeof object === 'string' ? [] : getObjectValues(object, keys));
    lines.push(chunk.firstLine + index);
  });
  return decodeRecords({ lines, records, errors }, layout, selection);
}
