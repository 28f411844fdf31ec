// Adds the file and line of a plugin's own code to its errors.
import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getErrorMessage } from '../../util/errors.ts';

/** An exception of a plugin's code. Its message ends with the location. */
export class PluginError extends Error {}

interface StackFrame {
  file: string;
  line: string;
}

/** A stack frame, or the heading that Node.js puts before a syntax error. */
const LOCATION = /^(?:\s+at (?:async )?(?:.*? \()?)?((?:file:\/\/|[A-Z]:\\|\/).*?):(\d+)(?::\d+\)?)?$/gm;

function parseStackFrames(error: unknown): StackFrame[] {
  const stack = error instanceof Error ? String(error.stack) : '';
  return Array.from(stack.matchAll(LOCATION), ([, location, line]) => ({
    file: location.startsWith('file:///') ? fileURLToPath(location) : location,
    line,
  }));
}

function isOwnFrame({ file }: StackFrame): boolean {
  return file.startsWith(fileURLToPath(new URL('.', import.meta.resolve('#dist/index.js'))));
}

function formatPath(file: string): string {
  const relativePath = relative('.', file);
  return relativePath.startsWith('..') && isAbsolute(file) ? file : relativePath;
}

/** `FILE:LINE` of the innermost frame that is neither in this package nor in another installed one. */
function findUserLocation(error: unknown): string | undefined {
  const frame = parseStackFrames(error).find(
    (candidate) => !isOwnFrame(candidate) && !candidate.file.split(sep).includes('node_modules'),
  );
  return frame && `${formatPath(frame.file)}:${frame.line}`;
}

/** Leaves an error unchanged if the meter threw it to reject a solution, since that is not a crash. */
export function locateSearchError(error: unknown, pluginFile: string): unknown {
  const [origin] = parseStackFrames(error);
  if (origin && isOwnFrame(origin) && (error as Error).constructor === Error) return error;
  const location = findUserLocation(error) ?? formatPath(pluginFile);
  return new PluginError(`${getErrorMessage(error)} (${location})`, { cause: error });
}

export async function describeImportError(error: unknown, pluginFile: string): Promise<string> {
  const [message] = getErrorMessage(error).split('\n');
  const location =
    findUserLocation(error) ?? (error instanceof SyntaxError ? await findSyntaxError(error, pluginFile) : undefined);
  return location ? `${message} (${location})` : message;
}

/** The SyntaxError of a JavaScript module has no location. Node.js prints one only when it exits with the error. */
async function findSyntaxError({ message }: SyntaxError, file: string): Promise<string | undefined> {
  const { spawnSync } = await import('node:child_process');
  const { readFile } = await import('node:fs/promises');
  const options = { input: await readFile(file), encoding: 'utf8' } as const;
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--check'], options);
  const line = stderr?.includes(message) && /^\[stdin\]:(\d+)$/m.exec(stderr)?.[1];
  return line ? `${formatPath(file)}:${line}` : undefined;
}
