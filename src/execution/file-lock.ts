import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { realpath, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';

export type ReleaseLock = () => Promise<void>;

/** The prefix of socket names that are released at process exit. On other platforms a socket leaves a stale file. */
const SOCKET_NAMESPACE: string | undefined = { linux: '\0', win32: '\\\\.\\pipe\\' }[process.platform as string];

/**
 * Locks `path` among this machine's processes, or returns undefined if it is locked. The lock is a listening
 * local socket, which unlike a PID file cannot survive `kill -9` or a reboot.
 */
export async function acquireLock(path: string): Promise<ReleaseLock | undefined> {
  const realPath = join(await realpath(dirname(path)), basename(path));
  const name = `backtrack-${createHash('sha256').update(realPath).digest('hex').slice(0, 24)}`;
  const address = SOCKET_NAMESPACE ? SOCKET_NAMESPACE + name : join(tmpdir(), name);
  if (!SOCKET_NAMESPACE && !(await isSocketListening(address))) await rm(address, { force: true });
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen({ path: address, exclusive: true }), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
    throw error;
  }
  return () => new Promise((resolve) => server.close(() => resolve()));
}

function isSocketListening(address: string): Promise<boolean> {
  const socket = connect(address);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
