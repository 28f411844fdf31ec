import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { waitWithTimeout } from '../../util/abort.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { formatDuration } from '../../util/format.ts';
import { redactSecrets } from '../../util/secrets.ts';
import { quoteCleanupWord, registerCleanup, startWatchdog } from './cleanup.ts';
import { SolverError, SolverTimeoutError } from './solver.ts';

const MAX_STDERR_LENGTH = 4000;
/** The timeout for an exited process's remaining output, since a descendant may hold its pipes open. */
const DRAIN_TIMEOUT_MS = 500;

export interface TemporaryDirectory extends Disposable {
  path: string;
  remove(): void;
}

/** The directory is removed on disposal, or when this process ends. */
export function createTemporaryDirectory(purpose: string): TemporaryDirectory {
  startWatchdog();
  const path = realpathSync(mkdtempSync(join(tmpdir(), `backtrack-${purpose}-`)));
  const removeCommand = `rm -rf ${quoteCleanupWord(path)}`;
  const removeDirectory = registerCleanup({
    releaseResource: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }),
    // A process that has just been killed may still complete a write.
    shellCommand: `${removeCommand} || { sleep 1; ${removeCommand}; }`,
  });
  return { path, remove: removeDirectory, [Symbol.dispose]: removeDirectory };
}

/** A process in its own session. It is killed with its descendants on disposal, or when this process ends. */
export class ManagedProcess implements Disposable {
  readonly process: ChildProcess;
  /** Resolves to the exit code or signal, such as "exit code 1". */
  readonly exitDescription: Promise<string>;
  readonly kill: () => void;
  /** The last `MAX_STDERR_LENGTH` characters of standard error. */
  stderrTail = '';

  constructor(command: string, args: string[], options: SpawnOptions) {
    startWatchdog();
    const child = spawn(command, args, { ...options, detached: process.platform !== 'win32' });
    this.process = child;
    this.kill = registerCleanup({
      releaseResource: () => killSession(child),
      shellCommand: child.pid ? createKillCommand(child.pid) : ':',
    });
    this.captureOutput(child.stderr);
    this.exitDescription = new Promise((resolve) => {
      const resolveExit = (): void => resolve(child.signalCode ?? `exit code ${child.exitCode}`);
      child.on('error', (error) => resolve(getErrorMessage(error))).on('close', resolveExit);
      child.on('exit', () => setTimeout(resolveExit, DRAIN_TIMEOUT_MS).unref());
    });
  }

  /** Appends the text of `stream` to `stderrTail`. */
  captureOutput(stream: Readable | null): void {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      this.stderrTail = (this.stderrTail + text).slice(-MAX_STDERR_LENGTH);
    });
  }

  /** Appends to `message` the line of standard error that most likely states the cause. */
  createError(message: string): SolverError {
    const lines = redactSecrets(this.stderrTail).trim().split('\n');
    const causeLine = lines.findLast((line) => /error/i.test(line) && !/^\s/.test(line)) ?? lines.at(-1);
    return new SolverError(causeLine ? `${message}: ${causeLine.slice(0, 200)}` : message);
  }

  [Symbol.dispose](): void {
    this.kill();
  }
}

/** Matches /proc/PID/stat for the members of a session. Programs such as `timeout` leave the process group. */
function createSessionPattern(sessionId: number): string {
  return `[)] . [0-9]+ [0-9]+ ${sessionId} `;
}

function createKillCommand(sessionId: number): string {
  const listMembers = `grep -lsE '${createSessionPattern(sessionId)}' /proc/[0-9]*/stat | cut -d/ -f3`;
  return `kill -s KILL -- -${sessionId}; kill -s KILL $(${listMembers})`;
}

function killSession(child: ChildProcess): void {
  const sessionId = child.pid;
  if (sessionId === undefined) return;
  if (process.platform === 'win32') child.kill('SIGKILL');
  else ignoreExitedProcess(() => process.kill(-sessionId, 'SIGKILL'));
  if (process.platform !== 'linux') return;
  const pattern = new RegExp(createSessionPattern(sessionId));
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    ignoreExitedProcess(() => pattern.test(readFileSync(`/proc/${pid}/stat`, 'utf8')) && process.kill(pid, 'SIGKILL'));
  }
}

function ignoreExitedProcess(action: () => unknown): void {
  try {
    action();
  } catch {
    // The process has already exited.
  }
}

/** Rejects with a `SolverTimeoutError` after `timeoutMs`, or with the reason of `signal`. */
export function waitForSolver<Value>(work: Promise<Value>, timeoutMs: number, signal: AbortSignal): Promise<Value> {
  const handleTimeout = (): never => {
    throw new SolverTimeoutError(`it did not answer within ${formatDuration(timeoutMs)}`);
  };
  return waitWithTimeout(work, timeoutMs, handleTimeout, signal);
}
