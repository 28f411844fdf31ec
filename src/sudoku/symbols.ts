/** The symbols of digits 1, 2, 3, ... for files that have no alphabet of their own. */
export const DEFAULT_SYMBOLS = '123456789ABCDEFGHIJKLMNOP';

/** Formats one grid. Batches are formatted by the output kernel. */
export function formatGrid(cells: ArrayLike<number>, symbols: string = DEFAULT_SYMBOLS): string {
  return Array.from(cells, (digit) => symbols[digit - 1] ?? '.').join('');
}
