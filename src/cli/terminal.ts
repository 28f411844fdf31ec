import { styleText } from 'node:util';
import type { Progress, ProgressOptions } from '../commands/options.ts';
import { escapeControlCharacters } from '../util/escape.ts';
import { formatDuration, formatInteger } from '../util/format.ts';
import { redactSecrets } from '../util/secrets.ts';

const REDRAW_INTERVAL_MS = 100;
const PROGRESS_BAR_WIDTH = 20;

type Style = Parameters<typeof styleText>[0];

function redactMessage(message: string): string {
  return redactSecrets(message, process.argv.slice(2));
}

/** Prints messages to standard error, with control characters escaped, and a progress bar if it is a terminal. */
export class Terminal {
  readonly #quiet: boolean;
  #label?: string;
  /** The first progress reported for `#label`, which is not zero after `--resume`. */
  #initialProgress = { time: 0, done: 0, share: 0 };
  #lastDrawTime = performance.now();
  #isProgressVisible = false;

  constructor(quiet: boolean) {
    this.#quiet = quiet;
  }

  /** Runs `work` with a progress bar, and clears the bar afterwards. `rowOutput` is where `work` writes its rows. */
  async runWithProgress<Result>(
    work: (listeners: Required<ProgressOptions>) => Promise<Result>,
    rowOutput?: unknown,
  ): Promise<Result> {
    // Rows that scroll in the terminal already show the progress.
    const isScrolling = rowOutput === process.stdout && process.stdout.isTTY;
    try {
      return await work({
        onProgress: (progress) => (isScrolling ? undefined : this.#drawProgress(progress)),
        onNotice: (message) => this.printMessage(message),
      });
    } finally {
      this.clearProgress();
    }
  }

  printMessage(message: string, style?: Style): void {
    if (this.#quiet) return;
    this.clearProgress();
    const text = redactMessage(message).split('\n').map(escapeControlCharacters).join('\n');
    process.stderr.write(`${style ? styleText(style, text, { stream: process.stderr }) : text}\n`);
  }

  /** Call this before writing to a standard output that shares the terminal. */
  clearProgress(): void {
    if (this.#isProgressVisible) process.stderr.write('\r\x1b[K');
    this.#isProgressVisible = false;
  }

  #drawProgress({ label, done, unit, share }: Progress): void {
    if (this.#quiet || !process.stderr.isTTY) return;
    const now = performance.now();
    if (label !== this.#label) {
      this.#label = label;
      this.#initialProgress = { time: now, done, share: share ?? 0 };
    }
    if (now - this.#lastDrawTime < REDRAW_INTERVAL_MS) return;
    const elapsedMs = now - this.#initialProgress.time;
    const parts = [`${formatInteger(done)} ${unit}`];
    if (done > this.#initialProgress.done)
      parts.push(`${formatInteger(((done - this.#initialProgress.done) * 1000) / elapsedMs)}/s`);
    if (share !== undefined) {
      const filledWidth = Math.floor(Math.min(1, share) * PROGRESS_BAR_WIDTH);
      parts.unshift(
        `${'█'.repeat(filledWidth)}${'░'.repeat(PROGRESS_BAR_WIDTH - filledWidth)} ${Math.floor(share * 100)}%`,
      );
      const remainingMs = (elapsedMs * (1 - share)) / (share - this.#initialProgress.share);
      if (remainingMs > 0 && remainingMs < Infinity)
        parts.push(`${formatDuration(Math.ceil(remainingMs / 1000) * 1000)} left`);
    }
    const line = [...parts, escapeControlCharacters(redactMessage(label))]
      .join('  ')
      .slice(0, (process.stderr.columns || 80) - 1);
    // The cursor returns to the start of the line, so that rows on the same terminal overwrite the bar.
    process.stderr.write(`\x1b[K${line}\r`);
    this.#isProgressVisible = true;
    this.#lastDrawTime = now;
  }
}
