import { UNLIMITED } from '../../search/limits.ts';
import { type Box, getGeometry } from '../geometry.ts';
import { selectStrategy } from '../registry.ts';
import type { Status } from '../status.ts';
import type { Answers, Batch } from '../strategy.ts';
import { UNRATED } from './levels.ts';
import { canRateBox, computeLevel } from './rater.ts';

/** Returns each puzzle's level, or `UNRATED`. Uniqueness techniques are sound only where `isUnique` holds. */
export function computeLevels({ box, count, cells }: Batch, isUnique: (row: number) => boolean): Uint8Array {
  const levels = new Uint8Array(count).fill(UNRATED);
  if (!canRateBox(box)) return levels;
  const { cellCount } = getGeometry(box);
  for (let row = 0; row < count; row++) {
    if (isUnique(row)) levels[row] = computeLevel(cells.subarray(row * cellCount, (row + 1) * cellCount));
  }
  return levels;
}

/** As `computeLevels`, for the puzzles that a search for two solutions has finished. */
export function computeSolvedLevels(batch: Batch, { done, found, gaveUp }: Answers): Uint8Array {
  return computeLevels({ ...batch, count: done }, (row) => found[row] === 1 && !gaveUp[row]);
}

/** As `computeLevels`, with its own uniqueness test. It overwrites the previous `Answers` of the default strategy. */
export function rateBatch(batch: Batch): Uint8Array {
  if (!canRateBox(batch.box)) return computeLevels(batch, () => false);
  return computeSolvedLevels(batch, selectStrategy(9).solve(batch, { ...UNLIMITED, solutions: 2 }));
}

/** Says why a puzzle is unrated, unless the note of its status does. */
export function getUnratedNote(box: Box, status: Status): string | undefined {
  if (status === 'unreadable') return undefined;
  if (!canRateBox(box)) return 'only 9x9 puzzles are rated';
  if (status === 'multiple') return 'unrated, because it has several solutions';
  return status === 'unsolvable' ? 'unrated, because it has no solution' : undefined;
}
