// The checkpoint file: one line of JSON, with a checksum of its content.
import { hash } from 'node:crypto';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { syncDirectory } from '../util/file-sync.ts';

const FORMAT = 'backtrack-checkpoint';
const VERSION = 2;

/** Everything that determines a run's rows. A key is an option's name, or one of those that the command defines. */
export type RunFingerprint = Record<string, unknown>;

export interface Checkpoint {
  fingerprint: RunFingerprint;
  state: unknown;
}

const VERSION_1_KEYS: Record<string, string> = {
  'the list of inputs': 'inputs',
  'the list of sizes': 'sizes',
  '--plugin': 'plugins',
  '--timeout': 'timeoutMs',
  '--max-nodes': 'maxNodes',
};

/** The fingerprint is migrated to the current format. `state` is as `version` stored it. */
export async function readCheckpoint(path: string): Promise<Checkpoint & { version: number }> {
  const text = await readFile(path, 'utf8');
  const { format, version, identity, fingerprint, state, sha256 } = parseJson(text);
  if (format !== FORMAT) throw new Error('it is not a checkpoint');
  if (version === 1 && identity instanceof Object) return { version, fingerprint: migrateIdentity(identity), state };
  if (version !== 1 && version !== VERSION) {
    throw new Error(`it has format version ${version}, and this release reads up to version ${VERSION}`);
  }
  const checkpoint = { fingerprint: Object(fingerprint), state };
  if (sha256 !== hashCheckpoint(checkpoint)) throw new Error('its content does not match its checksum');
  return { version, ...checkpoint };
}

/** The file under `path` is always complete: a crash or a full disk leaves the previous checkpoint. */
export async function writeCheckpoint(path: string, checkpoint: Checkpoint): Promise<void> {
  const stored = { format: FORMAT, version: VERSION, ...checkpoint, sha256: hashCheckpoint(checkpoint) };
  const temporaryPath = getTemporaryPath(path);
  // Created exclusively, so that an existing link is never followed.
  await rm(temporaryPath, { force: true });
  await writeFile(temporaryPath, `${JSON.stringify(stored)}\n`, { flag: 'wx', flush: true });
  await rename(temporaryPath, path);
  await syncDirectory(dirname(path));
}

export async function removeCheckpoint(path: string): Promise<void> {
  await rm(getTemporaryPath(path), { force: true });
  await rm(path, { force: true });
}

export function getTemporaryPath(path: string): string {
  return `${path}.tmp`;
}

function hashCheckpoint({ fingerprint, state }: Checkpoint): string {
  return hash('sha256', JSON.stringify([fingerprint, state]));
}

function parseJson(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new Error('it is invalid JSON');
  }
}

/** Version 1 used phrases as keys, and stored the package's version in place of `rowVersion`. */
function migrateIdentity(identity: object): RunFingerprint {
  const entries = Object.entries(identity)
    .filter(([key]) => key !== 'the version of backtrack')
    .map(([key, value]) => [VERSION_1_KEYS[key] ?? key.replace(/^--/, '').replace(/^the input /, 'input:'), value]);
  return { rowVersion: 1, ...Object.fromEntries(entries) };
}
