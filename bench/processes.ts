// Times whole processes, start-up included.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { computeMedian } from '../src/util/statistics/order-statistics.ts';

export const ROOT = join(import.meta.dirname, '..');

export interface ProcessMeasurement {
  ms: number;
  peakMb: number;
}

const REPORT_PEAK = `process.on('exit', () => process.getBuiltinModule('fs').writeSync(3, String(process.resourceUsage().maxRSS)))`;

/** Creates a temporary directory that is removed on process exit. */
export function createWorkingDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'backtrack-bench-'));
  process.on('exit', () => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Runs a shell command in which `node` and `backtrack` report their peak memory. Throws on a non-zero exit code. */
export function measureCommand(command: string, cwd: string): ProcessMeasurement {
  const functions = 'node() { "$0" --import "$HOOK" "$@"; }; backtrack() { node "$COMMAND" "$@"; }';
  const HOOK = `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`;
  const env = { ...process.env, HOOK, COMMAND: join(ROOT, 'dist/cli/main.js') };
  const startTime = performance.now();
  const run = spawnSync('bash', ['-c', `set -o pipefail; ${functions}; ${command}`, process.execPath], {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const ms = performance.now() - startTime;
  if (run.status !== 0) throw new Error(`${command}\nexited with ${run.status}: ${run.stderr}`);
  return { ms, peakMb: Number(run.output[3]) / 1024 };
}

export function computeMedianMeasurement(costs: ProcessMeasurement[]): ProcessMeasurement {
  return { ms: computeMedian(costs.map(({ ms }) => ms)), peakMb: computeMedian(costs.map(({ peakMb }) => peakMb)) };
}

export function printRow(cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeader(names: string[]): void {
  printRow(names);
  console.log(`|---|${'--:|'.repeat(names.length - 1)}`);
}
