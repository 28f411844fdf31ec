// Runs two single-threaded workers on a dedicated Redis server, and verifies every result. Build first.
//   node bench/cluster.ts faults [--queens 16] [--puzzles FILE|COUNT] [--only queens|solve]
//   node bench/cluster.ts speed  [--queens 19] [--puzzles FILE|COUNT] [--only queens|solve] [--rounds 3]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { CliFixture } from '../test/support/cli-fixture.ts';
import { FAULTS, runWithFaults } from '../test/support/fault-scenarios.ts';
import { RedisFixture } from '../test/support/redis.ts';
import { type CommandWorkload, createQueensWorkload, createSolveWorkload } from './workloads.ts';

const THREADS = 2;
const REPORT_CPU = `process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  console.error('cpu', (user + system) / 1000);
})`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    queens: { type: 'string' },
    puzzles: { type: 'string', default: '200000' },
    rounds: { type: 'string', default: '3' },
    only: { type: 'string' },
  },
});
const [mode] = positionals;
assert.ok(mode === 'faults' || mode === 'speed', 'mode must be faults or speed');

async function runFaults({ args, expected }: CommandWorkload): Promise<void> {
  for (const fault of Object.keys(FAULTS)) {
    assert.equal(await runWithFaults([fault], args), expected, fault);
    console.log(`${args[0]}: the result is correct when ${fault}`);
  }
}

async function timeLocal({ args, expected }: CommandWorkload): Promise<number> {
  const run = stage.startDriver([...args, '-j', String(THREADS)]);
  assert.equal(await stage.waitForOutput(run), expected);
  return (await run.done).ms;
}

async function timeDriver(redis: RedisFixture, { args, expected }: CommandWorkload): Promise<Record<string, number>> {
  const serverMs = async (): Promise<number> =>
    1000 * ((await redis.getStatistic('used_cpu_user')) + (await redis.getStatistic('used_cpu_sys')));
  const getJobCount = async (): Promise<number> => Number(await redis.runCommand('get', 'backtrack:jobs:id'));
  const [jobsBefore, serverBefore] = [await getJobCount(), await serverMs()];
  const nodeFlags = ['--import', `data:text/javascript,${encodeURIComponent(REPORT_CPU)}`];
  const run = stage.startDriver([...args, '--redis', redis.url], { nodeFlags });
  assert.equal(await stage.waitForOutput(run), expected);
  return {
    ms: (await run.done).ms,
    driverMs: Number(/^cpu (.*)/m.exec(run.stderr)?.[1]),
    serverMs: (await serverMs()) - serverBefore,
    jobs: (await getJobCount()) - jobsBefore,
  };
}

/** Each round starts a new server and workers, so that no tables or compiled code are reused. */
async function timeCluster(workload: CommandWorkload): Promise<Record<string, number>> {
  const [redis, workers] = [await RedisFixture.start(), new CliFixture()];
  try {
    await Promise.all(Array.from({ length: THREADS }, () => workers.startWorker(redis.url)));
    const startUp = await timeDriver(redis, createQueensWorkload('1', 'bitmask'));
    const { ms, driverMs, serverMs, jobs } = await timeDriver(redis, workload);
    const [job, driver, server] = [THREADS * (ms - startUp.ms), driverMs - startUp.driverMs, serverMs].map(
      (total) => total / jobs,
    );
    return {
      'cluster ms': ms,
      'ms on warm workers': (await timeDriver(redis, workload)).ms,
      'of which start-up ms': startUp.ms,
      jobs,
      'thread ms per job': job,
      'driver CPU ms per job': driver,
      'server CPU ms per job': server,
      'maximum worker threads': job / Math.max(driver, server),
      'Redis peak MB': (await redis.getStatistic('used_memory_peak')) / 1e6,
    };
  } finally {
    await Promise.all([workers.remove(), redis.remove()]);
  }
}

async function runSpeed(workload: CommandWorkload): Promise<void> {
  const rounds: Record<string, number>[] = [];
  for (let round = 0; round < Number(options.rounds); round++) {
    const [local, cluster] = [await timeLocal(workload), await timeCluster(workload)];
    rounds.push({ 'local ms': local, '% of local speed': (100 * local) / cluster['cluster ms'], ...cluster });
  }
  console.log(`${workload.args.join(' ')}, one column per round`);
  const getRoundValues = (name: string): number[] => rounds.map((round) => Number(round[name].toPrecision(4)));
  console.table(Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, getRoundValues(name)])));
}

// Fault injection needs a run of several seconds, so it uses slower strategies.
const { run, n, queens, sudoku } = {
  faults: { run: runFaults, n: '16', queens: 'symmetry', sudoku: 'propagate' },
  speed: { run: runSpeed, n: '19', queens: 'auto', sudoku: 'auto' },
}[mode];
const stage = new CliFixture();
try {
  if (options.only !== 'solve') await run(createQueensWorkload(options.queens ?? n, queens));
  if (options.only !== 'queens') await run(await createSolveWorkload(stage, options.puzzles, sudoku));
} finally {
  await stage.remove();
}
