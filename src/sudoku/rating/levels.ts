// The rating scale, which is that of Sudoku Explainer 1.2.1 below 5.0. A *level* is an index of `LEVELS`.

export const DIFFICULTIES = ['easy', 'medium', 'hard', 'diabolical', 'extreme'] as const;
/** `easy` is a rating below 1.5, `medium` below 2.5 and `hard` below 5.0. The other two need trial and error. */
export type Difficulty = (typeof DIFFICULTIES)[number];

/** In the order of `Level` in kernel/rating.ts. */
const STEPS = [
  [1.0, 'last-value'],
  [1.2, 'hidden-single-box'],
  [1.5, 'hidden-single-line'],
  [1.7, 'direct-pointing'],
  [1.9, 'direct-claiming'],
  [2.0, 'direct-hidden-pair'],
  [2.3, 'naked-single'],
  [2.5, 'direct-hidden-triple'],
  [2.6, 'pointing'],
  [2.8, 'claiming'],
  [3.0, 'naked-pair'],
  [3.2, 'x-wing'],
  [3.4, 'hidden-pair'],
  [3.6, 'naked-triple'],
  [3.8, 'swordfish'],
  [4.0, 'hidden-triple'],
  [4.2, 'xy-wing'],
  [4.4, 'xyz-wing'],
  ...[4.5, 4.6, 4.7, 4.8, 4.9].flatMap((rating) => [
    [rating, 'unique-rectangle'] as const,
    [rating, 'unique-loop'] as const,
  ]),
] as const;

/** A solving technique that is rated below 5.0. */
export type Technique = (typeof STEPS)[number][1];

export interface Level {
  difficulty: Difficulty;
  rating?: number;
  technique?: Technique;
}

/** From the easiest to the hardest. A full grid needs no step. */
export const LEVELS: readonly Level[] = [
  { difficulty: 'easy', rating: 0 },
  ...STEPS.map(
    ([rating, technique]): Level => ({
      difficulty: rating < 1.5 ? 'easy' : rating < 2.5 ? 'medium' : 'hard',
      rating,
      technique,
    }),
  ),
  { difficulty: 'diabolical' },
  { difficulty: 'extreme' },
];

/** In place of a level, for a puzzle that is not 9x9 or does not have exactly one solution. */
export const UNRATED = LEVELS.length;

/** The inclusive range of the levels that have `difficulty`. */
export function getLevelRange(difficulty: Difficulty): [min: number, max: number] {
  const hasDifficulty = (level: Level): boolean => level.difficulty === difficulty;
  return [LEVELS.findIndex(hasDifficulty), LEVELS.findLastIndex(hasDifficulty)];
}
