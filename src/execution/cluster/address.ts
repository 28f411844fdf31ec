import { isIP } from 'node:net';

export interface RedisAddress {
  /** The URL without its user name and password: the only form that a message may show. */
  redactedUrl: string;
  options: { host: string; port: number; db: number; username?: string; password?: string; tls?: object };
}

const DEFAULT_PORT = 6379;

/** Undefined unless `text` is `redis[s]://[[user]:password@]host[:port][/database]`. */
export function parseAddress(text: string): RedisAddress | undefined {
  const url = URL.parse(text);
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol)) return undefined;
  // An unescaped / ? or # in a password makes its first part look like the host.
  if (!/^(\/\d*)?$/.test(url.pathname) || /[?#]/.test(text)) return undefined;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  try {
    const options = {
      host,
      port: Number(url.port || DEFAULT_PORT),
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
    };
    return { redactedUrl: `${url.protocol}//${url.host}${options.db ? url.pathname : ''}`, options };
  } catch {
    // A stray % in the password.
    return undefined;
  }
}
