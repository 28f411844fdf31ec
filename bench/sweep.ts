// Times every command, through the CLI and the library, on a tiny, a typical and a tenfold input, and flags cases
// whose time or memory exceeds its growth limit. Build first.
//   node bench/sweep.ts [--only PATTERN] [--seed N]

import { randomInt } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { QUEENS_STRATEGIES } from '../src/queens/registry.ts';
import { convertInput, INPUT_ENCODERS, OUTPUT_EXTENSIONS } from './formats.ts';
import { LAYOUTS } from './layouts.ts';
import { createWorkingDirectory, measureCommand, printHeader, printRow, ROOT } from './processes.ts';
import { FILE_FORMATS, generateBasePuzzles, type PuzzleRow, writePuzzles } from './puzzles.ts';

const MAX_TIME_GROWTH = 12;
const MAX_MEMORY_GROWTH = 2;

interface SweepCase {
  name: string;
  /** The tiny, typical and tenfold input sizes; a single entry if the case has no size parameter. */
  sizes: number[];
  /** Writes the input, and returns the shell command to time. */
  prepareCommand(size: number): string;
}

const { values: options } = parseArgs({
  options: { only: { type: 'string', default: '' }, seed: { type: 'string', default: String(randomInt(1e6)) } },
});
const workingDirectory = createWorkingDirectory();
const seed = Number(options.seed);
const easy = await generateBasePuzzles({ count: 2000, clues: 34, seed });
const hard = await generateBasePuzzles({ count: 500, hard: true, seed });
// Without their first three clues, these have thousands of solutions.
const underconstrained = hard.map((row) => ({
  ...row,
  puzzle: row.puzzle.replace(/^(\.*\d){3}/, (head) => '.'.repeat(head.length)),
}));

const createScaledCase = (name: string, typical: number, prepareCommand: SweepCase['prepareCommand']): SweepCase => ({
  name,
  sizes: [1, typical, 10 * typical],
  prepareCommand,
});
const createFixedCase = (name: string, prepareCommand: () => string): SweepCase => ({
  name,
  sizes: [1],
  prepareCommand,
});
const writeInput = (rows: PuzzleRow[], count: number): string =>
  writePuzzles(join(workingDirectory, 'in'), rows, count, FILE_FORMATS.lines, seed);
const createLibraryCommand = (operation: string, argument: string | number): string =>
  `node "${ROOT}/bench/library.ts" ${operation} "${argument}"`;

function createSolveCase(name: string, rows: PuzzleRow[], typical: number, args = ''): SweepCase {
  return createScaledCase(
    `solve, ${name}`,
    typical,
    (count) => `backtrack solve "${writeInput(rows, count)}" ${args} -o out`,
  );
}

/** `command` is given the path of a file of `rows`. */
function createFileCase(
  name: string,
  rows: PuzzleRow[],
  typical: number,
  command: (path: string) => string,
): SweepCase {
  return createScaledCase(name, typical, (count) => command(writeInput(rows, count)));
}

function writeAnswers(count: number): string {
  const format = { formatRow: ({ solution }: PuzzleRow) => `${solution}\n` };
  return writePuzzles(join(workingDirectory, 'answers'), easy, count, format, seed);
}

function writeSavedRuns(count: number): string {
  const runs = join(workingDirectory, 'runs');
  rmSync(runs, { recursive: true, force: true });
  mkdirSync(runs);
  measureCommand(`backtrack bench "${writeInput(hard, 50)}" -s mrv,simd --budget 3s --results runs`, workingDirectory);
  const [first] = readdirSync(runs);
  for (let copy = 1; copy < count; copy++) copyFileSync(join(runs, first), join(runs, `${copy}.jsonl`));
  return runs;
}

const gridSizeCases: SweepCase[] = [];
for (const [size, typical] of [
  [4, 100_000],
  [6, 50_000],
  [8, 10_000],
  [12, 2000],
  [16, 1000],
  [25, 200],
]) {
  gridSizeCases.push(createSolveCase(`${size}x${size}`, await generateBasePuzzles({ count: 20, size, seed }), typical));
}

const CASES: SweepCase[] = [
  createFixedCase('node -e 0', () => 'node -e 0'),
  createFixedCase('--help', () => 'backtrack --help'),
  createFixedCase('list', () => 'backtrack list'),
  createFixedCase('solve, one grid literal', () => `backtrack solve ${hard[0].puzzle}`),
  ...LAYOUTS.map(({ name, prepareInput }) =>
    createScaledCase(`solve, ${name}`, 100_000, (count) => prepareInput(workingDirectory, easy, count, seed).command),
  ),
  ...Object.keys(INPUT_ENCODERS).flatMap((extension) => {
    // A sheet holds at most 1,048,576 rows.
    const typical = extension === 'xlsx' ? 20_000 : 100_000;
    return [
      createFileCase(
        `solve, .${extension} in`,
        easy,
        typical,
        (path) => `backtrack solve "${convertInput(path, extension)}" -o out`,
      ),
      createFileCase(`library solveMany, .${extension}`, easy, typical, (path) =>
        createLibraryCommand('solveFile', convertInput(path, extension)),
      ),
    ];
  }),
  ...OUTPUT_EXTENSIONS.map((extension) =>
    createFileCase(
      `solve, .${extension} out`,
      easy,
      100_000,
      (path) => `backtrack solve "${path}" -o out.${extension}`,
    ),
  ),
  createScaledCase(
    'solve --answers-file',
    100_000,
    (count) => `backtrack solve "${writeInput(easy, count)}" --answers-file "${writeAnswers(count)}" -o out`,
  ),
  ...['clues', 'difficulty'].map((key) =>
    createSolveCase(`--by ${key}`, easy, 100_000, `--by ${key} --summary summary.json`),
  ),
  createFileCase('analyze', easy, 10_000, (path) => `backtrack analyze "${path}" -o out`),
  createFileCase(
    'analyze --columns canonical',
    easy,
    100_000,
    (path) => `backtrack analyze "${path}" --columns canonical -o out`,
  ),
  createFileCase(
    'analyze --columns rating, hard',
    hard,
    5000,
    (path) => `backtrack analyze "${path}" --columns rating -o out`,
  ),
  createFileCase('dedupe', easy, 100_000, (path) => `backtrack dedupe "${path}" -o out`),
  createFileCase('dedupe --against', easy, 100_000, (path) => `backtrack dedupe "${path}" --against "${path}" -o out`),
  createFileCase('augment', easy, 10_000, (path) => `backtrack augment "${path}" --count 10 -o out`),
  createFileCase(
    'shrink',
    hard,
    10_000,
    (path) => `backtrack shrink "${path}" --plugin "${ROOT}/bench/faulty-plugin.ts" -o out`,
  ),
  ...gridSizeCases,
  ...Object.entries({ naive: 20, bitmask: 50, mrv: 3000, propagate: 10_000, dlx: 10_000, simd: 100_000 }).map(
    ([strategy, typical]) => createSolveCase(`hard, -s ${strategy}`, hard, typical, `-s ${strategy}`),
  ),
  createSolveCase('--first --stats', hard, 100_000, '--first --stats'),
  createSolveCase('--count 1000000', underconstrained, 100, '--count 1000000 --timeout none'),
  createSolveCase('--all', underconstrained, 5, '--all --timeout none'),
  createScaledCase('generate', 5000, (count) => `backtrack generate --count ${count} -o out`),
  createScaledCase('generate --hard', 2000, (count) => `backtrack generate --count ${count} --hard -o out`),
  ...['--difficulty hard', '--symmetry rotate180'].map((args) =>
    createScaledCase(`generate ${args}`, 1000, (count) => `backtrack generate --count ${count} ${args} -o out`),
  ),
  createScaledCase('generate --size 16', 20, (count) => `backtrack generate --count ${count} --size 16 -o out`),
  createScaledCase('queens --first', 1_000_000, (n) => `backtrack queens ${n} --first -o out`),
  createScaledCase('queens --first --seed', 1_000_000, (n) => `backtrack queens ${n} --first --seed ${seed} -o out`),
  createScaledCase('queens --all', 100_000, (rows) => `backtrack queens 16 --all | head -${rows}`),
  ...QUEENS_STRATEGIES.map(({ name: strategy }) =>
    createFixedCase(`queens 4..13 -s ${strategy}`, () => `backtrack queens 4..13 -s ${strategy}`),
  ),
  ...['text', 'jsonl', 'html'].map((format) =>
    createScaledCase(
      `trace, ${format}`,
      10_000,
      (steps) => `backtrack trace queens 20 --max-steps ${steps} --format ${format} -o out`,
    ),
  ),
  createScaledCase(
    'trace --plugin',
    10_000,
    (steps) =>
      `backtrack trace sudoku ${hard[0].puzzle} --plugin "${ROOT}/examples/plugins/first-empty.ts" --max-steps ${steps} -o out`,
  ),
  ...['csv', 'html'].map((format) =>
    createScaledCase(
      `report, ${format}`,
      100,
      (runs) => `backtrack report "${writeSavedRuns(runs)}" --format ${format} -o out`,
    ),
  ),
  createFixedCase('compare', () => `backtrack compare "${writeSavedRuns(1)}" runs`),
  createScaledCase(
    'bench --budget 3s',
    100_000,
    (count) => `backtrack bench "${writeInput(hard, count)}" -s simd --budget 3s`,
  ),
  createFileCase(
    'bench --param',
    hard,
    20,
    (path) =>
      `backtrack bench "${path}" --plugin "${ROOT}/examples/plugins/mrv-cutoff.ts" -s mrv-cutoff --param cutoff=0..2 --budget 3s`,
  ),
  createScaledCase(
    'check --update',
    100_000,
    (count) => `backtrack check "${writeInput(hard, count)}" -s simd --update --baseline out`,
  ),
  createScaledCase('library solve', 10_000, (count) => createLibraryCommand('solve', writeInput(hard, count))),
  createScaledCase('library solveMany, array', 100_000, (count) =>
    createLibraryCommand('solveArray', writeInput(easy, count)),
  ),
  createScaledCase('library solveMany, file', 100_000, (count) =>
    createLibraryCommand('solveFile', writeInput(easy, count)),
  ),
  ...Object.entries({
    solveFiles: 100_000,
    rate: 10_000,
    rateMany: 100_000,
    analyzeFiles: 10_000,
    dedupeFiles: 100_000,
    augmentFiles: 100_000,
    shrinkPuzzle: 10_000,
  }).map(([operation, typical]) =>
    createFileCase(`library ${operation}`, easy, typical, (path) => createLibraryCommand(operation, path)),
  ),
  createScaledCase('library generate', 5000, (count) => createLibraryCommand('generate', count)),
  createFixedCase('library countQueens 16', () => createLibraryCommand('countQueens', 16)),
  createFixedCase('library listQueens 14', () => createLibraryCommand('listQueens', 14)),
  createScaledCase('library findQueens', 1_000_000, (n) => createLibraryCommand('findQueens', n)),
  createScaledCase('library trace', 10_000, (steps) => createLibraryCommand('trace', steps)),
  createScaledCase('library readResults', 100, (runs) => createLibraryCommand('readResults', writeSavedRuns(runs))),
  createFixedCase('library benchmark', () => createLibraryCommand('benchmark', writeInput(hard, 1000))),
];

console.log(`Seed ${seed}. Milliseconds and peak MB per process.\n`);
printHeader(['Case', 'Tiny', 'Typical size', 'Typical', 'Tenfold', 'MB', 'Tenfold MB', 'Growth limit exceeded']);
for (const { name, sizes, prepareCommand } of CASES.filter((sweepCase) =>
  new RegExp(options.only).test(sweepCase.name),
)) {
  const [tiny, typical, tenfold] = sizes.map((size) => {
    rmSync(join(workingDirectory, 'out'), { force: true });
    return measureCommand(prepareCommand(size), workingDirectory);
  });
  if (!typical) printRow([name, Math.round(tiny.ms), '', '', '', Math.round(tiny.peakMb), '', '']);
  else {
    const growth = {
      time: tenfold.ms > MAX_TIME_GROWTH * typical.ms,
      memory: tenfold.peakMb > MAX_MEMORY_GROWTH * typical.peakMb,
    };
    const exceededLimits = Object.entries(growth).flatMap(([metric, isTooFast]) => (isTooFast ? [metric] : []));
    const values = [tiny.ms, sizes[1], typical.ms, tenfold.ms, typical.peakMb, tenfold.peakMb].map(Math.round);
    printRow([name, ...values, exceededLimits.join(', ')]);
  }
}
