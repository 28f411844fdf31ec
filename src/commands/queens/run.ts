import type { Compression } from '../../io/formats.ts';
import { loadRowEncoder, type RowOutput, writeRowDocument } from '../../io/row-output.ts';
import { type Destination, openSink, type Sink } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import { listPluginFiles } from '../../problems/strategy-registry.ts';
import type { RunLine } from '../../results/format.ts';
import { yieldAndCheckAbort } from '../../util/abort.ts';
import {
  createOptionError,
  isClosedPipeError,
  type MessageTemplate,
  rejectCombination,
  UsageError,
} from '../../util/errors.ts';
import { formatInteger } from '../../util/format.ts';
import type { ResumeOptions } from '../checkpoint-store.ts';
import type { RecordOptions } from '../options.ts';
import { startRecording } from '../recording.ts';
import { CountCheckpointer } from './checkpointer.ts';
import { finalizeCount, type QueensCountOptions, validateCountRequest } from './count.ts';
import { createGridWriter, createTableWriter, MAX_GRID_SIZE } from './display.ts';
import { findBoard, type QueensFindOptions, validateFindRequest } from './find.ts';
import { createListState, listBoards } from './list.ts';
import {
  type CountRow,
  createRowWriter,
  MAX_PARQUET_BOARD_SIZE,
  type QueensFormat,
  type QueensWriter,
} from './output.ts';
import { type BoardRunState, createBoardResult, QueensSession } from './session.ts';

export interface QueensRunOptions extends QueensCountOptions, QueensFindOptions, RecordOptions, ResumeOptions {
  question: 'count' | 'first' | 'all';
  output: Destination;
  format: QueensFormat;
  compression?: Compression;
  /** Called before rows are written, since they may share a terminal with the progress bar. */
  onBeforeWrite?(): void;
}

/** The result for one size. */
export interface QueensOutcome extends Omit<BoardRunState, 'stopped'> {
  status: string;
  solutions?: bigint;
}

export interface QueensSummary {
  outcomes: QueensOutcome[];
  resultsFile?: string;
}

interface QueensRunContext {
  session: QueensSession;
  sizes: readonly number[];
  options: QueensRunOptions;
  reportOutcome(outcome: QueensOutcome): void;
}

/** Counts, finds or lists the solutions of each size, writes the rows and records the timings. */
export async function runQueens(sizes: readonly number[], options: QueensRunOptions): Promise<QueensSummary> {
  await using session = await QueensSession.open(options);
  validateQueensOptions(session, sizes, options);
  const guard = new WriteGuard(listPluginFiles(session.registry));
  const checkpointer =
    options.question === 'count' ? await CountCheckpointer.open(session, sizes, guard, options) : undefined;
  const outcomes: QueensOutcome[] = [];
  let isComplete = false;
  try {
    const sink = await openSink(options.output, guard, { signal: options.signal });
    const recorder = await startRecording('queens', options, session.limits).catch(async (error) => {
      await sink.abortWrite();
      throw error;
    });
    const reportOutcome = (outcome: QueensOutcome): void => {
      outcomes.push(outcome);
      options.onBeforeWrite?.();
      recorder.recordLine(createRunLine(session, options, outcome));
    };
    const run = { session, sizes, options, reportOutcome };
    if (checkpointer) await writeCounts(run, checkpointer, sink);
    else {
      const writeBoards = options.question === 'all' ? writeSolutionLists : writeFirstSolutions;
      await writeDocument(run, sink, (writer) => writeBoards(run, sink, writer));
    }
    recorder.finishRun();
    isComplete = true;
    return { outcomes, resultsFile: recorder.path };
  } catch (error) {
    // A closed pipe ends the run with exit code 0, which must not hide a failure that is already known.
    const failure = isClosedPipeError(error) && outcomes.find(({ status }) => status === 'error');
    throw failure ? new Error(`queens ${failure.n}: ${failure.note}`) : error;
  } finally {
    await checkpointer?.close(isComplete);
  }
}

function validateQueensOptions(session: QueensSession, sizes: readonly number[], options: QueensRunOptions): void {
  const { question, format, fundamental, seed } = options;
  if (seed !== undefined && question !== 'first') {
    throw createConflictError((nameOption) => `${nameOption('seed')} requires ${nameOption('first')}`);
  }
  if (format === 'grid' && question === 'count') {
    throw createConflictError(
      (nameOption) => `${nameOption('format')} grid requires ${nameOption('first')} or ${nameOption('all')}`,
    );
  }
  rejectCombination({ fundamental, first: question === 'first' });
  rejectCombination({ resume: options.resume, first: question === 'first', all: question === 'all' });
  if (question === 'count') validateCountRequest(session, sizes, fundamental);
  else if (question === 'first') validateFindRequest(session, sizes, seed);
  else {
    session.validateMode(question, fundamental);
    for (const n of sizes) session.validateBoard(n);
  }
  const maxSize = Math.max(...sizes);
  const formatLimit = { grid: MAX_GRID_SIZE, parquet: MAX_PARQUET_BOARD_SIZE }[format as string] ?? Infinity;
  if (maxSize > formatLimit) {
    throw createOptionError(
      'format',
      `${format} supports up to ${formatInteger(formatLimit)} queens; received ${formatInteger(maxSize)}; use csv`,
    );
  }
}

function createConflictError(template: MessageTemplate): UsageError {
  return new UsageError(template, { code: 'conflicting-options' });
}

async function writeDocument(
  { sizes, options }: QueensRunContext,
  sink: Sink,
  writeRows: (writer: QueensWriter) => Promise<void>,
): Promise<void> {
  const { format, compression, fundamental = false } = options;
  const createWriter = (output: RowOutput): QueensWriter => {
    if (format !== 'table' && format !== 'grid') return createRowWriter(output, fundamental);
    const tableWriter = createTableWriter(output, Math.max(...sizes), fundamental);
    return format === 'table' ? tableWriter : { ...tableWriter, ...createGridWriter(output) };
  };
  // The display formats write only fragments, so they use no more of an encoder than its compression.
  const encoder = await loadRowEncoder({ format: format === 'table' ? 'grid' : format, compression });
  await writeRowDocument(sink, encoder, (output) => writeRows(createWriter(output)));
}

async function writeCounts(run: QueensRunContext, checkpointer: CountCheckpointer, sink: Sink): Promise<void> {
  const { session, sizes, options, reportOutcome } = run;
  async function countAllSizes(handleCount: (count: CountRow) => unknown): Promise<void> {
    for (const [index, n] of sizes.entries()) {
      const count = finalizeCount(session, await checkpointer.countSize(index, n), options.fundamental);
      reportOutcome(count);
      await handleCount(count);
    }
  }
  if (!sink.partial) return writeDocument(run, sink, (writer) => countAllSizes(writer.writeCount));
  // The checkpoint holds the completed counts, so buffer the rows: a killed run then leaves no partial file.
  await sink.abortWrite();
  const counts: CountRow[] = [];
  await countAllSizes((count) => counts.push(count));
  const fileSink = await openSink(options.output, new WriteGuard(listPluginFiles(session.registry)));
  await writeDocument(run, fileSink, async (writer) => {
    for (const count of counts) await writer.writeCount(count);
  });
}

async function writeSolutionLists(
  { session, sizes, options, reportOutcome }: QueensRunContext,
  sink: Sink,
  writer: QueensWriter,
): Promise<void> {
  for (const n of sizes) {
    const runState = createListState(session, n);
    let listedCount = 0;
    for await (const boards of listBoards(session, runState, options.fundamental)) {
      if (!sink.partial) options.onBeforeWrite?.();
      await writer.writeBoards(n, boards, listedCount);
      listedCount += boards.length / n;
    }
    reportOutcome({
      ...createBoardResult(runState, 'listed'),
      solutions: runState.stopped ? undefined : BigInt(listedCount),
    });
    if (listedCount === 0) await writer.writeMissingBoard(n, runState.stopped ?? 'unsolvable');
  }
}

async function writeFirstSolutions(
  { session, sizes, options, reportOutcome }: QueensRunContext,
  sink: Sink,
  writer: QueensWriter,
): Promise<void> {
  const checkAbort = (): Promise<void> => yieldAndCheckAbort(options.signal);
  let finishedBytes = 0;
  try {
    for (const n of sizes) {
      const { found, readColumns } = await findBoard(session, n, options.seed);
      reportOutcome(found);
      if (readColumns) await writer.writeBoard(n, readColumns, checkAbort);
      else await writer.writeMissingBoard(n, found.status);
      finishedBytes = sink.partial?.byteCount ?? 0;
      await checkAbort();
    }
  } catch (error) {
    // Boards are written in chunks, so truncate the partial file to the last complete board.
    if (sink.partial) sink.partial.byteCount = finishedBytes;
    throw error;
  }
}

function createRunLine({ fixedQueens }: QueensSession, options: QueensRunOptions, outcome: QueensOutcome): RunLine {
  const { n, strategy, workers, status, solutions, ms, nodes, guesses, nodeUnit } = outcome;
  const qualifiers = options.fundamental && options.question === 'all' ? ['fundamental'] : fixedQueens;
  const work = [`queens ${n}`, ...qualifiers].join(' ');
  return {
    type: 'run',
    problem: 'queens',
    workload: work,
    n,
    work,
    strategy,
    workers,
    question: options.question,
    instances: 1,
    solved: Number(status !== 'gave-up' && status !== 'error'),
    gaveUp: Number(status === 'gave-up'),
    statuses: { [status]: 1 },
    solutions: solutions?.toString(),
    ms,
    nodes,
    guesses,
    nodeUnit,
  };
}
