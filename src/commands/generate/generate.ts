import { dispatchJobs, type JobPlan } from '../../execution/dispatcher.ts';
import type { RowEncoding } from '../../io/formats.ts';
import { loadRowEncoder, writeRowDocument } from '../../io/row-output.ts';
import { type Destination, openSink } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import { createTable } from '../../io/table.ts';
import { canAttemptFail } from '../../sudoku/generator/attempts.ts';
import { splitRange } from '../../util/range.ts';
import { openExecutor } from '../executor.ts';
import type { PoolOptions, ProgressOptions } from '../options.ts';
import { FailedAttempts } from './failures.ts';
import type { GeneratedPuzzle, GenerateJob, GenerateJobResult } from './jobs.ts';
import { createGenerationRequest, type GenerateOptions, type GenerationRequest } from './request.ts';

export type { Symmetry } from '../../sudoku/clue-symmetry.ts';
export type { GeneratedPuzzle, GenerateOptions };

export interface GenerateFileOptions extends GenerateOptions, RowEncoding, Pick<ProgressOptions, 'onProgress'> {
  output: Destination;
}

/** After this much work without a puzzle, the progress label describes the attempts. */
const SLOW_PROGRESS_MS = 500;

/** Generates puzzles that each have exactly one solution. Throws if one takes longer than `timeoutMs`. */
export async function* generatePuzzles(options: GenerateOptions = {}): AsyncGenerator<GeneratedPuzzle> {
  for await (const puzzles of generateBatches(createGenerationRequest(options), options)) {
    for (const puzzle of puzzles) {
      options.signal?.throwIfAborted();
      yield puzzle;
    }
  }
}

export async function generateFile(options: GenerateFileOptions): Promise<GenerationRequest> {
  const request = createGenerationRequest(options);
  const encoder = await loadRowEncoder(options);
  const sink = await openSink(options.output, new WriteGuard(), { signal: options.signal });
  await writeRowDocument(sink, encoder, async (rowOutput) => {
    for await (const puzzles of generateBatches(request, options, options.onProgress))
      await rowOutput.writeTable(createTable({ puzzle: 'string', solution: 'string' }, puzzles));
  });
  return request;
}

/** The puzzles are those of the first attempts that succeed, so they do not depend on the number of workers. */
async function* generateBatches(
  request: GenerationRequest,
  options: PoolOptions,
  onProgress?: ProgressOptions['onProgress'],
): AsyncGenerator<GeneratedPuzzle[]> {
  await using executor = await openExecutor(options);
  let done = 0;
  let failures = new FailedAttempts();
  for await (const { job, value } of dispatchJobs(createGenerationPlan(request), executor, options.signal)) {
    const puzzles = value.puzzles.slice(0, request.count - done);
    yield puzzles;
    done += puzzles.length;
    if (puzzles.length > 0) failures = new FailedAttempts();
    else failures.addJob(job, value);
    onProgress?.({
      label: failures.ms < SLOW_PROGRESS_MS ? 'generate' : failures.describeProgress(),
      done,
      unit: 'puzzles',
      share: done / request.count,
    });
    if (done === request.count) return;
    if (failures.ms >= request.timeoutMs) throw failures.createTimeoutError(request, done + 1);
  }
}

function createGenerationPlan({
  generatorOptions,
  count,
  timeoutMs,
}: GenerationRequest): JobPlan<GenerateJob, GenerateJobResult> {
  const size = generatorOptions.box[0] * generatorOptions.box[1];
  // Small grids are batched to fill the solver's lanes. One large grid is enough for a job.
  const attemptsPerJob = size <= 9 ? 256 : size <= 12 ? 4 : 1;
  function* generateJobs(): Generator<GenerateJob> {
    for (const range of splitRange({ from: 0, to: count }, attemptsPerJob))
      yield { kind: 'generate', generatorOptions, timeoutMs, ...range };
    if (!canAttemptFail(generatorOptions)) return;
    for (const range of splitRange({ from: count, to: Infinity }, attemptsPerJob))
      yield { kind: 'generate', generatorOptions, timeoutMs, ...range };
  }
  return {
    jobs: generateJobs(),
    splitJob: (job) => [job],
    handleCrash(_, cause) {
      throw new Error(`cannot generate puzzles: ${cause}`);
    },
    getByteCount: ({ puzzles }) => puzzles.length * 2 * size * size,
  };
}
