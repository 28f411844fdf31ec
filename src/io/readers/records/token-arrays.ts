import { getDefaultBox } from '../../../sudoku/geometry.ts';
import { UsageError } from '../../../util/errors.ts';
import { tokenizeText } from '../text/cells.ts';

/** Returns the number that stands for a blank, if `text` lists the cells of a grid with a constant added. */
function inferOffset(text: string): number | undefined {
  const values = text.length < 20_000 ? tokenizeText(text).map(Number) : [];
  const size = Math.sqrt(values.length);
  if (!getDefaultBox(size) || !values.every(Number.isInteger)) return undefined;
  const [minValue, maxValue] = [Math.min(...values), Math.max(...values)];
  if (minValue < 1 || maxValue === minValue || maxValue - minValue > size) return undefined;
  if (values.filter((value) => value === minValue).length > size + 1) return minValue;
  return maxValue > size ? maxValue - size : undefined;
}

/** Throws if most of `texts` are token arrays, in which a blank is a positive number. */
export function rejectTokenArrays(inputName: string, texts: readonly string[]): void {
  const offsets = texts.flatMap((text) => inferOffset(text) ?? []);
  if (offsets.length * 2 <= texts.length) return;
  throw new UsageError(
    (nameOption) =>
      `${inputName} holds token arrays, in which ${offsets[0]} seems to be a blank; set ${nameOption('offset')} to ${offsets[0]}`,
    { code: 'invalid-input' },
  );
}
