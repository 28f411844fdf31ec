import type { Search } from '../search/meter.ts';
import { createStrategyFromSearch } from '../sudoku/adapter.ts';
import { getGeometry, MAX_SIZE, MIN_SIZE } from '../sudoku/geometry.ts';
import { SUDOKU_STRATEGIES, selectStrategy } from '../sudoku/registry.ts';
import type { Puzzle, SudokuStrategy } from '../sudoku/strategy.ts';
import { formatGrid } from '../sudoku/symbols.ts';
import type { RegisteredProblem } from './definition.ts';
import { getGrid, packBatch, repeatBatch, type SudokuInstances } from './sudoku/instances.ts';

/** The reference for the strategy that is itself the default reference. */
const FALLBACK_REFERENCE_STRATEGY = 'dlx';

export const sudoku: RegisteredProblem<SudokuInstances, SudokuStrategy> = {
  name: 'sudoku',
  title: 'Sudoku',
  instanceNoun: 'puzzle',

  strategies: SUDOKU_STRATEGIES,
  getCapabilities: ({ onlySize }) => ({
    sizes: `${onlySize ?? `${MIN_SIZE}..${MAX_SIZE}`}`,
    modes: ['first', 'unique', 'count', 'all'],
  }),
  supportsInstances: ({ onlySize }, { batch }) => onlySize === undefined || onlySize === getGeometry(batch.box).size,
  describeSupport: ({ onlySize }) => (onlySize ? `only ${onlySize}x${onlySize} sudoku` : 'sudoku'),
  adaptPlugin: (plugin, runWithTimeout) =>
    createStrategyFromSearch(plugin, plugin.search as Search<Puzzle>, runWithTimeout),

  workloadKey: 'file',
  loadWorkloads: async (file: string, options) => (await import('./sudoku/sampling.ts')).sampleFile(file, options),
  identifyInstances: ({ batch }, hash) => hash.update(batch.box.join('x')).update(batch.cells).digest('hex'),
  batch: {
    countInstances: ({ batch }) => batch.count,
    selectInstances(instances, indices) {
      const grids = indices.map((index) => getGrid(instances.batch, index));
      return { ...instances, batch: packBatch(instances.batch.box, grids) };
    },
    repeatInstances: (instances, copyCount) => ({ ...instances, batch: repeatBatch(instances.batch, copyCount) }),
    formatInstance: ({ batch }, index) => formatGrid(getGrid(batch, index)),
  },
  supportsPool: () => true,

  getReferenceStrategy({ batch }, solverName) {
    const { name } = selectStrategy(getGeometry(batch.box).size);
    return name === solverName ? FALLBACK_REFERENCE_STRATEGY : name;
  },
  loadHarness: async () => (await import('./sudoku/harness.ts')).sudokuHarness,

  external: {
    placeholder: '',
    capabilities: { firstOnly: true },
    loadProtocol: async () => (await import('./sudoku/external.ts')).sudokuProtocol,
  },

  trace: {
    subjectType: 'input',
    loadTracer: async () => (await import('./sudoku/tracer.ts')).sudokuTracer,
  },
};
