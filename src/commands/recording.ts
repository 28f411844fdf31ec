import { ROW_FORMATS, resolveRowEncoding } from '../io/formats.ts';
import type { HeaderLine } from '../results/format.ts';
import { Recorder } from '../results/recorder.ts';
import { isBenchmarkVerb, selectSettings } from '../results/settings.ts';
import { getErrorMessage, UsageError } from '../util/errors.ts';
import { getVersion } from '../util/version.ts';
import type { RecordOptions } from './options.ts';

/**
 * Opens the results file before any work starts, so that an unwritable directory fails early. `options` are all the
 * options of the run: those that change the work are recorded as `settings`.
 */
export async function startRecording(
  verb: HeaderLine['verb'],
  options: RecordOptions & { seed?: number; format?: string; output?: unknown },
  { ms, nodes }: { ms: number; nodes: number },
): Promise<Recorder> {
  const { results, command = [], seed } = options;
  const omitInfinity = (limit: number): number | undefined => (limit === Infinity ? undefined : limit);
  const limits = { timeoutMs: omitInfinity(ms), maxNodes: omitInfinity(nodes) };
  const encoding = isBenchmarkVerb(verb) ? {} : resolveRowEncoding(options, [...ROW_FORMATS, 'table'], 'csv');
  const settings = selectSettings(verb, { ...options, ...encoding });
  try {
    return await Recorder.open(results, { version: getVersion(), verb, command: [...command], seed, limits, settings });
  } catch (error) {
    throw new UsageError(
      (nameOption) =>
        `cannot record timings in ${results}: ${getErrorMessage(error)}; set ${nameOption('results')} to a writable directory`,
      { code: 'invalid-output' },
    );
  }
}
