// Times the solution count of underconstrained 9x9 grids on this thread, in CPU time. Build first.
//   node bench/counting.ts [--seed N] [--grids 12] [--min 1e5] [--max 1e7] [--save FILE]
// `--save` writes the timed grids, one per line, so that another solver can be timed on the same input.
import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { solve } from 'backtrack-bench';
import { Random } from '../src/util/random.ts';
import { printHeader, printRow } from './processes.ts';
import { generateBasePuzzles } from './puzzles.ts';

/** The operating system updates CPU time only every few milliseconds. */
const MIN_DURATION_MS = 200;

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: String(randomInt(1e6)) },
    grids: { type: 'string', default: '12' },
    min: { type: 'string', default: '1e5' },
    max: { type: 'string', default: '1e7' },
    save: { type: 'string' },
  },
});
const [seed, gridCount, minCount, maxCount] = [options.seed, options.grids, options.min, options.max].map(Number);
const random = new Random(seed);
const countSolutions = (grid: string, count: number): number => solve(grid, { count, timeoutMs: Infinity }).solutions;

/** Removes random clues until `puzzle` has at least `targetCount` solutions. Undefined if it then exceeds `maxCount`. */
function removeClues(puzzle: string, targetCount: number): string | undefined {
  const cells = [...puzzle];
  for (const cell of random.createPermutation(cells.length)) {
    if (cells[cell] === '.') continue;
    cells[cell] = '.';
    const count = countSolutions(cells.join(''), maxCount + 1);
    if (count >= targetCount) return count <= maxCount ? cells.join('') : undefined;
  }
  return undefined;
}

function getCpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

const grids: string[] = [];
for (const { puzzle } of await generateBasePuzzles({ count: 20 * gridCount, seed })) {
  const grid = removeClues(puzzle, minCount * (maxCount / minCount) ** (grids.length / gridCount));
  if (grid && grids.push(grid) === gridCount) break;
}
if (options.save) writeFileSync(options.save, `${grids.join('\n')}\n`);

printHeader(['Grid', 'Solutions', 'CPU ms', 'ns per solution']);
for (const grid of grids) {
  const startMs = getCpuMs();
  let count = 0;
  let passCount = 0;
  for (; getCpuMs() - startMs < MIN_DURATION_MS; passCount++) count = countSolutions(grid, Number.MAX_SAFE_INTEGER);
  const ms = (getCpuMs() - startMs) / passCount;
  printRow([grid, count, ms.toFixed(2), ((ms * 1e6) / count).toPrecision(3)]);
}
