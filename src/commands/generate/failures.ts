import type { GeneratorOptions } from '../../sudoku/generator/attempts.ts';
import { LEVELS } from '../../sudoku/rating/levels.ts';
import { computeLevel } from '../../sudoku/rating/rater.ts';
import { formatGrid } from '../../sudoku/symbols.ts';
import { formatDuration, formatInteger } from '../../util/format.ts';
import { type GenerateJob, type GenerateJobResult, selectNearest } from './jobs.ts';
import { formatClueRange, type GenerationRequest } from './request.ts';

/** Totals over the jobs since the last one that produced a puzzle. */
export class FailedAttempts {
  ms = 0;
  #count = 0;
  #minClueCount = Infinity;
  #nearest: GenerateJobResult['nearest'];

  addJob({ from, to }: GenerateJob, { ms, minClueCount, nearest }: GenerateJobResult): void {
    this.ms += ms;
    this.#count += to - from;
    this.#minClueCount = Math.min(this.#minClueCount, minClueCount);
    this.#nearest = selectNearest(this.#nearest, nearest);
  }

  describeProgress(): string {
    return `nearest: ${this.#describeNearest()}, in ${formatInteger(this.#count)} attempts`;
  }

  createTimeoutError({ generatorOptions, timeoutMs }: GenerationRequest, puzzleNumber: number): Error {
    const nearest = this.#nearest
      ? `the nearest result was ${this.#describeNearest()}: ${formatGrid(this.#nearest.puzzle)}\n`
      : `the lowest clue count reached was ${this.#minClueCount}. `;
    const alternative = generatorOptions.difficulty
      ? 'fewer constraints or '
      : generatorOptions.clues
        ? 'more clues or '
        : '';
    return new Error(
      `could not generate puzzle ${formatInteger(puzzleNumber)} ${describeOptions(generatorOptions)}` +
        `in ${formatDuration(timeoutMs)}; ${nearest}Request ${alternative}a longer timeout`,
    );
  }

  #describeNearest(): string {
    if (!this.#nearest) return `${this.#minClueCount} clues`;
    const { puzzle } = this.#nearest;
    return `${LEVELS[computeLevel(puzzle)].difficulty} with ${puzzle.filter(Boolean).length} clues`;
  }
}

function describeOptions({ difficulty, hard, minimal, symmetry, clues }: GeneratorOptions): string {
  const properties = [
    difficulty,
    hard && 'hard',
    minimal && 'minimal',
    symmetry && `symmetry ${symmetry}`,
    clues && `${formatClueRange(clues)} clues`,
  ].filter(Boolean);
  return properties.length > 0 ? `(${properties.join(', ')}) ` : '';
}
