// What the dataset commands share: opening the inputs and the executor, and mapping each input with progress.
import type { Executor } from '../../execution/executor.ts';
import { ROW_FORMATS, type RowEncoding, type RowFormat, resolveRowEncoding } from '../../io/formats.ts';
import { loadRowEncoder, type RowOutput, releaseWrittenRows, writeRowDocument } from '../../io/row-output.ts';
import { type Destination, openSink, type SinkOptions } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import type { ReadOptions } from '../../io/types.ts';
import { waitWithSignal } from '../../util/abort.ts';
import { MAX_INLINE_PUZZLE_COUNT, openExecutor } from '../executor.ts';
import { createInlineExecutor } from '../inline-executor.ts';
import type { PoolOptions, ProgressOptions } from '../options.ts';
import { createFileInput } from '../pipeline/file-input.ts';
import { openInputs, type RunInput } from '../pipeline/inputs.ts';
import { createJobHandler } from '../pipeline/jobs.ts';
import { mapBatches, type TransformStage } from '../pipeline/map-batches.ts';
import { estimatePuzzleCount } from '../pipeline/run-arguments.ts';
import type { BatchInput, MappedBatch } from '../pipeline/steps.ts';
import type { BatchTransform, TransformTypes } from '../pipeline/transform.ts';

/** The options of every dataset command. */
export interface DatasetOptions extends Omit<ReadOptions, 'keep'>, PoolOptions, ProgressOptions {
  /** A path, or a stream, which is left open. */
  output: Destination;
  /** The default follows the extension of `output`, and is otherwise `csv`. A final `.gz` or `.zst` compresses it. */
  format?: RowFormat;
}

/** The transform types of a dataset command, whose batch summaries count the input records. */
export interface DatasetTypes extends TransformTypes {
  summary: { recordCount: number };
}

/** Owns the opened inputs and the executor of one run. */
export class DatasetRun<Types extends DatasetTypes> implements AsyncDisposable {
  readonly encoding: RowEncoding;
  readonly #transform: BatchTransform<Types>;
  readonly #options: DatasetOptions;
  readonly #cleanup = new AsyncDisposableStack();
  readonly #guard = new WriteGuard();
  readonly #inputs: RunInput[] = [];
  #executor?: Executor;

  constructor(transform: BatchTransform<Types>, options: DatasetOptions) {
    this.#transform = transform;
    this.#options = options;
    this.encoding = resolveRowEncoding(options, ROW_FORMATS, 'csv');
  }

  async openInputs(inputArguments: readonly string[], readOptions: ReadOptions = this.#options): Promise<RunInput[]> {
    const inputs = this.#cleanup.use(
      await waitWithSignal(openInputs(inputArguments, readOptions), this.#options.signal),
    );
    this.#guard.addInputs(inputs.map(({ argument }) => argument));
    for (const input of inputs) this.#inputs.push(input);
    return inputs;
  }

  /** Call this after `openInputs`. A puzzle takes `relativeCost` times as long as it takes `solve`. */
  async startExecutor(relativeCost: number): Promise<void> {
    const puzzleCount = estimatePuzzleCount(this.#inputs.map(({ argument }) => argument));
    const runsInline =
      puzzleCount * relativeCost <= MAX_INLINE_PUZZLE_COUNT &&
      this.#inputs.every(({ layout }) => layout.symbols.length <= 9);
    this.#executor = runsInline
      ? createInlineExecutor(createJobHandler(this.#transform))
      : this.#cleanup.use(await openExecutor({ workers: this.#options.workers }));
  }

  /** Opens `destination`, runs `writeAllRows`, and commits the document. */
  async writeDocument<Result>(
    destination: Destination,
    encoding: RowEncoding,
    writeAllRows: (output: RowOutput) => Promise<Result>,
    { ignoreClosedPipe }: Pick<SinkOptions, 'ignoreClosedPipe'> = {},
  ): Promise<Result> {
    const encoder = await loadRowEncoder(encoding);
    const sink = await openSink(destination, this.#guard, { signal: this.#options.signal, ignoreClosedPipe });
    return writeRowDocument(sink, encoder, writeAllRows);
  }

  /** Yields each batch's output on this thread. Its rows are valid until the next one is requested. */
  async *mapOutputs(input: RunInput, task: Types['task']): AsyncGenerator<Types['output']> {
    const batches = this.#mapInput(input, task, (records, stage) => mapBatches(records, stage, (output) => output));
    for await (const { value } of batches) yield value;
  }

  /** Writes the rows of `input`, which the workers encode, and yields each batch's summary. */
  async *writeRows(
    input: RunInput,
    task: Types['task'],
    schema: Types['schema'],
    output: RowOutput,
  ): AsyncGenerator<Types['summary']> {
    const writer = { ...this.encoding, schema };
    const batches = this.#mapInput(input, task, (records, stage) => mapBatches(records, stage, writer));
    for await (const { value: rows, summary } of batches) {
      await output.writeRows(rows);
      releaseWrittenRows(rows, this.#options.output);
      yield summary;
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#cleanup.disposeAsync();
  }

  async *#mapInput<Value>(
    input: RunInput,
    task: Types['task'],
    mapRecords: (records: BatchInput, stage: TransformStage<Types>) => AsyncIterable<MappedBatch<Types, Value>>,
  ): AsyncGenerator<MappedBatch<Types, Value>> {
    if (!this.#executor) throw new Error('startExecutor must be called before an input is mapped');
    const { signal, onProgress } = this.#options;
    await using source = await input.takeSource();
    const stage = { transform: this.#transform, task, executor: this.#executor, signal };
    let done = 0;
    for await (const batch of mapRecords(createFileInput(source), stage)) {
      yield batch;
      done += batch.summary.recordCount;
      onProgress?.({ label: input.name, done, unit: 'puzzles', share: source.getProgress(batch.nextPosition.line) });
    }
  }
}
