import { UsageError } from '../../util/errors.ts';
import { COMMON_OPTIONS, type Command, createFormatOption, createStringOption, EXIT_CODE } from '../command.ts';
import { Terminal } from '../terminal.ts';

const FORMATS = ['table', 'markdown', 'csv', 'json', 'html', 'svg', 'github-action', 'bencher', 'bencher-v1'] as const;

export const command: Command = {
  usage: '<results file or directory>...',
  options: {
    format: createFormatOption(FORMATS),
    output: createStringOption('Write to this file; for svg, a directory gets a file for each plot', 'o'),
    quiet: COMMON_OPTIONS.quiet,
  },
  examples: [
    ['backtrack report results', 'Tables of every saved run'],
    ['backtrack report results -o report.html', 'One page with plots and history'],
    ['backtrack report results --format svg -o plots', 'Each plot as a file'],
    ['backtrack report run.jsonl --format markdown', 'Tables for a pull request'],
  ],
  async run(args) {
    if (args.positionals.length === 0)
      throw new UsageError('name a results file or directory, as in: backtrack report results');
    const options = { format: args.getFormat(FORMATS, 'table', 'csv'), output: args.getOutput() };
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { generateReport } = await import('../../commands/report/report.ts');
    const { runs, files } = await terminal.runWithProgress((listeners) =>
      generateReport(args.positionals, { ...options, ...listeners }),
    );
    for (const { name, complete } of runs) {
      if (!complete) terminal.printMessage(`${name} is incomplete: it was interrupted`, 'yellow');
    }
    for (const file of files) terminal.printMessage(`Wrote ${file}`);
    return EXIT_CODE.ok;
  },
};
