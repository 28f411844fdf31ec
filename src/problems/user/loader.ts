// Imports and validates a problem file, and the strategies for it.
import { basename } from 'node:path';
import { DepthFirstSearch } from '../../search/depth-first.ts';
import { UsageError } from '../../util/errors.ts';
import { isRecord } from '../../util/validate.ts';
import { findDeclarationError, type ParameterValues, resolveParameters } from '../parameters.ts';
import { locateSearchError } from '../plugins/errors.ts';
import { getDefaultPluginName, importDefaultExport } from '../plugins/import-module.ts';
import type { LoadedPlugin, PluginOverrides } from '../plugins/loader.ts';
import { listProblems } from '../registry.ts';
import type { ChoiceSearch, ProblemDefinition, ProblemMeter, ProblemStrategy } from './types.ts';

/** The part of a problem file that is plain data. */
export interface ProblemDescription {
  name: string;
  instanceUnit: 'line' | 'file';
  defaults: ParameterValues;
}

export interface LoadedProblem extends ProblemDescription {
  file: string;
  definition: ProblemDefinition;
}

export interface SearchStart {
  instance: unknown;
  /** Replaces the values of the strategy's parameters. Other names are ignored. */
  parameters?: ParameterValues;
  /** Intercepts the methods of an `explore` strategy. */
  wrapSearch?(search: ChoiceSearch<unknown>): ChoiceSearch<unknown>;
}

export interface UserStrategy extends Omit<LoadedPlugin, 'search'> {
  userProblem: LoadedProblem;
  search(start: SearchStart, meter: ProblemMeter<unknown>): void;
}

type RejectFile = (reason: string) => never;

const NAME = /^[\p{L}\d_][\p{L}\d_.+-]*$/u;
const NAME_RULE = 'a word of letters, digits, "_", ".", "+" or "-"';
const PROBLEM_METHODS = ['parseInstance', 'verifySolution', 'formatSolution'];
const PROBLEM_KEYS = ['name', 'parameters', 'instanceUnit', ...PROBLEM_METHODS, 'strategies'];
const STRATEGY_KEYS = ['summary', 'firstOnly', 'parameters', 'explore', 'search'];
const EXPLORE_METHODS = ['choices', 'isValid', 'apply', 'undo', 'isSolution'] as const;

function createRejecter(file: string): RejectFile {
  return (reason) => {
    throw new UsageError(`cannot use the problem ${file}: ${reason}`, { code: 'invalid-plugin' });
  };
}

function findUnknownKey(object: object, knownKeys: readonly string[], prefix: string): string | undefined {
  const key = Object.keys(object).find((candidate) => !knownKeys.includes(candidate));
  return key && `unknown key ${prefix}${key}; the keys are ${knownKeys.join(', ')}`;
}

function findFunctionError(value: unknown, key: string): string | undefined {
  if (typeof value !== 'function') return `${key} must be a function; received ${typeof value}`;
  return value.constructor === Function ? undefined : `${key} must be a plain function, not async or a generator`;
}

function findProblemError(definition: unknown): string | undefined {
  if (!isRecord(definition)) return `its default export must be { ${PROBLEM_METHODS.join(', ')}, strategies }`;
  const { instanceUnit = 'line', parameters = {}, strategies } = definition;
  const errors = [
    findUnknownKey(definition, PROBLEM_KEYS, ''),
    ...PROBLEM_METHODS.map((key) => findFunctionError(definition[key], key)),
    findDeclarationError(parameters),
  ];
  if (instanceUnit !== 'line' && instanceUnit !== 'file') errors.push("instanceUnit must be 'line' or 'file'");
  if (!isRecord(strategies) || Object.keys(strategies).length === 0) {
    errors.push('strategies must be an object with at least one strategy, by name');
  }
  return errors.find(Boolean);
}

/** `prefix` is the path to the strategy's keys in its file. */
function findStrategyError(strategy: Record<string, unknown>, problem: LoadedProblem, prefix: string) {
  const { summary = '', firstOnly = false, parameters = {}, explore, search } = strategy;
  if ((explore === undefined) === (search === undefined)) {
    return `exactly one of ${prefix}explore and ${prefix}search is required`;
  }
  if (typeof summary !== 'string') return `${prefix}summary must be a string`;
  if (typeof firstOnly !== 'boolean') return `${prefix}firstOnly must be a boolean`;
  const declarationError = findDeclarationError(parameters);
  if (declarationError) return prefix ? `in ${prefix.slice(0, -1)}, ${declarationError}` : declarationError;
  const sharedName = Object.keys(parameters as object).find((name) => Object.hasOwn(problem.defaults, name));
  if (sharedName) return `${prefix}parameters.${sharedName} is already a parameter of the problem`;
  return findFunctionError(explore ?? search, `${prefix}${explore === undefined ? 'search' : 'explore'}`);
}

export async function loadProblem(file: string): Promise<LoadedProblem> {
  const rejectProblem = createRejecter(file);
  const exported = await importDefaultExport(file, rejectProblem);
  const error = findProblemError(exported);
  if (error) rejectProblem(error);
  const definition = exported as ProblemDefinition;
  const { name = getDefaultPluginName(file), instanceUnit = 'line', parameters: defaults = {} } = definition;
  if (definition.name !== undefined && (typeof name !== 'string' || !NAME.test(name))) {
    rejectProblem(`name must be ${NAME_RULE}`);
  }
  // A strategy registry is an object with a key for each problem.
  if (listProblems().some((builtIn) => builtIn.name === name) || name === 'plugins' || name in Object.prototype) {
    rejectProblem(`the name "${name}" is taken; give it another \`name\``);
  }
  return { file, name, instanceUnit, defaults, definition };
}

/** Every strategy of the problem file, or only the one that `overrides` selects. */
export function createOwnStrategies(problem: LoadedProblem, overrides: PluginOverrides): UserStrategy[] {
  const rejectProblem: RejectFile = createRejecter(problem.file);
  return Object.entries(problem.definition.strategies)
    .filter(([name]) => name === (overrides.strategyName ?? name))
    .map(([name, strategy]: [string, unknown]) => {
      const prefix = `strategies.${name}.`;
      if (!NAME.test(name)) rejectProblem(`the strategy name "${name}" must be ${NAME_RULE}`);
      if (!isRecord(strategy)) rejectProblem(`strategies.${name} must be an object with explore or search`);
      const error = findUnknownKey(strategy, STRATEGY_KEYS, prefix) ?? findStrategyError(strategy, problem, prefix);
      if (error) rejectProblem(error);
      return createStrategy(strategy as ProblemStrategy, problem, problem.file, { name, ...overrides });
    });
}

export function createPluginStrategy(
  plugin: Record<string, unknown>,
  problem: LoadedProblem,
  file: string,
  overrides: PluginOverrides,
  rejectPlugin: RejectFile,
): UserStrategy {
  const error =
    findUnknownKey(plugin, ['problem', 'name', ...STRATEGY_KEYS], '') ?? findStrategyError(plugin, problem, '');
  if (error) rejectPlugin(error);
  const name = overrides.name ?? String(plugin.name ?? getDefaultPluginName(file));
  return createStrategy(plugin as ProblemStrategy, problem, file, { ...overrides, name });
}

function createStrategy(
  strategy: ProblemStrategy,
  userProblem: LoadedProblem,
  file: string,
  overrides: PluginOverrides & { name: string },
): UserStrategy {
  const { summary = `Strategy in ${basename(file)}`, firstOnly = false, parameters = {} } = strategy;
  const boundValues = resolveParameters(parameters, overrides.parameters);
  return {
    problem: userProblem.name,
    name: overrides.name,
    summary,
    firstOnly,
    defaults: parameters,
    userProblem,
    search(start, meter) {
      const values = start.parameters ? resolveParameters(boundValues, start.parameters) : boundValues;
      try {
        if ('search' in strategy && strategy.search) strategy.search(start.instance, meter, values);
        else if ('explore' in strategy) runChoiceSearch(strategy.explore(start.instance, values), start, meter);
      } catch (error) {
        throw locateSearchError(error, file);
      }
    },
  };
}

function runChoiceSearch(search: ChoiceSearch<unknown>, start: SearchStart, meter: ProblemMeter<unknown>): void {
  const missingMethod = EXPLORE_METHODS.find((key) => typeof search?.[key] !== 'function');
  if (missingMethod) throw new TypeError(`explore must return an object with the method ${missingMethod}`);
  const engine = new DepthFirstSearch(start.wrapSearch?.(search) ?? search, meter);
  // A copy, so that a verifier which sorts its argument cannot corrupt the search.
  while (engine.findNextSolution() && meter.solution(search.getSolution?.(engine.path) ?? engine.path.slice()));
}
