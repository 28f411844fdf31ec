// Times canonical forms on this thread, then the commands `dedupe` and `augment` beside `solve`. Build first.
//   node bench/canonical.ts [FILE...] [--rows 1000000] [--passes 20] [--save DIRECTORY]
// Each FILE has one 9x9 grid per line, and is timed after the generated sets. `--save` writes every timed set, so that
// another program can be timed on the same input. `--rows 0` skips the commands.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { generate } from '../src/index.ts';
import { formatGrids } from '../src/io/writers/columns-kernel.ts';
import { canonicalizeBatch } from '../src/sudoku/canonical/minlex.ts';
import type { Batch } from '../src/sudoku/strategy.ts';
import { shuffleBatch } from '../src/sudoku/symmetry.ts';
import { Random } from '../src/util/random.ts';
import {
  computeMedianMeasurement,
  createWorkingDirectory,
  measureCommand,
  printHeader,
  printRow,
} from './processes.ts';

const GRIDS_PER_SET = 5000;
const COMMAND_RUN_COUNT = 3;
const SEED = 17;

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    rows: { type: 'string', default: '1000000' },
    passes: { type: 'string', default: '20' },
    save: { type: 'string' },
  },
});

/** Grids with many ties, which are the slowest known inputs. Most have conflicts. */
const SYMMETRIC_GRIDS: ((row: number, column: number) => number)[] = [
  () => 0,
  (row, column) => ((3 * row + Math.floor(row / 3) + column) % 9) + 1,
  (row, column) => ((row + column) % 9) + 1,
  (row, column) => (row % 3 === 0 ? ((row + column) % 9) + 1 : 0),
  (row, column) => (row < 8 ? row : column) + 1,
  (row, column) => (row < 6 ? row : (column * (row - 4)) % 9) + 1,
  (row, column) => (row === column ? 0 : row + 1),
];

function createShuffledBatch(grids: string[]): Batch {
  const cells = Uint8Array.from(grids.join(''), (symbol) => Number(symbol) || 0);
  return shuffleBatch({ box: [3, 3], count: grids.length, cells }, new Random(SEED));
}

/** Returns the minimum time per grid, in µs. */
function timeBatch(batch: Batch): number {
  const forms = new Uint8Array(batch.cells.length);
  let minDurationMs = Infinity;
  for (let pass = 0; pass < Number(options.passes); pass++) {
    const startTime = performance.now();
    canonicalizeBatch(batch, forms);
    minDurationMs = Math.min(minDurationMs, performance.now() - startTime);
  }
  return (1000 * minDurationMs) / batch.count;
}

const minimalRows = await Array.fromAsync(generate({ count: GRIDS_PER_SET, minimal: true, seed: SEED }));
const easyRows = await Array.fromAsync(generate({ count: GRIDS_PER_SET, clues: 34, seed: SEED }));
const sets: [name: string, grids: string[]][] = [
  ['minimal', minimalRows.map(({ puzzle }) => puzzle)],
  ['34-clues', easyRows.map(({ puzzle }) => puzzle)],
  ['full', minimalRows.map(({ solution }) => solution)],
  ...files.map((file): [string, string[]] => [basename(file), readFileSync(file, 'utf8').match(/^[\d.]{81}/gm) ?? []]),
];

printHeader(['Set', 'Grids', 'µs per grid']);
for (const [name, grids] of sets) {
  const batch = createShuffledBatch(grids);
  if (options.save)
    writeFileSync(join(options.save, name), formatGrids(batch.cells, '.123456789').replace(/.{81}/g, '$&\n'));
  printRow([name, batch.count, timeBatch(batch).toPrecision(3)]);
}
const symmetricTimes = SYMMETRIC_GRIDS.map((getDigit) => {
  const cells = Uint8Array.from({ length: 81 }, (_, cell) => getDigit(Math.floor(cell / 9), cell % 9));
  return timeBatch({ box: [3, 3], count: 1, cells });
});
printRow(['slowest symmetric', 1, Math.max(...symmetricTimes).toFixed(0)]);

const rowCount = Number(options.rows);
if (rowCount > 0) {
  const directory = createWorkingDirectory();
  // Each solution gives many inequivalent puzzles, by revealing a random subset of a puzzle's blanks.
  const random = new Random(SEED);
  const distinctLines = Array.from({ length: rowCount }, (_, index) => {
    const { puzzle, solution } = minimalRows[index % GRIDS_PER_SET];
    return `${puzzle.replace(/\./g, (_, cell) => (random.nextInteger(6) === 0 ? solution[cell] : '0'))},${solution}\n`;
  });
  writeFileSync(join(directory, 'distinct.csv'), `puzzle,solution\n${distinctLines.join('')}`);
  const baseLines = easyRows.map(
    ({ puzzle, solution }) => `${puzzle},${solution}
`,
  );
  for (const [name, length] of Object.entries({ small: Math.ceil(rowCount / 100), copies: rowCount })) {
    const lines = Array.from({ length }, (_, index) => baseLines[index % GRIDS_PER_SET]);
    writeFileSync(
      join(directory, `${name}.csv`),
      `puzzle,solution
${lines.join('')}`,
    );
  }
  measureCommand(`backtrack augment copies.csv -n 1 --seed ${SEED} -o repeated.csv`, directory);
  const measureArguments = (commandArguments: string) =>
    computeMedianMeasurement(
      Array.from({ length: COMMAND_RUN_COUNT }, () =>
        measureCommand(`backtrack ${commandArguments} --no-record -o out.csv`, directory),
      ),
    );
  console.log();
  printHeader(['Command', 'ms', 'Peak MB', 'Time relative to solve']);
  for (const commands of [
    ['solve distinct.csv', 'dedupe distinct.csv'],
    ['solve repeated.csv', 'dedupe repeated.csv', 'augment repeated.csv -n 1', 'augment small.csv -n 100'],
  ]) {
    const measurements = commands.map(measureArguments);
    for (const [index, { ms, peakMb }] of measurements.entries()) {
      printRow([commands[index], ms.toFixed(0), peakMb.toFixed(0), (ms / measurements[0].ms).toFixed(2)]);
    }
  }
}
