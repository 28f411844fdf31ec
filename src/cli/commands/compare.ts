import { UsageError } from '../../util/errors.ts';
import { printOutputPath } from '../benchmark-options.ts';
import { COMMON_OPTIONS, type Command, createFormatOption, EXIT_CODE } from '../command.ts';
import { Terminal } from '../terminal.ts';

const FORMATS = ['table', 'markdown', 'csv', 'json'] as const;

export const command: Command = {
  usage: '<before> <after>',
  options: { format: createFormatOption(FORMATS), output: COMMON_OPTIONS.output, quiet: COMMON_OPTIONS.quiet },
  examples: [
    ['backtrack compare before.jsonl after.jsonl', 'Two saved runs'],
    ['backtrack compare before.jsonl results', 'A directory means its latest run'],
    ['backtrack compare old new -o changes.md', 'Tables for a pull request'],
  ],
  async run(args) {
    if (args.positionals.length !== 2)
      throw new UsageError(`name two results files or directories; received ${args.positionals.length}`);
    const [before, after] = args.positionals;
    const options = { format: args.getFormat(FORMATS, 'table', 'csv'), output: args.getOutput() };
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { compareSavedRuns } = await import('../../commands/report/compare.ts');
    const { warnings } = await terminal.runWithProgress((listeners) =>
      compareSavedRuns(before, after, { ...options, ...listeners }),
    );
    // Every other format includes the warnings.
    if (options.format === 'csv') for (const warning of warnings) terminal.printMessage(warning, 'yellow');
    printOutputPath(args, terminal);
    return EXIT_CODE.ok;
  },
};
