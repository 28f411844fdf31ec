import { basename } from 'node:path';
import type { Board } from '../../queens/strategy.ts';
import type { Meter, Search } from '../../search/meter.ts';
import type { Puzzle } from '../../sudoku/strategy.ts';
import { UsageError } from '../../util/errors.ts';
import { formatChoices } from '../../util/format.ts';
import { findDeclarationError, type ParameterValues } from '../parameters.ts';
import { listProblems } from '../registry.ts';
import type { ProblemDescription } from '../user/loader.ts';
import { locateSearchError } from './errors.ts';
import { getDefaultPluginName, importDefaultExport } from './import-module.ts';

// biome-ignore lint/suspicious/noExplicitAny: `satisfies SudokuPlugin` cannot infer the types of the parameters.
type UntypedParameters = Readonly<Record<string, any>>;

interface PluginInfo<Parameters> {
  /** The name for `-s`; default: the file's base name. */
  name?: string;
  /** One line, shown by `backtrack list`. */
  summary?: string;
  /** Set this if the search stops at its first solution. */
  firstOnly?: boolean;
  /** The default of each parameter: a number, a string or a boolean. `search` gets the values as its third argument. */
  parameters?: Parameters;
}

/** A sudoku strategy in a file of its own. */
export interface SudokuPlugin<Parameters = UntypedParameters> extends PluginInfo<Parameters> {
  /** The problem that `search` solves. */
  problem: 'sudoku';
  /** Reports each placement and solution of one puzzle to the meter. */
  search: Search<Puzzle, Parameters>;
}

/** An N-Queens strategy in a file of its own. */
export interface QueensPlugin<Parameters = UntypedParameters> extends PluginInfo<Parameters> {
  /** The problem that `search` solves. */
  problem: 'queens';
  /** Reports each placement and solution of one board to the meter. */
  search: Search<Board, Parameters>;
}

/** The default export of a plugin file. */
export type Plugin = SudokuPlugin | QueensPlugin;

/** Replaces a plugin's own name and the defaults of its parameters. */
export interface PluginOverrides {
  name?: string;
  parameters?: ParameterValues;
  /** The problem file that the plugin may be for. */
  problemFile?: string;
  /** Selects one strategy, if the file is `problemFile` itself. */
  strategyName?: string;
}

export interface LoadedPlugin {
  problem: string;
  name: string;
  summary: string;
  firstOnly: boolean;
  /** The declared parameters. */
  defaults: ParameterValues;
  /** Has the parameters bound, and throws the plugin's exceptions as a `PluginError`. */
  search(start: unknown, meter: Meter): void;
  /** Present if a problem file defines `problem`. */
  userProblem?: ProblemDescription;
}

/** The strategies of a plugin file, or of `overrides.problemFile` itself. */
export async function loadStrategies(file: string, overrides: PluginOverrides = {}): Promise<LoadedPlugin[]> {
  if (file !== overrides.problemFile) return [await loadPlugin(file, overrides)];
  const { createOwnStrategies, loadProblem } = await import('../user/loader.ts');
  return createOwnStrategies(await loadProblem(file), overrides);
}

export async function loadPlugin(file: string, overrides: PluginOverrides = {}): Promise<LoadedPlugin> {
  const rejectPlugin = (cause: string): never => {
    throw new UsageError(`cannot use the plugin ${file}: ${cause}`, { code: 'invalid-plugin' });
  };
  const plugin = (await importDefaultExport(file, rejectPlugin)) as Partial<Plugin> | undefined;
  const problemNames = listProblems().map(({ name }) => name);
  if (overrides.problemFile !== undefined) {
    const { createPluginStrategy, loadProblem } = await import('../user/loader.ts');
    const problem = await loadProblem(overrides.problemFile);
    if (plugin?.problem === problem.name) return createPluginStrategy(plugin, problem, file, overrides, rejectPlugin);
    problemNames.unshift(problem.name);
  }
  if (Object(plugin).strategies && !plugin?.search) rejectPlugin('it is a problem file, not a plugin');
  if (typeof plugin?.search !== 'function' || !plugin.problem || !problemNames.includes(plugin.problem)) {
    const choices = formatChoices(problemNames.map((name) => `'${name}'`));
    const hint =
      typeof plugin?.problem === 'string' && !problemNames.includes(plugin.problem)
        ? `; no problem file defines '${plugin.problem}'`
        : '';
    return rejectPlugin(`its default export must be { problem: ${choices}, search(start, meter) }${hint}`);
  }
  if (plugin.search.constructor !== Function)
    rejectPlugin('its search must be a plain function, not async or a generator');
  const { parameters: defaults = {} } = plugin;
  const declarationError = findDeclarationError(defaults);
  if (declarationError) rejectPlugin(declarationError);
  // Frozen, so that one search cannot change the values of the next.
  const parameters = Object.freeze({ ...defaults, ...overrides.parameters });
  const search = plugin.search.bind(plugin) as Search<unknown, ParameterValues>;
  return {
    problem: plugin.problem,
    name: overrides.name ?? String(plugin.name ?? getDefaultPluginName(file)),
    summary: String(plugin.summary ?? `Plugin in ${basename(file)}`),
    firstOnly: Boolean(plugin.firstOnly),
    defaults,
    search(start, meter) {
      try {
        search(start, meter, parameters);
      } catch (error) {
        throw locateSearchError(error, file);
      }
    },
  };
}
