import { ROW_FORMATS } from '../../io/formats.ts';
import { UsageError } from '../../util/errors.ts';
import { formatCount } from '../../util/format.ts';
import {
  COMMON_OPTIONS,
  type Command,
  createBooleanOption,
  createFormatOption,
  createStringOption,
  EXIT_CODE,
  READ_OPTIONS,
} from '../command.ts';
import { Terminal } from '../terminal.ts';

const FORMATS = ROW_FORMATS.filter((format) => format !== 'grid');

export const command: Command = {
  usage: '<file | - | grid> --plugin FILE [options]',
  options: {
    plugin: createStringOption('The .ts or .js file of the sudoku solver to debug'),
    strategy: createStringOption("The plugin's name, if there are several", 's'),
    first: createBooleanOption('Ask for one solution, without a uniqueness proof'),
    line: createStringOption('Test only the puzzle that starts on this line'),
    column: READ_OPTIONS.column,
    size: READ_OPTIONS.size,
    box: READ_OPTIONS.box,
    symbols: READ_OPTIONS.symbols,
    offset: READ_OPTIONS.offset,
    timeout: createStringOption('Timeout for each search, or `none` (default: 10s)'),
    'max-nodes': COMMON_OPTIONS['max-nodes'],
    format: createFormatOption(FORMATS),
    output: COMMON_OPTIONS.output,
    workers: COMMON_OPTIONS.workers,
    'no-record': createBooleanOption('Has no effect: shrink writes no results file'),
    quiet: COMMON_OPTIONS.quiet,
  },
  examples: [
    ['backtrack shrink puzzles.csv --plugin mine.ts', 'A nearly full grid on which the solver is wrong'],
    ['backtrack shrink puzzles.csv --plugin mine.ts --line 7 -o small.csv', 'Start from one puzzle'],
  ],
  async run(args, signal) {
    if (args.positionals.length !== 1) {
      throw new UsageError('name one file, one grid, or - for standard input', { code: 'invalid-input' });
    }
    const options = {
      ...args.getLimitOptions(),
      plugins: args.getStrings('plugin'),
      strategy: args.getString('strategy'),
      first: args.getBoolean('first'),
      line: args.getInteger('line'),
      ...args.getPuzzleOptions(),
      workers: args.getInteger('workers'),
      format: args.getRowEncoding(FORMATS, 'csv').format,
      output: args.getOutput(),
      signal,
    };
    const { shrinkPuzzle } = await import('../../commands/shrink/shrink.ts');
    const terminal = new Terminal(args.getBoolean('quiet'));
    const result = await terminal.runWithProgress((listeners) =>
      shrinkPuzzle(args.positionals[0], { ...options, ...listeners }),
    );
    if (!result) {
      new Terminal(false).printMessage('backtrack: found no wrong answer to shrink');
      return EXIT_CODE.failure;
    }
    const { line, originalBlankCount, blankCount } = result;
    const outputText = typeof options.output === 'string' ? `; wrote ${options.output}` : '';
    terminal.printMessage(
      `Shrank line ${line} from ${formatCount(originalBlankCount, 'blank')} to ${blankCount}${outputText}`,
    );
    return EXIT_CODE.ok;
  },
};
