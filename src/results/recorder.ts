import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type HeaderLine, RESULTS_FORMAT, type RecordLine, type ResultsLine } from './format.ts';
import { describeMachine, getCurrentCommit } from './machine.ts';
import { redactLine } from './redaction.ts';

export type RunMetadata = Pick<HeaderLine, 'version' | 'verb' | 'command' | 'seed' | 'limits' | 'settings'>;

/** Collects a run's lines, redacted. With a `directory`, it also appends each line immediately to a new file there. */
export class Recorder {
  readonly lines: ResultsLine[] = [];
  readonly path?: string;
  readonly #startTime = performance.now();
  readonly #command: readonly string[];

  static async open(directory: string | undefined, metadata: RunMetadata): Promise<Recorder> {
    return new Recorder(directory, {
      type: 'header',
      format: RESULTS_FORMAT,
      ...metadata,
      started: new Date().toISOString(),
      commit: directory === undefined ? undefined : await getCurrentCommit(),
      machine: describeMachine(),
    });
  }

  private constructor(directory: string | undefined, header: HeaderLine) {
    this.#command = header.command;
    if (directory !== undefined) {
      const timestamp = header.started.replace(/[-:]|\.\d+/g, '');
      this.path = join(directory, `${timestamp}-${header.verb}-${randomBytes(4).toString('hex')}.jsonl`);
      mkdirSync(directory, { recursive: true });
      writeFileSync(this.path, '', { flag: 'wx' });
    }
    this.#appendLine(header);
  }

  recordLine(line: RecordLine): void {
    this.#appendLine(line);
  }

  /** Marks the run as complete. */
  finishRun(): void {
    this.#appendLine({ type: 'end', ms: performance.now() - this.#startTime });
  }

  #appendLine(line: ResultsLine): void {
    const redactedLine = redactLine(line, this.#command);
    this.lines.push(redactedLine);
    if (this.path) appendFileSync(this.path, `${JSON.stringify(redactedLine)}\n`);
  }
}
