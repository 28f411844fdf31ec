import type { RegisteredProblem } from './definition.ts';
import type { UserInstances } from './user/instances.ts';
import type { UserStrategy } from './user/loader.ts';

/** The same for every problem file, whose code is reached only through its strategies. They are loaded as plugins. */
export function createUserProblem(name: string): RegisteredProblem<UserInstances, UserStrategy> {
  return {
    name,
    title: name,
    instanceNoun: 'instance',

    strategies: [],
    getCapabilities: () => ({ sizes: 'any', modes: ['first', 'count', 'all'] }),

    identifyInstances({ instances }, hash) {
      for (const { text, parameters } of instances) hash.update(JSON.stringify([text, parameters]));
      return hash.digest('hex');
    },
    batch: {
      countInstances: ({ instances }) => instances.length,
      selectInstances: (work, indices) => ({ ...work, instances: indices.map((index) => work.instances[index]) }),
      repeatInstances: (work, copyCount) => ({ ...work, instances: Array(copyCount).fill(work.instances).flat() }),
      formatInstance: ({ instances }, index) => instances[index].label,
    },
    supportsPool: () => true,

    comparesStrategies: true,
    loadHarness: async () => (await import('./user/harness.ts')).userHarness,

    trace: {
      subjectType: 'input',
      loadTracer: async () => (await import('./user/tracer.ts')).userTracer,
    },
  };
}
