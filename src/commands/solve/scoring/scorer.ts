// The options `answersFile`, `by` and `summary`. Only a run that sets one of them loads this directory.
import type { AnswerSource } from '../../../io/readers/answers/source.ts';
import { openSink, type Sink, writeAndCommit } from '../../../io/sink/sink.ts';
import type { WriteGuard } from '../../../io/sink/write-guard.ts';
import type { OpenedSource } from '../../../io/source.ts';
import type { InputLayout, SourceOptions } from '../../../io/types.ts';
import { compareGroupKeys } from '../../../problems/sudoku/group-keys.ts';
import { createOptionError, UsageError } from '../../../util/errors.ts';
import { escapeControlCharacters } from '../../../util/escape.ts';
import { formatInteger } from '../../../util/format.ts';
import type { RunInput } from '../../pipeline/inputs.ts';
import type { TransformStage } from '../../pipeline/map-batches.ts';
import type { BatchInput } from '../../pipeline/steps.ts';
import { addCounts, type SolveCounts } from '../counts.ts';
import type { SolveFilesOptions } from '../options.ts';
import { getScores, type Scores, type SolveGroup, type SolveSummary } from '../summary.ts';
import type { SolveTypes } from '../transform.ts';
import { AnswerPairing } from './answer-pairing.ts';
import { type GroupedTypes, type Grouping, groupedTransform } from './transform.ts';

/** Bounds the memory of a run that is grouped by an id. */
const MAX_GROUP_COUNT = 100_000;

function validateScoringOptions(inputArguments: readonly string[], options: SolveFilesOptions): void {
  const { answersFile, by, summary, output } = options;
  const isStandardInput = (path = ''): boolean => path === '-' || path === '/dev/stdin';
  if (isStandardInput(answersFile) && inputArguments.some(isStandardInput)) {
    throw createOptionError('answersFile', 'cannot be standard input, which already supplies the puzzles');
  }
  if (answersFile === '') throw createOptionError('answersFile', 'must be a path; received ""');
  if (by?.trim() === '') throw createOptionError('by', 'must be a column, clues or difficulty; received ""');
  if (summary === output && typeof output !== 'string') {
    throw new UsageError((nameOption) => `${nameOption('summary')} and ${nameOption('output')} are the same stream`, {
      code: 'conflicting-options',
    });
  }
}

function formatScores({ puzzles, statuses, answers, accuracy, cellAccuracy }: Scores): object {
  const { blanks: _blanks, blanksRight: _blanksRight, ...verdicts } = answers ?? {};
  return {
    puzzles,
    statuses,
    verdicts: answers ? verdicts : null,
    accuracy: accuracy ?? null,
    cellAccuracy: cellAccuracy ?? null,
  };
}

export class Scorer implements AsyncDisposable {
  readonly #options: SolveFilesOptions;
  readonly #answerSource?: AnswerSource;
  readonly #pairing?: AnswerPairing;
  readonly #groups = new Map<string, SolveCounts>();
  #summarySink?: Sink;

  static async open(inputArguments: readonly string[], options: SolveFilesOptions): Promise<Scorer> {
    validateScoringOptions(inputArguments, options);
    if (options.answersFile === undefined) return new Scorer(options);
    const { openAnswerSource } = await import('../../../io/readers/answers/source.ts');
    return new Scorer(options, await openAnswerSource(options.answersFile, options));
  }

  private constructor(options: SolveFilesOptions, answerSource?: AnswerSource) {
    this.#options = options;
    this.#answerSource = answerSource;
    this.#pairing = answerSource && new AnswerPairing(answerSource);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#summarySink?.abortWrite();
    await this.#answerSource?.[Symbol.asyncDispose]();
  }

  /** The transform of this run's jobs, unless it is that of a plain `solve`. */
  get transform(): TransformStage<SolveTypes>['transform'] | undefined {
    return this.#options.by === undefined ? undefined : groupedTransform;
  }

  /** The options for the puzzle inputs. With `answersFile`, `answers` names a column of that file. */
  getSourceOptions(): SourceOptions {
    const { answers, by } = this.#options;
    return {
      ...this.#options,
      answers: this.#pairing ? undefined : answers,
      groupColumn: by === 'clues' ? undefined : by,
    };
  }

  /** Call this before the rows' output is opened, so that an unusable `summary` is refused before any work. */
  async prepareRun(inputs: readonly RunInput[], guard: WriteGuard): Promise<void> {
    const { answersFile, summary, signal } = this.#options;
    for (const { name, layout } of inputs) this.#getGrouping(name, layout);
    if (answersFile !== undefined) guard.addInputs([answersFile]);
    if (summary !== undefined) this.#summarySink = await openSink(summary, guard, { signal });
  }

  pairInput<Continuation>(
    input: BatchInput<Continuation>,
    source: OpenedSource,
    isLastInput: boolean,
  ): BatchInput<Continuation> {
    return this.#pairing?.pairInput(input, source, isLastInput) ?? input;
  }

  createStage(stage: TransformStage<SolveTypes>, { name, layout }: OpenedSource): TransformStage<GroupedTypes> {
    const grouping = this.#getGrouping(name, layout);
    if (!grouping) return stage;
    if (!stage.isCluster) return { ...stage, transform: groupedTransform, task: { ...stage.task, grouping } };
    // A cluster runs the jobs of a plain `solve`, and this thread verifies and groups their results.
    const verifyResult: typeof groupedTransform.verifyResult = (rows, result, task) =>
      groupedTransform.verifyResult(rows, result, { ...task, grouping });
    return { ...stage, transform: { ...groupedTransform, name: stage.transform.name, verifyResult } };
  }

  addGroups(groups: ReadonlyMap<string, SolveCounts> = new Map()): void {
    for (const [key, counts] of groups) {
      const previousCounts = this.#groups.get(key);
      this.#groups.set(key, previousCounts ? addCounts(previousCounts, counts) : counts);
    }
    if (this.#groups.size > MAX_GROUP_COUNT) {
      throw createOptionError('by', `names a column with over ${formatInteger(MAX_GROUP_COUNT)} values, the limit`);
    }
  }

  /** Completes the totals of the run, and writes them to `summary`. */
  async finishRun(totals: SolveSummary): Promise<SolveSummary> {
    const source = this.#answerSource;
    const answerColumn = source ? source.columnName : totals.answerColumn;
    const groups = this.#options.by === undefined ? undefined : this.#listGroups(totals.answers !== undefined);
    const sink = this.#summarySink;
    this.#summarySink = undefined;
    if (sink) {
      const document = {
        ...formatScores(totals),
        answerColumn: answerColumn ?? null,
        groups: (groups ?? []).map((group) => ({ value: group.value, ...formatScores(group) })),
      };
      const text = JSON.stringify(document, null, 2).replace(/[^\n]+/g, escapeControlCharacters);
      await writeAndCommit(sink, () => sink.write(`${text}\n`));
    }
    return { ...totals, answerColumn, groups };
  }

  #listGroups(hasAnswers: boolean): SolveGroup[] {
    return [...this.#groups]
      .sort(([a], [b]) => compareGroupKeys(a, b))
      .map(([value, counts]) => ({ value, ...getScores(counts, hasAnswers) }));
  }

  #getGrouping(inputName: string, { groupColumn, kept }: InputLayout): Grouping | undefined {
    const { by } = this.#options;
    if (by === undefined) return undefined;
    if (groupColumn) return { keptIndex: groupColumn.keptIndex, keptCount: kept.length };
    if (by === 'clues' || by === 'difficulty') return { property: by };
    throw createOptionError('by', `names a column, but ${inputName} has none; use clues or difficulty`);
  }
}
