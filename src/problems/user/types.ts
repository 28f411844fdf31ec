// The public types of a problem file.
import type { Problem } from '../../search/depth-first.ts';
import type { Meter } from '../../search/meter.ts';

// biome-ignore lint/suspicious/noExplicitAny: `satisfies ProblemDefinition` cannot infer type arguments.
type Untyped = any;
type UntypedParameters = Readonly<Record<string, Untyped>>;

/** The meter of a hand-written search. When a method returns false, the search must return immediately. */
export interface ProblemMeter<Solution> extends Omit<Meter, 'solution'> {
  /** Reports a solution, which is verified before the call returns. */
  solution(solution: Solution): boolean;
}

/** The five methods of `explore`, for one instance. */
export interface ChoiceSearch<Solution, Choice = Untyped> extends Problem<Choice> {
  /** Default: the path is the solution. */
  getSolution?(path: readonly Choice[]): Solution;
  /** The labels of a choice in a trace. `path` does not contain it. Default: its depth, and the choice itself. */
  describeChoice?(choice: Choice, path: readonly Choice[]): { variable: string; value: string | number };
}

/** A search for the solutions of one instance. It has either `explore` or `search`, and must not modify the instance. */
export type ProblemStrategy<Instance = Untyped, Solution = Untyped> = {
  /** One line, shown by `backtrack list`. */
  summary?: string;
  /** Set this if the search stops at its first solution. */
  firstOnly?: boolean;
  /** The default of each of the strategy's parameters: a number, a string or a boolean. */
  parameters?: UntypedParameters;
} & (
  | { explore(instance: Instance, parameters: UntypedParameters): ChoiceSearch<Solution> }
  | { search(instance: Instance, meter: ProblemMeter<Solution>, parameters: UntypedParameters): void }
);

/** The default export of a plugin file that adds a strategy to a problem file. */
export type ProblemPlugin<Instance = Untyped, Solution = Untyped> = ProblemStrategy<Instance, Solution> & {
  /** The problem's name. */
  problem: string;
  /** The name for `-s`. Default: the file's base name. */
  name?: string;
};

/** The default export of a problem file. */
export interface ProblemDefinition<Instance = Untyped, Solution = Untyped> {
  /** The name in plugins and results files. Default: the file's base name. */
  name?: string;
  /** The default of each parameter of `parseInstance`: a number, a string or a boolean. */
  parameters?: UntypedParameters;
  /** Whether an input file holds an instance on each line, or is one instance. Default: `line`. */
  instanceUnit?: 'line' | 'file';
  /** Throws if `text` is not an instance. The error's `line` property, if any, is a 1-based line of `text`. */
  parseInstance(text: string, parameters: UntypedParameters): Instance;
  /** Returns true for a solution; otherwise false, or the reason. No strategy has access to this copy of the instance. */
  verifySolution(instance: Instance, solution: Solution): boolean | string;
  /** Different solutions must have different texts. */
  formatSolution(solution: Solution, instance: Instance): string;
  /** By name. The first is the default. */
  strategies: Record<string, ProblemStrategy<Instance, Solution>>;
}
