import { UsageError } from '../../util/errors.ts';
import { formatCount, formatCounts, formatDuration } from '../../util/format.ts';
import { COMMON_OPTIONS, type Command, createStringOption, EXIT_CODE, READ_OPTIONS } from '../command.ts';
import { DATASET_OPTIONS, getDatasetOptions } from '../dataset-options.ts';
import { Terminal } from '../terminal.ts';

export const command: Command = {
  usage: '<file | - | grid>... -n COUNT [--seed S]',
  options: {
    count: createStringOption('The number of equivalents of each puzzle', 'n'),
    seed: createStringOption('The same seed gives the same rows (default: random)'),
    ...READ_OPTIONS,
    answers: createStringOption('The column of solutions, by name or number'),
    timeout: createStringOption('Timeout for each puzzle that has to be solved, or `none` (default: 10s)'),
    'max-nodes': COMMON_OPTIONS['max-nodes'],
    ...DATASET_OPTIONS,
  },
  examples: [
    ['backtrack augment train.csv -n 100 --seed 1 -o augmented.csv', 'A reproducible training set, 100 times as large'],
    ['backtrack augment train.csv -n 1 --keep rating', 'Replace each puzzle with a random equivalent'],
  ],
  async run(args, signal) {
    const count = args.getInteger('count');
    if (count === undefined) throw new UsageError('set -n to the number of equivalents of each puzzle');
    const options = {
      ...getDatasetOptions(args, signal),
      ...args.getLimitOptions(),
      count,
      seed: args.getInteger('seed'),
      blank: args.getString('blank'),
    };
    const { augmentFiles } = await import('../../commands/dataset/augment/augment.ts');
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { puzzles, rows, seed, ms, exhausted, wrongSolutions, unsolvable, gaveUp, skipped } =
      await terminal.runWithProgress(
        (listeners) => augmentFiles(args.positionals, { ...options, ...listeners }),
        options.output,
      );
    terminal.printMessage(
      `${formatCount(rows, 'equivalent')} of ${formatCount(puzzles - skipped, 'puzzle')} in ${formatDuration(ms)} with --seed ${seed}`,
    );
    const exceptions = formatCounts({
      [`with fewer than ${count} equivalents`]: exhausted,
      'with a wrong supplied solution, which was not used': wrongSolutions,
      'without a solution': unsolvable,
      'not solved within the limit': gaveUp,
    });
    if (exceptions) terminal.printMessage(`Puzzles: ${exceptions}`);
    if (typeof options.output === 'string') {
      terminal.printMessage(`${formatCount(rows, 'row')} written to ${options.output}`);
    }
    // No row records this failure, so it is printed under --quiet too.
    if (skipped > 0) new Terminal(false).printMessage(`backtrack: ${formatCount(skipped, 'record')} skipped`, 'red');
    return skipped + gaveUp > 0 ? EXIT_CODE.incomplete : EXIT_CODE.ok;
  },
};
