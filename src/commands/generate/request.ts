// The options of `generate`, and their validation.
import { randomInt } from 'node:crypto';
import { getClueCounts, SYMMETRIES, type Symmetry } from '../../sudoku/clue-symmetry.ts';
import type { ClueRange, GeneratorOptions } from '../../sudoku/generator/attempts.ts';
import { type Box, getDefaultBox, MAX_SIZE, MIN_SIZE } from '../../sudoku/geometry.ts';
import { DIFFICULTIES, type Difficulty } from '../../sudoku/rating/levels.ts';
import { createOptionError, rejectCombination, UsageError } from '../../util/errors.ts';
import { formatChoices } from '../../util/format.ts';
import { type PoolOptions, resolveSearchLimits, resolveWorkerCount, validateInteger } from '../options.ts';

/** `clues`, `minimal` and `hard` are mutually exclusive, and so are `hard` and `difficulty`. */
export interface GenerateOptions extends PoolOptions {
  /** The number of puzzles. The default is 1. */
  count?: number;
  /** The side length. The default is 9, or the size that `box` implies. */
  size?: number;
  /** A box's rows and columns. The default is the shape closest to a square. */
  box?: Box;
  /** The exact number of clues, or an inclusive range such as `[26, 30]`. */
  clues?: number | ClueRange;
  /** The difficulty that the rater must give each puzzle. Only for 9x9. */
  difficulty?: Difficulty;
  /** The symmetry of the pattern of clues. The default is `none`. */
  symmetry?: Symmetry;
  /** Removing any clue makes the solution ambiguous. */
  minimal?: boolean;
  /** Singles and locked candidates cannot solve the puzzle. */
  hard?: boolean;
  /** The same seed gives the same puzzles. The default is a random seed. */
  seed?: number;
  /** The timeout for each puzzle. The default is 10 s. */
  timeoutMs?: number;
}

export interface GenerationRequest {
  generatorOptions: GeneratorOptions;
  count: number;
  timeoutMs: number;
}

const DEFAULT_TIMEOUT_MS = 10_000;
/** Proved by exhaustive search. At other sizes the only bound used is that all digits but one must appear. */
const MIN_CLUE_COUNTS: Record<number, number> = { 4: 4, 6: 8, 9: 17 };

export function createGenerationRequest(options: GenerateOptions): GenerationRequest {
  const { count = 1, seed = randomInt(2 ** 32), minimal, hard, difficulty, symmetry } = options;
  const box = resolveBox(options);
  const size = box[0] * box[1];
  rejectCombination({ clues: options.clues, minimal, hard });
  rejectCombination({ hard, difficulty });
  validateChoice('difficulty', difficulty, DIFFICULTIES);
  validateChoice('symmetry', symmetry, SYMMETRIES);
  if (hard && size === 4) throw createOptionError('hard', 'is impossible at 4x4, where singles solve every puzzle');
  if (difficulty && size !== 9)
    throw createOptionError('difficulty', `is defined only for 9x9; received ${size}x${size}`);
  const clues = options.clues === undefined ? undefined : resolveClueRange(options.clues, size, symmetry ?? 'none');
  resolveWorkerCount(options);
  return {
    generatorOptions: { box, seed: validateInteger('seed', seed, 0), clues, minimal, hard, difficulty, symmetry },
    count: validateInteger('count', count, 1),
    timeoutMs: resolveSearchLimits(options, DEFAULT_TIMEOUT_MS).ms,
  };
}

function validateChoice(optionName: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw createOptionError(optionName, `must be ${formatChoices(choices)}; received "${value}"`);
}

/** Narrows the range to the counts that a puzzle can have. */
function resolveClueRange(clues: number | ClueRange, size: number, symmetry: Symmetry): ClueRange {
  const [min, max] = typeof clues === 'number' ? [clues, clues] : clues;
  const minClueCount = MIN_CLUE_COUNTS[size] ?? size - 1;
  if (min > max) throw createOptionError('clues', `must be an ascending range; received ${min}..${max}`);
  if (max < minClueCount) {
    throw createOptionError(
      'clues',
      `is too low: no ${size}x${size} puzzle with fewer than ${minClueCount} clues has a unique solution`,
    );
  }
  validateInteger('clues', max, minClueCount, size * size);
  validateInteger('clues', min, 0, max);
  const possibleCounts = getClueCounts(size, symmetry).filter((count) => count >= minClueCount);
  const counts = possibleCounts.filter((count) => count >= min && count <= max);
  if (counts.length > 0) return [counts[0], counts[counts.length - 1]];
  const nearestCounts = [possibleCounts.findLast((count) => count < min), possibleCounts.find((count) => count > max)];
  throw new UsageError(
    (nameOption) =>
      `${nameOption('clues')} ${formatClueRange([min, max])} is impossible with ${nameOption('symmetry')} ${symmetry}; ` +
      `try ${nearestCounts.filter(Boolean).join(' or ')}`,
    { code: 'conflicting-options' },
  );
}

export function formatClueRange([min, max]: ClueRange): string {
  return min === max ? String(min) : `${min}..${max}`;
}

function resolveBox({ box, size = box ? box[0] * box[1] : 9 }: GenerateOptions): Box {
  const defaultShape = getDefaultBox(size);
  if (!defaultShape) {
    throw createOptionError('size', `must be from ${MIN_SIZE} to ${MAX_SIZE} and not prime; received ${size}`);
  }
  if (box && (box[0] * box[1] !== size || !box.every((side) => Number.isInteger(side) && side > 1))) {
    throw createOptionError(
      'box',
      `is invalid: a ${size}x${size} grid cannot have ${box.join('x')} boxes; try ${defaultShape.join('x')}`,
    );
  }
  return box ?? defaultShape;
}
