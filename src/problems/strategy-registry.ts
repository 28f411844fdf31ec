import type { Search } from '../search/meter.ts';
import type { StrategyInfo } from '../search/strategy.ts';
import { selectStrategy } from '../sudoku/registry.ts';
import type { SudokuStrategy } from '../sudoku/strategy.ts';
import { UsageError } from '../util/errors.ts';
import { formatChoices } from '../util/format.ts';
import type { TimeoutRunner } from './definition.ts';
import type { InspectionOptions, PluginDescription } from './plugins/inspection.ts';
import { createPluginReferences, type PluginReference } from './plugins/references.ts';
import { BUILT_IN_STRATEGIES, getProblem, type StrategyRegistry } from './registry.ts';

export { BUILT_IN_STRATEGIES, type StrategyRegistry };

/** Imports the plugins into this thread, which another thread or process must be able to terminate. */
export async function loadStrategyRegistry(plugins: readonly PluginReference[] = []): Promise<StrategyRegistry> {
  let registry = BUILT_IN_STRATEGIES;
  for (const plugin of plugins) {
    const { file, ...overrides } = typeof plugin === 'string' ? { file: plugin } : plugin;
    const { loadStrategies } = await import('./plugins/loader.ts');
    const { runWithTimeout } = await import('./plugins/timeout.ts');
    for (const strategy of await loadStrategies(file, overrides))
      registry = addPlugin(registry, file, strategy, runWithTimeout);
  }
  return registry;
}

/** For the main thread: it describes the plugins, and cannot run them. */
export interface InspectedRegistry extends StrategyRegistry {
  plugins: PluginDescription[];
}

export async function inspectStrategyRegistry(
  options: InspectionOptions & { plugins?: readonly string[] },
): Promise<InspectedRegistry> {
  let registry = BUILT_IN_STRATEGIES;
  const plugins: PluginDescription[] = [];
  for (const { file } of createPluginReferences(options)) {
    const { inspectStrategyFile } = await import('./plugins/inspection.ts');
    for (const description of await inspectStrategyFile(file, options)) {
      registry = addPlugin(registry, file, { ...description, search: rejectSearch });
      plugins.push(description);
    }
  }
  return { ...registry, plugins };
}

/** The plugins' files, and the modules that they import. */
export function listPluginFiles({ plugins }: InspectedRegistry): string[] {
  return plugins.flatMap(({ moduleFiles }) => moduleFiles);
}

function rejectSearch(): never {
  throw new Error('a plugin runs only on a worker thread');
}

function addPlugin(
  registry: StrategyRegistry,
  file: string,
  plugin: StrategyInfo & { problem: string; search: Search<never> },
  runWithTimeout?: TimeoutRunner,
): StrategyRegistry {
  const strategies = registry[plugin.problem] ?? [];
  if (plugin.name === 'auto' || strategies.some(({ name }) => name === plugin.name)) {
    throw new UsageError(
      `cannot use the plugin ${file}: the name "${plugin.name}" is taken; give it another \`name\``,
      { code: 'invalid-plugin' },
    );
  }
  const strategy = getProblem(plugin.problem).adaptPlugin?.(plugin, runWithTimeout) ?? plugin;
  return { ...registry, [plugin.problem]: [...strategies, strategy] };
}

export function getStrategyByName<S extends StrategyInfo>(strategies: readonly S[], name: string): S {
  const strategy = strategies.find((known) => known.name === name);
  if (strategy) return strategy;
  const names = ['auto', ...strategies.map((known) => known.name)];
  throw new UsageError(`unknown strategy "${name}": choose ${formatChoices(names)}`);
}

/** The default strategy: the user's plugin if there is exactly one for the problem, else `auto`. */
export function getDefaultStrategyName(registry: StrategyRegistry, problem: string): string {
  const plugins = registry[problem].slice(BUILT_IN_STRATEGIES[problem].length);
  return plugins.length === 1 ? plugins[0].name : 'auto';
}

export function resolveSudokuStrategy(
  registry: StrategyRegistry,
  { strategy: name, generalStrategy }: { strategy: string; generalStrategy?: string },
  size: number,
): SudokuStrategy {
  const general = generalStrategy === undefined ? undefined : getStrategyByName(registry.sudoku, generalStrategy);
  const strategy = name === 'auto' ? selectStrategy(size, general) : getStrategyByName(registry.sudoku, name);
  const { onlySize = size } = strategy;
  if (onlySize !== size) {
    throw new UsageError(
      (nameOption) =>
        `${name} takes only ${onlySize}x${onlySize} grids, not ${size}x${size}; use ${nameOption('strategy')} auto`,
    );
  }
  return strategy;
}
