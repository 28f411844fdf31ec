import type { Options } from 'yargs';
import type { Arguments } from './arguments.ts';

/** A subcommand. It imports its implementation only inside `run`, so that `--help` stays fast. */
export interface Command {
  /** What follows `backtrack COMMAND` in the usage line. */
  usage: string;
  /** Every option that takes a value has type `string`; `Arguments` converts and validates it. */
  options: Record<string, Options>;
  examples: [command: string, description: string][];
  /** Returns the exit code. */
  run(args: Arguments, signal: AbortSignal): Promise<number>;
}

export const EXIT_CODE = { ok: 0, failure: 1, usage: 2, incomplete: 3, interrupted: 130 } as const;

export function createStringOption(describe: string, alias?: string): Options {
  return { type: 'string', requiresArg: true, describe, ...(alias && { alias }) };
}

export function createBooleanOption(describe: string): Options {
  return { type: 'boolean', describe };
}

export function createFormatOption(formats: readonly string[]): Options {
  return createStringOption(`${formats.join(', ')}; follows the extension of -o`);
}

export const PROBLEM_OPTION = createStringOption('A .ts or .js file that defines your own problem');

/** Options that mean the same in every command that has them. */
export const COMMON_OPTIONS = {
  strategy: createStringOption('The strategy; see `backtrack list` (default: auto)', 's'),
  plugin: createStringOption('A .ts or .js file with your own strategy; may be repeated'),
  workers: createStringOption('Worker threads (default: the number of available cores)', 'j'),
  output: createStringOption('Write to this file, not to standard output', 'o'),
  'max-nodes': createStringOption('Node limit for each search'),
  seed: createStringOption('Random seed'),
  results: createStringOption('The directory for results files (default: results)'),
  'no-record': createBooleanOption('Write no results file'),
  resume: createBooleanOption('Resume from the checkpoint of an interrupted run'),
  restart: createBooleanOption('Discard the checkpoint of an interrupted run'),
  redis: createStringOption('Send the jobs to the workers on this Redis server (default: $BACKTRACK_REDIS_URL)'),
  quiet: { ...createBooleanOption('No progress and no summary'), alias: 'q' },
} satisfies Record<string, Options>;

export const OFFSET_OPTION = createStringOption('Subtract this from every cell, for token arrays whose blank is not 0');

/** The options of the commands that read records and write them as rows. */
export const READ_OPTIONS = {
  column: createStringOption('The puzzle column, by name or number'),
  answers: createStringOption('The column of answers to score, by name or number'),
  size: createStringOption('The side length of the grid, from 4 to 25'),
  box: createStringOption('Rows by columns, such as 2x3 (default: closest to a square)'),
  symbols: createStringOption('The characters for the values, in order, such as 0123456789ABCDEF'),
  offset: OFFSET_OPTION,
  keep: createStringOption('Input columns to copy to the output, such as id,rating, or `all`'),
  blank: createStringOption('The character for a blank in the output (default: .)'),
} satisfies Record<string, Options>;
