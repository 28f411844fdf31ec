import type { QueensSummary } from '../../commands/queens/run.ts';
import { ROW_FORMATS } from '../../io/formats.ts';
import { createOptionError, rejectCombination, UsageError } from '../../util/errors.ts';
import { formatCount, formatDuration, formatInteger } from '../../util/format.ts';
import {
  COMMON_OPTIONS,
  type Command,
  createBooleanOption,
  createFormatOption,
  createStringOption,
  EXIT_CODE,
} from '../command.ts';
import { Terminal } from '../terminal.ts';

const FORMATS = ['table', ...ROW_FORMATS] as const;
/** A larger grid would exceed the terminal's width. */
const MAX_TERMINAL_GRID_SIZE = 25;

export const command: Command = {
  usage: '<sizes> [options]',
  options: {
    first: createBooleanOption('Find one solution, for up to 100,000,000 queens'),
    all: createBooleanOption('List every solution, in lexicographic order'),
    fundamental: createBooleanOption('Count or list the solutions that differ under rotation and reflection'),
    place: createStringOption('Fix a queen at ROW,COLUMN (1-based); may be repeated'),
    format: createFormatOption(FORMATS),
    timeout: createStringOption('Timeout for each size, such as 500ms, 10s or 2m (default: none)'),
    ...COMMON_OPTIONS,
    seed: createStringOption('With --first, find a random solution that is reproducible from this seed'),
  },
  examples: [
    ['backtrack queens 4..16', 'Count the solutions of each size'],
    ['backtrack queens 8 --all --format grid', 'Draw all 92 solutions'],
    ['backtrack queens 1000000 --first -o board.csv', 'Place a million queens'],
    ['backtrack queens 8 --first --place 1,4 --place 5,2', 'Complete a board'],
    ['backtrack queens 21 --resume', 'Resume an interrupted count'],
  ],
  async run(args, signal) {
    if (args.positionals.length === 0) throw new UsageError('missing board sizes, such as 8, 4..14 or 4,6,10..12');
    rejectCombination({ first: args.getBoolean('first'), all: args.getBoolean('all') });
    const question = args.getBoolean('first') ? 'first' : args.getBoolean('all') ? 'all' : 'count';
    const [{ runQueens }, { parseSizes }, { MAX_FIND_SIZE }] = await Promise.all([
      import('../../commands/queens/run.ts'),
      import('../../queens/sizes.ts'),
      import('../../commands/queens/find.ts'),
    ]);
    // "4 6", "4, 6" and "4 .. 6" arrive as several positionals.
    const sizesText = args.positionals.join(' ').replace(/(?<=\d) +(?=\d)/g, ',');
    const sizes = parseSizes(sizesText, question === 'first' ? MAX_FIND_SIZE : undefined);
    const terminalFormat = question === 'first' && Math.max(...sizes) <= MAX_TERMINAL_GRID_SIZE ? 'grid' : 'table';
    const output = args.getOutput();
    const terminal = new Terminal(args.getBoolean('quiet'));
    const summary = await terminal.runWithProgress(({ onProgress, onNotice }) =>
      runQueens(sizes, {
        ...args.getStrategyOptions(),
        ...args.getLimitOptions(),
        ...args.getExecutorOptions(),
        ...args.getRecordOptions(),
        ...args.getResumeOptions(),
        question,
        fundamental: args.getBoolean('fundamental'),
        place: args.getStrings('place').map(parseSquare),
        seed: args.getInteger('seed'),
        ...args.getRowEncoding(FORMATS, terminalFormat),
        output,
        onBeforeWrite: () => terminal.clearProgress(),
        signal,
        onProgress,
        onNotice,
      }),
    );
    return printSummary(summary, terminal, output);
  },
};

function parseSquare(text: string): [number, number] {
  const [, row, column] = /^\(?\s*(-?\d+)\s*,\s*(-?\d+)\s*\)?$/.exec(text.trim()) ?? [];
  if (!row) throw createOptionError('place', `must be ROW,COLUMN (1-based), such as 1,4; received "${text}"`);
  return [Number(row), Number(column)];
}

function printSummary({ outcomes, resultsFile }: QueensSummary, terminal: Terminal, output: unknown): number {
  const countByStatus = (expectedStatus: string): number =>
    outcomes.filter(({ status }) => status === expectedStatus).length;
  for (const { n, status, note } of outcomes) {
    if (status === 'error') new Terminal(false).printMessage(`backtrack: queens ${n}: ${note}`, 'red');
    if (status === 'gave-up') terminal.printMessage(`queens ${n}: gave-up, ${note}`, 'yellow');
  }
  const statuses = [...new Set(outcomes.map(({ status }) => status))].map(
    (name) => `${formatInteger(countByStatus(name))} ${name}`,
  );
  const strategies = [...new Set(outcomes.map(({ strategy }) => strategy))].join(' and ');
  const ms = outcomes.reduce((sum, outcome) => sum + outcome.ms, 0);
  terminal.printMessage(
    `${formatCount(outcomes.length, 'size')} in ${formatDuration(ms)} with ${strategies}: ${statuses.join(', ')}`,
  );
  if (typeof output === 'string') terminal.printMessage(`Rows written to ${output}`);
  if (resultsFile) terminal.printMessage(`Timings recorded in ${resultsFile}`, 'dim');
  return countByStatus('error') > 0
    ? EXIT_CODE.failure
    : countByStatus('gave-up') > 0
      ? EXIT_CODE.incomplete
      : EXIT_CODE.ok;
}
