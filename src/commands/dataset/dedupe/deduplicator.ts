import { EquivalenceIndex } from '../../../sudoku/canonical/equivalence-index.ts';
import { MAX_CANONICAL_SIZE } from '../../../sudoku/canonical/minlex.ts';
import { getGeometry } from '../../../sudoku/geometry.ts';
import { memoizeByGeometry } from '../../../sudoku/memoize.ts';
import type { RecordReporter } from '../record-reporter.ts';
import { type Duplicates, RELATIONS } from './duplicate-table.ts';
import type { CanonicalRows } from './transform.ts';

/** Counts of removed records, by their relation to the record that they match. */
export interface RelationCounts {
  /** The same digits in the same cells. */
  identical: number;
  /** The same only after a symmetry is applied. */
  equivalent: number;
}

/** Decides, in input order, which records are duplicates. The `against` inputs come first in `inputNames`. */
export class Deduplicator {
  readonly counts = {
    puzzles: 0,
    unchecked: 0,
    repeated: { identical: 0, equivalent: 0 } satisfies RelationCounts,
    overlap: { identical: 0, equivalent: 0 } satisfies RelationCounts,
  };
  readonly #getIndex = memoizeByGeometry(({ box }) => new EquivalenceIndex(box));
  readonly #inputNames: readonly string[];
  readonly #againstCount: number;
  readonly #reportRecord: RecordReporter;

  constructor(inputNames: readonly string[], againstCount: number, reportRecord: RecordReporter) {
    this.#inputNames = inputNames;
    this.#againstCount = againstCount;
    this.#reportRecord = reportRecord;
  }

  /** Adds the rows to the index, and returns those to remove. A row that cannot be compared is reported and stays. */
  findDuplicates({ rows, forms }: CanonicalRows, inputIndex: number): Duplicates {
    const { batch, lines, unreadable } = rows;
    const { size, cellCount } = getGeometry(batch.box);
    const isAgainst = inputIndex < this.#againstCount;
    const index = size <= MAX_CANONICAL_SIZE ? this.#getIndex(batch) : undefined;
    const duplicates: Duplicates = { rowIndices: [], matchInputIndices: [], matchLines: [], relations: [] };
    if (!isAgainst) this.counts.puzzles += batch.count;
    for (let row = 0; row < batch.count; row++) {
      if (!index || (unreadable.size > 0 && unreadable.has(row))) {
        this.counts.unchecked++;
        const cause = unreadable.get(row) ?? `equivalence is unsupported for ${size}x${size}`;
        this.#reportRecord(this.#inputNames[inputIndex], lines[row], `not compared: ${cause}`);
        continue;
      }
      // Every distinct puzzle of an `against` input is stored, so that an identical copy of any is reported as such.
      const match = index.matchPuzzle(batch.cells, forms, row * cellCount, inputIndex, lines[row], isAgainst);
      if (!match || isAgainst) continue;
      const relation = +match.isIdentical;
      (match.inputIndex < this.#againstCount ? this.counts.overlap : this.counts.repeated)[RELATIONS[relation]]++;
      duplicates.rowIndices.push(row);
      duplicates.matchInputIndices.push(match.inputIndex);
      duplicates.matchLines.push(match.line);
      duplicates.relations.push(relation);
    }
    return duplicates;
  }
}
