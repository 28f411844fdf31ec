import { checkSolutions } from '../checker.ts';
import type { Geometry } from '../geometry.ts';
import { selectStrategy } from '../registry.ts';
import type { Batch } from '../strategy.ts';
import type { ClueRemover } from './clue-remover.ts';

/** Tests uniqueness with the fastest strategy until a deadline. */
export class UniquenessProver {
  timedOut = false;

  readonly #geometry: Geometry;
  readonly #cells: Uint8Array;
  readonly #deadline: number;

  constructor(geometry: Geometry, capacity: number, deadline: number) {
    this.#geometry = geometry;
    this.#cells = new Uint8Array(capacity * geometry.cellCount);
    this.#deadline = deadline;
  }

  /** Counts up to two solutions per puzzle. The counts are invalid once `timedOut` is set. */
  countSolutions(removers: ClueRemover[]): Float64Array {
    const ms = this.#deadline - performance.now();
    this.timedOut ||= ms <= 0;
    if (this.timedOut || removers.length === 0) return new Float64Array(removers.length);
    const limits = { solutions: 2, nodes: Infinity, ms };
    const { found, gaveUp, crashes } = selectStrategy(this.#geometry.size).solve(this.#createBatch(removers), limits);
    if (crashes?.size) throw new Error([...crashes.values()][0]);
    this.timedOut = gaveUp.subarray(0, removers.length).includes(1);
    return found;
  }

  /** Proves the uniqueness of each final puzzle again, and verifies its solution with the checker. */
  verifyPuzzles(removers: ClueRemover[]): void {
    const found = this.countSolutions(removers).slice(0, removers.length);
    if (this.timedOut || removers.length === 0) return;
    const valid = checkSolutions(
      this.#createBatch(removers),
      Buffer.concat(removers.map((remover) => remover.solution)),
    );
    if (found.some((count, index) => count !== 1 || !valid[index]))
      throw new Error('a generated puzzle failed verification');
  }

  #createBatch(removers: ClueRemover[]): Batch {
    const { box, cellCount } = this.#geometry;
    for (let index = 0; index < removers.length; index++) this.#cells.set(removers[index].cells, index * cellCount);
    return { box, count: removers.length, cells: this.#cells.subarray(0, removers.length * cellCount) };
  }
}
