import { createRequire } from 'node:module';
import type * as Csv from 'csv-parse/sync';

let csv: typeof Csv | undefined;

function parseCsv(text: string, delimiter: string): string[][] | undefined {
  // Loaded lazily, since most files have no row that needs it.
  csv ??= createRequire(import.meta.url)('csv-parse/sync') as typeof Csv;
  try {
    return csv.parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
    });
  } catch (error) {
    if (error instanceof csv.CsvError) return undefined;
    throw error;
  }
}

/** Splits complete records into fields. A record with an unclosed quote is split at every delimiter. */
export function splitRecords(records: readonly string[], delimiter: string): string[][] {
  const quotedRecords = records.filter((record) => record.includes('"'));
  // Use one parser for all records, since creating a parser costs more than parsing a record.
  const parsedRecords = quotedRecords.length > 1 ? parseCsv(quotedRecords.join('\n'), delimiter) : undefined;
  const parsed = parsedRecords?.length === quotedRecords.length ? parsedRecords.values() : undefined;
  return records.map((record) => {
    const unquoted = record.includes('"') ? (parsed?.next().value ?? parseCsv(record, delimiter)?.[0]) : undefined;
    const fields = unquoted ?? record.split(delimiter).map((field) => field.trimStart());
    return delimiter === ' ' ? fields.filter(Boolean) : fields;
  });
}

/** The text of the grid that starts in this column. */
export function getGridText(
  fields: readonly string[],
  column: number,
  gridFieldCount: number,
  delimiter: string,
): string {
  return gridFieldCount === 1 ? (fields[column] ?? '') : fields.slice(column, column + gridFieldCount).join(delimiter);
}
