import type { DedupeSummary } from '../../commands/dataset/dedupe/dedupe.ts';
import { formatChoices, formatCount, formatCounts, formatDuration, formatInteger } from '../../util/format.ts';
import { type Command, createBooleanOption, createStringOption, EXIT_CODE, READ_OPTIONS } from '../command.ts';
import { DATASET_OPTIONS, getDatasetOptions } from '../dataset-options.ts';
import { Terminal } from '../terminal.ts';

const { answers: _answers, keep: _keep, blank: _blank, ...INPUT_OPTIONS } = READ_OPTIONS;

export const command: Command = {
  usage: '<file | - | grid>... [--against FILE]...',
  options: {
    against: createStringOption('Also remove the puzzles that have an equivalent in this file; may be repeated'),
    duplicates: createStringOption('List each removed record, with its match, in this file'),
    strict: createBooleanOption('Exit with 1 if any record was removed'),
    ...INPUT_OPTIONS,
    ...DATASET_OPTIONS,
  },
  examples: [
    ['backtrack dedupe train.csv -o distinct.csv', 'Keep the first of each set of equivalent puzzles'],
    ['backtrack dedupe test.csv --against train.csv -o clean.csv', 'Measure and remove the overlap'],
  ],
  async run(args, signal) {
    const isStrict = args.getBoolean('strict');
    const duplicates = args.getString('duplicates');
    const options = {
      ...getDatasetOptions(args, signal),
      against: args.getStrings('against'),
      duplicates: duplicates === '-' ? process.stdout : duplicates,
      ignoreClosedPipe: isStrict,
    };
    const { dedupeFiles } = await import('../../commands/dataset/dedupe/dedupe.ts');
    const terminal = new Terminal(args.getBoolean('quiet'));
    const summary = await terminal.runWithProgress(
      (listeners) => dedupeFiles(args.positionals, { ...options, ...listeners }),
      options.output,
    );
    printSummary(summary, options.against, terminal);
    const removedCount = summary.puzzles - summary.rows;
    if (typeof options.output === 'string') {
      terminal.printMessage(`${formatCount(summary.rows, 'row')} written to ${options.output}`);
    }
    if (typeof options.duplicates === 'string') {
      terminal.printMessage(`${formatCount(removedCount, 'duplicate')} listed in ${options.duplicates}`);
    }
    // No row records these failures, so they are printed under --quiet too.
    const errorTerminal = new Terminal(false);
    if (summary.unchecked > 0) {
      const count = formatCount(summary.unchecked, 'record');
      errorTerminal.printMessage(`backtrack: ${count} could not be compared; none of them was removed`, 'red');
    }
    if (isStrict && removedCount > 0) {
      errorTerminal.printMessage(`backtrack: --strict failed: ${formatCount(removedCount, 'record')} removed`, 'red');
      return EXIT_CODE.failure;
    }
    return summary.unchecked > 0 ? EXIT_CODE.incomplete : EXIT_CODE.ok;
  },
};

function printSummary(
  { puzzles, rows, overlap, repeated, ms }: DedupeSummary,
  against: string[],
  terminal: Terminal,
): void {
  const printMatches = (counts: DedupeSummary['overlap'], location: string): void => {
    const count = counts.identical + counts.equivalent;
    const subject = `${formatInteger(count)} of ${formatCount(puzzles, 'puzzle')} ${count === 1 ? 'has' : 'have'}`;
    terminal.printMessage(
      `${subject} an equivalent ${location}${count > 0 ? ` (${formatCounts({ ...counts })})` : ''}`,
    );
  };
  if (against.length > 0) printMatches(overlap, `in ${formatChoices(against)}`);
  printMatches(repeated, against.length > 0 ? 'only earlier in the input' : 'earlier in the input');
  terminal.printMessage(
    `Kept ${formatInteger(rows)} and removed ${formatInteger(puzzles - rows)} in ${formatDuration(ms)}`,
  );
}
