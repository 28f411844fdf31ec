import type { GenerateOptions } from '../../commands/generate/request.ts';
import { ROW_FORMATS } from '../../io/formats.ts';
import { UsageError } from '../../util/errors.ts';
import { formatCount, formatDuration } from '../../util/format.ts';
import { parseInteger } from '../arguments.ts';
import {
  COMMON_OPTIONS,
  type Command,
  createBooleanOption,
  createFormatOption,
  createStringOption,
  EXIT_CODE,
} from '../command.ts';
import { Terminal } from '../terminal.ts';

const FORMATS = ROW_FORMATS.filter((format) => format !== 'grid');

function parseClues(text: string | undefined): GenerateOptions['clues'] {
  if (text === undefined) return undefined;
  const [, min, max] = /^(\d+)\.\.(\d+)$/.exec(text) ?? [];
  if (min) return [Number(min), Number(max)];
  if (/\d[-.,:]/.test(text))
    throw new UsageError(`--clues must be an integer or a range such as 26..30; received "${text}"`);
  return parseInteger('clues', text);
}

export const command: Command = {
  usage: '[--count N] [--difficulty NAME] [--symmetry NAME] [--clues A..B]',
  options: {
    count: createStringOption('The number of puzzles (default: 1)', 'n'),
    size: createStringOption('The side length of the grid, from 4 to 25 (default: 9)'),
    box: createStringOption('Rows by columns, such as 2x3 (default: closest to a square)'),
    difficulty: createStringOption('easy, medium, hard, diabolical or extreme (9x9 only)'),
    symmetry: createStringOption('none, rotate90, rotate180, mirror, flip or diagonal'),
    clues: createStringOption('The number of clues, or a range such as 26..30'),
    minimal: createBooleanOption('No clue is redundant (the default up to 12x12)'),
    hard: createBooleanOption('Singles and locked candidates cannot solve it (any size)'),
    seed: createStringOption('The same seed gives the same puzzles (default: random)'),
    timeout: createStringOption('Timeout for each puzzle, or `none` (default: 10s)'),
    format: createFormatOption(FORMATS),
    output: COMMON_OPTIONS.output,
    workers: COMMON_OPTIONS.workers,
    quiet: COMMON_OPTIONS.quiet,
  },
  examples: [
    ['backtrack generate --count 1000 --seed 7 -o new.csv', 'A reproducible dataset'],
    ['backtrack generate --difficulty hard --symmetry rotate180', 'A symmetric puzzle rated 2.5 to 4.9'],
    ['backtrack generate --size 16 --hard', 'One hard 16x16 puzzle'],
  ],
  async run(args, signal) {
    if (args.positionals.length > 0) {
      throw new UsageError(`unexpected "${args.positionals[0]}": give the number with --count, and a file with -o`);
    }
    const options = {
      count: args.getInteger('count'),
      size: args.getInteger('size'),
      box: args.getBox(),
      difficulty: args.getString('difficulty') as GenerateOptions['difficulty'],
      symmetry: args.getString('symmetry') as GenerateOptions['symmetry'],
      clues: parseClues(args.getString('clues')),
      minimal: args.getBoolean('minimal'),
      hard: args.getBoolean('hard'),
      seed: args.getInteger('seed'),
      timeoutMs: args.getDurationMs('timeout'),
      workers: args.getInteger('workers'),
      ...args.getRowEncoding(FORMATS, 'csv'),
      output: args.getOutput(),
      signal,
    };
    const { generateFile } = await import('../../commands/generate/generate.ts');
    const terminal = new Terminal(args.getBoolean('quiet'));
    const startTime = performance.now();
    const { count, generatorOptions } = await terminal.runWithProgress(({ onProgress }) =>
      generateFile({ ...options, onProgress }),
    );
    const outputText = typeof options.output === 'string' ? `; wrote ${options.output}` : '';
    const time = formatDuration(performance.now() - startTime);
    terminal.printMessage(
      `Generated ${formatCount(count, 'puzzle')} in ${time} with --seed ${generatorOptions.seed}${outputText}`,
    );
    return EXIT_CODE.ok;
  },
};
