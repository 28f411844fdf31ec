// Named parameters and sweeps over them. Nothing here depends on what declares the parameters.
import { createOptionError } from '../util/errors.ts';
import { formatInteger } from '../util/format.ts';
import { isRecord } from '../util/validate.ts';

export type ParameterValue = string | number | boolean;
export type ParameterValues = Readonly<Record<string, ParameterValue>>;

/** The values to try for each parameter. A string is a list such as `1,2,4` or `1..8`; an array's items are literal. */
export type ParameterSweep = Readonly<Record<string, ParameterValue | readonly ParameterValue[]>>;

/** Each swept parameter's values as text, since only a declaration determines their type. */
export type ParsedSweep = ReadonlyMap<string, readonly string[]>;

export const MAX_COMBINATION_COUNT = 256;

const PARAMETER_NAME = /^[A-Za-z_][\w-]*$/;
const NAME_RULE = 'a letter or "_", followed by letters, digits, "_" or "-"';
const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;
const INTEGER_RANGE = /^\s*(-?\d{1,15})\.\.(-?\d{1,15})\s*$/;
/** Such as `0.1..0.5` or `1...8`, which must not pass as text. */
const MALFORMED_RANGE = /^\s*-?\d[\d.]*\.\.[-\d.]*\s*$/;

/** Returns the defect of a `parameters` declaration, if it has one. */
export function findDeclarationError(declaration: unknown): string | undefined {
  if (!isRecord(declaration)) return 'parameters must be an object of defaults, such as { cutoff: 2 }';
  for (const [name, value] of Object.entries(declaration)) {
    if (!PARAMETER_NAME.test(name)) return `the parameter name "${name}" must be ${NAME_RULE}`;
    if (!['string', 'number', 'boolean'].includes(typeof value)) {
      return `parameters.${name} must be a number, a string or a boolean`;
    }
  }
  return undefined;
}

/** `defaults`, with the values that `overrides` has for its names. Frozen, so that no search can change the next. */
export function resolveParameters(defaults: ParameterValues, overrides: ParameterValues = {}): ParameterValues {
  const values = { ...defaults };
  for (const name in values) if (Object.hasOwn(overrides, name)) values[name] = overrides[name];
  return Object.freeze(values);
}

export function parseSweep(sweep: ParameterSweep): ParsedSweep {
  // Sorted, so that a variant's name does not depend on the order of the options.
  const entries = Object.keys(sweep)
    .sort()
    .map((name): [string, string[]] => {
      if (!PARAMETER_NAME.test(name)) throw createOptionError('parameters', `name "${name}" must be ${NAME_RULE}`);
      const values = sweep[name];
      const texts = typeof values === 'string' ? parseValueList(name, values) : [values].flat().map(String);
      if (texts.length === 0) throw createOptionError('parameters', `${name} has no values`);
      return [name, [...new Set(texts)]];
    });
  return new Map(entries);
}

function parseValueList(name: string, list: string): string[] {
  return list.split(/(?<!\\),/).flatMap((item) => {
    if (item === '') throw createOptionError('parameters', `${name} has an empty value; received "${list}"`);
    if (!MALFORMED_RANGE.test(item) && !INTEGER_RANGE.test(item)) {
      return DECIMAL.test(item) ? item.trim() : item.replaceAll('\\,', ',');
    }
    const [first, last] = (INTEGER_RANGE.exec(item) ?? []).slice(1).map(Number);
    if (!(first <= last)) {
      throw createOptionError(
        'parameters',
        `${name} needs an ascending integer range, such as 1..8; received "${item}"`,
      );
    }
    validateCombinationCount([name], last - first + 1);
    return Array.from({ length: last - first + 1 }, (_, offset) => String(first + offset));
  });
}

function validateCombinationCount(names: readonly string[], count: number): void {
  if (count <= MAX_COMBINATION_COUNT) return;
  const description = `${names.join(' x ')} has ${formatInteger(count)} combinations`;
  throw createOptionError('parameters', `${description}; the limit is ${MAX_COMBINATION_COUNT}`);
}

/** The cross product of the swept parameters that `defaults` declares, with each value in the type of its default. */
export function expandSweep(sweep: ParsedSweep, defaults: ParameterValues): ParameterValues[] {
  const axes = [...sweep]
    .filter(([name]) => Object.hasOwn(defaults, name))
    .map(([name, texts]) => ({ name, values: [...new Set(texts.map((text) => convertValue(name, text, defaults)))] }));
  validateCombinationCount(
    axes.map(({ name }) => name),
    axes.reduce((count, { values }) => count * values.length, 1),
  );
  return axes.reduce<ParameterValues[]>(
    (combinations, { name, values }) =>
      combinations.flatMap((combination) => values.map((value) => ({ ...combination, [name]: value }))),
    [{}],
  );
}

function convertValue(name: string, text: string, defaults: ParameterValues): ParameterValue {
  const type = typeof defaults[name];
  if (type === 'string') return text;
  if (type === 'number' && isFiniteDecimal(text)) return Number(text);
  if (type === 'boolean' && /^\s*(true|false)\s*$/.test(text)) return text.trim() === 'true';
  const expected = type === 'number' ? 'a finite number' : 'true or false';
  throw createOptionError('parameters', `${name} must be ${expected}, like its default; received "${text}"`);
}

function isFiniteDecimal(text: string): boolean {
  return DECIMAL.test(text) && Number.isFinite(Number(text));
}

/** For parameters without a declared type: text that is a decimal becomes a number, which a report can plot. */
export function inferValueTypes(values: ParameterValues): ParameterValues {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, isFiniteDecimal(String(value)) ? Number(value) : value]),
  );
}

/** `mine[a=1;b=2]`. Separators in a value are percent-encoded, so that names are distinct and contain no comma. */
export function formatVariantName(baseName: string, values: ParameterValues): string {
  const pairs = Object.entries(values).map(
    ([name, value]) => `${name}=${String(value).replace(/[,;%]/g, encodeURIComponent)}`,
  );
  return pairs.length === 0 ? baseName : `${baseName}[${pairs.join(';')}]`;
}

/** Whether `selector` is `name` itself, or the base name of the variant `name`. */
export function matchesVariantName(selector: string, name: string): boolean {
  return name === selector || (name.startsWith(`${selector}[`) && /^\[[\w-]+=.*\]$/s.test(name.slice(selector.length)));
}
