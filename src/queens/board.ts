import type { Board } from './strategy.ts';

/** Each row is represented by one 32-bit mask. */
export const MAX_SEARCH_SIZE = 32;

export function createEmptyBoard(n: number): Board {
  return { n, allowed: new Uint32Array(n).fill(2 ** n - 1) };
}

/** Returns the squares that a queen on `bit` attacks in a row `distance` rows away. */
export function getAttackMask(bit: number, distance: number): number {
  return bit | (bit << distance) | (bit >>> distance);
}
