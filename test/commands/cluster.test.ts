import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { handleBatchJob } from '../../src/commands/pipeline/batch-job.ts';
import { solveTransform } from '../../src/commands/solve/transform.ts';
import { parseAddress } from '../../src/execution/cluster/address.ts';
import { serveQueue } from '../../src/execution/cluster/server.ts';
import { BUILT_IN_STRATEGIES } from '../../src/problems/strategy-registry.ts';
import { getVersion } from '../../src/util/version.ts';
import { CliFixture } from '../support/cli-fixture.ts';
import { parseCsvRows, ROOT } from '../support/command.ts';
import { runWithFaults } from '../support/fault-scenarios.ts';
import {
  createConflictingPuzzle,
  createMultiSolutionPuzzle,
  createUnsolvablePuzzle,
  formatGrid,
} from '../support/puzzles.ts';
import { HAS_REDIS, RedisFixture, warnIfNoRedis } from '../support/redis.ts';

warnIfNoRedis('the tests of `backtrack worker` and --redis');

const SLOW_QUEENS = ['--plugin', join(import.meta.dirname, '../support/slow-queens.js')];
const HARD = join(ROOT, 'datasets/hard.csv');
const HAS_OPENSSL = !spawnSync('openssl', ['version']).error;
const PASSWORD = 'sesame/#@ seed';

async function setUp({ onTestFinished }, settings = () => ({})) {
  const stage = new CliFixture();
  onTestFinished(() => stage.remove());
  const redis = await RedisFixture.start(settings(stage.directory));
  onTestFinished(() => redis.remove());
  return { stage, redis };
}

function createSelfSignedCertificate(directory) {
  const [certificate, key] = [join(directory, 'certificate.pem'), join(directory, 'key.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test'.split(' ');
  const words = [...request, '-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', certificate];
  execFileSync('openssl', words, { stdio: 'ignore' });
  return { certificate, key };
}

test.concurrent.for([
  [[], '--redis URL or BACKTRACK_REDIS_URL'],
  [['redis://:sesame@127.0.0.1'], 'give the server as --redis URL'],
  [['--redis', ':sesame@127.0.0.1'], 'the Redis URL must be'],
])('worker %j is bad usage', async ([words, message], { onTestFinished }) => {
  const stage = new CliFixture();
  onTestFinished(() => stage.remove());
  const { code, stderr } = await stage.spawnCli(['worker', ...words]).done;
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('sesame');
});

describe.skipIf(!HAS_REDIS).concurrent('with a Redis server', () => {
  test.for([
    [['Redis restarts without its data', 'a worker is killed mid-job']],
    [['a worker is paused past its lock, then continued', 'Redis restarts with its data']],
    [['the driver is killed and resumed']],
  ])('a count is right when %j', { timeout: 120_000 }, async ([faults]) => {
    expect(await runWithFaults(faults, ['queens', '13', ...SLOW_QUEENS], SLOW_QUEENS)).toBe('73712');
  });

  test('a count that needs several jobs gives the row of a local run', { timeout: 60_000 }, async (context) => {
    const { stage, redis } = await setUp(context);
    await stage.startWorker(redis.url);
    // One thread needs about 2 s, and a worker's time slice is 1 s.
    const args = ['solve', '.'.repeat(81), '--count', '30000000000', '--stats', '--timeout', 'none'];
    const local = await stage.waitForOutput(stage.startDriver(args));
    expect(await stage.waitForOutput(stage.startDriver([...args, '--redis', redis.url]))).toBe(local);
  });

  test.for([
    [['--stats', '--count', '3', '--keep', 'all']],
    [['--all']],
  ])('solve %j gives the rows of a local run', async ([words], context) => {
    const { stage, redis } = await setUp(context);
    const odd = [createMultiSolutionPuzzle(1), createUnsolvablePuzzle(2), createConflictingPuzzle(3)].map(
      (grid) => `${formatGrid(grid)},\n`,
    );
    writeFileSync(join(stage.directory, 'in.csv'), readFileSync(HARD, 'utf8') + odd.join(''));
    await stage.startWorker(redis.url);
    const local = await stage.waitForOutput(stage.startDriver(['solve', 'in.csv', ...words]));
    expect(await stage.waitForOutput(stage.startDriver(['solve', 'in.csv', ...words, '--redis', redis.url]))).toBe(
      local,
    );
    expect(Number(await redis.runCommand('get', 'backtrack:jobs:id'))).toBeGreaterThan(0);
  });

  test('a wrong solution from a faulty worker is an error, and is not shown', async (context) => {
    const { stage, redis } = await setUp(context);
    const run = async (job) => {
      const reply = handleBatchJob(solveTransform, job, { registry: BUILT_IN_STRATEGIES, sliceEnd: Infinity });
      reply.value.result.answers.grids.fill(1, 0, 81);
      return reply;
    };
    const stop = new AbortController();
    const [address, code] = [parseAddress(redis.url), { version: getVersion(), plugins: [] }];
    const served = serveQueue({
      address,
      codeVersion: code,
      pool: { runJob: run },
      threadCount: 1,
      allowedJobKinds: ['sudoku-batch'],
      signal: stop.signal,
    });
    context.onTestFinished(() => Promise.all([stop.abort(), served]));
    expect((await stage.startDriver(['solve', HARD, '--redis', redis.url]).done).code).toBe(1);
    const rows = parseCsvRows(readFileSync(join(stage.directory, 'out.csv')));
    expect(rows.slice(0, 2)).toMatchObject([{ status: 'error', solution: '' }, { status: 'unique' }]);
  });

  test('a driver waits for its worker, and no message or results file has the password', async (context) => {
    const { stage, redis } = await setUp(context, () => ({ password: PASSWORD }));
    const driver = stage.spawnCli(['queens', '9', '-o', 'out.csv', `--redis=${redis.url}`]);
    await context.expect.poll(() => driver.stderr, { timeout: 30_000 }).toContain('Waiting for a worker');
    if (process.platform === 'linux') {
      expect(readFileSync(`/proc/${driver.child.pid}/cmdline`, 'utf8')).not.toContain('sesame');
    }
    const worker = stage.spawnCli(['worker', '-j', '1'], { env: { BACKTRACK_REDIS_URL: redis.url } });
    expect(await stage.waitForOutput(driver)).toBe('352');
    worker.child.kill('SIGINT');
    expect((await worker.done).code).toBe(130);
    const results = join(stage.directory, 'results');
    const recorded = readFileSync(join(results, readdirSync(results)[0]), 'utf8');
    expect(recorded).toContain(`127.0.0.1:${redis.port}`);
    expect(driver.stderr + worker.stderr + recorded).not.toContain('sesame');
  });

  test('a worker without the plugin ends the run, and says why', async (context) => {
    const { stage, redis } = await setUp(context);
    await stage.startWorker(redis.url);
    const { code, stderr } = await stage.startDriver(['queens', '8', ...SLOW_QUEENS, '--redis', redis.url]).done;
    expect([code, stderr]).toEqual([1, expect.stringContaining('--plugin and the same copy of slow-queens.js')]);
  });

  test.skipIf(!HAS_OPENSSL)('rediss:// works with a trusted certificate, and only with one', async (context) => {
    const { stage, redis } = await setUp(context, (directory) => ({
      password: PASSWORD,
      tls: createSelfSignedCertificate(directory),
    }));
    const env = { NODE_EXTRA_CA_CERTS: join(stage.directory, 'certificate.pem') };
    const wary = stage.spawnCli(['worker', '-j', '1', '--redis', redis.tlsUrl]);
    await stage.startWorker(redis.tlsUrl, [], { env });
    expect(await stage.waitForOutput(stage.startDriver(['queens', '10', '--redis', redis.tlsUrl], { env }))).toBe(
      '724',
    );
    expect(await wary.done).toMatchObject({ code: 2, stderr: expect.stringContaining('self-signed certificate') });
  });

  test('a server that is down is an error', async (context) => {
    const { stage, redis } = await setUp(context, () => ({ password: PASSWORD }));
    await redis.kill();
    const { code, stderr } = await stage.startDriver(['queens', '8', '--redis', redis.url]).done;
    const message = `backtrack: cannot use the Redis server at redis://127.0.0.1:${redis.port}: connection refused\n`;
    expect([code, stderr, stage.listFiles(/./)]).toEqual([2, message, []]);
  });
});
