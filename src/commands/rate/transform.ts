// The transform of `solve`, extended with each puzzle's level.
import { computeSolvedLevels, getUnratedNote } from '../../sudoku/rating/batch.ts';
import { type Difficulty, LEVELS, type Technique, UNRATED } from '../../sudoku/rating/levels.ts';
import type { BatchTransform } from '../pipeline/transform.ts';
import { createResultObjects, type SolveResult } from '../solve/result-objects.ts';
import { type SolveTypes, solveTransform } from '../solve/transform.ts';

/** A puzzle's rating. Only a 9x9 puzzle with exactly one solution has one; otherwise `note` says why. */
export interface RateResult extends SolveResult {
  /** Null if the puzzle is unrated. */
  difficulty: Difficulty | null;
  /** The rating of the hardest step, on the scale of Sudoku Explainer 1.2.1. Null from 5.0 up. */
  rating: number | null;
  /** The technique of the hardest step. Null without a `rating`, and for a full grid. */
  technique: Technique | null;
}

interface RateTypes extends SolveTypes {
  result: SolveTypes['result'] & { levels: Uint8Array };
  output: SolveTypes['output'] & { levels: Uint8Array };
}

export const rateTransform: BatchTransform<RateTypes> = {
  ...solveTransform,
  name: 'rate',
  computeBatch(request, context) {
    const response = solveTransform.computeBatch(request, context);
    const levels = computeSolvedLevels(request.batch, response.result.answers);
    return { ...response, result: { ...response.result, levels } };
  },
  copyResult: (result, batch) => ({ ...solveTransform.copyResult(result, batch), levels: result.levels }),
  createCrashResult: (batch, cause) => ({
    ...solveTransform.createCrashResult(batch, cause),
    levels: Uint8Array.of(UNRATED),
  }),
  verifyResult: (rows, result, task) => ({ ...solveTransform.verifyResult(rows, result, task), levels: result.levels }),
};

export function createRateResults(output: RateTypes['output'], layout: { kept: string[] }): RateResult[] {
  return createResultObjects(output, layout).map((result, row) => {
    const level = result.status === 'unique' ? LEVELS.at(output.levels[row]) : undefined;
    const note = getUnratedNote(output.puzzles.box, result.status);
    if (note) result.note ??= note;
    return Object.assign(result, {
      difficulty: level?.difficulty ?? null,
      rating: level?.rating ?? null,
      technique: level?.technique ?? null,
    });
  });
}
