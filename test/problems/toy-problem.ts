// A third problem, defined in one file: count the strings of n bits that have no two adjacent ones.
import { createResultWithoutCounters } from '../../src/problems/harness.ts';
import { registerProblem } from '../../src/problems/registry.ts';

/** The Fibonacci numbers F(n + 2). */
const KNOWN_COUNTS = { 5: '13', 10: '144' };

function countStrings(n, previousBit = 0) {
  return n === 0 ? 1 : countStrings(n - 1, 0) + (previousBit ? 0 : countStrings(n - 1, 1));
}

function createSolver({ countSolutions }, { n }) {
  let count = 0;
  return {
    runVerification: () => [createResultWithoutCounters(String(countSolutions(n)), 1)],
    preparePass: (copies) => ({
      instances: copies,
      run() {
        for (let copy = 0; copy < copies; copy++) count = countSolutions(n);
      },
    }),
    getAnswers: () => [String(count)],
  };
}

registerProblem({
  name: 'bits',
  title: 'Bit strings',
  instanceNoun: 'length',
  strategies: [
    { name: 'recursive', summary: 'Extends a prefix', countSolutions: countStrings },
    { name: 'unconstrained', summary: 'Ignores the constraint', countSolutions: (n) => 2 ** n },
  ],
  getCapabilities: () => ({ sizes: '1..30', modes: ['count'] }),
  workloadKey: 'bits',
  loadWorkloads: async (n) => [
    { name: `bits ${n}`, work: { problem: 'bits', question: 'count', n }, lines: [], population: 1 },
  ],
  identifyInstances: ({ n }) => `bits ${n}`,
  loadHarness: async () => ({ createSolver, getKnownAnswers: ({ n }) => [KNOWN_COUNTS[n]] }),
});
