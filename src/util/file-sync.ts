import { open } from 'node:fs/promises';

/** Makes a rename in `directory` survive a power failure, on the systems that can sync a directory. */
export async function syncDirectory(directory: string): Promise<void> {
  await open(directory, 'r')
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch(() => {});
}
