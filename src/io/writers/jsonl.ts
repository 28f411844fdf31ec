import { stringifyJson } from '../../util/escape.ts';
import type { ColumnValues, Table } from '../table.ts';
import { writeRows } from './columns-kernel.ts';
import { encodeValues, type TextEncoding } from './text-values.ts';

export const listSeparator = ',';

/** What encloses the values that the columns kernel copies without delimiters. */
const DELIMITERS: Partial<Record<ColumnValues['type'], string>> = { utf8: '""', integerList: '[]' };
const ENCODING: TextEncoding = {
  // JSON.stringify throws on a bigint, and conversion to a number would lose precision.
  encodeValue: (value) => (typeof value === 'bigint' ? String(value) : stringifyJson(value)),
  usesQuotes: true,
  listSeparator,
};

export function encodeRows(table: Table): Uint8Array {
  return encodeObjects(table, '\n');
}

/** Writes `terminator` after every object. */
export function encodeObjects({ columns, rowCount }: Table, terminator: string): Uint8Array {
  let previousClosing = '';
  const fields = columns.map(({ name, values }, index) => {
    const [opening = '', closing = ''] = DELIMITERS[values.type] ?? '';
    const prefix = `${index === 0 ? '{' : `${previousClosing},`}${stringifyJson(name)}:${opening}`;
    previousClosing = closing;
    return { prefix, values: encodeValues(values, rowCount, ENCODING) };
  });
  return writeRows(fields, rowCount, { nullText: 'null', rowSuffix: `${previousClosing}}${terminator}` });
}
