import type { ProblemSubject, TraceSubject } from '../../commands/trace/trace.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import type { Arguments } from '../arguments.ts';
import {
  COMMON_OPTIONS,
  type Command,
  createBooleanOption,
  createFormatOption,
  createStringOption,
  EXIT_CODE,
  OFFSET_OPTION,
  PROBLEM_OPTION,
} from '../command.ts';
import { Terminal } from '../terminal.ts';

const FORMATS = ['text', 'jsonl', 'html'] as const;
const INPUT_OPTIONS = {
  line: createStringOption("The puzzle or instance that starts on this line (default: the file's first)"),
  column: createStringOption('Sudoku: the name or number of the puzzle column'),
  size: createStringOption('Sudoku: the number of rows in a grid'),
  box: createStringOption('Sudoku: rows by columns, such as 2x3 (default: the squarest)'),
  symbols: createStringOption('Sudoku: the characters for digits 1, 2, 3, ...'),
  offset: OFFSET_OPTION,
};

async function parseTraceSubject(args: Arguments): Promise<TraceSubject | ProblemSubject> {
  const problemFile = args.getString('problem');
  if (problemFile !== undefined) {
    const sudokuOption = Object.keys(INPUT_OPTIONS).find(
      (name) => name !== 'line' && args.getString(name) !== undefined,
    );
    if (sudokuOption) throw createOptionError(sudokuOption, 'does not apply to a problem file');
    if (args.positionals.length !== 1) throw new UsageError('name one instance to trace, or its file');
    return { problem: problemFile, instance: args.positionals[0] };
  }
  const { listProblems } = await import('../../problems/registry.ts');
  const [problemName, argument, ...extraArguments] = args.positionals;
  const problem = listProblems().find(({ name }) => name === problemName);
  if (argument === undefined || extraArguments.length > 0 || !problem?.trace) {
    throw new UsageError('name one search to trace: `trace queens 4`, `trace sudoku GRID` or `trace sudoku FILE`');
  }
  if (problem.trace.subjectType === 'input') return { [problemName]: argument } as TraceSubject;
  const inputOption = Object.keys(INPUT_OPTIONS).find((name) => args.getString(name) !== undefined);
  if (inputOption) throw createOptionError(inputOption, `does not apply to ${problemName}`);
  if (!/^\d+$/.test(argument)) {
    throw new UsageError(`trace ${problemName} takes one ${problem.instanceNoun} size, such as 4, not "${argument}"`);
  }
  return { [problemName]: Number(argument) } as TraceSubject;
}

export const command: Command = {
  usage: '(queens N | sudoku GRID | sudoku FILE | --problem FILE INSTANCE) [options]',
  options: {
    strategy: createStringOption('naive, arrays (queens only), bitmask or mrv (default: the plugin, else naive)', 's'),
    problem: PROBLEM_OPTION,
    param: createStringOption('NAME=VALUE, for a parameter of a problem file or its strategy; may be repeated'),
    plugin: COMMON_OPTIONS.plugin,
    timeout: createStringOption("Timeout for a plugin's search, or `none` (default: 10s)"),
    all: createBooleanOption('Continue after the first solution'),
    'max-steps': createStringOption(
      'Truncate the trace at this step (default: 2,000 as text, else 100,000; at most 1,000,000)',
    ),
    format: createFormatOption(FORMATS),
    output: COMMON_OPTIONS.output,
    ...INPUT_OPTIONS,
    quiet: COMMON_OPTIONS.quiet,
  },
  examples: [
    ['backtrack trace queens 4', 'Each step, beside the board'],
    ['backtrack trace queens 6 --all -o queens.html', 'A page that plays the exhaustive search'],
    ['backtrack trace sudoku puzzles.csv -s mrv', "The file's first puzzle"],
    ['backtrack trace queens 6 --plugin mine.ts', 'The search of your own solver'],
  ],
  async run(args, signal) {
    const subject = await parseTraceSubject(args);
    const format = args.getFormat(FORMATS, 'text', 'text');
    const output = args.getOutput();
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { traceSearch, formatOutcome } = await import('../../commands/trace/trace.ts');
    const result = await traceSearch(subject, {
      ...args.getStrategyOptions(),
      timeoutMs: args.getDurationMs('timeout'),
      parameters: args.getParameters(),
      all: args.getBoolean('all'),
      maxSteps: args.getInteger('max-steps'),
      line: args.getInteger('line'),
      ...args.getPuzzleOptions(),
      format,
      output,
      signal,
      onNotice: (message) => terminal.printMessage(message),
    });
    // Text on standard output already ends with the outcome. JSON Lines has no truncation marker, so --quiet still reports it.
    if (format !== 'text' || typeof output === 'string') {
      (result.end === 'solved' || result.end === 'exhausted' ? terminal : new Terminal(false)).printMessage(
        formatOutcome(result),
      );
    }
    if (result.end === 'error') return EXIT_CODE.failure;
    return result.end === 'timeout' ? EXIT_CODE.incomplete : EXIT_CODE.ok;
  },
};
