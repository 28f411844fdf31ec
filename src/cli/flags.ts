import type { Options } from 'yargs';
import { UsageError } from '../util/errors.ts';

/** The library's options whose flags are not their names in kebab case. */
const FLAG_NAMES: Record<string, string> = {
  budgetMs: '--budget',
  externals: '--external',
  parameters: '--param',
  plugins: '--plugin',
  strategies: '--strategy',
  timeoutMs: '--timeout',
};

export function getFlagName(optionName: string): string {
  return FLAG_NAMES[optionName] ?? `--${convertToKebabCase(optionName)}`;
}

function convertToKebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** yargs reads every value but `true` as false, so `--strict=1` would turn the flag off. */
export function normalizeBooleanValues(commandArguments: string[], options: Record<string, Options>): string[] {
  const booleanNames = Object.entries(options).flatMap(([name, { type, alias = [] }]) =>
    type === 'boolean' ? [name, alias].flat() : [],
  );
  const optionsEnd = [...commandArguments, '--'].indexOf('--');
  return commandArguments.map((argument, index) => {
    const [, name, value] = /^--?([\w-]+)=(.*)$/s.exec(argument) ?? /^-([a-z])(\d+)$/.exec(argument) ?? [];
    if (index > optionsEnd || !name || !booleanNames.includes(convertToKebabCase(name))) return argument;
    if (/^(true|1|yes|on)$/i.test(value)) return `--${name}=true`;
    if (/^(false|0|no|off)$/i.test(value)) return `--${name}=false`;
    throw new UsageError(
      `${name.length > 1 ? '--' : '-'}${name} takes no value, or true or false; received "${value}"`,
    );
  });
}
