import yargs from 'yargs';
import { getErrorMessage, isClosedPipeError, UsageError } from '../util/errors.ts';
import { redactArguments } from '../util/secrets.ts';
import { getVersion } from '../util/version.ts';
import { restartUnderAddressSpaceLimit } from './address-space.ts';
import { Arguments } from './arguments.ts';
import { type Command, EXIT_CODE } from './command.ts';
import { getFlagName, normalizeBooleanValues } from './flags.ts';
import { Terminal } from './terminal.ts';

/** A command's module is loaded only when it is used. */
const COMMANDS: Record<string, [summary: string, loadModule: () => Promise<{ command: Command }>]> = {
  solve: ['Solve sudoku files or grids', () => import('./commands/solve.ts')],
  queens: ['Count, find or list N-Queens solutions', () => import('./commands/queens.ts')],
  run: ['Solve instances of your own problem', () => import('./commands/run.ts')],
  bench: ['Compare strategies', () => import('./commands/bench.ts')],
  check: ['Gate answers, counters and speed in CI', () => import('./commands/check.ts')],
  compare: ['Compare two saved runs', () => import('./commands/compare.ts')],
  report: ['Render saved runs as tables and plots', () => import('./commands/report.ts')],
  trace: ['Show a search step by step', () => import('./commands/trace.ts')],
  shrink: ["Reduce a plugin's wrong answer to a nearly full grid", () => import('./commands/shrink.ts')],
  generate: ['Generate sudoku puzzles with one solution', () => import('./commands/generate.ts')],
  analyze: ['Report the properties and canonical form of each puzzle', () => import('./commands/analyze.ts')],
  dedupe: ['Remove equivalent puzzles, or those that occur in other files', () => import('./commands/dedupe.ts')],
  augment: ['Write random equivalents of each puzzle, with their solutions', () => import('./commands/augment.ts')],
  list: ['Show the strategies', () => import('./commands/list.ts')],
  worker: ['Serve jobs from a Redis server', () => import('./commands/worker.ts')],
};

/** How long an interrupted command may take to save its work. */
const INTERRUPT_GRACE_MS = 5000;
const EXIT_DELAY_MS = 200;
const interruptController = new AbortController();

function handleInterrupt(): void {
  if (interruptController.signal.aborted) process.exit(EXIT_CODE.interrupted);
  interruptController.abort(new Error('interrupted'));
  setTimeout(() => process.exit(EXIT_CODE.interrupted), INTERRUPT_GRACE_MS).unref();
}

async function runCli([name, ...commandArguments]: string[]): Promise<number> {
  const parser = yargs()
    .scriptName('backtrack')
    .locale('en')
    .version(getVersion())
    .alias('help', 'h')
    .wrap(Math.min(120, process.stdout.columns || 100))
    .parserConfiguration({ 'parse-positional-numbers': false, 'boolean-negation': false, 'dot-notation': false })
    .strictOptions()
    .fail((message) => {
      throw new UsageError(`${message.replace(/^\w/, (first) => first.toLowerCase())}; see --help`);
    });
  if (!Object.hasOwn(COMMANDS, name)) {
    for (const [command, [summary]] of Object.entries(COMMANDS)) parser.command(command, summary);
    await parser
      .usage('backtrack <command> [options]')
      .example('backtrack solve puzzles.csv -o solved.csv', 'Solve a dataset')
      .example('backtrack queens 4..14', 'Count a range of boards')
      .example('backtrack bench puzzles.csv', 'Compare every strategy on it')
      .strictCommands()
      .demandCommand(1, 'name a command')
      .parse(name === undefined ? [] : [name]);
    return EXIT_CODE.usage;
  }
  const [summary, loadModule] = COMMANDS[name];
  const { command } = await loadModule();
  const { _: positionals, ...values } = await parser
    .usage(`backtrack ${name} ${command.usage}\n\n${summary}`)
    .options(command.options)
    .example(command.examples)
    .parse(normalizeBooleanValues(commandArguments, command.options));
  process.on('SIGINT', handleInterrupt).on('SIGTERM', handleInterrupt).on('SIGHUP', handleInterrupt);
  return command.run(new Arguments(positionals.map(String), values), interruptController.signal);
}

/** Other users can read a process's command line, which `process.title` overwrites. */
function hideSecretsFromProcessList(): void {
  const redactedCommand = redactArguments(process.argv).join(' ');
  if (redactedCommand !== process.argv.join(' ')) process.title = redactedCommand;
}

function handleError(error: unknown): number {
  // The reader has all that it needs, as with `| head`.
  if (isClosedPipeError(error)) return EXIT_CODE.ok;
  const { partialOutputPath } = Object(error) as { partialOutputPath?: string };
  const terminal = new Terminal(false);
  const message = error instanceof UsageError ? error.formatMessage(getFlagName) : getErrorMessage(error);
  terminal.printMessage(`backtrack: ${message}`, 'red');
  if (partialOutputPath) terminal.printMessage(`The finished rows are in ${partialOutputPath}`);
  if (interruptController.signal.aborted) return EXIT_CODE.interrupted;
  return error instanceof UsageError ? EXIT_CODE.usage : EXIT_CODE.failure;
}

restartUnderAddressSpaceLimit();
hideSecretsFromProcessList();
// A closed standard error must not fail the run.
process.stderr.on('error', () => {});
process.exitCode = await runCli(process.argv.slice(2)).catch(handleError);
// A stalled pipe must not keep a finished run alive. Exiting immediately can deadlock Node 24, if a compiler
// thread is waiting for a garbage collection.
process.stderr.write('', () => setTimeout(() => process.exit(), EXIT_DELAY_MS).unref());
