// Parameters in an external's command, as `{cutoff}`.
import type { ParameterValues } from '../../../problems/parameters.ts';

/** The protocol replaces these placeholders itself. */
export const RESERVED_PLACEHOLDERS = ['n', 'input'];

/** An escaped character, a shell variable, a quote or a placeholder. */
const TOKEN = /\\[\\"'$]|\$\{\w+\}|["']|\{([\w-]+)\}/g;
const SHELL_SAFE_TEXT = /^[\w./:+-]+$/;

export function listPlaceholders(command: string): string[] {
  const names = Array.from(command.matchAll(TOKEN), ([, name]) => name);
  return names.filter((name) => name !== undefined && !RESERVED_PLACEHOLDERS.includes(name));
}

/**
 * A value with special characters is passed in an environment variable, whose content the shell never evaluates.
 * The enclosing quotes only determine how to refer to the variable as one word.
 */
export function substituteParameters(
  template: string,
  values: ParameterValues,
): { command: string; environment: Record<string, string> } {
  const environment: Record<string, string> = {};
  let openQuote = '';
  const command = template.replace(TOKEN, (token, name?: string) => {
    // A backslash is literal inside single quotes.
    const quote = openQuote === "'" ? token.at(-1) : token;
    if (quote === '"' || quote === "'") {
      if (openQuote === '') openQuote = quote;
      else if (openQuote === quote) openQuote = '';
    }
    if (name === undefined || !Object.hasOwn(values, name)) return token;
    const text = String(values[name]);
    if (SHELL_SAFE_TEXT.test(text)) return text;
    const variable = `BACKTRACK_PARAMETER_${Object.keys(values).indexOf(name)}`;
    environment[variable] = text;
    return openQuote === '"' ? `\${${variable}}` : `${openQuote}"\${${variable}}"${openQuote}`;
  });
  return { command, environment };
}
