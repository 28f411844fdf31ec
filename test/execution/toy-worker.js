// A pool's entry with jobs that misbehave on request.
import { setTimeout as sleep } from 'node:timers/promises';
import { workerData } from 'piscina';

if (workerData === 'throw') throw new Error('bad entry');
if (workerData === 'exit') process.exit(0);

export default async function run({ job, sliceMs, dependencyValue }) {
  if (job.kind === 'throw') throw new Error('boom');
  if (job.kind === 'exit') process.exit(7);
  while (job.kind === 'spin');
  if (job.kind === 'table') return { value: new Int32Array(new SharedArrayBuffer(4)) };
  if (job.kind === 'ticket') return { value: Atomics.add(dependencyValue, 0, 1) };
  if (job.kind === 'slice') return { value: sliceMs };
  if (job.kind === 'flaky-table' && Atomics.add(workerData, 0, 1) === 0) throw new Error('no memory');
  if (job.ms) await sleep(job.ms);
  return { value: job.value, remainingJob: job.remainingJob };
}
