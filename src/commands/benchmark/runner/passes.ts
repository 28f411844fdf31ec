import { Bench } from 'tinybench';
import type { BenchmarkTask, TimingOptions } from '../../../problems/harness.ts';
import { NS_PER_MS } from '../../../results/format.ts';

export const SINGLE_THREAD_TIMING_OPTIONS: TimingOptions = { passMs: 6, warmUpMs: 30, timedMs: 42 };

type PreparedPass = ReturnType<BenchmarkTask['preparePass']>;

/** Code whose latest pass beat all earlier ones by this much is still being optimised. */
const WARM_UP_IMPROVEMENT_RATIO = 0.95;
const MAX_WARM_UP_FACTOR = 10;
const MAX_GROWTH_FACTOR = 16;

/** Warms up, then times whole passes. Returns, for each, the nanoseconds that one instance took. */
export async function timePasses(task: BenchmarkTask, getTime = (): number => performance.now()): Promise<number[]> {
  const timingOptions = task.timingOptions ?? SINGLE_THREAD_TIMING_OPTIONS;
  const pass = await runWarmUpPasses(task, timingOptions, getTime);
  const bench = new Bench({
    time: timingOptions.timedMs,
    iterations: 1,
    warmup: false,
    retainSamples: true,
    throws: true,
    now: getTime,
  });
  bench.add('pass', async () => pass.run(Infinity), { async: true });
  const [{ result }] = await bench.run();
  const samples = result.state === 'completed' ? result.latency.samples : undefined;
  if (!samples) throw new Error('no pass was timed');
  return samples.map((ms) => Number(((ms * NS_PER_MS) / pass.instances).toPrecision(6)));
}

/** Runs discarded passes until they are long enough to time and have stopped getting faster. */
async function runWarmUpPasses(
  task: BenchmarkTask,
  { passMs, warmUpMs }: TimingOptions,
  getTime: () => number,
): Promise<PreparedPass> {
  const startTime = getTime();
  let copies = 1;
  let pass = task.preparePass(copies);
  let minDurationMs = Infinity;
  for (;;) {
    const start = getTime();
    await pass.run(warmUpMs);
    const durationMs = getTime() - start;
    const isStable = durationMs / pass.instances > minDurationMs * WARM_UP_IMPROVEMENT_RATIO;
    minDurationMs = Math.min(minDurationMs, durationMs / pass.instances);
    const elapsed = getTime() - startTime;
    if (durationMs < passMs * 0.8) {
      copies = Math.ceil(copies * Math.min(MAX_GROWTH_FACTOR, passMs / durationMs));
      pass = task.preparePass(copies);
    } else if (elapsed >= warmUpMs * (isStable ? 1 : MAX_WARM_UP_FACTOR)) return pass;
  }
}
