import { escapeCsvField } from '../../util/escape.ts';
import type { Table } from '../table.ts';
import { writeRows } from './columns-kernel.ts';
import { encodeValues, type TextEncoding } from './text-values.ts';

export const listSeparator = ' ';

const ENCODING: TextEncoding = {
  encodeValue: (value) => escapeCsvField(Array.isArray(value) ? value.join(listSeparator) : String(value ?? '')),
  usesQuotes: false,
  listSeparator,
};

export function encodeHeader(columnNames: readonly string[]): string {
  return `${columnNames.map(escapeCsvField).join(',')}\n`;
}

export function encodeRows({ columns, rowCount }: Table): Uint8Array {
  const fields = columns.map(({ values }, index) => ({
    prefix: index === 0 ? '' : ',',
    values: encodeValues(values, rowCount, ENCODING),
  }));
  return writeRows(fields, rowCount, { nullText: '', rowSuffix: '\n' });
}
