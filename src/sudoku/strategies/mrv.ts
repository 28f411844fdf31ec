import { countBits } from '../../util/bits.ts';
import { createStrategyFromSearch } from '../adapter.ts';
import { searchWithMasks } from '../mask-search.ts';
import type { SudokuStrategy } from '../strategy.ts';
import type { UnitMasks } from '../unit-masks.ts';

function selectMostConstrainedCell(blanks: number[], depth: number, masks: UnitMasks): void {
  let bestIndex = depth;
  let minCandidateCount = 32;
  for (let index = depth; index < blanks.length && minCandidateCount > 1; index++) {
    const candidateCount = countBits(masks.getCandidates(blanks[index]));
    if (candidateCount < minCandidateCount) {
      minCandidateCount = candidateCount;
      bestIndex = index;
    }
  }
  const selectedCell = blanks[bestIndex];
  blanks[bestIndex] = blanks[depth];
  blanks[depth] = selectedCell;
}

export const mrv: SudokuStrategy = createStrategyFromSearch(
  { name: 'mrv', summary: 'Masks, taking the cell with the fewest candidates', isTraceable: true },
  (puzzle, meter) => searchWithMasks(puzzle, meter, selectMostConstrainedCell),
);
