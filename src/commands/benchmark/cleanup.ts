// Releases child processes and temporary directories, however this process ends.
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

export interface Cleanup {
  releaseResource(): void;
  /** The equivalent POSIX shell command, on one line. A newline in a word is written as `$newline`. */
  shellCommand: string;
}

/**
 * `exit` handlers do not run when a signal ends the process, and a signal handler would change the behaviour of a
 * program that uses the library. This script instead runs the last line of its input at end of file, which the kernel
 * delivers even after SIGKILL.
 */
const WATCHDOG_SCRIPT = `trap '' HUP INT QUIT TERM
newline='
'
while read -r line; do commands=$line; done
eval "$commands"`;

const pendingCleanups = new Set<Cleanup>();
let watchdogInput: Socket | undefined;

/** Call it before acquiring a resource, so that registering its cleanup takes a single write. */
export function startWatchdog(): void {
  if (watchdogInput || process.platform === 'win32') return;
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG_SCRIPT], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without a shell, the `exit` handler still runs.
  watchdog.on('error', () => {}).unref();
  watchdogInput = watchdog.stdin as Socket | undefined;
  watchdogInput?.on('error', () => {}).unref();
}

/** In reverse order of registration, so that a process is killed before its directory is removed. */
function listPendingCleanups(): Cleanup[] {
  return [...pendingCleanups].reverse();
}

function updateWatchdog(): void {
  const commands = listPendingCleanups().map(({ shellCommand }) => shellCommand);
  watchdogInput?.write(`${commands.join('; ')}\n`);
}

function runCleanup(cleanup: Cleanup): void {
  if (!pendingCleanups.delete(cleanup)) return;
  if (pendingCleanups.size === 0) process.off('exit', runPendingCleanups);
  cleanup.releaseResource();
  updateWatchdog();
}

function runPendingCleanups(): void {
  for (const cleanup of listPendingCleanups()) runCleanup(cleanup);
}

/** Returns a function that runs `cleanup` once. If this process ends first, the cleanup runs then. */
export function registerCleanup(cleanup: Cleanup): () => void {
  if (pendingCleanups.size === 0) process.on('exit', runPendingCleanups);
  pendingCleanups.add(cleanup);
  updateWatchdog();
  return () => runCleanup(cleanup);
}

/** Quotes `word` for a `shellCommand`. */
export function quoteCleanupWord(word: string): string {
  return `'${word.replaceAll("'", `'\\''`).replaceAll('\n', `'"$newline"'`)}'`;
}
