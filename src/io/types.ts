import type { Box } from '../sudoku/geometry.ts';
import type { Batch } from '../sudoku/strategy.ts';
import type { FieldSample, SelectedFields } from './readers/records/select-fields.ts';

/** Overrides for input layout detection. */
export interface ReadOptions {
  /** The name or 1-based index of the puzzle column. */
  column?: string | number;
  /** The name or 1-based index of the column of answers to verify. */
  answers?: string | number;
  /** The side length of the grids, such as 9. Default: detected from the cell count. */
  size?: number;
  /** The row and column counts of a box. */
  box?: Box;
  /** The characters for digits 1, 2, 3, ... */
  symbols?: string;
  /** Subtracted from every numeric cell, for token arrays in which a blank is not 0. */
  offset?: number;
  /** The input columns to copy to the output. */
  keep?: readonly string[] | 'all';
}

/** What the commands add to the public options. */
export interface SourceOptions extends ReadOptions {
  /** The column of the option `by`, which is decoded as a kept column. One named `difficulty` is optional. */
  groupColumn?: string;
  /** Replaces the choice of fields in typed records, for an answers file. */
  selectFields?(sample: FieldSample, options: SourceOptions): SelectedFields;
}

/** A record holds one puzzle, in one field or in a field for each cell. Columns count from 0. */
export interface TableFormat {
  kind: 'table';
  /** A space matches any sequence of spaces. */
  delimiter: string;
  /** The column names; empty if there is no header. */
  header: string[];
  /** The most frequent field count per record, and the field count per grid. */
  fieldCount: number;
  gridFieldCount: number;
  puzzle: number;
  answers?: number;
  kept: number[];
}

/** A top-level field by its index, and the keys that lead to a field nested in it. */
export interface FieldReference {
  index: number;
  path: string[];
}

/** The fields of typed records that become rows. */
export interface RecordSelection {
  /** The top-level fields that are read, in ascending order. */
  fieldIndices: number[];
  /** 1, or the cell count if a grid has a field for each cell. */
  gridFieldCount: number;
  puzzle: FieldReference;
  answers?: FieldReference;
  kept: FieldReference[];
}

/** A line holds one JSON object. */
export interface JsonFormat {
  kind: 'json';
  /** The keys of the top-level fields. */
  keys: string[];
  selection: RecordSelection;
}

/** A binary file stores each field as a column. */
export interface ColumnsFormat {
  kind: 'columns';
  /** For messages. */
  inputName: string;
  selection: RecordSelection;
}

/** A line holds one row of a grid. */
export interface BlockFormat {
  kind: 'block';
  /** Set where an empty field is a blank. A space means that cells have fixed positions, and a space is a blank. */
  delimiter?: string;
  /** With a delimiter, the fields in a line, margins included. */
  fieldCount: number;
  /** The content to the left of each row. */
  margin: 'none' | 'empty' | 'label';
  /** The maximum number of consecutive empty lines inside a grid. */
  maxBlankLines: number;
}

/** The layout detected from a sample of the input. It is cloned to workers with each chunk. */
export interface InputLayout {
  /** The sample's most frequent size and alphabet, which decode fastest. A record may have others. */
  box: Box;
  /** The output symbols for digits 1, 2, 3, ...: one ASCII character each. */
  symbols: string;
  hasAnswers: boolean;
  /** The name of the answer column. */
  answerName?: string;
  /** The options that apply to every record. */
  options?: Pick<ReadOptions, 'size' | 'symbols' | 'offset'>;
  /** Every size in the sample. */
  sampledSizes?: number[];
  /** A line of another size may be a truncated one, unless its solution is unique. Undefined accepts every size. */
  trustedSizes?: number[];
  /** Set for a document, where a row's line is its record number. */
  numbersRecords?: boolean;
  /** The names of the kept columns. */
  kept: string[];
  /** The positions of the grids among the kept columns; -1 or undefined for one that is not kept as a column. */
  keptGridIndices?: { puzzle: number; answers: number };
  /** The position of `groupColumn` among the kept columns. If `keep` does not select it, it is last and hidden. */
  groupColumn?: { keptIndex: number; isHidden: boolean };
  /** The rows have only `answerTexts`. */
  isAnswerFile?: boolean;
  /** The characters that represent a blank. */
  blanks: string;
  /** Undefined for grids passed to the library as values. */
  format?: TableFormat | JsonFormat | BlockFormat | ColumnsFormat;
}

/** Whole records, as their reader encodes them. Every row in it starts on a line from `firstLine` up to, but not including, `endLine`. */
export interface Chunk {
  bytes: Uint8Array;
  firstLine: number;
  endLine: number;
}

/** Identifies the content of an input. For a file of columns, it covers the columns that are read. */
export interface Digest {
  /** The byte count, before decompression. */
  bytes: number;
  /** The SHA-256 of those bytes, in hexadecimal. */
  sha256: string;
}

export interface ChunkLimits {
  maxRowCount: number;
}

export interface PuzzleSource {
  /** For messages and the `file` column. */
  name: string;
  layout: InputLayout;
  /** `limits` is read again for each chunk, so the caller may update it. */
  readChunks(limits?: ChunkLimits): AsyncIterable<Chunk>;
  /** Estimates the fraction of the input before `line`. Undefined if the input length is unknown. */
  getProgress(line: number): number | undefined;
  /** The SHA-256 of the bytes read so far; it covers the whole input after the last chunk. */
  getDigest(): Digest;
  close(): Promise<void>;
}

export const ANSWER_MISSING = 0;
export const ANSWER_MALFORMED = 1;
export const ANSWER_GRID = 2;

/** Consecutive records of one size and alphabet. The arrays may be views that the next decoding overwrites. */
export interface Rows {
  /** One grid per row; the cells of an unreadable row are unspecified. */
  batch: Batch;
  /** The output symbols for digits 1, 2, 3, ... */
  symbols: string;
  /** The first line of each row, in ascending order. */
  lines: Float64Array;
  /** Error messages by row index. */
  unreadable: Map<number, string>;
  /** A grid for each row, meaningful where its state is `ANSWER_GRID`. */
  answers?: { states: Uint8Array; cells: Uint8Array };
  /** The unparsed answer of each record of an answers file. */
  answerTexts?: string[];
  /** The kept values, unquoted: for each row and kept column, a start and an end in `bytes`. */
  kept?: { bytes: Uint8Array; spans: Int32Array };
}
