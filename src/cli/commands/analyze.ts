import { ANALYSIS_COLUMN_NAMES, type AnalysisColumn } from '../../commands/dataset/analyze/column-names.ts';
import { formatCount, formatCounts, formatDuration } from '../../util/format.ts';
import { COMMON_OPTIONS, type Command, createStringOption, EXIT_CODE, READ_OPTIONS } from '../command.ts';
import { DATASET_OPTIONS, getDatasetOptions } from '../dataset-options.ts';
import { Terminal } from '../terminal.ts';

const { answers: _answers, ...INPUT_OPTIONS } = READ_OPTIONS;

export const command: Command = {
  usage: '<file | - | grid>... [--columns a,b]',
  options: {
    columns: createStringOption(`Any of ${ANALYSIS_COLUMN_NAMES.join(', ')} (default: all)`),
    ...INPUT_OPTIONS,
    timeout: createStringOption('Timeout for each search, such as 500ms or 2m, or `none` (default: 10s)'),
    'max-nodes': COMMON_OPTIONS['max-nodes'],
    ...DATASET_OPTIONS,
  },
  examples: [
    ['backtrack analyze puzzles.csv -o analysis.csv', 'Every property of every puzzle'],
    ['backtrack analyze puzzles.csv --columns canonical --keep id', 'A key that equivalent puzzles share'],
  ],
  async run(args, signal) {
    const options = {
      ...getDatasetOptions(args, signal),
      ...args.getLimitOptions(),
      columns: args.getList('columns') as AnalysisColumn[] | undefined,
      blank: args.getString('blank'),
    };
    const { analyzeFiles } = await import('../../commands/dataset/analyze/analyze.ts');
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { puzzles, statuses, difficulties, incomplete, ms } = await terminal.runWithProgress(
      (listeners) => analyzeFiles(args.positionals, { ...options, ...listeners }),
      options.output,
    );
    terminal.printMessage(`${formatCount(puzzles, 'puzzle')} in ${formatDuration(ms)}: ${formatCounts(statuses)}`);
    const distribution = formatCounts(difficulties);
    if (distribution) terminal.printMessage(`Difficulty: ${distribution}`);
    if (incomplete > 0) terminal.printMessage(`A limit left a column empty in ${formatCount(incomplete, 'row')}`);
    if (typeof options.output === 'string') {
      terminal.printMessage(`${formatCount(puzzles, 'row')} written to ${options.output}`);
    }
    return statuses.unreadable + statuses['gave-up'] + incomplete > 0 ? EXIT_CODE.incomplete : EXIT_CODE.ok;
  },
};
