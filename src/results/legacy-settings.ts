// Release 0.1.0 recorded no `settings`, so they are recovered from its command line. Its flags are fixed here.
import { extname } from 'node:path';
import { parseArgs } from 'node:util';
import type { HeaderLine } from './format.ts';
import { type Settings, selectSettings } from './settings.ts';

const STRING_FLAGS = ['count', 'size', 'sample', 'column', 'answers', 'box', 'symbols', 'keep', 'format', 'redis'];
const BOOLEAN_FLAGS = ['stats', 'shuffle', 'fundamental', 'resume'];
const INTEGER_FLAGS = ['count', 'size', 'sample'];
const EXTENSION_FORMATS: Record<string, string> = { '.jsonl': 'jsonl', '.ndjson': 'jsonl', '.grid': 'grid' };

export function parseLegacySettings({ verb, command }: HeaderLine, question: string): Settings {
  const { values } = parseArgs({
    // yargs also took a boolean's value from the next argument.
    args: command.map((argument, index) =>
      command[index + 1] === 'false' && BOOLEAN_FLAGS.includes(argument.slice(2)) ? `${argument}=false` : argument,
    ),
    strict: false,
    options: {
      ...Object.fromEntries(STRING_FLAGS.map((name) => [name, { type: 'string', multiple: true } as const])),
      output: { type: 'string', short: 'o' },
      quiet: { type: 'boolean', short: 'q' },
    },
  });
  const flagValues = values as Record<string, string | boolean | string[] | undefined>;
  const options: Record<string, unknown> = verb === 'queens' ? { question } : {};
  for (const name of BOOLEAN_FLAGS) options[name] = `${flagValues[name]}` === 'true';
  for (const name of STRING_FLAGS) options[name] = parseFlagValue(name, [flagValues[name] ?? []].flat().map(String));
  options.format ??= EXTENSION_FORMATS[extname(`${values.output ?? ''}`).toLowerCase()];
  return selectSettings(verb, options);
}

function parseFlagValue(name: string, texts: string[]): string | number | undefined {
  if (!texts[0]) return undefined;
  if (name === 'keep') return texts.flatMap((text) => text.split(',').map((item) => item.trim())).join();
  if (INTEGER_FLAGS.includes(name)) return Number(texts[0].replaceAll('_', ''));
  return name === 'box' || name === 'format' ? texts[0].toLowerCase() : texts[0];
}
