import { createWriteStream, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { getErrorMessage, UsageError } from '../../util/errors.ts';
import { FileSink } from './file-sink.ts';
import { resolveOutputTarget } from './output-target.ts';
import { StreamSink } from './stream-sink.ts';
import type { WriteGuard } from './write-guard.ts';

/** A path, or a stream such as standard output, which is left open. */
export type Destination = string | NodeJS.WritableStream;

/** Finished rows in a file of their own, beside the output that they will replace. */
export interface PartialOutput {
  path: string;
  byteCount: number;
}

export interface Sink {
  /** Present while the rows go to a file that has not yet replaced the output. */
  readonly partial?: PartialOutput;
  /** Takes whole rows. Resolves when more may be written. */
  write(data: Uint8Array | string): Promise<void>;
  /** Waits until what was written would survive a power failure. */
  sync(): Promise<void>;
  commit(): Promise<void>;
  /** Leaves an existing output as it was. Returns the path of the rows written so far, if there are any. */
  abortWrite(): Promise<string | undefined>;
}

export interface SinkOptions {
  /** Append to the rows of an interrupted run. */
  resume?: PartialOutput;
  /** Ends the wait for a reader that has stopped reading. */
  signal?: AbortSignal;
  /** Discard writes once the reader has exited, so that the run still reaches its verdict. */
  ignoreClosedPipe?: boolean;
}

/** Every output of every command is opened here, so none can overwrite a file that `guard` knows. */
export async function openSink(destination: Destination, guard: WriteGuard, options: SinkOptions = {}): Promise<Sink> {
  try {
    if (typeof destination === 'string') return await openPath(destination, guard, options);
    if ('fd' in destination && typeof destination.fd === 'number') guard.addOutput(destination.fd, 'the output');
    else if ('path' in destination) guard.addOutput(String(destination.path));
    return new StreamSink(destination, options);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const name = typeof destination === 'string' ? destination : 'the output';
    throw new UsageError(`cannot write ${name}: ${getErrorMessage(error)}`, { code: 'invalid-output' });
  }
}

async function openPath(path: string, guard: WriteGuard, options: SinkOptions): Promise<Sink> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (path === '' || path.endsWith('/') || existing?.isDirectory()) throw new Error('it is a directory');
  guard.addOutput(path);
  const target = resolveOutputTarget(path);
  if (typeof target === 'number') return new StreamSink(getDescriptorStream(target), options);
  // A device or a named pipe cannot be replaced by renaming.
  if (existing && !existing.isFile()) {
    return new StreamSink((await open(path, 'w')).createWriteStream(), { ...options, ownsStream: true });
  }
  // Renaming would replace a read-only file without an error.
  if (existing) await (await open(path, 'r+')).close();
  return FileSink.open(target, existing, options.resume);
}

/** Shares the descriptor's offset and append mode, which opening its path again would not. */
function getDescriptorStream(fd: number): NodeJS.WritableStream {
  if (fd === 1 || fd === 2) return fd === 1 ? process.stdout : process.stderr;
  return createWriteStream('', { fd, autoClose: false });
}

/** Runs `write`, then commits. On a failure, the error's `partialOutputPath` names the file with the finished rows. */
export async function writeAndCommit<Result>(sink: Sink, write: () => Promise<Result>): Promise<Result> {
  try {
    const result = await write();
    await sink.commit();
    return result;
  } catch (error) {
    const partialOutputPath = await sink.abortWrite();
    throw partialOutputPath && error instanceof Error ? Object.assign(error, { partialOutputPath }) : error;
  }
}

/** Writes a whole document. */
export async function writeText(destination: Destination, guard: WriteGuard, text: string): Promise<void> {
  const sink = await openSink(destination, guard);
  await writeAndCommit(sink, () => sink.write(text));
}
