import { UNCONFIRMED_NOTE } from '../search/limits.ts';
import { checkSolutions } from './checker.ts';
import { findConflict } from './conflict.ts';
import { type Geometry, getGeometry } from './geometry.ts';
import type { Answers, Batch, BatchLimits } from './strategy.ts';

export const STATUSES = [
  'unique',
  'multiple',
  'solved',
  'unsolvable',
  'invalid',
  'gave-up',
  'unreadable',
  'error',
] as const;
export type Status = (typeof STATUSES)[number];

/** A status as it is stored for each row: its index in `STATUSES`. */
export const STATUS_CODE = Object.fromEntries(STATUSES.map((status, code) => [status, code])) as Record<Status, number>;

export function hasSolution(code: number): boolean {
  return code <= STATUS_CODE.solved;
}

export interface Outcomes {
  codes: Uint8Array;
  notes: Map<number, string>;
}

/** Verifies the answers of a batch and computes their statuses. `symbols` formats digits in notes. */
export function computeStatuses(
  batch: Batch,
  answers: Answers,
  limits: BatchLimits,
  symbols: string,
): Outcomes & { valid: Uint8Array } {
  const geometry = getGeometry(batch.box);
  const { cellCount } = geometry;
  const { done, found, gaveUp, crashes, refutations, unconfirmed = [] } = answers;
  const valid = checkSolutions({ ...batch, count: done }, answers.grids);
  const codes = new Uint8Array(done);
  const notes = new Map<number, string>();
  const singleSolutionCode = limits.solutions === 1 ? STATUS_CODE.solved : STATUS_CODE.unique;
  const classifyFailure = (index: number): [Status, string?] => {
    const conflict = describeConflict(
      geometry,
      batch.cells.subarray(index * cellCount, (index + 1) * cellCount),
      symbols,
    );
    if (conflict) return ['invalid', conflict];
    if (crashes?.has(index)) return ['error', `the strategy crashed: ${crashes.get(index)}`];
    if (found[index] > 0 && !valid[index]) return ['error', "the strategy's solution failed the checker"];
    if (refutations?.has(index)) return ['error', refutations.get(index)];
    if (!gaveUp[index]) return ['unsolvable'];
    const limit = answers.nodes[index] >= limits.nodes ? `${limits.nodes} nodes` : `${limits.ms} ms`;
    return ['gave-up', `reached the limit of ${limit}${found[index] > 0 ? ` with ${found[index]} found` : ''}`];
  };
  for (let index = 0; index < done; index++) {
    if (found[index] > 0 && valid[index] && !gaveUp[index] && !crashes?.has(index) && !refutations?.has(index)) {
      codes[index] = found[index] > 1 ? STATUS_CODE.multiple : singleSolutionCode;
    } else {
      const [status, note] = classifyFailure(index);
      codes[index] = STATUS_CODE[status];
      if (note) notes.set(index, note);
    }
  }
  for (const index of unconfirmed) {
    if (codes[index] !== STATUS_CODE.error && codes[index] !== STATUS_CODE.invalid) notes.set(index, UNCONFIRMED_NOTE);
  }
  return { codes, notes, valid };
}

export function describeConflict(geometry: Geometry, grid: Uint8Array, symbols: string): string | undefined {
  const conflict = findConflict(geometry, grid);
  if (!conflict) return undefined;
  const [first, second] = conflict.cells.map((cell) => `r${geometry.rowOf[cell] + 1}c${geometry.columnOf[cell] + 1}`);
  return `${symbols[conflict.digit - 1]} appears twice in ${conflict.unit} ${conflict.index + 1} (${first} and ${second})`;
}
