// What must be unchanged for a checkpoint to be resumed, and how to say what has changed.

import type { RunFingerprint } from '../execution/checkpoint.ts';
import { hashSourceFiles, type PluginDescription } from '../problems/plugins/inspection.ts';
import type { MessageTemplate } from '../util/errors.ts';

const MAX_SHOWN_LENGTH = 24;

/** The keys that are not options. */
const LABELS: Record<string, string> = {
  rowVersion: 'the row format',
  compression: 'the compression',
  inputs: 'the list of inputs',
  sizes: 'the list of sizes',
  pluginImports: 'a module that a plugin imports',
};

export function fingerprintPlugins(plugins: readonly PluginDescription[]): RunFingerprint {
  const digests = plugins.map(({ moduleFiles }) => hashSourceFiles(moduleFiles));
  return {
    plugins: digests.map(([entryDigest]) => entryDigest),
    pluginImports: digests.flatMap(([, ...importDigests]) => importDigests.sort()),
  };
}

/** As it reads back from JSON, which has no infinity. */
export function normalizeFingerprint(fingerprint: RunFingerprint): RunFingerprint {
  return JSON.parse(JSON.stringify(fingerprint, (_key, value) => (value === Infinity ? 'none' : value)));
}

/** Undefined if the fingerprints agree. */
export function describeChanges(stored: RunFingerprint, current: RunFingerprint): MessageTemplate | undefined {
  // Version 1 recorded neither the imports nor a format that the library implied, so those cannot be compared.
  const before: RunFingerprint = {
    ...('pluginImports' in current && { pluginImports: current.pluginImports }),
    ...('format' in current && { format: current.format }),
    ...stored,
  };
  const changedKeys = Object.keys({ ...before, ...current }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(current[key]),
  );
  if (changedKeys.length === 0) return undefined;
  return (nameOption) =>
    changedKeys
      .map((key) => {
        const label = key.startsWith('input:') ? key.replace('input:', 'the input ') : (LABELS[key] ?? nameOption(key));
        return `${label} ${describeChange(before[key], current[key])}`;
      })
      .join('; ');
}

function describeChange(before: unknown, current: unknown): string {
  const isShort = [before, current].every(
    (value) => !(value instanceof Object) && formatValue(value).length <= MAX_SHOWN_LENGTH,
  );
  if (isShort) return `was ${formatValue(before)}, and is now ${formatValue(current)}`;
  if (before === undefined) return 'is new';
  return current === undefined ? 'is no longer given' : 'has changed';
}

function formatValue(value: unknown): string {
  if (value === undefined || value === false) return 'not given';
  return value === true ? 'given' : String(value);
}
