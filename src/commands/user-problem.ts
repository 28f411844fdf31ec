// The options that select a strategy and parameters of a problem file.
import { expandSweep, type ParameterSweep, type ParameterValues, parseSweep } from '../problems/parameters.ts';
import type { PluginDescription } from '../problems/plugins/inspection.ts';
import type { InspectedRegistry } from '../problems/strategy-registry.ts';
import type { ProblemDescription } from '../problems/user/loader.ts';
import { createOptionError, UsageError } from '../util/errors.ts';
import { formatChoices } from '../util/format.ts';

export interface ProblemSelection {
  problem: ProblemDescription;
  strategy: PluginDescription;
  /** The cross product of the values in `parameters`. */
  combinations: ParameterValues[];
}

/** The default strategy is the plugin if there is exactly one, otherwise the problem's first. */
export function selectProblemStrategy(
  { plugins: strategies }: InspectedRegistry,
  options: { strategy?: string; plugins?: readonly string[]; parameters?: ParameterSweep },
): ProblemSelection {
  const problem = strategies[0].userProblem as ProblemDescription;
  const otherPlugin = strategies.find((candidate) => candidate.problem !== problem.name);
  if (otherPlugin) {
    const message = `the plugin ${otherPlugin.name} solves ${otherPlugin.problem}, not ${problem.name}`;
    throw new UsageError(message, { code: 'invalid-plugin' });
  }
  const { strategy: name = strategies.at(options.plugins?.length === 1 ? -1 : 0)?.name } = options;
  const strategy = strategies.find((candidate) => candidate.name === name);
  if (!strategy) {
    throw new UsageError(`unknown strategy "${name}": choose ${formatChoices(strategies.map((known) => known.name))}`);
  }
  const sweep = parseSweep(options.parameters ?? {});
  const defaults = { ...problem.defaults, ...strategy.defaults };
  const unknownName = sweep.keys().find((parameterName) => !Object.hasOwn(defaults, parameterName));
  if (unknownName) {
    const declaredNames = Object.keys(defaults).join(', ') || 'no parameters';
    const owners = `${problem.name} or ${strategy.name}`;
    throw createOptionError(
      'parameters',
      `${unknownName} is not declared by ${owners}, which declare ${declaredNames}`,
    );
  }
  return { problem, strategy, combinations: expandSweep(sweep, defaults) };
}
