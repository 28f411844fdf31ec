import type { Options } from 'yargs';
import type { MeasureOptions } from '../commands/benchmark/config.ts';
import { UsageError } from '../util/errors.ts';
import type { Arguments } from './arguments.ts';
import { COMMON_OPTIONS, createBooleanOption, createStringOption, OFFSET_OPTION, PROBLEM_OPTION } from './command.ts';
import type { Terminal } from './terminal.ts';

export function createWorkloadOptions(defaultSampleSize: string): Record<string, Options> {
  return {
    queens: createStringOption('Board sizes, such as 8..12'),
    problem: PROBLEM_OPTION,
    suite: createStringOption('A JSON file that lists the workloads'),
    strategy: createStringOption('Strategies, plugins and externals, such as mrv,dlx', 's'),
    plugin: createStringOption('FILE, NAME=FILE or DIRECTORY: your own strategies; may be repeated'),
    param: createStringOption('NAME=VALUES, such as cutoff=1,2,4 or depth=1..8: a variant for each; may be repeated'),
    external: createStringOption('NAME=COMMAND: a solver in any language; may be repeated'),
    first: createBooleanOption('Find one solution, without proving uniqueness or counting'),
    exhaustive: createBooleanOption('Every solver attempts every instance, limited only by --timeout'),
    sample: createStringOption(`The number of puzzles to sample from each file (default: ${defaultSampleSize})`),
    shuffle: createBooleanOption('Apply a random symmetry transformation to each puzzle'),
    by: createStringOption('Split each file by this column, or by `clues` or `difficulty`'),
    column: createStringOption('The puzzle column, by name or number'),
    size: createStringOption('The grid size, where a file is ambiguous'),
    box: createStringOption("A box's rows and columns, such as 2x3"),
    symbols: createStringOption('The characters for digits 1, 2, 3, ...'),
    offset: OFFSET_OPTION,
    seed: createStringOption('Seed for the sample, the shuffle and the order of rounds (default: 1)'),
  };
}

export const OUTPUT_OPTIONS = {
  output: COMMON_OPTIONS.output,
  instances: createStringOption('Write a row for each solver and instance to this file'),
  profile: createStringOption('Write a .cpuprofile for each JavaScript solver to this directory'),
  results: COMMON_OPTIONS.results,
  'no-record': COMMON_OPTIONS['no-record'],
  quiet: COMMON_OPTIONS.quiet,
};

export function printOutputPath(args: Arguments, terminal: Terminal): void {
  const output = args.getOutput();
  if (typeof output === 'string') terminal.printMessage(`Wrote ${output}`);
}

export function printMeasureOutputs(args: Arguments, terminal: Terminal): void {
  printOutputPath(args, terminal);
  for (const path of [args.getString('instances'), args.getString('profile')]) {
    if (path !== undefined && path !== '-') terminal.printMessage(`Wrote ${path}`);
  }
}

function getInstanceOutput(args: Arguments): MeasureOptions['instances'] {
  const path = args.getString('instances');
  if (path !== '-') return path;
  if (args.getOutput() === process.stdout) throw new UsageError('--instances - needs -o FILE for the report');
  return process.stdout;
}

export function getMeasureOptions(args: Arguments): MeasureOptions {
  return {
    files: args.positionals,
    queens: args.getStrings('queens').join(',') || undefined,
    problem: args.getString('problem'),
    suite: args.getString('suite'),
    strategies: args.getList('strategy'),
    plugins: args.getStrings('plugin'),
    externals: parseExternals(args.getStrings('external')),
    parameters: args.getParameters(),
    exhaustive: args.getBoolean('exhaustive'),
    output: args.getOutput(),
    instances: getInstanceOutput(args),
    profile: args.getString('profile'),
    first: args.getBoolean('first') || undefined,
    sample: args.getInteger('sample'),
    shuffle: args.getBoolean('shuffle') || undefined,
    by: args.getString('by'),
    ...args.getPuzzleOptions(),
    seed: args.getInteger('seed'),
    ...args.getLimitOptions(),
    ...args.getRecordOptions(),
  };
}

function parseExternals(values: string[]): Record<string, string> {
  const externals = new Map<string, string>();
  for (const value of values) {
    const [, name, command] = /^([^\s=,]+)=(.*\S.*)$/s.exec(value) ?? [];
    if (!name) throw new UsageError(`--external must be NAME=COMMAND, such as mine=./solver; received "${value}"`);
    if (externals.has(name)) throw new UsageError(`two externals are named "${name}"`);
    externals.set(name, command);
  }
  return Object.fromEntries(externals);
}
