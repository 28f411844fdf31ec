// Validators for the type and shape of a value. Ranges are checked by the code that uses the value.
import { UsageError } from './errors.ts';
import { stringifyJson } from './escape.ts';

export interface Validator<Value = never> {
  /** Completes the message "NAME must be ...". */
  readonly expected: string;
  accepts(value: unknown): boolean;
  /** Validates the members of an accepted value, so that a message can name the index or key. */
  validateMembers?(name: string, value: unknown): void;
  /** Error messages give only the type of the value. */
  readonly isSecret?: boolean;
  /** Never set. It makes a validator narrower than its option's declared type a compile error. */
  readonly acceptedType?: (value: Value) => void;
}

export type OptionTable<Options> = { readonly [Key in keyof Required<Options>]: Validator<NonNullable<Options[Key]>> };

const MAX_SHOWN_LENGTH = 40;

/** The type checker rejects a missing or extra key, including one from a spread, which `satisfies` would miss. */
export function defineOptions<Options>() {
  return <Table extends OptionTable<Options>>(
    table: Table & Record<Exclude<keyof Table, keyof Options>, never>,
  ): OptionTable<Options> => table;
}

export function createValidator<Value>(expected: string, accepts: (value: unknown) => boolean): Validator<Value> {
  return { expected, accepts };
}

export const BOOLEAN = createValidator<boolean>('a boolean', (value) => typeof value === 'boolean');
export const NUMBER = createValidator<number>('a number', (value) => typeof value === 'number' && !Number.isNaN(value));
export const STRING = createValidator<string>('a string', (value) => typeof value === 'string');
export const FUNCTION = createValidator<CallableFunction>('a function', (value) => typeof value === 'function');

export function hasMethods(value: unknown, ...keys: PropertyKey[]): boolean {
  return keys.every((key) => typeof Object(value)[key] === 'function');
}

/** False for arrays and for built-in objects such as a Map or an AbortSignal, whose content is not in their keys. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  const tag = Object.prototype.toString.call(value);
  return tag === '[object Object]' || tag === '[object Module]';
}

export function acceptLiterals<const Value extends string>(...literals: Value[]): Validator<Value> {
  return createValidator(literals.map(stringifyJson).join(' or '), (value) => literals.includes(value as Value));
}

export function acceptEither<First, Second>(
  first: Validator<First>,
  second: Validator<Second>,
): Validator<First | Second> {
  return {
    expected: `${first.expected} or ${second.expected}`,
    accepts: (value) => first.accepts(value) || second.accepts(value),
    validateMembers: (name, value) => (first.accepts(value) ? first : second).validateMembers?.(name, value),
  };
}

export function acceptArray<Item>(
  expected: string,
  item: Validator<Item>,
  length?: number,
): Validator<readonly Item[]> {
  return {
    expected,
    accepts: (value) => Array.isArray(value) && (length === undefined || value.length === length),
    validateMembers(name, items: unknown[]) {
      for (const [index, value] of items.entries()) validateValue(`${name}[${index}]`, value, item);
    },
  };
}

export function acceptRecord<Item>(expected: string, item: Validator<Item>): Validator<Record<string, Item>> {
  return {
    expected,
    accepts: isRecord,
    validateMembers(name, record: object) {
      for (const [key, value] of Object.entries(record)) validateValue(`${name}[${describeValue(key)}]`, value, item);
    },
  };
}

export function validateValue(name: string, value: unknown, validator: Validator): void {
  if (!validator.accepts(value)) {
    const received = validator.isSecret ? describeType(value) : describeValue(value);
    throw new UsageError(`${name} must be ${validator.expected}; received ${received}`);
  }
  validator.validateMembers?.(name, value);
}

/** A property whose value is `undefined` counts as absent. `name` is the parameter's name. */
export function validateOptions<Key extends string>(
  options: unknown,
  table: Readonly<Record<Key, Validator>>,
  requiredKeys: readonly NoInfer<Key>[] = [],
  name = 'options',
): void {
  // Only the type is reported, since a caller may pass the Redis URL as the whole argument.
  if (!isRecord(options)) throw new UsageError(`${name} must be an object; received ${describeType(options)}`);
  for (const key of Object.keys(options)) {
    if (Object.hasOwn(table, key) || options[key] === undefined) continue;
    const knownKeys = Object.keys(table);
    const nearest = findNearestName(key, knownKeys);
    const hint = nearest ? `did you mean ${nearest}?` : `expected one of ${knownKeys.sort().join(', ')}`;
    throw new UsageError((nameOption) => `unknown option ${describeValue(nameOption(key))}; ${hint}`, {
      code: 'unknown-option',
    });
  }
  // Iterating over the table also covers inherited properties and getters.
  for (const key in table) {
    const value = options[key];
    try {
      if (value !== undefined || requiredKeys.includes(key)) validateValue(key, value, table[key]);
    } catch (error) {
      if (!(error instanceof UsageError && error.message.startsWith(key))) throw error;
      throw new UsageError((nameOption) => nameOption(key) + error.message.slice(key.length));
    }
  }
}

function describeType(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/** Omits the content of objects, and of strings that may be a URL with credentials. */
function describeValue(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const isShown = typeof value === 'string' && value.length <= MAX_SHOWN_LENGTH && !/[:@]/.test(value);
  return isShown ? stringifyJson(value) : describeType(value);
}

/** The candidate at the least edit distance, among those within a typo of `name` or related to it by prefix. */
function findNearestName(name: string, candidates: readonly string[]): string | undefined {
  const source = name.slice(0, MAX_SHOWN_LENGTH).toLowerCase();
  const matches = candidates.flatMap((candidate) => {
    const target = candidate.toLowerCase();
    const distance = computeEditDistance(source, target);
    const isPrefix = source.length >= 3 && (target.startsWith(source) || source.startsWith(target));
    return isPrefix || distance <= Math.ceil(source.length / 3) ? [{ candidate, distance }] : [];
  });
  return matches.sort((a, b) => a.distance - b.distance)[0]?.candidate;
}

/** Levenshtein distance. */
function computeEditDistance(source: string, target: string): number {
  let previous = Array.from({ length: target.length + 1 }, (_, index) => index);
  for (let row = 0; row < source.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < target.length; column++) {
      const substitution = previous[column] + Number(source[row] !== target[column]);
      current.push(Math.min(substitution, previous[column + 1] + 1, current[column] + 1));
    }
    previous = current;
  }
  return previous[target.length];
}
