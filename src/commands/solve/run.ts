import type { Executor } from '../../execution/executor.ts';
import { ROW_FORMATS, type RowEncoding, resolveRowEncoding } from '../../io/formats.ts';
import { loadRowEncoder, RowOutput, releaseWrittenRows } from '../../io/row-output.ts';
import { openSink, type Sink, writeAndCommit } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import {
  type InspectedRegistry,
  inspectStrategyRegistry,
  listPluginFiles,
  resolveSudokuStrategy,
} from '../../problems/strategy-registry.ts';
import type { Recorder } from '../../results/recorder.ts';
import { waitWithSignal } from '../../util/abort.ts';
import { isClosedPipeError, UsageError } from '../../util/errors.ts';
import { createInlineExecutor } from '../inline-executor.ts';
import { resolveWorkerCount } from '../options.ts';
import { createFileInput } from '../pipeline/file-input.ts';
import { openInputs, type RunInput } from '../pipeline/inputs.ts';
import { createJobHandler } from '../pipeline/jobs.ts';
import { mapBatches, type TransformStage } from '../pipeline/map-batches.ts';
import { startRecording } from '../recording.ts';
import { countWrittenRows, createInitialState, SolveCheckpointer, type SolveState } from './checkpoint/checkpointer.ts';
import { addCounts } from './counts.ts';
import { canRunInline, createSolveTask, getSolveMode, type SolveRunOptions } from './options.ts';
import { createOutputSchemas } from './output-schema.ts';
import { addParallelCounting } from './parallel-count.ts';
import type { Scorer } from './scoring/scorer.ts';
import { getRunLineCounts, getScores, type SolveSummary } from './summary.ts';
import type { OutputSchema } from './table.ts';
import { type SolveTypes, solveTransform } from './transform.ts';

interface SolveRun {
  options: SolveRunOptions;
  registry: InspectedRegistry;
  inputs: RunInput[];
  stage: TransformStage<SolveTypes>;
  workerCount: number;
  encoding: RowEncoding;
  /** One for each input. */
  schemas: OutputSchema[];
  scorer?: Scorer;
}

interface SolveOutputs {
  sink: Sink;
  rowOutput: RowOutput;
  recorder: Recorder;
  checkpointer: SolveCheckpointer;
}

/** `getExecutor` is not called for a small input that is solved faster on this thread. */
export async function solveInputs(
  inputArguments: readonly string[],
  options: SolveRunOptions,
  isSmallInput: boolean,
  getExecutor: () => Promise<Executor>,
): Promise<SolveSummary> {
  const { signal, redis } = options;
  const encoding = resolveRowEncoding(options, ROW_FORMATS, 'csv');
  const registry = await inspectStrategyRegistry(options);
  const task = createSolveTask(options, registry);
  const isScored = [options.answersFile, options.by, options.summary].some((value) => value !== undefined);
  await using scorer = isScored
    ? await waitWithSignal((await import('./scoring/scorer.ts')).Scorer.open(inputArguments, options), signal)
    : undefined;
  await using inputs = await waitWithSignal(openInputs(inputArguments, scorer?.getSourceOptions() ?? options), signal);
  const sizes = inputs.flatMap(({ layout }) => layout.sampledSizes ?? layout.symbols.length);
  for (const size of sizes) resolveSudokuStrategy(registry, task, size);
  const schemas = createOutputSchemas(inputs, options);
  const runsInline = isSmallInput && canRunInline(task, sizes);
  const executor = runsInline
    ? createInlineExecutor(createJobHandler(scorer?.transform ?? solveTransform))
    : addParallelCounting(await getExecutor(), task, signal);
  const stage = { transform: solveTransform, task, executor, isCluster: redis !== undefined, signal };
  const workerCount = runsInline ? 1 : resolveWorkerCount(options);
  return await writeRun({ options, registry, inputs, stage, workerCount, encoding, schemas, scorer });
}

async function writeRun(run: SolveRun): Promise<SolveSummary> {
  const { options, inputs, registry, encoding } = run;
  const startTime = performance.now();
  const guard = new WriteGuard([...inputs.map(({ argument }) => argument), ...listPluginFiles(registry)]);
  await run.scorer?.prepareRun(inputs, guard);
  const checkpointer = await SolveCheckpointer.open({ options, inputs, plugins: registry.plugins, encoding, guard });
  const { resumed } = checkpointer;
  run.stage.task.generalStrategy = checkpointer.generalStrategy;
  const initialState = resumed?.state ?? createInitialState(0);
  try {
    const { signal } = options;
    // `summary` covers every puzzle, even if the reader of the rows exits early.
    const ignoreClosedPipe = options.ignoreClosedPipe || options.summary !== undefined;
    const sink = await openSink(options.output, guard, { resume: resumed?.partial, signal, ignoreClosedPipe });
    const { recorder, finalState } = await writeAndCommit(sink, async () => {
      const recorder = await startRecording('solve', options, run.stage.task.limits);
      const rowOutput = new RowOutput(sink, await loadRowEncoder(encoding), countWrittenRows(initialState) > 0);
      return {
        recorder,
        finalState: await rowOutput.writeDocument(() =>
          writeInputs(run, initialState, { sink, rowOutput, recorder, checkpointer }),
        ),
      };
    });
    await checkpointer.removeCheckpoint();
    recorder.finishRun();
    const totals = {
      ...getScores(finalState.previousCounts, run.schemas[0].hasVerdict),
      rows: finalState.previousCounts.rows,
      answerColumn: [...new Set(inputs.flatMap(({ layout }) => layout.answerName ?? []))].join(', ') || undefined,
      firstError: finalState.firstError,
      resumed: initialState.previousCounts.puzzles + initialState.counts.puzzles,
      ms: performance.now() - startTime,
      resultsFile: recorder.path,
    };
    return (await run.scorer?.finishRun(totals)) ?? totals;
  } catch (error) {
    if ((await checkpointer.close()) && !(error instanceof UsageError)) {
      options.onNotice?.('A checkpoint is saved; add --resume to continue');
    }
    throw error;
  }
}

async function writeInputs(run: SolveRun, initialState: SolveState, outputs: SolveOutputs): Promise<SolveState> {
  const { sink, checkpointer } = outputs;
  let state = initialState;
  // A run that is retried in a loop should leave one partial file, however early it is killed.
  checkpointer.updateState(state, sink, run.options.resume);
  try {
    while (state.inputIndex < run.inputs.length) state = await writeInput(run, state, outputs);
    return state;
  } catch (error) {
    await checkpointer.saveAfterError(error);
    throw error;
  }
}

/** Returns the state at the start of the next input. */
async function writeInput(run: SolveRun, initialState: SolveState, outputs: SolveOutputs): Promise<SolveState> {
  const { options, scorer } = run;
  const { inputIndex } = initialState;
  const startTime = performance.now() - initialState.elapsedMs;
  await using source = await run.inputs[inputIndex].takeSource();
  const { name, layout } = source;
  const { position, counts } = initialState;
  // A version 1 checkpoint holds a line of text, even for a JSON array, whose rows are now numbered by record.
  const line =
    layout.numbersRecords && !position.continuation ? Math.min(position.line, counts.puzzles + 1) : position.line;
  const fileInput = createFileInput<SolveTypes['continuation']>(source, { ...position, line });
  const input = scorer?.pairInput(fileInput, source, inputIndex === run.inputs.length - 1) ?? fileInput;
  const stage = scorer?.createStage(run.stage, source) ?? run.stage;
  const writer = { ...run.encoding, schema: run.schemas[inputIndex] };
  let state = initialState;
  for await (const { value: rows, summary, nextPosition } of mapBatches(input, stage, writer)) {
    const firstError = state.firstError ?? (summary.firstError && `${name} ${summary.firstError}`);
    await outputs.rowOutput.writeRows(rows).catch((error) => {
      // A closed pipe ends the run with exit code 0, which must not hide a failure that is already known.
      throw firstError && isClosedPipeError(error) ? new Error(firstError) : error;
    });
    releaseWrittenRows(rows, options.output);
    scorer?.addGroups(summary.groups);
    state = {
      ...state,
      // A suspended count is not stored: it restarts on resume.
      position: stage.task.list ? (nextPosition as SolveState['position']) : { line: nextPosition.line },
      elapsedMs: performance.now() - startTime,
      inputDigests: [...initialState.inputDigests.slice(0, inputIndex), source.getDigest()],
      counts: addCounts(state.counts, summary.counts),
      firstError,
    };
    outputs.checkpointer.updateState(state, outputs.sink);
    const share = source.getProgress(nextPosition.line);
    options.onProgress?.({ label: name, done: state.counts.puzzles, unit: 'puzzles', share });
  }
  const strategy = resolveSudokuStrategy(run.registry, stage.task, layout.symbols.length);
  outputs.recorder.recordLine({
    type: 'run',
    problem: 'sudoku',
    workload: name,
    work: source.getDigest().sha256,
    strategy: strategy.name,
    workers: run.workerCount,
    question: getSolveMode(options),
    ...getRunLineCounts(state.counts),
    ms: performance.now() - startTime,
    nodeUnit: strategy.nodeUnit,
  });
  const { inputDigests, firstError } = state;
  return {
    ...createInitialState(inputIndex + 1, addCounts(state.previousCounts, state.counts)),
    inputDigests,
    firstError,
  };
}
