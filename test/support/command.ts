import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { onTestFinished } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');
export const CLI_PATH = join(ROOT, 'dist/cli/main.js');

/** A directory holding these files, removed when the test ends. */
export function createTemporaryDirectory(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'backtrack-test-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** Starts a program. `done` resolves to its exit code and output. */
export function spawnProcess(program, args, { cwd = createTemporaryDirectory(), input = '', env = {} } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  onTestFinished(() => void child.kill('SIGKILL'));
  const done = new Promise((resolve) => child.on('close', (code, signal) => resolve({ code, signal, ...output })));
  return { child, output, done };
}

export function spawnCli(args, options) {
  return spawnProcess(process.execPath, [CLI_PATH, ...args], options);
}

export function runCli(args, options) {
  return spawnCli(args, options).done;
}

export function parseCsvRows(text) {
  return parse(text, { columns: true });
}
