// The entry of a runner process.
import { readFileSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type { InProcessSolver } from '../../../problems/harness.ts';
import { trackImports } from '../../../problems/plugins/imports.ts';
import { loadStrategies } from '../../../problems/plugins/loader.ts';
import { getProblem, listProblems } from '../../../problems/registry.ts';
import { BUILT_IN_STRATEGIES, getStrategyByName, loadStrategyRegistry } from '../../../problems/strategy-registry.ts';
import { getErrorMessage } from '../../../util/errors.ts';
import type { SolverInfo } from '../solver.ts';
import { timePasses } from './passes.ts';
import {
  PROTOCOL_VERSION,
  type RunnerMethods,
  type RunnerPlugin,
  type RunnerReply,
  type RunnerRequest,
} from './protocol.ts';

let registry = BUILT_IN_STRATEGIES;
let loadedPlugins: RunnerPlugin[] = [];

async function createSolver({ strategy, work }: RunnerRequest): Promise<InProcessSolver> {
  const harness = await getProblem(work.problem).loadHarness();
  return harness.createSolver(getStrategyByName(registry[work.problem], strategy), work);
}

const handlers: RunnerMethods = {
  async load({ plugins }) {
    using imports = trackImports();
    try {
      registry = await loadStrategyRegistry(plugins);
    } catch (error) {
      return {
        protocol: PROTOCOL_VERSION,
        strategies: [],
        importedFiles: [...imports.files],
        loadError: getErrorMessage(error),
      };
    }
    loadedPlugins = plugins;
    const strategies = await describeStrategies();
    // A runner is killed by its parent, so it would never save its cache.
    flushCompileCache();
    // WebAssembly is otherwise optimised in the background, which on a busy machine may outlast the warm-up.
    setFlagsFromString('--wasm-sync-tier-up');
    return { protocol: PROTOCOL_VERSION, strategies, importedFiles: [...imports.files] };
  },
  async runVerification(request) {
    return {
      instanceResults: (await createSolver(request)).runVerification(request.limits, request.sliceMs),
      peakMb: getPeakMemoryMb(),
    };
  },
  async runReplicate(request) {
    const solver = await createSolver(request);
    const { workers } = request;
    const task = workers ? (await import('./pool.ts')).createPoolTask(request, workers, loadedPlugins) : solver;
    return { ns: await timePasses(task), answers: task.getAnswers(), peakMb: getPeakMemoryMb() };
  },
  async verifyPlugin({ strategy, work, limits, answers }) {
    const harness = await getProblem(work.problem).loadHarness();
    return harness.verifyPlugin?.(getStrategyByName(registry[work.problem], strategy), work, limits, answers) ?? {};
  },
  async recordProfile({ strategy, instanceSets, durationMs }) {
    const solvers = await Promise.all(instanceSets.map((work) => createSolver({ strategy, work })));
    return (await import('./profile.ts')).recordCpuProfile(solvers, durationMs);
  },
  audit: async ({ plugin, work }) => (await import('./audit.ts')).auditPlugin(plugin, work),
};

async function describeStrategies(): Promise<SolverInfo[]> {
  const builtIn = listProblems().flatMap(({ name: problem, strategies }) =>
    strategies.map((strategy) => ({
      ...stripFunctions(strategy),
      problem,
      origin: 'built-in' as const,
    })),
  );
  const plugins = loadedPlugins.map(async (plugin) => {
    const strategies = await loadStrategies(plugin.file, plugin);
    return strategies.map(({ search: _, userProblem: __, ...info }) => ({ ...info, origin: 'plugin' as const }));
  });
  return [...builtIn, ...(await Promise.all(plugins)).flat()];
}

/** Without its functions, which cannot be sent. */
function stripFunctions<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

function getPeakMemoryMb(): number {
  // On Linux maxRSS starts from the parent's size.
  const status = process.platform === 'linux' ? readFileSync('/proc/self/status', 'utf8') : '';
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS) / 1024;
}

process.on('disconnect', () => process.exit());
process.on('message', async ({ call, request }: { call: keyof RunnerMethods; request: never }) => {
  const reply: RunnerReply = await handlers[call](request).then(
    (value) => ({ value }),
    (error) => ({ error: getErrorMessage(error) }),
  );
  process.send?.(reply);
});
