import { UsageError } from '../../util/errors.ts';
import { COMMON_OPTIONS, type Command, createStringOption, EXIT_CODE, PROBLEM_OPTION } from '../command.ts';
import { Terminal } from '../terminal.ts';

export const command: Command = {
  usage: '--redis URL [options]',
  options: {
    redis: createStringOption('The Redis server to take jobs from (default: $BACKTRACK_REDIS_URL)'),
    workers: COMMON_OPTIONS.workers,
    problem: PROBLEM_OPTION,
    plugin: COMMON_OPTIONS.plugin,
    quiet: { ...COMMON_OPTIONS.quiet, describe: 'No messages but errors' },
  },
  examples: [
    ['backtrack worker --redis redis://localhost', 'Serve jobs on every core until interrupted'],
    ['backtrack worker --redis redis://localhost -j 2', 'Use only two threads'],
    ['backtrack worker --plugin mine.ts', 'Offer a plugin, on $BACKTRACK_REDIS_URL'],
  ],
  async run(args, signal) {
    const { redis, ...options } = args.getExecutorOptions();
    // The words are not shown, since one may be a URL with its password.
    if (args.positionals.length > 0) throw new UsageError('worker takes only options; give the server as --redis URL');
    if (redis === undefined) throw new UsageError('name the Redis server with --redis URL or BACKTRACK_REDIS_URL');
    const { serveJobs } = await import('../../commands/cluster.ts');
    const terminal = new Terminal(args.getBoolean('quiet'));
    await serveJobs({
      ...options,
      problem: args.getString('problem'),
      redis,
      signal,
      onNotice: (message) => terminal.printMessage(message),
    });
    return EXIT_CODE.interrupted;
  },
};
