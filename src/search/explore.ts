import { DepthFirstSearch, type Problem } from './depth-first.ts';
import type { Limits } from './limits.ts';
import { CountingMeter } from './meter.ts';

export type { Problem };

/** The counters of one search. */
export interface Counters {
  /** Number of solutions found. */
  solutions: number;
  /** Number of choices applied. */
  nodes: number;
  /** Number of choices applied while another valid choice remained at the same node. */
  guesses: number;
  /** A node or time limit ended the search, so there may be more solutions. */
  gaveUp: boolean;
}

/** Each method starts a new search, and undoes every choice when that search ends. */
export interface Exploration<Choice> {
  /** Stops at the first solution. `solution` is its path, or undefined if none was found. */
  first(): Counters & { solution: Choice[] | undefined };
  /** Yields the solutions lazily. `counters` is updated at each solution and when the search ends. */
  all(): Generator<Choice[], void> & { counters: Readonly<Counters> };
  /** Counts the solutions without storing them. */
  count(): Counters;
}

type ExplorationLimits = Omit<Limits, 'solutions'>;

export function createExploration<Choice>(problem: Problem<Choice>, limits: ExplorationLimits): Exploration<Choice> {
  const startSearch = <Solution>(mapSolution: (path: Choice[]) => Solution) => {
    const counters: Counters = { solutions: 0, nodes: 0, guesses: 0, gaveUp: false };
    return Object.assign(searchDepthFirst(problem, limits, counters, mapSolution), { counters });
  };
  const listSolutions = () => startSearch((path) => [...path]);
  return {
    all: listSolutions,
    first() {
      const solutions = listSolutions();
      const [solution] = solutions;
      return { solution, ...solutions.counters };
    },
    count() {
      const solutions = startSearch(() => undefined);
      while (!solutions.next().done);
      return solutions.counters;
    },
  };
}

function* searchDepthFirst<Choice, Solution>(
  problem: Problem<Choice>,
  limits: ExplorationLimits,
  counters: Counters,
  mapSolution: (path: Choice[]) => Solution,
): Generator<Solution, void> {
  // A meter polls the clock by node count, but a problem's methods may be slow or reject every choice.
  const meter = new CountingMeter({ solutions: Infinity, nodes: limits.nodes, ms: Infinity });
  let deadline = performance.now() + limits.ms;
  const hasTimedOut = (): boolean => (meter.gaveUp ||= performance.now() > deadline);
  const updateCounters = (): void => {
    counters.nodes = meter.nodes;
    counters.guesses = meter.guesses;
    counters.gaveUp = meter.gaveUp;
  };
  const search = new DepthFirstSearch(problem, meter, deadline < Infinity ? hasTimedOut : undefined);
  try {
    while (search.findNextSolution()) {
      counters.solutions++;
      updateCounters();
      const pausedAt = deadline < Infinity ? performance.now() : 0;
      yield mapSolution(search.path);
      if (deadline < Infinity) deadline += performance.now() - pausedAt;
    }
  } finally {
    updateCounters();
    search.undoAllChoices();
  }
}
