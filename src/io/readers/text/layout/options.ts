import { getDefaultBox, MAX_SIZE, MIN_SIZE } from '../../../../sudoku/geometry.ts';
import { createOptionError, UsageError } from '../../../../util/errors.ts';
import type { ReadOptions } from '../../../types.ts';
import { quoteExcerpt, SEPARATORS } from '../cells.ts';

function validateSymbols(symbols: string): void {
  const invalidSymbol = Array.from(symbols).find(
    (symbol) => !/[!-~]/.test(symbol) || `${SEPARATORS}.#\\`.includes(symbol),
  );
  if (invalidSymbol)
    throw createOptionError('symbols', `cannot contain ${quoteExcerpt(invalidSymbol)}; use letters and digits`);
  if (new Set(symbols).size < symbols.length)
    throw createOptionError('symbols', `${quoteExcerpt(symbols)} repeats a character`);
}

/** Validates `options`, and derives `size` from `box` or `symbols`. */
export function resolveReadOptions(options: ReadOptions): ReadOptions {
  const { box, symbols, keep = 'all' } = options;
  if (keep !== 'all' && !Array.isArray(keep)) throw createOptionError('keep', "must be an array of columns, or 'all'");
  if (box && !Array.isArray(box))
    throw createOptionError('box', 'must be an array of row and column counts, such as [2, 3]');
  if (symbols !== undefined) validateSymbols(symbols);
  if (box && !(box.length === 2 && box.every((side) => Number.isInteger(side) && side > 1))) {
    throw createOptionError('box', `must have at least 2 rows and 2 columns, as in 2x3; received ${box.join('x')}`);
  }
  const sizes = Object.entries({ size: options.size, box: box && box[0] * box[1], symbols: symbols?.length }).filter(
    (entry): entry is [string, number] => entry[1] !== undefined,
  );
  if (sizes.length === 0) return options;
  const [optionName, size] = sizes[0];
  const conflict = sizes.find((entry) => entry[1] !== size);
  if (conflict) {
    const [otherName, otherSize] = conflict;
    throw new UsageError(
      (nameOption) =>
        `${nameOption(optionName)} implies ${size}x${size}, but ${nameOption(otherName)} implies ${otherSize}x${otherSize}`,
      { code: 'conflicting-options' },
    );
  }
  if (!getDefaultBox(size)) {
    const range = `${MIN_SIZE}x${MIN_SIZE} to ${MAX_SIZE}x${MAX_SIZE}`;
    throw createOptionError(optionName, `implies ${size}x${size}, but sizes range from ${range}, with no prime sizes`);
  }
  return { ...options, size };
}

/** Throws if a column option is set for an input that has no columns. */
export function rejectColumnOptions({ column, answers, keep }: ReadOptions, reason: string): void {
  const columnOptions = Object.entries({ column, answers, keep: keep === 'all' ? undefined : keep?.[0] });
  const [optionName] = columnOptions.find(([, value]) => value !== undefined) ?? [];
  if (optionName) throw createOptionError(optionName, `names a column, but ${reason}`);
}
