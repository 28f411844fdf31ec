import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ManagedProcess } from '../../../src/commands/benchmark/child-process.ts';
import { CLI_PATH, createTemporaryDirectory, ROOT, spawnProcess } from '../../support/command.ts';

const EXTERNAL = 'sleep 60 & echo $! > pid; wait # {n}';
const FILES = {
  // The busy loop keeps the runner from noticing that its parent has disconnected.
  'busy.mjs': `import { writeFileSync } from 'node:fs';
    export default { problem: 'queens', search() {
      writeFileSync('pid', String(process.pid));
      for (const deadline = Date.now() + 60_000; Date.now() < deadline; );
    } };`,
  'program.mjs': `import { benchmark } from '${pathToFileURL(join(ROOT, 'dist/index.js'))}';
    await benchmark({ queens: 8, ...JSON.parse(process.argv[2]) });`,
};
const CLI_ARGS = [CLI_PATH, 'bench', '--queens', '8', '--no-record', '-s', 'c', '--external', `c=${EXTERNAL}`];
const EXTERNAL_ARGS = ['program.mjs', JSON.stringify({ externals: { c: EXTERNAL }, strategies: ['c'] })];
const PLUGIN_ARGS = ['program.mjs', JSON.stringify({ plugins: ['busy.mjs'], strategies: ['busy'] })];

/** A zombie has exited, but a container's init process may never reap it. */
function isProcessRunning(pid) {
  if (process.platform !== 'linux') return spawnSync('ps', ['-p', String(pid)]).status === 0;
  return spawnSync('grep', ['-q', '^State:.[^Z]', `/proc/${pid}/status`]).status === 0;
}

async function waitForSolver(cwd) {
  const readPid = () => Number(readFileSync(join(cwd, 'pid'), 'utf8'));
  await vi.waitFor(() => expect(isProcessRunning(readPid())).toBe(true), 20_000);
  const pid = readPid();
  onTestFinished(() => void (isProcessRunning(pid) && process.kill(pid, 'SIGKILL')));
  return pid;
}

test.each([
  ['SIGHUP', 'the command', CLI_ARGS, 130],
  ['SIGQUIT', 'the command', CLI_ARGS, 'SIGQUIT'],
  ['SIGHUP', 'a program with an external', EXTERNAL_ARGS, 'SIGHUP'],
  ['SIGKILL', 'a program with an external', EXTERNAL_ARGS, 'SIGKILL'],
  ['SIGTERM', 'a program with a plugin', PLUGIN_ARGS, 'SIGTERM'],
])('%s to %s ends the solver and removes temporary directories', async (signalName, _, args, expectedStatus) => {
  const cwd = createTemporaryDirectory(FILES);
  const env = { TMPDIR: join(cwd, "it's $a\nb") };
  mkdirSync(env.TMPDIR);
  const run = spawnProcess('sh', ['-c', 'ulimit -c 0; exec "$@"', 'sh', process.execPath, ...args], { cwd, env });
  const pid = await waitForSolver(cwd);
  expect(readdirSync(env.TMPDIR)).not.toEqual([]);
  run.child.kill(signalName);
  const { code, signal } = await run.done;
  expect(code ?? signal).toBe(expectedStatus);
  await vi.waitFor(() => expect([isProcessRunning(pid), readdirSync(env.TMPDIR)]).toEqual([false, []]), 10_000);
});

test.runIf(process.platform === 'linux').each(['disposal', 'SIGKILL'])(
  '%s ends a descendant that has left the process group',
  async (trigger) => {
    const cwd = createTemporaryDirectory(FILES);
    const command = "timeout 60 sh -c 'echo $$ > pid; exec sleep 60'; echo {n}";
    const args = ['program.mjs', JSON.stringify({ externals: { c: command }, strategies: ['c'] })];
    let pid = 0;
    if (trigger === 'disposal') {
      using _child = new ManagedProcess(command, [], { cwd, shell: true });
      pid = await waitForSolver(cwd);
    } else {
      const { child } = spawnProcess(process.execPath, args, { cwd });
      pid = await waitForSolver(cwd);
      child.kill('SIGKILL');
    }
    await vi.waitFor(() => expect(isProcessRunning(pid)).toBe(false), 10_000);
  },
);
