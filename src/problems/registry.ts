import type { QueensStrategy } from '../queens/strategy.ts';
import type { StrategyInfo } from '../search/strategy.ts';
import type { SudokuStrategy } from '../sudoku/strategy.ts';
import type { RegisteredProblem } from './definition.ts';
import { queens } from './queens.ts';
import { sudoku } from './sudoku.ts';
import { createUserProblem } from './user.ts';

/** The strategies of one process or worker, by problem name: the built-in ones, then its plugins. */
export interface StrategyRegistry {
  sudoku: readonly SudokuStrategy[];
  queens: readonly QueensStrategy[];
  [problem: string]: readonly StrategyInfo[];
}

const problems = new Map<string, RegisteredProblem>();

export const BUILT_IN_STRATEGIES = {} as StrategyRegistry;

export function registerProblem(problem: RegisteredProblem): void {
  if (problems.has(problem.name)) throw new Error(`the problem "${problem.name}" is already registered`);
  problems.set(problem.name, problem);
  BUILT_IN_STRATEGIES[problem.name] = problem.strategies;
}

export function listProblems(): RegisteredProblem[] {
  return [...problems.values()];
}

/** A name that is not registered belongs to a problem file. */
export function getProblem(name: string): RegisteredProblem {
  return problems.get(name) ?? createUserProblem(name);
}

registerProblem(sudoku);
registerProblem(queens);
