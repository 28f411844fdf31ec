import type { Benchmark } from '../../commands/benchmark/benchmark.ts';
import { BENCHMARK_FORMATS } from '../../commands/benchmark/formats.ts';
import { createWorkloadOptions, getMeasureOptions, OUTPUT_OPTIONS, printMeasureOutputs } from '../benchmark-options.ts';
import { COMMON_OPTIONS, type Command, createFormatOption, createStringOption, EXIT_CODE } from '../command.ts';
import { Terminal } from '../terminal.ts';

/** Prints the reason for each solver that failed, and returns whether any did. */
function printFailures({ lines }: Benchmark): boolean {
  // A later outcome replaces an earlier one only when the solver fails, so no failure is listed twice.
  const messages = lines.flatMap((outcome) => {
    if (outcome.type !== 'outcome' || outcome.wrong === 0) return [];
    const { strategy, workload, status } = outcome;
    const [{ line, puzzle, reason }] = outcome.wrongAnswers;
    if (status === 'load-error') return `${strategy} failed to load: ${reason}`;
    const location = line === undefined ? workload : `${workload}, line ${line} (${puzzle})`;
    return `${strategy} ${status === 'crashed' ? 'crashed' : 'is wrong'} on ${location}: ${reason}`;
  });
  for (const message of new Set(messages)) new Terminal(false).printMessage(`backtrack: ${message}`, 'red');
  return messages.length > 0;
}

export const command: Command = {
  usage: '[file]...',
  options: {
    ...createWorkloadOptions('10,000'),
    budget: createStringOption('The time budget for the whole run (default: 60s)'),
    reference: createStringOption('The solver that ratios are taken against (default: the fastest)'),
    rounds: createStringOption('The maximum number of rounds (default: 16)'),
    workers: createStringOption("Time the pool's throughput with these numbers of workers, such as 1,2,4", 'j'),
    timeout: createStringOption('Timeout for each puzzle or board (default: from the budget)'),
    'max-nodes': COMMON_OPTIONS['max-nodes'],
    format: createFormatOption(BENCHMARK_FORMATS),
    ...OUTPUT_OPTIONS,
  },
  examples: [
    ['backtrack bench', 'Every strategy on the bundled suite'],
    ['backtrack bench hard.csv -s mrv,dlx --budget 10s', 'Two strategies on your puzzles'],
    ['backtrack bench --queens 8..12 --plugin mine.ts', 'Your own strategy beside the others'],
    ['backtrack bench hard.csv --plugin mine.ts --param cutoff=1..4', 'A row for each value of a parameter'],
    ['backtrack bench easy.csv --plugin submissions', 'Grade a directory of solvers'],
    ['backtrack bench hard.csv --external c=./solver', 'A solver in any language'],
    ['backtrack bench hard.csv -s simd -j 1,2,4', 'How the pool scales'],
  ],
  async run(args, signal) {
    const options = {
      ...getMeasureOptions(args),
      format: args.getFormat(BENCHMARK_FORMATS, 'table', 'csv'),
      reference: args.getString('reference'),
      workers: args.getIntegers('workers'),
      budgetMs: args.getDurationMs('budget'),
      rounds: args.getInteger('rounds'),
      signal,
    };
    const terminal = new Terminal(args.getBoolean('quiet'));
    const { runBenchmark } = await import('../../commands/benchmark/benchmark.ts');
    const run = await terminal.runWithProgress((listeners) => runBenchmark({ ...options, ...listeners }));
    printMeasureOutputs(args, terminal);
    if (run.path) terminal.printMessage(`Recorded in ${run.path}`);
    if (printFailures(run)) return EXIT_CODE.failure;
    return run.rows.some((row) => row.instances === 0) ? EXIT_CODE.incomplete : EXIT_CODE.ok;
  },
};
