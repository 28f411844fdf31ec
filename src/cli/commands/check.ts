import { CHECK_FORMATS } from '../../commands/benchmark/formats.ts';
import { UsageError } from '../../util/errors.ts';
import { createWorkloadOptions, getMeasureOptions, OUTPUT_OPTIONS, printMeasureOutputs } from '../benchmark-options.ts';
import { type Command, createBooleanOption, createFormatOption, createStringOption, EXIT_CODE } from '../command.ts';
import { Terminal } from '../terminal.ts';

function parseTolerance(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+(\.\d+)? ?%$/.test(text))
    throw new UsageError(`--tolerance must be a percentage, such as 5%; received "${text}"`);
  return Number.parseFloat(text) / 100;
}

export const command: Command = {
  usage: '[file]...',
  options: {
    baseline: createStringOption('The committed counters (default: results/baseline.json)'),
    update: createBooleanOption("Store this run's cases in the baseline, and keep its other cases"),
    prune: createBooleanOption('With --update, remove the cases that this run does not have'),
    base: createStringOption('Also time the working tree against this commit or directory'),
    setup: createStringOption('A command that builds each side of --base, in a copy'),
    tolerance: createStringOption('The slowdown to allow (default: 5%)'),
    strict: createBooleanOption('Fail on an inconclusive timing too'),
    ...createWorkloadOptions('1,000'),
    'max-nodes': createStringOption('Node limit for each search (default: 1,000,000 for a puzzle)'),
    timeout: createStringOption('Timeout for each puzzle or board, which fails the check (default: 20s)'),
    format: createFormatOption(CHECK_FORMATS),
    ...OUTPUT_OPTIONS,
  },
  examples: [
    ['backtrack check --plugin mine.ts --update', 'Store the counters, to commit'],
    ['backtrack check --plugin mine.ts', 'Gate answers and counters'],
    ['backtrack check --plugin mine.ts --base main', 'Gate time too'],
    ['backtrack check --external c=./solver --base main --setup make', 'Gate a solver in any language'],
  ],
  async run(args, signal) {
    // The log of a CI job is a pipe that people read.
    const format = args.getFormat(CHECK_FORMATS, 'table', 'table');
    const options = {
      ...getMeasureOptions(args),
      baseline: args.getString('baseline'),
      update: args.getBoolean('update'),
      prune: args.getBoolean('prune'),
      base: args.getString('base'),
      setup: args.getString('setup'),
      tolerance: parseTolerance(args.getString('tolerance')),
      strict: args.getBoolean('strict'),
      format,
      stepSummary: process.env.GITHUB_STEP_SUMMARY,
      signal,
    };
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { runCheck, DEFAULT_BASELINE } = await import('../../commands/benchmark/gate/check.ts');
    const baseline = options.baseline ?? DEFAULT_BASELINE;
    const report = await terminal.runWithProgress((listeners) => runCheck({ ...options, ...listeners }));
    printMeasureOutputs(args, terminal);
    if (options.update)
      terminal.printMessage(report.passed ? `Wrote ${baseline}; commit it` : `Did not write ${baseline}`);
    if (report.passed) return EXIT_CODE.ok;
    const hasRegressed = report.cases.some(({ verdict }) => verdict === 'regressed' || verdict === 'wrong');
    return hasRegressed || report.cases.every(({ verdict }) => verdict !== 'error')
      ? EXIT_CODE.failure
      : EXIT_CODE.usage;
  },
};
