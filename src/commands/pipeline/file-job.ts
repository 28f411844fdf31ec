// The job that runs every step on a local worker: decode, compute, verify and encode.
import type { JobPlan } from '../../execution/dispatcher.ts';
import type { Job } from '../../execution/executor.ts';
import { type FormatReader, type InputFormat, loadReader, type RowEncoding } from '../../io/formats.ts';
import { type EncodedRows, encodeTable, loadRowEncoder, type RowEncoder } from '../../io/row-output.ts';
import { copyRuns, countRows } from '../../io/rows.ts';
import type { Rows } from '../../io/types.ts';
import type { JobContext, WorkerReply } from '../job-handler.ts';
import { decodeSegment, finishBatch, getSegmentBuffer, type InputSegment, type MappedBatch } from './steps.ts';
import type { BatchResponse, BatchTransform, TransformTypes } from './transform.ts';

/** Encodes a transform's output as rows of a file. Plain data, so that a worker can do it. */
export interface FileWriter<Types extends TransformTypes> extends RowEncoding {
  schema: Types['schema'];
}

export interface FileJob<Types extends TransformTypes> extends Job, InputSegment<Types['continuation']> {
  inputFormat: InputFormat;
  task: Types['task'];
  writer: FileWriter<Types>;
}

const BATCH_OVERHEAD_BYTES = 1024;

export type EncodedBatch<Types extends TransformTypes> = MappedBatch<Types, EncodedRows>;

/** Returns a batch for each run of one size that it started before the end of its time slice. */
export async function handleFileJob<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
  job: FileJob<Types>,
  context: JobContext,
): Promise<WorkerReply<FileJob<Types>, EncodedBatch<Types>[]>> {
  const [reader, encoder] = await Promise.all([loadReader(job.inputFormat), loadRowEncoder(job.writer)]);
  const runs = decodeSegment(job, reader);
  const batches: EncodedBatch<Types>[] = [];
  let { continuation } = job;
  let finishedCount = 0;
  for (const [index, rows] of runs.entries()) {
    const { batch } = rows;
    const response = transform.computeBatch({ task: job.task, batch, rows, continuation }, context);
    batches.push(encodeResponse(transform, encoder, job, runs, index, response));
    continuation = response.continuation;
    finishedCount += response.finishedCount;
    if (response.finishedCount < batch.count || performance.now() > context.sliceEnd) break;
  }
  const records = copyRuns(runs, finishedCount);
  return {
    value: batches,
    remainingJob: records.length > 0 ? { ...job, records, continuation } : undefined,
    // Transferring many small buffers takes quadratic time.
    transfer: batches.length === 1 ? [batches[0].value.bytes.buffer as ArrayBuffer] : [],
    releasableBuffer: getSegmentBuffer(job),
  };
}

export function createFilePlan<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
  jobs: AsyncIterable<FileJob<Types>>,
  reader: FormatReader,
  encoder: RowEncoder,
): JobPlan<FileJob<Types>, EncodedBatch<Types>[]> {
  return {
    jobs,
    splitJob(job) {
      const runs = decodeSegment(job, reader);
      const middle = countRows(runs) >> 1;
      if (middle === 0) return [job];
      const secondHalf = copyRuns(runs, middle);
      return [
        { ...job, records: copyRuns(runs, 0, middle), endLine: secondHalf[0].lines[0] },
        { ...job, records: secondHalf, continuation: undefined },
      ];
    },
    handleCrash(job, cause) {
      const runs = decodeSegment(job, reader);
      if (runs.length === 0) throw new Error(`a worker failed: ${cause}`);
      const response = { result: transform.createCrashResult(runs[0].batch, cause), finishedCount: 1 };
      return [encodeResponse(transform, encoder, job, runs, 0, response)];
    },
    getByteCount: (batches) => batches.reduce((sum, { value }) => sum + value.bytes.length + BATCH_OVERHEAD_BYTES, 0),
  };
}

export function createOutputEncoder<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
  encoder: RowEncoder,
  schema: Types['schema'],
): (output: Types['output']) => EncodedRows {
  return (output) => encodeTable(transform.createTable(output, schema), encoder);
}

function encodeResponse<Types extends TransformTypes>(
  transform: BatchTransform<Types>,
  encoder: RowEncoder,
  job: FileJob<Types>,
  runs: readonly Rows[],
  runIndex: number,
  response: BatchResponse<Types>,
): EncodedBatch<Types> {
  const encodeOutput = createOutputEncoder(transform, encoder, job.writer.schema);
  const endLine = runs[runIndex + 1]?.lines[0] ?? job.endLine;
  return finishBatch({ transform, task: job.task }, { ...job, endLine }, runs[runIndex], response, encodeOutput);
}
