import { MAX_SEARCH_SIZE } from '../queens/board.ts';
import { QUEENS_STRATEGIES } from '../queens/registry.ts';
import type { QueensStrategy } from '../queens/strategy.ts';
import type { RegisteredProblem } from './definition.ts';
import type { QueensInstance } from './queens/instance.ts';

export const queens: RegisteredProblem<QueensInstance, QueensStrategy> = {
  name: 'queens',
  title: 'N-Queens',
  instanceNoun: 'board',

  strategies: QUEENS_STRATEGIES,
  getCapabilities: ({ counter, countOnly }) => ({
    sizes: `1..${counter?.maxSize ?? MAX_SEARCH_SIZE}`,
    modes: countOnly ? ['count'] : ['first', 'count', 'all'],
  }),
  supportsInstances: ({ countOnly }, { question }) => question === 'count' || !countOnly,
  describeSupport: ({ countOnly }) => (countOnly ? 'only counting queens boards' : 'queens boards'),

  workloadKey: 'queens',
  loadWorkloads: async (sizes: number[]) => sizes.map((await import('./queens/workloads.ts')).createWorkload),
  identifyInstances: ({ n }) => `queens ${n}`,
  getSize: ({ n }) => n,
  supportsPool: ({ question }) => question !== 'first',

  loadHarness: async () => (await import('./queens/harness.ts')).queensHarness,

  external: {
    placeholder: '{n}',
    capabilities: { countOnly: true },
    loadProtocol: async () => (await import('./queens/external.ts')).queensProtocol,
  },

  trace: {
    subjectType: 'size',
    loadTracer: async () => (await import('./queens/tracer.ts')).queensTracer,
  },
};
