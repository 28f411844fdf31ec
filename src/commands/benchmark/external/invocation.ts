// One run of an external command, under the protocol in docs/plugins.md.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InstanceSet } from '../../../problems/definition.ts';
import type { ExternalProtocol, ExternalRun } from '../../../problems/external.ts';
import { getProblem } from '../../../problems/registry.ts';
import { getErrorMessage } from '../../../util/errors.ts';
import { formatCount } from '../../../util/format.ts';
import { createTemporaryDirectory, ManagedProcess, waitForSolver } from '../child-process.ts';
import { SolverError } from '../solver.ts';
import { countInstances } from '../workload.ts';

export interface ExternalCommand {
  command: string;
  /** Where the command runs. */
  workingDirectory: string;
  /** Added to this process's environment. */
  environment?: Record<string, string>;
}

const NEWLINE = 10;
const MAX_OUTPUT_BYTES = 256 << 20;

export function loadProtocol({ problem }: InstanceSet): Promise<ExternalProtocol<InstanceSet>> {
  const { external } = getProblem(problem);
  if (!external) throw new Error(`the problem "${problem}" has no protocol for external commands`);
  return external.loadProtocol();
}

/** Rejects with a `SolverTimeoutError` after `timeoutMs`, and with a `SolverError` if it exits without answering. */
export async function runExternal(
  external: ExternalCommand,
  work: InstanceSet,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<ExternalRun> {
  const protocol = await loadProtocol(work);
  signal.throwIfAborted();
  const { command, input } = protocol.createInvocation(external.command, work);
  const expectedLineCount = input ? countInstances(work) : Infinity;
  using invocation = prepareInput({ ...external, command }, input);
  const { ms, lines, child } = await runCommand(invocation, invocation.stdin, expectedLineCount, timeoutMs, signal);
  if (input ? lines.length < expectedLineCount : child.process.exitCode !== 0) {
    const instanceCount = formatCount(countInstances(work), getProblem(work.problem).instanceNoun);
    const progress = input ? ` after writing ${formatCount(lines.length, 'line')} for ${instanceCount}` : '';
    throw child.createError(`it ended with ${await child.exitDescription}${progress}`);
  }
  try {
    return { ms, answers: protocol.parseAnswers(lines, work) };
  } catch (error) {
    throw child.createError(getErrorMessage(error));
  }
}

/** Passes `input` in a temporary file if the command contains `{input}`, and otherwise on standard input. */
function prepareInput(external: ExternalCommand, input?: Buffer): ExternalCommand & Disposable & { stdin?: Buffer } {
  if (!input || !external.command.includes('{input}')) return { ...external, stdin: input, [Symbol.dispose]() {} };
  const directory = createTemporaryDirectory('input');
  const file = join(directory.path, 'puzzles.txt');
  writeFileSync(file, input);
  const command = external.command.replaceAll('{input}', () => quoteShellArgument(file));
  return { ...external, command, [Symbol.dispose]: directory.remove };
}

/** Quoted only where it must be, so that the placeholder also works inside the user's own quotes. */
function quoteShellArgument(path: string): string {
  return /^[\w./:\\-]+$/.test(path) ? path : `"${path.replace(/["$`]/g, '\\$&')}"`;
}

/** Collects output until it has `expectedLineCount` lines or the command exits, then kills the command. */
async function runCommand(
  { command, workingDirectory, environment }: ExternalCommand,
  input: Buffer | undefined,
  expectedLineCount: number,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<{ ms: number; lines: string[]; child: ManagedProcess }> {
  const chunks: Buffer[] = [];
  const startTime = performance.now();
  const child = new ManagedProcess(command, [], {
    cwd: workingDirectory,
    env: { ...process.env, ...environment },
    shell: true,
  });
  const completion = new Promise<number>((resolve, reject) => {
    let bytes = 0;
    let lines = 0;
    child.process.stdout?.on('data', (chunk: Buffer) => {
      const now = performance.now();
      bytes += chunk.length;
      if (bytes > MAX_OUTPUT_BYTES) return reject(new SolverError('it wrote over 256 MiB'));
      chunks.push(chunk);
      for (let index = chunk.indexOf(NEWLINE); index >= 0; index = chunk.indexOf(NEWLINE, index + 1)) lines++;
      if (lines >= expectedLineCount) resolve(now);
    });
    child.exitDescription.then(() => resolve(performance.now()));
  });
  // A solver need not read its standard input.
  child.process.stdin?.on('error', () => {}).end(input);
  try {
    const ms = (await waitForSolver(completion, timeoutMs, signal)) - startTime;
    const lines = Buffer.concat(chunks).toString('latin1').split('\n');
    if (lines.at(-1) === '') lines.pop();
    return { ms, lines, child };
  } finally {
    child.kill();
  }
}
