// Whole-command runs for the tests here and for bench/cluster.ts and bench/resume.ts, so it does not import vitest.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const CLI_PATH = join(import.meta.dirname, '../../dist/cli/main.js');
const OUTPUT_FILE = 'out.csv';

export async function waitUntil(description, condition, timeoutMs = 40_000) {
  for (const end = performance.now() + timeoutMs; !(await condition()); await sleep(20)) {
    assert.ok(performance.now() < end, `timed out waiting until ${description}`);
  }
}

/** A directory, and the commands running in it. End it with `remove()`. */
export class CliFixture {
  directory = mkdtempSync(join(tmpdir(), 'backtrack-fixture-'));
  #processes = [];

  /** `done` resolves to the same object, once the command has ended. */
  spawnCli(args, { env = {}, nodeFlags = [], stdout = 'ignore' } = {}) {
    const child = spawn(process.execPath, [...nodeFlags, CLI_PATH, ...args], {
      cwd: this.directory,
      env: { ...process.env, BACKTRACK_REDIS_URL: '', ...env },
      stdio: ['ignore', stdout, 'pipe'],
    });
    const run = { child, stderr: '', ended: false, startMs: Date.now() };
    child.stderr.setEncoding('utf8').on('data', (text) => {
      run.stderr += text;
    });
    run.done = new Promise((resolve) => {
      child.on('close', (code) => resolve(Object.assign(run, { code, ended: true, ms: Date.now() - run.startMs })));
    });
    this.#processes.push(run);
    return run;
  }

  /** Starts `solve` or `queens`, writing to the fixture's output file. */
  startDriver(args, options) {
    return this.spawnCli([...args, '-o', OUTPUT_FILE, '--no-record'], options);
  }

  async startWorker(url, args = [], options = {}) {
    const worker = this.spawnCli(['worker', '--redis', url, '-j', '1', ...args], options);
    await waitUntil('the worker serves', () => worker.ended || worker.stderr.includes('Serving'));
    assert.ok(!worker.ended, worker.stderr);
    return worker;
  }

  /** Waits for a driver to succeed, and deletes its output. Returns a count without its time, or a hash of the rows. */
  async waitForOutput(driver) {
    await driver.done;
    assert.equal(driver.code, 0, driver.stderr);
    assert.deepEqual(this.listFiles(/checkpoint/), []);
    const rows = readFileSync(join(this.directory, OUTPUT_FILE));
    rmSync(join(this.directory, OUTPUT_FILE));
    const [, count] = /^n,solutions,status,ms\n\d+,(\d+),counted,/.exec(rows.subarray(0, 100).toString()) ?? [];
    return count ?? createHash('sha256').update(rows).digest('hex');
  }

  listFiles(pattern) {
    return readdirSync(this.directory).filter((name) => pattern.test(name));
  }

  /** The checkpoint's modification time, if it exists. */
  getCheckpointTime() {
    const [name] = this.listFiles(/checkpoint$/);
    return name && statSync(join(this.directory, name), { throwIfNoEntry: false })?.mtimeMs;
  }

  async remove() {
    await Promise.all(this.#processes.map(killProcess));
    rmSync(this.directory, { recursive: true, force: true });
  }
}

export function killProcess(run) {
  run.child.kill('SIGKILL');
  return run.done;
}
