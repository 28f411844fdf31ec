// Detects grids of digits that were converted to numbers, which loses all cells after the first 15 to 17.
import { UsageError } from '../../../util/errors.ts';
import { quoteExcerpt } from '../text/cells.ts';

export const ROUNDED_GRID_MESSAGE = 'the grid was rounded to a number, as a spreadsheet does';
/** The last cells of this many 4x4 puzzles are all blank by chance in fewer than 1 of 3,000 files. */
const MIN_ZERO_ENDING_COUNT = 28;

/** A grid in exponent form, with only zeros after its significant digits, or with exactly the digits of a float64. */
export function isRoundedGrid(text: string): boolean {
  if (text.length > 1000 || !/^\s*\d[\d,]*([.,]\d+)?(E\+?\d+)?\s*$/i.test(text)) return false;
  if (/E\+?(1[1-9]|[2-9]\d|\d{3})\s*$/i.test(text)) return true;
  const digits = /^0*([1-9]\d{23,})(\.0+)?$/.exec(text.trim().replace(/,(?=\d{3})/g, ''))?.[1];
  if (!digits) return false;
  // A grid with only one row filled, or with two conflicting givens, also ends in zeros.
  const significantDigits = /^(\d{9,16}[1-9])0{16,}$/.exec(digits)?.[1] ?? '';
  if (significantDigits.replaceAll('0', '').length > 2) return true;
  return Number.isFinite(Number(digits)) && BigInt(Number(digits)) === BigInt(digits) && /[1-9]\d{0,9}$/.test(digits);
}

/** A 4x4 grid loses only its leading blanks and its last cell, which shows only in a column of them. */
function findRoundedSmallGrid(puzzles: string[], answers: string[]): number {
  const isMostly = (texts: string[], pattern: RegExp): boolean =>
    texts.filter((text) => pattern.test(text)).length * 2 > texts.length;
  if (!isMostly(puzzles, /^[0-4]{10,16}(\.0)?$/)) return -1;
  const roundedSolution = /^[1-4]{15}0$/;
  const longPuzzles = puzzles.filter((text) => /^[1-4]\d{15}$/.test(text));
  const endsInZeros = longPuzzles.every((text) => text.endsWith('0'));
  if (endsInZeros && isMostly(answers, roundedSolution)) return answers.findIndex((text) => roundedSolution.test(text));
  if (endsInZeros && longPuzzles.length >= MIN_ZERO_ENDING_COUNT && !isMostly(answers, /^[1-4]{16}$/))
    return puzzles.indexOf(longPuzzles[0]);
  const shortPuzzles = puzzles.filter((text) => /^[1-4][0-4]{9,14}(\.0)?$/.test(text));
  return shortPuzzles.length > 1 && !puzzles.some((text) => text.startsWith('0'))
    ? puzzles.indexOf(shortPuzzles[0])
    : -1;
}

export function createRoundingError(inputName: string, line: number, text: string): UsageError {
  const hint = 'its cells are lost, so use the original file, or import the column as text';
  return new UsageError(`${inputName}, line ${line}: ${ROUNDED_GRID_MESSAGE} (${quoteExcerpt(text)}); ${hint}`, {
    code: 'invalid-input',
  });
}

/** Throws if most of the sampled `puzzles` were rounded. */
export function rejectRoundedGrids(
  inputName: string,
  lines: ArrayLike<number>,
  puzzles: string[],
  answers: string[] = [],
): void {
  const roundedCount = puzzles.filter(isRoundedGrid).length;
  // A sparse puzzle has too few significant digits for rounding to be detected in one value.
  const intactCount = puzzles.filter((text) => !isRoundedGrid(text) && !/^(0*\d{0,15}0{18,})?$/.test(text)).length;
  const row = roundedCount > intactCount ? puzzles.findIndex(isRoundedGrid) : findRoundedSmallGrid(puzzles, answers);
  if (row >= 0) throw createRoundingError(inputName, lines[row], puzzles[row]);
}
