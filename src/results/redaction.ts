import { redactArguments, redactSecrets } from '../util/secrets.ts';
import type { ResultsLine } from './format.ts';

/** Returns a copy of `line` with credentials removed from every string. `command` is the run's unredacted command. */
export function redactLine<Line extends ResultsLine>(line: Line, command: readonly string[]): Line {
  const redactValue = (value: unknown): unknown => {
    if (typeof value === 'string') return redactSecrets(value, command);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(redactValue);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redactValue(item)]));
  };
  const redactedLine = redactValue(line) as Line;
  return line.type === 'header' ? { ...redactedLine, command: redactArguments(command) } : redactedLine;
}
