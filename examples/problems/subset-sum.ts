// Subset sum. An instance is "TARGET: NUMBER NUMBER ...", and a solution is the ascending indices of a subset.
import type { ProblemDefinition } from 'backtrack-bench';

export default {
  parseInstance(text) {
    const [target, ...numbers] = text
      .trim()
      .split(/[\s:,]+/)
      .map(Number);
    if (!text.includes(':') || ![target, ...numbers].every((number) => Number.isSafeInteger(number) && number > 0)) {
      throw new Error('expected positive integers, such as "23: 2 3 5 7 11"');
    }
    return { target, numbers };
  },
  verifySolution: ({ target, numbers }, indices) =>
    indices.every((index, position) => index > (indices[position - 1] ?? -1)) &&
    indices.reduce((sum, index) => sum + numbers[index], 0) === target,
  // The positions distinguish equal numbers.
  formatSolution: (indices, { numbers }) => indices.map((index) => `${numbers[index]}[${index + 1}]`).join(' + '),
  strategies: {
    ascending: {
      summary: 'Adds each later number that does not exceed the target',
      explore({ target, numbers }) {
        let sum = 0;
        return {
          choices: (path) => numbers.keys().drop((path.at(-1) ?? -1) + 1),
          isValid: (index) => sum + numbers[index] <= target,
          apply: (index) => (sum += numbers[index]),
          undo: (index) => (sum -= numbers[index]),
          isSolution: () => sum === target,
        };
      },
    },
    bounded: {
      summary: 'Includes or excludes each number, and prunes when the rest cannot reach the target',
      search({ target, numbers }, meter) {
        const indices: number[] = [];
        function searchFrom(index: number, deficit: number, remainingSum: number): boolean {
          if (deficit === 0) return meter.solution(indices);
          if (remainingSum < deficit) return true;
          const nextSum = remainingSum - numbers[index];
          if (numbers[index] <= deficit) {
            indices.push(index);
            if (!meter.place(index, 1, true) || !searchFrom(index + 1, deficit - numbers[index], nextSum)) return false;
            indices.pop();
          }
          return meter.place(index, 0, false) && searchFrom(index + 1, deficit, nextSum);
        }
        searchFrom(
          0,
          target,
          numbers.reduce((sum, number) => sum + number, 0),
        );
      },
    },
  },
} satisfies ProblemDefinition<{ target: number; numbers: number[] }, number[]>;
