// Attaches the records of `answersFile` to the puzzles, in input order.
import type { AnswerSource } from '../../../io/readers/answers/source.ts';
import { RowDecoder } from '../../../io/readers/records/row-decoder.ts';
import { getGridReader, parsePlainGrids } from '../../../io/readers/text/rows.ts';
import { copyRuns } from '../../../io/rows.ts';
import type { OpenedSource } from '../../../io/source.ts';
import { ANSWER_GRID, type InputLayout, type Rows } from '../../../io/types.ts';
import { releaseBuffer } from '../../../util/buffer.ts';
import { UsageError } from '../../../util/errors.ts';
import { formatCount } from '../../../util/format.ts';
import { type BatchInput, decodeSegment, getSegmentBuffer, type InputSegment } from '../../pipeline/steps.ts';

/** Parses each answer in the size and alphabet of its puzzle. */
function attachAnswers(puzzleRows: Rows, texts: string[], inputLayout: InputLayout): Rows {
  const { batch, symbols } = puzzleRows;
  const layout = { ...inputLayout, box: batch.box, symbols };
  const answers = { states: new Uint8Array(batch.count).fill(ANSWER_GRID), cells: new Uint8Array(batch.cells.length) };
  const rows = { ...puzzleRows, answers };
  const decoder = new RowDecoder(rows, layout);
  for (const row of parsePlainGrids(texts, getGridReader(layout), answers.cells)) decoder.decodeAnswer(row, texts[row]);
  return rows;
}

export class AnswerPairing {
  readonly #source: AnswerSource;
  readonly #pendingTexts: string[] = [];
  #puzzleCount = 0;
  #answerCount = 0;
  #trailingEmptyCount = 0;

  constructor(source: AnswerSource) {
    this.#source = source;
  }

  /** Call this for each input in order. `isLastInput` says that no puzzle follows it. */
  pairInput<Continuation>(
    input: BatchInput<Continuation>,
    source: OpenedSource,
    isLastInput: boolean,
  ): BatchInput<Continuation> {
    return {
      format: input.format,
      readSegments: (limits) => this.#pairSegments(input.readSegments(limits), source, isLastInput),
    };
  }

  async *#pairSegments<Continuation>(
    segments: AsyncIterable<InputSegment<Continuation>>,
    source: OpenedSource,
    isLastInput: boolean,
  ): AsyncGenerator<InputSegment<Continuation>> {
    let heldSegment: InputSegment<Continuation> | undefined;
    for await (const segment of segments) {
      const runs = copyRuns(decodeSegment(segment, source), 0);
      releaseBuffer(getSegmentBuffer(segment));
      const records: Rows[] = [];
      for (const rows of runs) {
        const texts = await this.#takeTexts(rows.batch.count);
        if (texts) records.push(attachAnswers(rows, texts, segment.layout));
      }
      // Without answers, the loop goes on only to count the puzzles for the error message.
      if (records.length === 0 || this.#puzzleCount > this.#answerCount) continue;
      // One segment is held back, so that an input of one segment yields no misaligned row before the error.
      if (heldSegment) yield heldSegment;
      heldSegment = { ...segment, records };
    }
    if (isLastInput) while (await this.#readBatch()) this.#pendingTexts.length = 0;
    this.#verifyCounts(isLastInput);
    if (heldSegment) yield heldSegment;
  }

  /** Undefined if fewer than `count` answers remain. */
  async #takeTexts(count: number): Promise<string[] | undefined> {
    this.#puzzleCount += count;
    while (this.#answerCount < this.#puzzleCount) if (!(await this.#readBatch())) return undefined;
    return this.#pendingTexts.splice(0, count);
  }

  /** Returns false at the end of the file. */
  async #readBatch(): Promise<boolean> {
    const { done, value } = await this.#source.batches.next();
    if (done) return false;
    const { texts, trailingEmptyCount } = value;
    for (const text of texts) this.#pendingTexts.push(text);
    this.#answerCount += texts.length;
    this.#trailingEmptyCount =
      trailingEmptyCount + (trailingEmptyCount === texts.length ? this.#trailingEmptyCount : 0);
    return true;
  }

  /** Surplus empty lines at the end of the file shift no answer, so they are accepted. */
  #verifyCounts(isLastInput: boolean): void {
    const surplusCount = this.#answerCount - this.#puzzleCount;
    if (surplusCount >= 0 && (!isLastInput || surplusCount <= this.#trailingEmptyCount)) return;
    const { name, columnName } = this.#source;
    const answers = formatCount(this.#answerCount, 'record');
    const puzzles = `${isLastInput ? '' : 'at least '}${formatCount(this.#puzzleCount, 'puzzle')}`;
    const mayHaveHeader = surplusCount === 1 && columnName === undefined;
    throw new UsageError(
      (nameOption) =>
        `${nameOption('answersFile')}: ${name} has ${answers} for ${puzzles}, and they are paired by position` +
        (mayHaveHeader ? `; if its first line is a header, pass that name as ${nameOption('answers')}` : ''),
      { code: 'invalid-input' },
    );
  }
}
