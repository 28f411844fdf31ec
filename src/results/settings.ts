// Settings are the options that change the measured work. Cases with different settings are never compared or merged.
import type { HeaderLine } from './format.ts';

/** Option values by library option name. An option at its default is absent. */
export type Settings = Record<string, string | number | boolean>;

/** Options that select the puzzles of `bench` and `check`. A workload's `work` hash covers their effect. */
export const SAMPLING_OPTIONS = ['column', 'size', 'box', 'symbols', 'sample', 'shuffle'];

/** A deny list, so that a new option separates cases unless it is known not to change the work. */
const IGNORED_OPTIONS = new Set([
  ...['results', 'command', 'output', 'signal', 'restart', 'blank', 'ignoreClosedPipe'],
  // Other fields of the results record these.
  ...['strategy', 'plugins', 'workers', 'timeoutMs', 'maxNodes', 'seed', 'first', 'all', 'question', 'place'],
]);

export function isBenchmarkVerb(verb: HeaderLine['verb']): boolean {
  return verb === 'bench' || verb === 'check';
}

/** `options.format` must already be resolved from the output's extension. */
export function selectSettings(verb: HeaderLine['verb'], options: Record<string, unknown>): Settings {
  const names = isBenchmarkVerb(verb) ? SAMPLING_OPTIONS : Object.keys(options).sort();
  const settings: Settings = {};
  for (const name of names) {
    const value = options[name];
    if (IGNORED_OPTIONS.has(name) || [undefined, false].includes(value as undefined)) continue;
    if (typeof value === 'function' || !affectsWork(name, options)) continue;
    // The server's address is irrelevant, and may hold a password.
    if (name === 'redis') settings.redis = true;
    else if (Array.isArray(value)) settings[name] = value.join(name === 'box' ? 'x' : ',');
    else settings[name] = typeof value === 'object' ? JSON.stringify(value) : (value as Settings[string]);
  }
  return settings;
}

function affectsWork(name: string, { question = 'all', format }: Record<string, unknown>): boolean {
  // A command with a `question` option times its output only while it lists solutions.
  if (name === 'format') return question === 'all' && format !== 'csv';
  if (name === 'compression') return question === 'all';
  // The workload name of a list already ends in "fundamental".
  return name !== 'fundamental' || question !== 'all';
}

/** Returns items such as "count=1000" and "stats". */
export function formatSettings(settings: Settings): string[] {
  return Object.entries(settings).map(([name, value]) => (value === true ? name : `${name}=${value}`));
}
