import { ROW_FORMATS } from '../../io/formats.ts';
import { UsageError } from '../../util/errors.ts';
import { formatCount, formatCounts, formatDuration } from '../../util/format.ts';
import {
  COMMON_OPTIONS,
  type Command,
  createBooleanOption,
  createFormatOption,
  createStringOption,
  EXIT_CODE,
  PROBLEM_OPTION,
} from '../command.ts';
import { Terminal } from '../terminal.ts';

const FORMATS = ROW_FORMATS.filter((format) => format !== 'grid');
const { seed: _seed, resume: _resume, restart: _restart, ...SHARED_OPTIONS } = COMMON_OPTIONS;

export const command: Command = {
  usage: '--problem FILE <instance | file | directory | ->... [options]',
  options: {
    problem: PROBLEM_OPTION,
    param: createStringOption('NAME=VALUES, such as colors=3,4: a row for each value; may be repeated'),
    first: createBooleanOption('Stop at the first solution'),
    count: { type: 'string', describe: 'Count the solutions up to this limit (default: count all of them)' },
    all: createBooleanOption('Write a row for every solution'),
    format: createFormatOption(FORMATS),
    timeout: createStringOption('Timeout for each instance, such as 500ms or 2m, or `none` (default: 10s)'),
    ...SHARED_OPTIONS,
    strategy: createStringOption("The strategy (default: the plugin, else the problem's first)", 's'),
  },
  examples: [
    ['backtrack run --problem graph-coloring.ts a.col --param colors=4 --first', 'One coloring of a graph'],
    ['backtrack run --problem verbal-arithmetic.ts SEND+MORE=MONEY', 'Count the solutions of an argument'],
    ['backtrack run --problem subset-sum.ts sums.txt --all -o all.csv', 'Every solution of each line'],
  ],
  async run(args, signal) {
    const problem = args.getString('problem');
    if (problem === undefined) throw new UsageError('name the problem file with --problem FILE');
    const output = args.getOutput();
    const options = {
      ...args.getStrategyOptions(),
      ...args.getLimitOptions(),
      ...args.getExecutorOptions(),
      ...args.getRecordOptions(),
      problem,
      parameters: args.getParameters(),
      first: args.getBoolean('first'),
      count: args.getString('count') ? args.getInteger('count') : undefined,
      all: args.getBoolean('all'),
      format: args.getRowEncoding(FORMATS, 'csv').format,
      output,
      signal,
    };
    const { runProblem } = await import('../../commands/run/run.ts');
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { instances, statuses, firstError, ms, resultsFile } = await terminal.runWithProgress(
      (listeners) => runProblem(args.positionals, { ...options, ...listeners }),
      output,
    );
    terminal.printMessage(`${formatCount(instances, 'instance')} in ${formatDuration(ms)}: ${formatCounts(statuses)}`);
    if (statuses.unsolvable || statuses.unique || statuses.multiple) {
      terminal.printMessage('Counts and `unsolvable` are unconfirmed; bench and check compare strategies.', 'dim');
    }
    if (typeof output === 'string') terminal.printMessage(`Wrote ${output}`);
    if (resultsFile) terminal.printMessage(`Timings recorded in ${resultsFile}`, 'dim');
    if (!firstError) return statuses.unreadable || statuses['gave-up'] ? EXIT_CODE.incomplete : EXIT_CODE.ok;
    new Terminal(false).printMessage(`backtrack: ${firstError}`, 'red');
    return EXIT_CODE.failure;
  },
};
