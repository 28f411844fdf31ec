// The parallel pipeline: decode, compute, verify and encode, with the batches in input order.

import { dispatchJobs } from '../../execution/dispatcher.ts';
import type { Executor } from '../../execution/executor.ts';
import { loadReader } from '../../io/formats.ts';
import { loadRowEncoder } from '../../io/row-output.ts';
import { copyRows, sliceRows } from '../../io/rows.ts';
import type { InputLayout, Rows } from '../../io/types.ts';
import { releaseBuffer } from '../../util/buffer.ts';
import { splitRange } from '../../util/range.ts';
import { type BatchJob, createBatchJob, createBatchPlan } from './batch-job.ts';
import { createFilePlan, createOutputEncoder, type EncodedBatch, type FileJob, type FileWriter } from './file-job.ts';
import {
  type BatchInput,
  decodeSegment,
  finishBatch,
  getSegmentBuffer,
  type InputSegment,
  type MappedBatch,
} from './steps.ts';
import type { BatchTransform, TransformTypes } from './transform.ts';

/** A transform with its settings, and where to run it. */
export interface TransformStage<Types extends TransformTypes> {
  transform: BatchTransform<Types>;
  task: Types['task'];
  executor: Executor;
  /** A cluster receives only the grids, and its results are verified on this thread. */
  isCluster?: boolean;
  signal?: AbortSignal;
}

/** Converts a transform's output to objects, on the calling thread. */
export type ObjectWriter<Types extends TransformTypes, Value> = (output: Types['output'], layout: InputLayout) => Value;

/** Enough to outweigh the round trip through Redis, and few enough to distribute evenly. */
const GRIDS_PER_CLUSTER_JOB = 13_000;
/** A job's objects are created at once, and should be few enough to be collected in the young generation. */
export const GRIDS_PER_OBJECT_JOB = 2048;
/** An unreadable row needs several times the memory of a solved one, so chunks shrink while such rows are frequent. */
const SMALL_CHUNK = { maxRowCount: 4096, minUnreadableShare: 1 / 8 };

/** Applies a transform to every puzzle of `input`, and yields what `writer` makes of each batch. */
export function mapBatches<Types extends TransformTypes>(
  input: BatchInput<Types['continuation']>,
  stage: TransformStage<Types>,
  writer: FileWriter<Types>,
): AsyncGenerator<EncodedBatch<Types>>;
export function mapBatches<Types extends TransformTypes, Value>(
  input: BatchInput<Types['continuation']>,
  stage: TransformStage<Types>,
  writer: ObjectWriter<Types, Value>,
): AsyncGenerator<MappedBatch<Types, Value>>;
export async function* mapBatches<Types extends TransformTypes>(
  input: BatchInput<Types['continuation']>,
  stage: TransformStage<Types>,
  writer: FileWriter<Types> | ObjectWriter<Types, unknown>,
): AsyncGenerator<MappedBatch<Types, unknown>> {
  if (typeof writer === 'function') return yield* mapGrids(input, stage, writer, GRIDS_PER_OBJECT_JOB);
  if (!stage.isCluster) return yield* mapChunks(input, stage, writer);
  const encodeOutput = createOutputEncoder(stage.transform, await loadRowEncoder(writer), writer.schema);
  yield* mapGrids(input, stage, encodeOutput, GRIDS_PER_CLUSTER_JOB);
}

/** Every step runs on the workers. */
async function* mapChunks<Types extends TransformTypes>(
  input: BatchInput<Types['continuation']>,
  { transform, task, executor, signal }: TransformStage<Types>,
  writer: FileWriter<Types>,
): AsyncGenerator<EncodedBatch<Types>> {
  const limits = { maxRowCount: SMALL_CHUNK.maxRowCount };
  async function* createJobs(): AsyncGenerator<FileJob<Types>> {
    for await (const segment of input.readSegments(limits)) {
      yield { kind: `${transform.name}-file`, inputFormat: input.format, task, writer, ...segment };
    }
  }
  const plan = createFilePlan(transform, createJobs(), await loadReader(input.format), await loadRowEncoder(writer));
  for await (const { job, value: batches } of dispatchJobs(plan, executor, signal)) {
    releaseBuffer(getSegmentBuffer(job));
    // A batch for each of many short runs needs as much memory as unreadable rows do.
    const isCostly = batches.length > 1 || batches[0]?.unreadableShare > SMALL_CHUNK.minUnreadableShare;
    limits.maxRowCount = isCostly ? SMALL_CHUNK.maxRowCount : Infinity;
    yield* batches;
  }
}

/** Only `computeBatch` runs on the workers. The decoded rows wait on this thread for their results. */
async function* mapGrids<Types extends TransformTypes, Value>(
  input: BatchInput<Types['continuation']>,
  stage: TransformStage<Types>,
  encodeOutput: ObjectWriter<Types, Value>,
  gridsPerJob: number,
): AsyncGenerator<MappedBatch<Types, Value>> {
  const { transform, task, executor, signal } = stage;
  const pending: DecodedSegment[] = [];
  async function* createJobs(): AsyncGenerator<BatchJob<Types>> {
    for await (const segment of input.readSegments({ maxRowCount: Infinity })) {
      for (const part of await splitSegment(segment, input, gridsPerJob)) {
        pending.push(part);
        yield createBatchJob(transform, { task, batch: part.records.batch, continuation: part.continuation });
      }
    }
  }
  const plan = createBatchPlan(transform, createJobs());
  for await (const { job, value: response, remainingJob } of dispatchJobs(plan, executor, signal)) {
    const { finishedCount } = response;
    if (finishedCount + (remainingJob?.batch.count ?? 0) !== job.batch.count) {
      throw new Error('a worker returned results for other puzzles than it received');
    }
    const [segment] = pending;
    const rows = segment.records;
    yield finishBatch(stage, segment, rows, response, encodeOutput);
    if (finishedCount < rows.batch.count) segment.records = sliceRows(rows, finishedCount);
    else {
      pending.shift();
      releaseBuffer(rows.batch.cells);
    }
  }
}

type DecodedSegment = Omit<InputSegment, 'records'> & { records: Rows };

/** Copies all parts at once, since the next decoding may overwrite the decoded rows. */
async function splitSegment(segment: InputSegment, input: BatchInput, maxRowCount: number): Promise<DecodedSegment[]> {
  const { records } = segment;
  if (Array.isArray(records) && records.length === 1 && records[0].batch.count <= maxRowCount)
    return [{ ...segment, records: records[0] }];
  const runs = decodeSegment(segment, await loadReader(input.format)).flatMap((rows) => {
    const { count } = rows.batch;
    const ranges = splitRange({ from: 0, to: count }, Math.ceil(count / Math.ceil(count / maxRowCount)));
    return Array.from(ranges, ({ from, to }) => copyRows(sliceRows(rows, from, to)));
  });
  const parts = runs.map((rows, index) => ({
    layout: segment.layout,
    records: rows,
    endLine: runs[index + 1]?.lines[0] ?? segment.endLine,
    continuation: index === 0 ? segment.continuation : undefined,
  }));
  releaseBuffer(getSegmentBuffer(segment));
  return parts;
}
