// The steps before and after a transform's `computeBatch`. They run on a worker or on the main thread.
import type { FormatReader, InputFormat } from '../../io/formats.ts';
import { maskUnreadableRows } from '../../io/rows.ts';
import type { Chunk, ChunkLimits, InputLayout, Rows } from '../../io/types.ts';
import type { BatchResponse, BatchTransform, TransformTypes } from './transform.ts';

/** Consecutive records of one input. */
export interface InputSegment<Continuation = unknown> {
  /** The remainder of a chunk travels as rows, so that it is decoded only once. */
  records: Chunk | Rows[];
  layout: InputLayout;
  /** The line where the next segment starts. */
  endLine: number;
  continuation?: Continuation;
}

/** Everything before `line` is finished. `continuation` belongs to the puzzle on that line. */
export interface InputPosition<Continuation = unknown> {
  line: number;
  continuation?: Continuation;
}

/** The segments of one file or iterable. */
export interface BatchInput<Continuation = unknown> {
  /** The reader of the segments that are chunks. */
  format: InputFormat;
  /** `limits` is read anew for each segment. */
  readSegments(limits: ChunkLimits): AsyncIterable<InputSegment<Continuation>>;
}

export interface MappedBatch<Types extends TransformTypes, Value> {
  /** What the writer made of the verified rows. */
  value: Value;
  summary: Types['summary'];
  nextPosition: InputPosition<Types['continuation']>;
  /** The share of the decoded rows that are unreadable. */
  unreadableShare: number;
}

export function decodeSegment({ records, layout }: InputSegment, reader: Pick<FormatReader, 'decodeChunk'>): Rows[] {
  return Array.isArray(records) ? records : reader.decodeChunk(records, layout).map(maskUnreadableRows);
}

/** The large buffer that the segment owns. */
export function getSegmentBuffer({ records }: InputSegment): Uint8Array {
  return Array.isArray(records) ? records[0].batch.cells : records.bytes;
}

/** Verifies and encodes the response to the first of `rows`. */
export function finishBatch<Types extends TransformTypes, Value>(
  { transform, task }: { transform: BatchTransform<Types>; task: Types['task'] },
  { layout, endLine }: Pick<InputSegment, 'layout' | 'endLine'>,
  rows: Rows,
  { result, finishedCount, continuation }: BatchResponse<Types>,
  encodeOutput: (output: Types['output'], layout: InputLayout) => Value,
): MappedBatch<Types, Value> {
  const output = transform.verifyResult(rows, result, task);
  return {
    value: encodeOutput(output, layout),
    summary: transform.summarizeOutput(output),
    nextPosition: { line: rows.lines[finishedCount] ?? endLine, continuation },
    unreadableShare: rows.unreadable.size / (rows.batch.count || 1),
  };
}
