import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

const MAX_LINK_COUNT = 40;
const OWN_DESCRIPTOR_DIRECTORY = new RegExp(`^(/dev/fd|/proc/${process.pid}(/task/\\d+)?/fd)$`);

/**
 * Follows symbolic links, dangling ones too, to the path that a rename must replace. A path such as /dev/stdout gives
 * its file descriptor instead: it links to the redirected file, which the user did not ask to replace.
 */
export function resolveOutputTarget(path: string): string | number {
  let target = path;
  for (let linkCount = 0; linkCount < MAX_LINK_COUNT; linkCount++) {
    const stats = lstatSync(target, { throwIfNoEntry: false });
    if (!stats) break;
    const directory = realpathSync.native(dirname(target));
    if (OWN_DESCRIPTOR_DIRECTORY.test(directory)) return Number(basename(target));
    if (!stats.isSymbolicLink()) break;
    target = resolve(directory, readlinkSync(target));
  }
  return target;
}
