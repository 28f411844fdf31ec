// Enumerates all solutions with any strategy, in bounded memory. A puzzle with more solutions than one call may return
// is split on a cell into subproblems (`parts`). Their stack is sufficient to resume the enumeration.
import { getGeometry } from './geometry.ts';
import type { Answers, Batch, BatchLimits, SudokuStrategy } from './strategy.ts';
import { UnitMasks } from './unit-masks.ts';

/** The state of an incomplete enumeration. It is stored in checkpoints as JSON, so its keys must not change. */
export interface EnumerationState {
  parts: number[][];
  listed: number;
  nodes: number;
  guesses: number;
  ms: number;
}

/** One entry per solution, and one per puzzle that has no solution or exceeded a limit. */
export interface EnumerationResult {
  answers: Answers;
  /** The puzzle index of each entry. */
  puzzleIndices: number[];
  /** 1 where a previous entry, of this call or a previous one, belongs to the same puzzle. */
  continuationFlags: number[];
  /** The number of leading puzzles that are complete, followed by their counter totals. */
  completedPuzzleCount: number;
  nodes: number;
  guesses: number;
  unlisted?: EnumerationState;
}

const SOLUTIONS_PER_SUBPROBLEM = 512;
const SUBPROBLEMS_PER_CALL = 8;
const PUZZLES_PER_CALL = 256;
const MAX_GRID_BYTES = 512 << 10;

/** `unlisted` resumes the enumeration of the first puzzle of `batch`. */
export function listSolutions(
  strategy: SudokuStrategy,
  batch: Batch,
  limits: BatchLimits,
  unlisted?: EnumerationState,
): EnumerationResult {
  const enumerator = new SolutionEnumerator(strategy, batch, limits);
  enumerator.enumerateBatch(unlisted && structuredClone(unlisted));
  return enumerator.getResult();
}

interface ResultEntry {
  grid?: Uint8Array;
  found: number;
  gaveUp?: number;
  crash?: string;
  refutation?: string;
  isUnconfirmed?: boolean;
  nodes: number;
  guesses: number;
}

class SolutionEnumerator {
  readonly #strategy: SudokuStrategy;
  readonly #batch: Batch;
  readonly #limits: BatchLimits;
  readonly #cellCount: number;
  readonly #entries: ResultEntry[] = [];
  readonly #state: Omit<EnumerationResult, 'answers'> = {
    puzzleIndices: [],
    continuationFlags: [],
    completedPuzzleCount: 0,
    nodes: 0,
    guesses: 0,
  };

  constructor(strategy: SudokuStrategy, batch: Batch, limits: BatchLimits) {
    this.#strategy = strategy;
    this.#batch = batch;
    this.#limits = limits;
    this.#cellCount = getGeometry(batch.box).cellCount;
  }

  enumerateBatch(unlisted?: EnumerationState): void {
    if (unlisted && !this.#enumeratePuzzle(unlisted)) return;
    const state = this.#state;
    while (
      state.completedPuzzleCount < this.#batch.count &&
      (state.completedPuzzleCount === 0 || !this.#shouldSuspend())
    ) {
      const count = Math.min(PUZZLES_PER_CALL, this.#batch.count - state.completedPuzzleCount);
      const group = {
        box: this.#batch.box,
        count,
        cells: this.#getGrids(this.#batch.cells, state.completedPuzzleCount, count),
      };
      for (const entry of this.#copyEntries(this.#strategy.solve(group, { ...this.#limits, solutions: 2, keep: 1 }))) {
        if (entry.found < 2 || entry.crash !== undefined || entry.refutation !== undefined) {
          this.#addEntry(entry, false);
          this.#finishPuzzle(entry);
        } else {
          const parts = [[...this.#getGrids(this.#batch.cells, state.completedPuzzleCount, 1)]];
          if (!this.#enumeratePuzzle({ parts, listed: 0, nodes: entry.nodes, guesses: entry.guesses, ms: 0 })) return;
        }
      }
    }
  }

  getResult(): EnumerationResult {
    const entries = this.#entries;
    const grids = new Uint8Array(entries.length * this.#cellCount);
    const crashes = new Map<number, string>();
    const refutations = new Map<number, string>();
    const unconfirmed = new Set<number>();
    for (const [index, { grid, crash, refutation, isUnconfirmed }] of entries.entries()) {
      if (grid) grids.set(grid, index * this.#cellCount);
      if (crash !== undefined) crashes.set(index, crash);
      if (refutation !== undefined) refutations.set(index, refutation);
      if (isUnconfirmed) unconfirmed.add(index);
    }
    const answers: Answers = {
      done: entries.length,
      grids,
      found: new Float64Array(entries.map(({ found }) => found)),
      gaveUp: new Uint8Array(entries.map(({ gaveUp = 0 }) => gaveUp)),
      nodes: new Float64Array(entries.map(({ nodes }) => nodes)),
      guesses: new Float64Array(entries.map(({ guesses }) => guesses)),
      crashes,
      refutations,
      unconfirmed,
    };
    return { answers, ...this.#state };
  }

  /** Returns false if the enumeration was suspended before it completed. */
  #enumeratePuzzle(puzzle: EnumerationState): boolean {
    while (puzzle.parts.length > 0) {
      const termination = this.#enumerateSubproblems(puzzle);
      if (termination) {
        this.#addEntry({ found: 0, nodes: puzzle.nodes, guesses: puzzle.guesses, ...termination }, puzzle.listed > 0);
        break;
      }
      if (puzzle.parts.length > 0 && this.#shouldSuspend()) {
        this.#state.unlisted = puzzle;
        return false;
      }
    }
    this.#finishPuzzle(puzzle);
    return true;
  }

  /** Returns the termination reason if a limit, a crash or a refutation ends the enumeration. */
  #enumerateSubproblems(
    puzzle: EnumerationState,
  ): Pick<ResultEntry, 'gaveUp' | 'crash' | 'refutation' | 'isUnconfirmed'> | undefined {
    const { nodes: maxNodes, ms: maxMs } = this.#limits;
    if (puzzle.ms >= maxMs || puzzle.nodes >= maxNodes) return { gaveUp: 1 };
    const parts = puzzle.parts.splice(-SUBPROBLEMS_PER_CALL);
    const startMs = performance.now();
    const ms = maxMs - puzzle.ms;
    const answers = this.#strategy.solve(
      { box: this.#batch.box, count: parts.length, cells: Uint8Array.from(parts.flat()) },
      {
        solutions: SOLUTIONS_PER_SUBPROBLEM,
        keep: SOLUTIONS_PER_SUBPROBLEM,
        nodes: maxNodes - puzzle.nodes,
        ms,
        sliceEnd: startMs + ms,
      },
    );
    puzzle.ms += performance.now() - startMs;
    for (const [index, part] of parts.entries()) {
      if (index >= answers.done) return { gaveUp: 1 };
      if (answers.crashes?.has(index)) return { crash: answers.crashes.get(index) };
      if (answers.refutations?.has(index)) return { refutation: answers.refutations.get(index) };
      const isOverLimit = puzzle.nodes + answers.nodes[index] > maxNodes;
      puzzle.nodes = Math.min(maxNodes, puzzle.nodes + answers.nodes[index]);
      puzzle.guesses += answers.guesses[index];
      if (isOverLimit) return { gaveUp: 1 };
      const found = answers.found[index];
      const solutions = this.#getGrids(answers.grids, index * SOLUTIONS_PER_SUBPROBLEM, found).slice();
      if (found === SOLUTIONS_PER_SUBPROBLEM) {
        const subproblems = this.#splitSubproblem(
          part,
          this.#getGrids(solutions, 0, 1),
          this.#getGrids(solutions, found - 1, 1),
        );
        if (subproblems.length === 0) return { crash: 'it gave one solution twice' };
        puzzle.parts.push(...subproblems);
        continue;
      }
      const { nodes, guesses } = puzzle;
      const isUnconfirmed = answers.unconfirmed?.has(index);
      // A part without solutions has no row to carry the note, so the list ends with one.
      if (isUnconfirmed && found === 0) return { gaveUp: 1, isUnconfirmed };
      for (let index = 0; index < found; index++) {
        this.#addEntry(
          { grid: this.#getGrids(solutions, index, 1), found: 2, nodes, guesses, isUnconfirmed },
          puzzle.listed++ > 0,
        );
      }
      if (answers.gaveUp[index]) return { gaveUp: 1 };
    }
    return undefined;
  }

  /** Branches on a cell where two solutions differ, so that every subproblem has fewer solutions. */
  #splitSubproblem(part: number[], firstSolution: Uint8Array, lastSolution: Uint8Array): number[][] {
    const cell = part.findIndex((given, index) => given === 0 && firstSolution[index] !== lastSolution[index]);
    if (cell < 0) return [];
    const geometry = getGeometry(this.#batch.box);
    const candidates = new UnitMasks({ ...geometry, cells: Uint8Array.from(part) }).getCandidates(cell);
    const digits = Array.from({ length: geometry.size }, (_, index) => index + 1);
    return digits.filter((digit) => (candidates >> (digit - 1)) & 1).map((digit) => part.with(cell, digit));
  }

  /** Copies the answers, since the strategy's next call may overwrite them. */
  #copyEntries({
    done,
    grids,
    found,
    gaveUp,
    nodes,
    guesses,
    crashes,
    refutations,
    unconfirmed,
  }: Answers): ResultEntry[] {
    const copied = this.#getGrids(grids, 0, done).slice();
    return Array.from({ length: done }, (_, index) => ({
      grid: this.#getGrids(copied, index, 1),
      found: found[index],
      gaveUp: gaveUp[index],
      crash: crashes?.get(index),
      refutation: refutations?.get(index),
      isUnconfirmed: unconfirmed?.has(index),
      nodes: nodes[index],
      guesses: guesses[index],
    }));
  }

  #getGrids(cells: Uint8Array, first: number, count: number): Uint8Array {
    return cells.subarray(first * this.#cellCount, (first + count) * this.#cellCount);
  }

  #addEntry(entry: ResultEntry, repeats: boolean): void {
    this.#entries.push(entry);
    this.#state.puzzleIndices.push(this.#state.completedPuzzleCount);
    this.#state.continuationFlags.push(+repeats);
  }

  #finishPuzzle({ nodes, guesses }: Pick<ResultEntry, 'nodes' | 'guesses'>): void {
    this.#state.completedPuzzleCount++;
    this.#state.nodes += nodes;
    this.#state.guesses += guesses;
  }

  #shouldSuspend(): boolean {
    const { sliceEnd = Infinity } = this.#limits;
    return this.#entries.length * this.#cellCount >= MAX_GRID_BYTES || performance.now() >= sliceEnd;
  }
}
