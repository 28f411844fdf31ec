// The groups of the option `by`: the values of an input column, or a computed property of the puzzles.
import type { InputLayout, ReadOptions, Rows } from '../../io/types.ts';
import { countClues } from '../../sudoku/checker.ts';
import { rateBatch } from '../../sudoku/rating/batch.ts';
import { DIFFICULTIES, LEVELS } from '../../sudoku/rating/levels.ts';

const UNRATED_KEY = 'unrated';
const ORDERED_KEYS: readonly string[] = [...DIFFICULTIES, UNRATED_KEY];
const decoder = new TextDecoder();

/** The reader's option `keep`. A column `difficulty` is optional, and naming a missing column is an error. */
export function getGroupColumns(by: string | undefined): ReadOptions['keep'] {
  if (by === undefined || by === 'clues') return undefined;
  return by === 'difficulty' ? 'all' : [by];
}

export function createGroupKeyGetter(
  { batch, kept }: Rows,
  layout: Pick<InputLayout, 'kept'>,
  by: string | undefined,
): (row: number) => string {
  if (by === undefined) return () => '';
  if (by === 'clues') return createComputedKeyGetter(batch, by);
  const column = by === 'difficulty' ? layout.kept.findIndex((name) => name.trim().toLowerCase() === by) : 0;
  return column < 0
    ? createComputedKeyGetter(batch, 'difficulty')
    : createColumnKeyGetter(kept, column, layout.kept.length);
}

export function createComputedKeyGetter(
  batch: Rows['batch'],
  property: 'clues' | 'difficulty',
): (row: number) => string {
  if (property === 'clues') {
    const clueCounts = countClues(batch).clueCounts.slice();
    return (row) => String(clueCounts[row]);
  }
  const levels = rateBatch(batch);
  return (row) => LEVELS.at(levels[row])?.difficulty ?? UNRATED_KEY;
}

export function createColumnKeyGetter(
  kept: Rows['kept'],
  keptIndex: number,
  keptCount: number,
): (row: number) => string {
  return (row) => {
    const span = 2 * (row * keptCount + keptIndex);
    return decoder.decode(kept?.bytes.subarray(kept.spans[span], kept.spans[span + 1])).trim();
  };
}

/** Difficulties sort from the easiest, and before other keys. */
export function compareGroupKeys(a: string, b: string): number {
  const getRank = (key: string): number =>
    ORDERED_KEYS.includes(key) ? ORDERED_KEYS.indexOf(key) : ORDERED_KEYS.length;
  return getRank(a) - getRank(b) || Number(a) - Number(b) || a.localeCompare(b, 'en', { numeric: true });
}
