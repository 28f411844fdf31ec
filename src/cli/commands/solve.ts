import type { SolveSummary } from '../../commands/solve/summary.ts';
import { ROW_FORMATS } from '../../io/formats.ts';
import { UsageError } from '../../util/errors.ts';
import { escapeControlCharacters } from '../../util/escape.ts';
import { formatCount, formatCounts, formatDuration, formatInteger, formatPercent } from '../../util/format.ts';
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

const { seed: _seed, ...SHARED_OPTIONS } = COMMON_OPTIONS;
/** Setting a V8 flag slows the start of later workers, which a short run should not pay for. */
const LONG_RUN_MS = 500;

export const command: Command = {
  usage: '<file | - | grid>... [options]',
  options: {
    first: createBooleanOption('Stop at one solution, without proving that it is the only one'),
    count: createStringOption('Count the solutions, up to this limit'),
    all: createBooleanOption('Write a row for every solution'),
    ...READ_OPTIONS,
    'answers-file': createStringOption('Score the answers in this file, paired with the puzzles by position'),
    by: createStringOption('Report the totals for each value of this column, or of `clues` or `difficulty`'),
    summary: createStringOption('Write the totals and accuracies to this file, as JSON'),
    stats: createBooleanOption('Add the columns clues, nodes and guesses'),
    strict: createBooleanOption('Exit with 1 unless every puzzle is unique and every supplied answer correct'),
    format: createFormatOption(ROW_FORMATS),
    timeout: createStringOption('Timeout for each puzzle, such as 500ms or 2m, or `none` (default: 10s)'),
    ...SHARED_OPTIONS,
  },
  examples: [
    ['backtrack solve puzzles.csv -o solved.csv', 'Solve a dataset, and prove each solution unique'],
    ['backtrack solve puzzles.csv --keep id --stats -s mrv', 'Show the nodes that one strategy needs'],
    ['backtrack solve guesses.csv --answers prediction', "Score a model's answers"],
    ['backtrack solve test.csv --answers-file out.txt --by clues', 'Score a file of predictions, by clue count'],
    ['backtrack solve 1....3....2....4 --all', 'Every solution of one grid'],
    ['gunzip < big.gz | backtrack solve - --format jsonl', 'Standard input to JSON Lines'],
  ],
  async run(args, signal) {
    if (args.getBoolean('strict') && args.getBoolean('first')) {
      throw new UsageError('--strict requires a uniqueness proof, so it cannot be combined with --first', {
        code: 'conflicting-options',
      });
    }
    const output = args.getOutput();
    const summaryPath = args.getString('summary');
    const options = {
      ...args.getStrategyOptions(),
      ...args.getLimitOptions(),
      ...args.getExecutorOptions(),
      ...args.getResumeOptions(),
      ...args.getReadOptions(),
      first: args.getBoolean('first'),
      count: args.getInteger('count'),
      all: args.getBoolean('all'),
      blank: args.getString('blank'),
      stats: args.getBoolean('stats'),
      answersFile: args.getString('answers-file'),
      by: args.getString('by'),
      summary: summaryPath === '-' ? process.stdout : summaryPath,
      format: args.getRowEncoding(ROW_FORMATS, 'grid').format,
      output,
      ignoreClosedPipe: args.getBoolean('strict'),
      signal,
    };
    const [{ solveFiles }, { isFilePath }] = await Promise.all([
      import('../../commands/solve/solve-files.ts'),
      import('../../io/input-paths.ts'),
    ]);
    setTimeout(stopYoungGenerationGrowth, LONG_RUN_MS).unref();
    const recording = args.positionals.some(isFilePath) ? args.getRecordOptions() : {};
    const terminal = new Terminal(args.getBoolean('quiet'));
    const summary = await terminal.runWithProgress(
      (callbacks) => solveFiles(args.positionals, { ...options, ...recording, ...callbacks }),
      output,
    );
    printSummary(summary, terminal);
    if (options.by && summary.groups) {
      terminal.printMessage((await import('../score-table.ts')).formatScoreTable(options.by, summary.groups));
    }
    if (typeof options.summary === 'string') terminal.printMessage(`Summary written to ${options.summary}`);
    if (typeof output === 'string') terminal.printMessage(`${formatCount(summary.rows, 'row')} written to ${output}`);
    if (summary.resultsFile) terminal.printMessage(`Timings recorded in ${summary.resultsFile}`, 'dim');
    return getExitCode(summary, args.getBoolean('strict'));
  },
};

function printSummary(
  { puzzles, statuses, answers, answerColumn, resumed, ms }: SolveSummary,
  terminal: Terminal,
): void {
  const rate = ((puzzles - resumed) * 1000) / ms;
  const speed = puzzles - resumed > 1 ? `, ${rate < 10 ? rate.toPrecision(2) : formatInteger(rate)} a second` : '';
  const resumedText = resumed > 0 ? ` (${formatInteger(resumed)} resumed)` : '';
  terminal.printMessage(
    `${formatCount(puzzles, 'puzzle')}${resumedText} in ${formatDuration(ms)}${speed}: ${formatCounts(statuses)}`,
  );
  if (!answers) return;
  const { blanks, blanksRight, ...verdicts } = answers;
  const scoredCount = Object.values(verdicts).reduce((sum, count) => sum + count);
  if (scoredCount === 0) return;
  const cells = blanks > 0 ? `; cell accuracy ${formatPercent(blanksRight, blanks)}` : '';
  const column = answerColumn ? `; column ${escapeControlCharacters(answerColumn)}` : '';
  terminal.printMessage(
    `Supplied answers: accuracy ${formatPercent(verdicts.correct, scoredCount)} (${formatCounts(verdicts)})${cells}${column}`,
  );
}

function getExitCode({ puzzles, statuses, answers, firstError }: SolveSummary, strict: boolean): number {
  const reportFailure = (message: string): number => {
    new Terminal(false).printMessage(`backtrack: ${message}`, 'red');
    return EXIT_CODE.failure;
  };
  if (firstError) return reportFailure(firstError);
  const incorrectCount = answers ? answers.wrong + answers.malformed + answers.missing : 0;
  const failures = formatCounts({
    'not unique': puzzles - statuses.unique,
    'without a correct answer': incorrectCount,
  });
  if (strict && failures) return reportFailure(`--strict failed: ${failures}`);
  return statuses.unreadable + statuses['gave-up'] > 0 ? EXIT_CODE.incomplete : EXIT_CODE.ok;
}

/** Parsing a large JSON document would grow the main thread's young generation to 128 MB, for no gain in speed. */
function stopYoungGenerationGrowth(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1');
}
