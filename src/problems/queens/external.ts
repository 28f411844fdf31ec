import { getPublishedCounts } from '../../queens/known.ts';
import type { CacheProbe, ExternalProtocol } from '../external.ts';
import { extractReportedValues, MIN_SPEEDUP, MIN_STARTUP_MULTIPLE } from '../external.ts';
import type { QueensInstance } from './instance.ts';

/** A count's time grows about sixfold with n, unlike a delay from load or from compiling for each n. */
const PROBE_SETTINGS = {
  minMs: 50,
  conclusiveMs: 1000,
  repetitionCount: 3,
  minGrowth: 3,
  firstSize: 8,
  lastSize: 20,
};

export const queensProtocol: ExternalProtocol<QueensInstance> = {
  createInvocation: (command, { n }) => ({ command: command.replaceAll('{n}', String(n)) }),
  parseAnswers(lines) {
    const { values, text } = extractReportedValues(lines.join('\n'));
    if (values.solutions !== undefined) return [{ ...values, answer: String(values.solutions) }];
    const count = text.match(/\d{1,3}(?:,\d{3})+(?!\d)|\d+/g)?.at(-1);
    if (count === undefined) throw new Error('it printed no count');
    const line = text.split('\n').findLast((candidate) => candidate.includes(count)) ?? '';
    const note = `the count is the last number that it printed, in "${line.trim().slice(-100)}"`;
    return [{ ...values, answer: String(BigInt(count.replaceAll(',', ''))), note }];
  },
  createTrivialInstance: (work) => ({ ...work, n: 4 }),
  minProbeTimeoutMs: 10_000,
  hasCache,
};

async function hasCache(work: QueensInstance, probe: CacheProbe<QueensInstance>): Promise<boolean> {
  const minMs = Math.max(PROBE_SETTINGS.minMs, MIN_STARTUP_MULTIPLE * probe.startupMs);
  /** The first run's time on the previous size, if its repetitions were faster. */
  let previousMs: number | undefined;
  for (let n = PROBE_SETTINGS.firstSize; n <= PROBE_SETTINGS.lastSize; n++) {
    if (previousMs === undefined && performance.now() > probe.deadline) return false;
    const { ms, answers } = await probe.runCommand({ ...work, n });
    if (answers[0].answer !== String(getPublishedCounts(n)?.total)) return false;
    const newMs = ms - probe.startupMs;
    if (newMs < minMs) {
      previousMs = undefined;
      continue;
    }
    for (let index = 0; index < PROBE_SETTINGS.repetitionCount; index++) {
      const repeatedMs = (await probe.runCommand({ ...work, n })).ms - probe.startupMs;
      if (repeatedMs * MIN_SPEEDUP > newMs) return false;
    }
    if (
      previousMs !== undefined &&
      newMs >= Math.max(PROBE_SETTINGS.conclusiveMs, PROBE_SETTINGS.minGrowth * previousMs)
    )
      return true;
    previousMs = newMs;
  }
  return false;
}
