import type { InputLayout } from '../../io/types.ts';
import { inspectStrategyRegistry, resolveSudokuStrategy } from '../../problems/strategy-registry.ts';
import { waitWithSignal } from '../../util/abort.ts';
import { type ExecutorOptions, MAX_INLINE_PUZZLE_COUNT, openExecutor } from '../executor.ts';
import { createInlineExecutor } from '../inline-executor.ts';
import { resolveWorkerCount } from '../options.ts';
import { openFileInput } from '../pipeline/file-input.ts';
import { type GridIterable, packGridSegments } from '../pipeline/iterable-input.ts';
import { createJobHandler } from '../pipeline/jobs.ts';
import { mapBatches, type ObjectWriter } from '../pipeline/map-batches.ts';
import type { BatchInput } from '../pipeline/steps.ts';
import type { BatchTransform } from '../pipeline/transform.ts';
import { canRunInline, createSolveTask, type SolveOptions } from './options.ts';
import { addParallelCounting } from './parallel-count.ts';
import type { SolveTypes } from './transform.ts';

/** `transform` is `solveTransform`, or one that extends it. */
export async function* solveInBatches<Types extends SolveTypes, Value>(
  puzzles: string | GridIterable,
  options: SolveOptions & ExecutorOptions,
  transform: BatchTransform<Types>,
  createObjects: ObjectWriter<Types, Value>,
): AsyncGenerator<Value> {
  const inputs =
    typeof puzzles === 'string' ? await (await import('../../io/source.ts')).expandInput(puzzles) : [puzzles];
  for (const input of inputs) yield* solveInput(input, options, transform, createObjects);
}

async function* solveInput<Types extends SolveTypes, Value>(
  puzzles: string | GridIterable,
  options: SolveOptions & ExecutorOptions,
  transform: BatchTransform<Types>,
  createObjects: ObjectWriter<Types, Value>,
): AsyncGenerator<Value> {
  const { signal, redis } = options;
  const registry = await inspectStrategyRegistry(options);
  const task = createSolveTask(options, registry);
  resolveWorkerCount(options);
  // Not awaited on exit: the input may be waiting for a puzzle that never arrives.
  using cleanup = new DisposableStack();
  const opened = await waitWithSignal(openInput(puzzles, options, cleanup), signal);
  if (!opened) return;
  const size = opened.layout.symbols.length;
  resolveSudokuStrategy(registry, task, size);
  const isSmallInput = redis === undefined && Array.isArray(puzzles) && puzzles.length <= MAX_INLINE_PUZZLE_COUNT;
  await using executor =
    isSmallInput && canRunInline(task, [size])
      ? createInlineExecutor(createJobHandler(transform))
      : await openExecutor(options);
  const stage = { transform, task, executor: addParallelCounting(executor, task, signal), signal };
  for await (const { value } of mapBatches(opened.input, stage, createObjects)) yield value;
}

/** Reads as far as is needed to know the layout. Undefined for an empty iterable. */
async function openInput(
  puzzles: string | GridIterable,
  options: SolveOptions,
  cleanup: DisposableStack,
): Promise<{ input: BatchInput<never>; layout: InputLayout } | undefined> {
  if (typeof puzzles === 'string') return openFileInput(puzzles, options, cleanup);
  const segments = packGridSegments(puzzles, options);
  cleanup.defer(() => void segments.return(undefined).catch(() => {}));
  const { value: firstSegment } = await segments.next();
  if (!firstSegment) return undefined;
  const input: BatchInput<never> = {
    format: 'text',
    async *readSegments() {
      yield firstSegment;
      yield* segments;
    },
  };
  return { input, layout: firstSegment.layout };
}
