const REDACTED = '[redacted]';
/** An unescaped password may hold `@` or `/`, so it extends to the last `@`. A truncated URL has no `@` at all. */
const URL_CREDENTIALS = /(?<=:\/\/)(?:[^\s/:@[]*(?::\S*)?@|[^\s/:@[]*:(?!\d+(?:[\s/:?#"',;)`]|\.\B|$))[^\s"]+)/g;
const BARE_CREDENTIALS = /(?<![^\s="'])[\w.%-]*:(?!\/\/)\S+@(?=[\w[])/g;
const ARGUMENT_CREDENTIALS = /^(?:--[\w-]+=)?(?:[a-z][\w+.-]*:\/\/)?([\w.%-]*:(?!\/\/).+@)/is;
const QUERY_SECRET = /([?&][\w-]*(?:pass|pwd|secret|token|auth)[\w-]*=)[^\s&"']+/gi;
const REDIS_URL = /^(rediss?:\/\/)(?:.*@)?([\w.-]+|\[[\da-f:.]+\])(:\d+)?(\/\d*)?(?:[?#][^@]*)?$/is;

/**
 * Removes user names and passwords from text that is about to be printed or stored. Where the text may quote
 * `commandArguments`, their passwords are removed even if they hold spaces or quotes.
 */
export function redactSecrets(text: string, commandArguments: readonly string[] = []): string {
  const credentials = commandArguments.flatMap((argument) => ARGUMENT_CREDENTIALS.exec(argument)?.[1] ?? []);
  return credentials
    .reduce((remaining, secret) => remaining.replaceAll(secret, ''), text)
    .replace(URL_CREDENTIALS, '')
    .replace(BARE_CREDENTIALS, '')
    .replace(QUERY_SECRET, `$1${REDACTED}`);
}

/** A value of `--redis` that is not a valid URL is removed completely, since any part of it may be the password. */
export function redactArguments(commandArguments: readonly string[]): string[] {
  return commandArguments.map((argument, index) => {
    const [, flag = '', value] = /^(--[\w-]+=)?(.*)$/s.exec(argument) ?? [];
    const isRedisValue = flag === '--redis=' || commandArguments[index - 1] === '--redis';
    const url = REDIS_URL.exec(value);
    if (url) return flag + url.slice(1).join('');
    if (isRedisValue && value !== '') return flag + REDACTED;
    return flag + redactSecrets(value, [value]);
  });
}
