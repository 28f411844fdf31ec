import { RESULTS_FORMAT, type ResultsLine } from './format.ts';
import { redactLine } from './redaction.ts';
import { lineSchema } from './schema.ts';

/** An invalid line in a results file. */
export class LineError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

/**
 * Returns the lines of each run in a file; concatenated files have several runs. The result is empty if the first line
 * is not a header. A truncated last line is dropped, which leaves its run without an end line.
 */
export async function parseRuns(texts: AsyncIterable<string> | Iterable<string>): Promise<ResultsLine[][]> {
  const runs: RunLines[] = [];
  let lineNumber = 0;
  let truncationError: LineError | undefined;
  for await (const rawText of texts) {
    lineNumber++;
    const text = rawText.trim();
    if (text === '') continue;
    if (truncationError) throw truncationError;
    const value = parseJson(text);
    if (value?.type === 'header') {
      rejectNewerFormat(value, lineNumber);
      runs.push(new RunLines());
    }
    const run = runs.at(-1);
    if (!run) return [];
    if (value) run.addLine(validateLine(value, lineNumber), lineNumber);
    else {
      truncationError = new LineError(lineNumber, 'this line is not a JSON object');
      if (!text.startsWith('{') || run.hasEndLine) throw truncationError;
    }
  }
  return runs.map((run) => run.lines);
}

function parseJson(text: string): Record<string, unknown> | undefined {
  try {
    return text.startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Runs before validation, since a later format may have changed any other field. */
function rejectNewerFormat({ format, version }: Record<string, unknown>, lineNumber: number): void {
  if (typeof format !== 'number' || format <= RESULTS_FORMAT) return;
  const versionNote = typeof version === 'string' ? `, written by backtrack-bench ${version}` : '';
  throw new LineError(
    lineNumber,
    `this is results format ${format}${versionNote}; this release reads up to format ${RESULTS_FORMAT}, so upgrade it`,
  );
}

function validateLine(value: unknown, lineNumber: number): ResultsLine {
  const { data, error } = lineSchema.safeParse(value);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new LineError(lineNumber, `"${path.join('.')}": ${message.replace(/^Invalid \w+: /, '')}`);
}

/** Collects a run's lines, and rejects any that a summary could not use. */
class RunLines {
  readonly lines: ResultsLine[] = [];
  #command: readonly string[] = [];
  readonly #workloads = new Set<string>();

  get hasEndLine(): boolean {
    return this.lines.at(-1)?.type === 'end';
  }

  addLine(line: ResultsLine, lineNumber: number): void {
    if (this.hasEndLine) throw new LineError(lineNumber, 'this line follows the end line of its run');
    if (line.type === 'workload') this.#workloads.add(line.workload);
    if ((line.type === 'outcome' || line.type === 'sample') && !this.#workloads.has(line.workload)) {
      throw new LineError(lineNumber, `no preceding line defines the workload "${line.workload}"`);
    }
    if (line.type === 'header') this.#command = line.command;
    // Release 0.1.0 recorded some passwords.
    this.lines.push(redactLine(line, this.#command));
  }
}
