// Loads each plugin in a process of its own, so that one that fails affects no other.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { expandSweep, formatVariantName, type ParsedSweep } from '../../problems/parameters.ts';
import { getDefaultPluginName } from '../../problems/plugins/import-module.ts';
import type { PluginSource } from '../../problems/plugins/sources.ts';
import { UsageError } from '../../util/errors.ts';
import { createRunnerSolver, describeRunner, type RunnerConfig } from './runner/client.ts';
import { type BenchmarkSolver, SolverError } from './solver.ts';

export interface PluginLoadOptions {
  /** The sources of the runner's `plugins`, in the same order. */
  plugins?: readonly PluginSource[];
  sweep?: ParsedSweep;
  /** Receives the files that a plugin imports. */
  onImports?(files: readonly string[]): void;
}

/** A plugin that fails to load is a solver with the status `load-error`, unless it is the only one or is missing. */
export async function loadPluginSolvers(
  runnerConfig: RunnerConfig,
  { plugins = [], sweep = new Map(), onImports }: PluginLoadOptions,
  signal: AbortSignal,
): Promise<BenchmarkSolver[]> {
  const problemFile = plugins[0]?.isProblem ? runnerConfig.plugins[0] : undefined;

  async function loadVariants([index, file]: [number, string]): Promise<BenchmarkSolver[]> {
    const { name, isDiscovered, isProblem } = plugins[index] ?? {};
    const config = { ...runnerConfig, plugins: [file], problemFile };
    try {
      const { strategies, importedFiles, loadError } = await describeRunner(
        config,
        name === undefined ? {} : { name },
        signal,
      );
      onImports?.(importedFiles);
      if (loadError !== undefined) throw new SolverError(loadError, { cause: 'invalid-plugin' });
      return strategies
        .filter(({ origin }) => origin === 'plugin')
        .flatMap((info) =>
          expandSweep(sweep, info.defaults ?? {}).map((parameters) => {
            const variant = Object.keys(parameters).length > 0 && { baseName: info.name, parameters };
            const variantName = formatVariantName(info.name, parameters);
            return createRunnerSolver(
              { ...info, ...variant, name: variantName, isDiscovered },
              { ...config, strategyName: isProblem ? info.name : undefined },
            );
          }),
        );
    } catch (error) {
      const isParameterError = error instanceof UsageError && error.optionNames.includes('parameters');
      if (!(error instanceof SolverError || (isParameterError && isDiscovered))) throw error;
      const isExplained = error.cause === 'invalid-plugin';
      const message = isExplained ? error.message : `cannot use the plugin ${file}: ${error.message}`;
      const isRequired =
        isProblem ||
        runnerConfig.plugins.length === (problemFile ? 2 : 1) ||
        !existsSync(resolve(config.workingDirectory, file));
      if (isRequired && !isDiscovered) throw new UsageError(message, { code: 'invalid-plugin' });
      return [createUnloadedSolver(name ?? getDefaultPluginName(file), message)];
    }
  }

  const concurrency = availableParallelism();
  // The default high-water mark would let one slow import block the plugins after it.
  const options = { concurrency, highWaterMark: runnerConfig.plugins.length };
  const variantLists = await Readable.from(runnerConfig.plugins.entries()).map(loadVariants, options).toArray();
  return variantLists.flat();
}

function createUnloadedSolver(name: string, loadError: string): BenchmarkSolver {
  return {
    name,
    summary: loadError,
    problem: '',
    origin: 'plugin',
    loadError,
    runVerification: async () => ({
      instanceResults: [],
      individuallyTimedCount: 0,
      launchMs: 0,
      failure: loadError,
      failureStatus: 'load-error',
    }),
    runReplicate: () => Promise.reject(new SolverError(loadError)),
  };
}
