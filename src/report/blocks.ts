// Report content, independent of the output format. Text is unescaped: each format escapes it.

export interface TableBlock {
  kind: 'table';
  columns: { title: string; align: 'left' | 'right' }[];
  rows: string[][];
}

export interface TextBlock {
  /** A `title` names a run; a `heading` names a section of a run. */
  kind: 'title' | 'heading' | 'text' | 'note' | 'warning';
  text: string;
}

export type Block = TableBlock | TextBlock;

export interface TableColumn<Row> {
  title: string;
  formatCell(row: Row): string | undefined;
  /** Default: right-aligned, for numbers. */
  align?: 'left';
}

/** Omits columns whose cells are all empty. */
export function createTable<Row>(rows: readonly Row[], columns: readonly TableColumn<Row>[]): TableBlock {
  const nonEmptyColumns = columns.filter((column) => rows.some((row) => column.formatCell(row)));
  return {
    kind: 'table',
    columns: nonEmptyColumns.map(({ title, align }) => ({ title, align: align ?? 'right' })),
    rows: rows.map((row) => nonEmptyColumns.map((column) => column.formatCell(row) ?? '')),
  };
}

export const createTitle = (text: string): TextBlock => ({ kind: 'title', text });
export const createHeading = (text: string): TextBlock => ({ kind: 'heading', text });
export const createParagraph = (text: string): TextBlock => ({ kind: 'text', text });
export const createNote = (text: string): TextBlock => ({ kind: 'note', text });
export const createWarning = (text: string): TextBlock => ({ kind: 'warning', text });
