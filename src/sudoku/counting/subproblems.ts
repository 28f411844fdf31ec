// A count is a depth-first traversal of subproblems. Each visit depends only on its grid, and visits are added in
// preorder, so the totals do not depend on which thread made them.
import type { Limits } from '../../search/limits.ts';
import { createKernelLoader } from '../../util/wasm.ts';

interface CountKernel {
  initializePartitions(): void;
  getMemoryEnd(): number;
  getGridAddress(): number;
  countGrid(maxSolutions: number): number;
  getStepCount(): number;
  getSplitCell(): number;
  getCandidates(cell: number): number;
}

export interface CountTotals {
  found: number;
  nodes: number;
  guesses: number;
  /** The time spent by all threads. */
  ms: number;
}

/** The state of a count that needs several jobs. */
export interface CountState extends CountTotals {
  /** A stack of the grids that are not yet visited. */
  subproblems: number[][];
}

/** Makes a node cost about as much time as a sweep. */
const STEPS_PER_NODE = 128;
const loadCountKernel = createKernelLoader<CountKernel>('count');
let isInitialized = false;

/** Pops one of `subproblems`, and either counts its solutions or pushes its children. */
export function visitSubproblem(subproblems: number[][], maxSolutions: number): CountTotals {
  const startMs = performance.now();
  const { kernel, memory } = loadCountKernel();
  const grid = subproblems.pop() as number[];
  memory.reserveBytes(kernel.getMemoryEnd()).set(grid, kernel.getGridAddress());
  if (!isInitialized) kernel.initializePartitions();
  isInitialized = true;
  const found = kernel.countGrid(maxSolutions);
  const cell = kernel.getSplitCell();
  const digits = cell < 0 ? [] : [9, 8, 7, 6, 5, 4, 3, 2, 1];
  const children = digits.filter((digit) => (kernel.getCandidates(cell) >> (digit - 1)) & 1);
  subproblems.push(...children.map((digit) => grid.with(cell, digit)));
  const nodes = Math.ceil(kernel.getStepCount() / STEPS_PER_NODE);
  return { found, nodes, guesses: Math.max(0, children.length - 1), ms: performance.now() - startMs };
}

/** A visit that exceeds the node limit contributes no solutions. */
export function addVisit(totals: CountTotals, visit: CountTotals, limits: Limits): void {
  totals.nodes += visit.nodes;
  totals.ms += visit.ms;
  if (totals.nodes > limits.nodes) return;
  totals.found = Math.min(limits.solutions, totals.found + visit.found);
  totals.guesses += visit.guesses;
}

export function hasReachedLimit({ found, nodes, ms }: CountTotals, limits: Limits): boolean {
  return found >= limits.solutions || nodes > limits.nodes || ms >= limits.ms;
}
