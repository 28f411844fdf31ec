import { Session } from 'node:inspector/promises';
import type { InProcessSolver } from '../../../problems/harness.ts';

const SAMPLING_INTERVAL_MICROSECONDS = 250;

/** Runs each solver for an equal share of `durationMs`, and returns the content of a `.cpuprofile` file. */
export async function recordCpuProfile(solvers: readonly InProcessSolver[], durationMs: number): Promise<string> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: SAMPLING_INTERVAL_MICROSECONDS });
  await session.post('Profiler.start');
  const shareMs = durationMs / solvers.length;
  // The verification run terminates a search that hangs, whose profile then shows the loop.
  const limits = { timeoutMs: shareMs, maxNodes: Infinity, budgetMs: shareMs, individuallyTimedCount: 0 };
  for (const solver of solvers) {
    const deadline = performance.now() + shareMs;
    do solver.runVerification(limits, deadline - performance.now());
    while (performance.now() < deadline);
  }
  return JSON.stringify((await session.post('Profiler.stop')).profile);
}
