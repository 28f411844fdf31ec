import { createResultWithoutCounters } from '../../../src/problems/harness.ts';

/** Published counts, for solvers that are fakes. */
const PUBLISHED_COUNTS = { 6: '4', 8: '92' };

export function createQueensWorkload(n = 8) {
  return { name: `queens ${n}`, work: { problem: 'queens', question: 'count', n }, lines: [], population: 1 };
}

/** A queens solver that takes no time. `ns` gives the time that each replicate reports. */
export function createFakeSolver(
  name,
  { ns = () => 100, resultOverrides = {}, replicate = {}, origin = 'plugin' } = {},
) {
  const solver = {
    name,
    origin,
    problem: 'queens',
    replicates: 0,
    runVerification: async ({ n }) => ({
      instanceResults: [
        { ...createResultWithoutCounters(PUBLISHED_COUNTS[n], 1), nodes: 1000, guesses: 100, ...resultOverrides },
      ],
      individuallyTimedCount: 1,
      launchMs: 0,
    }),
    runReplicate: async ({ n }) => ({ ns: [ns(solver.replicates++)], answers: [PUBLISHED_COUNTS[n]], ...replicate }),
  };
  return solver;
}

export function createSessionSpy(signal = new AbortController().signal) {
  const lines = [];
  const notices = [];
  const session = {
    seed: 1,
    signal,
    recordLine: (line) => lines.push(line),
    reportProgress() {},
    reportNotice: (text) => notices.push(text),
  };
  return { session, lines, notices, getLinesByType: (type) => lines.filter((line) => line.type === type) };
}

/** A sudoku plugin's source: the bundled `mrv`, after these statements. */
export function createSudokuPluginSource(before = '', more = '') {
  const mrv = new URL('../../../src/sudoku/strategies/mrv.ts', import.meta.url);
  return `import { mrv } from '${mrv}';
export default { problem: 'sudoku', ${more} search(puzzle, meter) {
  const grid = puzzle.cells.join('').replaceAll('0', '.');
  ${before}
  mrv.search(puzzle, meter);
} };
`;
}
