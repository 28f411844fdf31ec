// The format registry: the only mapping from names and file extensions to readers and writers.

import { extname } from 'node:path';
import { createOptionError, UsageError } from '../util/errors.ts';
import { formatChoices } from '../util/format.ts';
import { readSignature } from './input-paths.ts';
import type { Table } from './table.ts';
import type { Chunk, InputLayout, PuzzleSource, ReadOptions, Rows } from './types.ts';

/** The exports of a module that reads puzzles. */
export interface FormatReader {
  /** Runs on the main thread. `path` may be `-` for standard input. */
  openSource(path: string, options: ReadOptions): Promise<PuzzleSource>;
  /** Runs on any thread, and leaves `chunk` unchanged. Returns non-empty runs of one size and alphabet. */
  decodeChunk(chunk: Chunk, layout: InputLayout): Rows[];
}

/** Encoded rows, with what the footer needs to know about them. */
export interface EncodedGroup {
  bytes: Uint8Array;
  metadata: unknown;
}

export interface WrittenGroup {
  metadata: unknown;
  byteOffset: number;
}

/** The exports of a module that writes rows. */
export interface FormatWriter {
  /** The text before the first row. */
  encodeHeader?(columnNames: readonly string[]): string;
  /** Runs on any thread. The bytes own their buffer, so it can be transferred. */
  encodeRows(table: Table): Uint8Array | EncodedGroup;
  /** The text between the results of two `encodeRows` calls. */
  batchSeparator?: string;
  /** The character between the items of a list, in a text format. */
  listSeparator?: string;
  encodeFooter?(groups: readonly WrittenGroup[]): string | Uint8Array;
}

export type Compression = 'gzip' | 'zstd';

export interface RowEncoding<Format = RowFormat> {
  format: Format;
  compression?: Compression;
}

interface FormatDefinition {
  /** Besides the format's own name. */
  extensions?: readonly string[];
  /** Its footer lists every row group, so it can be neither resumed nor compressed as a whole. */
  hasRowGroups?: boolean;
  /** The first bytes of a file, which identify the format whatever its extension. */
  signature?: string;
  loadReader?(): Promise<FormatReader>;
  loadWriter?(): Promise<FormatWriter>;
}

/** Modules load on first use, which keeps start-up short. A format without a writer is rendered by its command. */
const FORMATS = {
  csv: { loadWriter: () => import('./writers/csv.ts') },
  jsonl: { extensions: ['ndjson'], loadWriter: () => import('./writers/jsonl.ts') },
  json: { loadWriter: () => import('./writers/json.ts') },
  parquet: {
    extensions: ['pq'],
    hasRowGroups: true,
    signature: 'PAR1',
    loadReader: () => import('./readers/binary/parquet.ts'),
    loadWriter: () => import('./writers/parquet.ts'),
  },
  numpy: { extensions: ['npy', 'npz'], signature: '\x93NUMPY', loadReader: () => import('./readers/binary/numpy.ts') },
  grid: { loadWriter: () => import('./writers/grid.ts') },
  text: { loadReader: () => import('./readers/text/reader.ts') },
  markdown: { extensions: ['md'] },
  html: { extensions: ['htm'] },
} as const satisfies Record<string, FormatDefinition>;

type NamesWithKey<Key extends keyof FormatDefinition> = {
  [Name in keyof typeof FORMATS]: Key extends keyof (typeof FORMATS)[Name] ? Name : never;
}[keyof typeof FORMATS];

export type InputFormat = NamesWithKey<'loadReader'>;
export type RowFormat = NamesWithKey<'loadWriter'>;

const DEFINITIONS = new Map<string, FormatDefinition>(Object.entries(FORMATS));

export const ROW_FORMATS = [...DEFINITIONS.keys()].filter((name) => DEFINITIONS.get(name)?.loadWriter) as RowFormat[];

/** A program that opens such a file cannot read the default format, so writing it there needs an explicit `format`. */
const FOREIGN_EXTENSION = /^(html?|svg|png|pdf|xlsx?|ods|parquet|np[yz]|zip|gz|zst|bz2|xz)$/;
/** zip, gzip and zstd. */
const CONTAINER_SIGNATURES = ['PK\x03\x04', '\x1f\x8b', '\x28\xb5\x2f\xfd'];
const COMPRESSIONS: Record<string, Compression> = { gz: 'gzip', zst: 'zstd' };

export function loadReader(format: InputFormat): Promise<FormatReader> {
  return FORMATS[format].loadReader();
}

export function loadWriter(format: RowFormat): Promise<FormatWriter> {
  return FORMATS[format].loadWriter();
}

/** The content decides. Only inside a container, where it is not yet visible, does the extension. */
export function resolveInputFormat(path: string): InputFormat {
  const signature = readSignature(path);
  const isContained = signature === '' || CONTAINER_SIGNATURES.some((start) => signature.startsWith(start));
  const [format = isContained ? getFormatName(getExtension(removeCompressionExtension(path))) : 'text'] =
    [...DEFINITIONS].find(([, definition]) => definition.signature && signature.startsWith(definition.signature)) ?? [];
  return DEFINITIONS.get(format)?.loadReader ? (format as InputFormat) : 'text';
}

/** Returns `format` if it is set, else the format that the extension of `output` names, else `defaultFormat`. */
export function resolveOutputFormat<Format extends string>(
  { format, output }: { format?: string; output?: unknown },
  supportedFormats: readonly Format[],
  defaultFormat: Format,
): Format {
  const findFormat = (name: string): Format | undefined => supportedFormats.find((supported) => supported === name);
  const choices = formatChoices(supportedFormats);
  if (format !== undefined) {
    const requested = findFormat(format.toLowerCase());
    if (requested) return requested;
    throw createOptionError('format', `must be ${choices}; received "${format}"`);
  }
  const extension = typeof output === 'string' ? getExtension(output) : '';
  const implied = findFormat(getFormatName(extension));
  if (implied || !FOREIGN_EXTENSION.test(extension)) return implied ?? defaultFormat;
  throw new UsageError(
    (nameOption) => `this command writes no .${extension} file; set ${nameOption('format')} to ${choices}`,
    { code: 'invalid-output' },
  );
}

/** As `resolveOutputFormat`, for rows. A final `.gz` or `.zst` selects the compression. */
export function resolveRowEncoding<Format extends string>(
  options: { format?: string; output?: unknown },
  supportedFormats: readonly Format[],
  defaultFormat: Format,
): RowEncoding<Format> {
  const path = typeof options.output === 'string' ? options.output : '';
  const extension = getExtension(path);
  const compression = Object.hasOwn(COMPRESSIONS, extension) ? COMPRESSIONS[extension] : undefined;
  const output = removeCompressionExtension(path);
  const format = resolveOutputFormat({ format: options.format, output }, supportedFormats, defaultFormat);
  if (compression && hasRowGroups(format)) {
    throw createOptionError('output', `cannot end in .${extension}, since ${format} is compressed internally`);
  }
  return { format, compression };
}

export function hasRowGroups(format: string): boolean {
  return DEFINITIONS.get(format)?.hasRowGroups ?? false;
}

function removeCompressionExtension(path: string): string {
  return Object.hasOwn(COMPRESSIONS, getExtension(path)) ? path.slice(0, -extname(path).length) : path;
}

function getExtension(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

function getFormatName(extension: string): string {
  return [...DEFINITIONS].find(([, { extensions }]) => extensions?.includes(extension))?.[0] ?? extension;
}
