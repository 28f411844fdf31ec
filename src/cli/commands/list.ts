import { UsageError } from '../../util/errors.ts';
import { COMMON_OPTIONS, type Command, createFormatOption, EXIT_CODE, PROBLEM_OPTION } from '../command.ts';

const FORMATS = ['table', 'csv', 'jsonl', 'json'] as const;

export const command: Command = {
  usage: '[--problem FILE] [--plugin FILE]',
  options: {
    problem: PROBLEM_OPTION,
    plugin: COMMON_OPTIONS.plugin,
    format: createFormatOption(FORMATS),
    output: COMMON_OPTIONS.output,
    quiet: COMMON_OPTIONS.quiet,
  },
  examples: [
    ['backtrack list', 'Every strategy, and what it can do'],
    ['backtrack list --plugin mine.ts', 'See that your own strategy loads'],
  ],
  async run(args, signal) {
    if (args.positionals.length > 0)
      throw new UsageError(`unexpected "${args.positionals[0]}": list takes only options`);
    const { writeStrategyList } = await import('../../commands/list.ts');
    await writeStrategyList({
      problem: args.getString('problem'),
      plugins: args.getStrings('plugin'),
      signal,
      output: args.getOutput(),
      format: args.getFormat(FORMATS, 'table', 'csv'),
    });
    return EXIT_CODE.ok;
  },
};
