import type { Limits } from '../search/limits.ts';
import { getGeometry } from './geometry.ts';
import { selectStrategy } from './registry.ts';
import { STATUS_CODE } from './status.ts';
import type { Batch } from './strategy.ts';

export const MINIMALITY = { notMinimal: 0, minimal: 1, unknown: 2 } as const;

/**
 * Returns a `MINIMALITY` for each puzzle. A puzzle is minimal if it has one solution, and several without any one of
 * its clues. Each round removes the next clue of every undecided puzzle, so that the strategy solves a whole batch.
 */
export function checkMinimality({ box, cells }: Batch, statusCodes: Uint8Array, limits: Limits): Uint8Array {
  const { size, cellCount } = getGeometry(box);
  const results = new Uint8Array(statusCodes.length);
  let undecidedRows: number[] = [];
  for (const [row, code] of statusCodes.entries()) {
    if (code === STATUS_CODE['gave-up']) results[row] = MINIMALITY.unknown;
    if (code !== STATUS_CODE.unique) continue;
    results[row] = MINIMALITY.minimal;
    undecidedRows.push(row);
  }
  const nextCells = new Uint16Array(statusCodes.length);
  const reducedCells = new Uint8Array(undecidedRows.length * cellCount);
  while (undecidedRows.length > 0) {
    const testedRows: number[] = [];
    for (const row of undecidedRows) {
      const start = row * cellCount;
      let cell = nextCells[row];
      while (cell < cellCount && cells[start + cell] === 0) cell++;
      if (cell === cellCount) continue;
      nextCells[row] = cell + 1;
      reducedCells.set(cells.subarray(start, start + cellCount), testedRows.length * cellCount);
      reducedCells[testedRows.length * cellCount + cell] = 0;
      testedRows.push(row);
    }
    if (testedRows.length === 0) break;
    const batch = { box, count: testedRows.length, cells: reducedCells };
    const { found, gaveUp } = selectStrategy(size).solve(batch, { nodes: limits.nodes, ms: limits.ms, solutions: 2 });
    undecidedRows = testedRows.filter((row, index) => {
      if (found[index] < 2) results[row] = gaveUp[index] ? MINIMALITY.unknown : MINIMALITY.notMinimal;
      return found[index] >= 2;
    });
  }
  return results;
}
