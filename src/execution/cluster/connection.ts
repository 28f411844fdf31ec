import { type IRedisClient, RedisConnection } from 'bullmq';
import { waitWithTimeout } from '../../util/abort.ts';
import type { RedisAddress } from './address.ts';

export interface Connection {
  client: IRedisClient;
  close(): Promise<void>;
}

/** The server cannot be used at all, as opposed to a failure in the middle of a run. */
export class ConnectionError extends Error {
  override name = 'ConnectionError';
}

/** Long enough for a server that was started at the same moment. */
const CONNECT_TIMEOUT_MS = 4000;
const RECONNECT_DELAY_MS = 250;
/** Without probes, a connection that waits for a reply cannot detect that the server's machine has rebooted. */
const KEEP_ALIVE_MS = 5000;

export const ignoreError = (): void => {};

/** Once connected, it reconnects indefinitely, and queues commands meanwhile. */
export async function connectToRedis(address: RedisAddress, signal?: AbortSignal): Promise<Connection> {
  signal?.throwIfAborted();
  const connection = new RedisConnection(
    {
      ...address.options,
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_DELAY_MS,
      // These two replies are transient and mean that the command did not run. The value 2 resends it.
      reconnectOnError: ({ message }) => (/^(LOADING|BUSY) /.test(message) ? 2 : false),
      // The ready check needs INFO, which an ACL may deny, and `reconnectOnError` makes it redundant.
      enableReadyCheck: false,
      keepAlive: KEEP_ALIVE_MS,
      disconnectTimeout: 100,
    },
    // The check prints to the console. It warns of eviction, which the driver survives.
    { skipVersionCheck: true },
  );
  const close = async (): Promise<void> => {
    await connection.close(true);
    connection.on('error', ignoreError);
  };
  const { promise: failed, reject } = Promise.withResolvers<never>();
  let cause = 'it does not answer';
  const rejectConnection = (): void =>
    reject(new ConnectionError(`cannot use the Redis server at ${address.redactedUrl}: ${cause}`));
  const onAbort = (): void => reject(signal?.reason);
  connection.on('error', (error: NodeJS.ErrnoException) => {
    cause = error.code === 'ECONNREFUSED' ? 'connection refused' : error.message || String(error.code);
    // An error reply, such as for a wrong password, is permanent.
    if (error.name === 'ReplyError') rejectConnection();
  });
  const timer = setTimeout(rejectConnection, CONNECT_TIMEOUT_MS);
  signal?.addEventListener('abort', onAbort);
  try {
    return { client: await Promise.race([failed, connection.client]), close };
  } catch (error) {
    await close();
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
  }
}

/** Waits at most `timeoutMs` for `work`, which never settles while the server is down, and ignores its failure. */
export async function waitForSettlement(timeoutMs: number, work: Promise<unknown>): Promise<void> {
  await waitWithTimeout(work.catch(ignoreError), timeoutMs, () => {});
}
