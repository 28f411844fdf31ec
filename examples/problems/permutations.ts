// The distinct permutations of a word's letters. An instance is the word.
import type { ProblemDefinition } from 'backtrack-bench';

export default {
  parseInstance: (text) => [...text],
  verifySolution: (letters, permutation) => permutation.toSorted().join('') === letters.toSorted().join(''),
  formatSolution: (permutation) => permutation.join(''),
  strategies: {
    counts: {
      summary: 'Appends each letter that has unused copies',
      explore(letters) {
        const distinctLetters = [...new Set(letters)];
        const unusedCounts: Record<string, number> = {};
        for (const letter of letters) unusedCounts[letter] = (unusedCounts[letter] ?? 0) + 1;
        return {
          choices: () => distinctLetters,
          isValid: (letter) => unusedCounts[letter] > 0,
          apply: (letter) => unusedCounts[letter]--,
          undo: (letter) => unusedCounts[letter]++,
          isSolution: (path) => path.length === letters.length,
        };
      },
    },
  },
} satisfies ProblemDefinition<string[], string[]>;
