import type { Geometry } from './geometry.ts';
import { describeConflict } from './status.ts';

export function formatCell({ rowOf, columnOf }: Geometry, cell: number): string {
  return `r${rowOf[cell] + 1}c${columnOf[cell] + 1}`;
}

/** Explains why `values` does not solve `givens`. Returns undefined if it does. */
export function describeSolutionError(
  geometry: Geometry,
  givens: ArrayLike<number>,
  values: ArrayLike<number>,
  symbols: string,
): string | undefined {
  const { cellCount, size } = geometry;
  if (values.length !== cellCount) return `it has ${values.length} cells, not ${cellCount}`;
  for (let cell = 0; cell < cellCount; cell++) {
    const [given, digit] = [givens[cell], values[cell]];
    if (!Number.isInteger(digit) || digit < 1 || digit > size) {
      return `${formatCell(geometry, cell)} has no digit from 1 to ${size}`;
    }
    if (given !== 0 && given !== digit) {
      return `it replaces the given ${symbols[given - 1]} at ${formatCell(geometry, cell)} with ${symbols[digit - 1]}`;
    }
  }
  return describeConflict(geometry, Uint8Array.from(values), symbols);
}
