// Finds wrong answers with the pipeline of `solve`, so that both commands agree on what is wrong.
import { type Box, getGeometry } from '../../sudoku/geometry.ts';
import { STATUS_CODE } from '../../sudoku/status.ts';
import { formatGrid } from '../../sudoku/symbols.ts';
import { packGridSegments } from '../pipeline/iterable-input.ts';
import { mapBatches, type TransformStage } from '../pipeline/map-batches.ts';
import type { BatchInput } from '../pipeline/steps.ts';
import type { SolveTypes } from '../solve/transform.ts';
import type { VerifiedResults } from '../solve/verify.ts';

export interface Grid {
  box: Box;
  cells: Uint8Array;
}

/** A puzzle whose status is `error`. */
export interface Failure extends Grid {
  line: number;
  /** The `note` column of `solve`. */
  note: string;
  hasCrashed: boolean;
  /** The number of solutions that the solver reported, and the first of them. */
  solutionCount: number;
  firstSolution?: Uint8Array;
}

export type SolveStage = TransformStage<SolveTypes>;

/** `onBatch` receives the status codes of each batch that has no failure. */
export async function findFirstFailure(
  input: BatchInput<never>,
  stage: SolveStage,
  onBatch?: (statusCodes: Uint8Array) => void,
): Promise<Failure | undefined> {
  for await (const { value } of mapBatches(input, stage, (results) => extractFailure(results) ?? results.codes)) {
    if (!(value instanceof Uint8Array)) return value;
    onBatch?.(value);
  }
  return undefined;
}

export function createGridInput({ box, cells }: Grid, symbols: string): BatchInput<never> {
  return { format: 'text', readSegments: () => packGridSegments([formatGrid(cells, symbols)], { box, symbols }) };
}

function extractFailure({ puzzles, lines, codes, notes, answers }: VerifiedResults): Failure | undefined {
  const row = codes.indexOf(STATUS_CODE.error);
  if (row < 0) return undefined;
  const { cellCount } = getGeometry(puzzles.box);
  const copyGrid = (grids: Uint8Array): Uint8Array =>
    new Uint8Array(grids.subarray(row * cellCount, (row + 1) * cellCount));
  return {
    box: puzzles.box,
    cells: copyGrid(puzzles.cells),
    line: lines[row],
    note: notes.get(row) ?? '',
    hasCrashed: answers.crashes?.has(row) ?? false,
    solutionCount: answers.found[row],
    firstSolution: answers.found[row] > 0 ? copyGrid(answers.grids) : undefined,
  };
}
