import { getSystemErrorMap } from 'node:util';
import { redactSecrets } from './secrets.ts';

/** Builds a message that names options. The library names them as in its API, and the command by their flags. */
export type MessageTemplate = (nameOption: (optionName: string) => string) => string;

/** What a `UsageError` is about. Messages may be reworded in a later release; codes stay. */
export type UsageErrorCode =
  | 'invalid-option'
  | 'unknown-option'
  | 'conflicting-options'
  | 'invalid-input'
  | 'invalid-output'
  | 'invalid-plugin'
  | 'invalid-checkpoint'
  | 'setup-failed'
  | 'connection-failed';

/** An invalid argument, or an input or output that cannot be used. The command exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
  /** The kind of error, for programs to branch on. */
  readonly code: UsageErrorCode;
  /** The options that the message names, such as `timeoutMs`. */
  readonly optionNames: readonly string[];
  readonly #template: MessageTemplate;

  constructor(
    message: string | MessageTemplate = '',
    { code = 'invalid-option', ...options }: ErrorOptions & { code?: UsageErrorCode } = {},
  ) {
    const template = typeof message === 'function' ? message : () => message;
    const optionNames = new Set<string>();
    const collectName = (optionName: string): string => {
      optionNames.add(optionName);
      return optionName;
    };
    super(redactSecrets(String(template(collectName))), options);
    this.code = code;
    this.optionNames = [...optionNames];
    this.#template = template;
  }

  /** The message, with each option under the name that `nameOption` gives it. The caller redacts it. */
  formatMessage(nameOption: (optionName: string) => string): string {
    return this.#template(nameOption);
  }
}

/** `constraint` follows the option's name, as in "must be greater than 0; received -1". */
export function createOptionError(optionName: string, constraint: string): UsageError {
  return new UsageError((nameOption) => `${nameOption(optionName)} ${constraint}`);
}

/** Throws if more than one value of `options` is set, that is, neither undefined nor false. */
export function rejectCombination(options: Record<string, unknown>): void {
  const names = Object.keys(options).filter((name) => options[name] !== undefined && options[name] !== false);
  if (names.length < 2) return;
  throw new UsageError((nameOption) => `${names.map(nameOption).join(' and ')} are mutually exclusive`, {
    code: 'conflicting-options',
  });
}

/** The description of an error: "no space left on device", not a code and a system call. */
export function getErrorMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno, syscall } = error as NodeJS.ErrnoException;
  return (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || error.message;
}

export function hasErrorCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

/** Whether a write failed because its reader has exited, as `head` does. */
export function isClosedPipeError(error: unknown): boolean {
  return error instanceof Error && hasErrorCode(error.cause, 'EPIPE');
}
