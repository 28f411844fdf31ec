import { type Box, getDefaultBox } from '../../../../sudoku/geometry.ts';
import { selectStrategy } from '../../../../sudoku/registry.ts';
import { UsageError } from '../../../../util/errors.ts';
import { BLANKS, getSymbolTable, inferSymbols } from '../alphabet.ts';

const MAX_SOLVED_COUNT = 8;
const LIMITS = { solutions: 2, nodes: 1000, ms: Infinity };

/** False too if a short search cannot decide it. */
export function hasUniqueSolution(box: Box, cells: Uint8Array): boolean {
  const { found, gaveUp } = selectStrategy(box[0] * box[1]).solve({ box, count: 1, cells }, LIMITS);
  return found[0] === 1 && !gaveUp[0];
}

/** Throws if more of `puzzles` have a unique solution with the default box transposed, such as 3x2, than without. */
export function rejectTransposedBoxes(
  name: string,
  puzzles: readonly { size: number; cells: string }[],
  customSymbols?: string,
): void {
  for (const [size, grids] of Map.groupBy(puzzles, (puzzle) => puzzle.size)) {
    const [rows, columns] = getDefaultBox(size) as Box;
    if (rows === columns) continue;
    const sampledGrids = grids.slice(0, MAX_SOLVED_COUNT).map(({ cells }) => {
      const table = getSymbolTable({ symbols: customSymbols ?? inferSymbols(cells) ?? '', blanks: BLANKS });
      return Uint8Array.from(cells, (symbol) => Math.max(0, table[symbol.charCodeAt(0)] - 1));
    });
    const countUnique = (box: Box): number => sampledGrids.filter((cells) => hasUniqueSolution(box, cells)).length;
    const uniqueCount = countUnique([rows, columns]);
    if (uniqueCount === sampledGrids.length || countUnique([columns, rows]) <= uniqueCount) continue;
    throw new UsageError(
      (nameOption) =>
        `the ${size}x${size} puzzles of ${name} fit boxes of ${columns} rows and ${rows} columns; set ${nameOption('box')} to ${columns}x${rows}, or to ${rows}x${columns}`,
      { code: 'invalid-input' },
    );
  }
}
