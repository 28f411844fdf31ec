// Reads the values of typed records: nested fields, chat messages, and their text.

/** UTF-8 text that is not yet decoded. A bare `Uint8Array` is a list of cells. */
export class Utf8Text {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  toJSON(): string {
    return Buffer.from(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length).toString();
  }
}

export const MAX_NESTING_DEPTH = 64;
export const NESTING_LIMIT_MESSAGE = `the nesting is deeper than the limit of ${MAX_NESTING_DEPTH} levels`;
/** The items of a list of objects that are offered as fields, as in `choices.0.text`. */
const MAX_INDEXED_ITEM_COUNT = 8;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !isList(value) && !(value instanceof Utf8Text);
}

function getMessageRole(message: unknown): string {
  return isObject(message) ? stringifyValue(message.role ?? message.from) : '';
}

export function isMessageList(value: unknown): boolean {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((item) => getMessageRole(item) && getMessageContent(item) !== undefined)
  );
}

function getMessageContent(message: Record<string, unknown> | undefined): unknown {
  const content = message?.content ?? message?.value;
  if (!Array.isArray(content) || !content.every(isObject)) return content;
  return content.map(({ text }) => stringifyValue(text)).join('\n');
}

/** The keys of a value's nested fields. Those of a list of chat messages are its roles. */
export function listNestedKeys(value: unknown): string[] {
  if (isObject(value)) return Object.keys(value);
  if (!Array.isArray(value) || !isObject(value[0])) return [];
  if (isMessageList(value)) return [...new Set(value.map(getMessageRole))];
  return Object.keys(value.slice(0, MAX_INDEXED_ITEM_COUNT));
}

/** A role selects the content of its last message. */
export function getNestedValue(root: unknown, path: readonly string[]): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null) return undefined;
    if (Object.hasOwn(value, key)) value = (value as Record<string, unknown>)[key];
    else if (Array.isArray(value)) value = getMessageContent(value.findLast((item) => getMessageRole(item) === key));
    else return undefined;
  }
  return value;
}

function replaceNonJsonValue(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (typeof value !== 'bigint') return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

export function stringifyValue(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (value instanceof Utf8Text) return value.toJSON();
  if (value instanceof Date) return value.toJSON() ?? '';
  return typeof value === 'object' ? JSON.stringify(value, replaceNonJsonValue) : String(value);
}

/** As `stringifyValue`, but in a list an empty string is a blank cell and a space in a row is one too. */
export function stringifyGrid(value: unknown): string {
  if (!isList(value)) return stringifyValue(value);
  const items = Array.from(value, (item) => {
    const text = stringifyGrid(item);
    if (text.length === value.length && text.length > 3 && !isList(item)) return text.replaceAll(' ', '.');
    return text.trim() === '' ? 'null' : text;
  });
  return `[${items.join()}]`;
}
