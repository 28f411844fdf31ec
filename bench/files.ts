// Times `solve` from file to file for each layout, and csv-parse on the same input. Build first.
//   node bench/files.ts [--rows 1000000] [--rounds 5] [--only WORD] [--seed N]
import { randomInt } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { LAYOUTS } from './layouts.ts';
import {
  computeMedianMeasurement,
  createWorkingDirectory,
  measureCommand,
  type ProcessMeasurement,
  printHeader,
  printRow,
  ROOT,
} from './processes.ts';
import { generateBasePuzzles } from './puzzles.ts';

const { values: options } = parseArgs({
  options: {
    rows: { type: 'string', default: '1000000' },
    rounds: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
    seed: { type: 'string', default: String(randomInt(1e6)) },
  },
});
const workingDirectory = createWorkingDirectory();
const seed = Number(options.seed);
const easy = await generateBasePuzzles({ count: 2000, clues: 34, seed });

console.log(`${options.rows} rows, seed ${seed}, median of ${options.rounds} rounds\n`);
printHeader(['Layout', 'solve, ms', 'Peak MB', 'csv-parse, ms', 'Ratio']);
for (const layout of LAYOUTS.filter(({ name }) => name.includes(options.only))) {
  const { command, parserArgs } = layout.prepareInput(workingDirectory, easy, Number(options.rows), seed);
  const [solveMeasurements, parserMeasurements]: ProcessMeasurement[][] = [[], []];
  for (let round = 0; round < Number(options.rounds); round++) {
    rmSync(join(workingDirectory, 'out'), { force: true });
    solveMeasurements.push(measureCommand(command, workingDirectory));
    // csv-parse is slow and has low variance, so it runs in every second round.
    if (round % 2 === 0)
      parserMeasurements.push(
        measureCommand(`node "${join(ROOT, 'bench/csv-parse.ts')}" ${parserArgs}`, workingDirectory),
      );
  }
  const [solve, csvParse] = [solveMeasurements, parserMeasurements].map(computeMedianMeasurement);
  printRow([
    layout.name,
    ...[solve.ms, solve.peakMb, csvParse.ms].map(Math.round),
    (csvParse.ms / solve.ms).toFixed(1),
  ]);
}
