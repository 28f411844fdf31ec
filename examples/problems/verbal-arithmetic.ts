// Verbal arithmetic. An instance is a sum such as "SEND + MORE = MONEY", and a solution is each letter's digit.
import type { ProblemDefinition } from 'backtrack-bench';

type Digits = Record<string, number>;

const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

const formatNumber = (word: string, digits: Digits) => [...word].map((letter) => digits[letter]).join('');

export default {
  /** Returns the words. The last is the total. */
  parseInstance(text) {
    const equation = text.replace(/\s/g, '').toUpperCase();
    if (!/^[A-Z]+(\+[A-Z]+)*=[A-Z]+$/.test(equation)) throw new Error('expected a sum, such as SEND + MORE = MONEY');
    return equation.split(/[+=]/);
  },
  verifySolution(words, digits) {
    const values = [...new Set(words.join(''))].map((letter) => digits[letter]);
    if (DIGITS.filter((digit) => values.includes(digit)).length < values.length)
      return 'each letter needs its own digit';
    const numbers = words.map((word) => formatNumber(word, digits));
    if (numbers.some((number) => /^0./.test(number))) return 'a number has a leading zero';
    const [total, ...addends] = numbers.map(BigInt).reverse();
    return addends.reduce((sum, addend) => sum + addend) === total;
  },
  formatSolution(digits, words) {
    const numbers = words.map((word) => formatNumber(word, digits));
    return `${numbers.slice(0, -1).join(' + ')} = ${numbers.at(-1)}`;
  },
  strategies: {
    columns: {
      summary: 'Assigns the least significant column first, so that a wrong sum is pruned early',
      explore(words) {
        const width = Math.max(...words.map((word) => word.length));
        const columns = Array.from({ length: width }, (_, index) => words.map((word) => word.at(-1 - index) ?? ''));
        const letters = [...new Set(columns.flat().join(''))];
        const leadingLetters = new Set(words.flatMap((word) => (word.length > 1 ? word[0] : [])));
        function isSumPossible(path: readonly number[]): boolean {
          let carry = 0;
          for (const column of columns) {
            const [total, ...addends] = column.map((letter) => (letter ? path[letters.indexOf(letter)] : 0)).reverse();
            const difference = addends.reduce((sum, digit) => sum + digit, carry) - total;
            // NaN means that a letter of this column has no digit yet.
            if (Number.isNaN(difference)) return true;
            if (difference % 10 !== 0) return false;
            carry = difference / 10;
          }
          return carry === 0;
        }
        return {
          choices: (path) => (leadingLetters.has(letters[path.length]) ? DIGITS.slice(1) : DIGITS),
          isValid: (digit, path) => !path.includes(digit) && isSumPossible([...path, digit]),
          apply() {},
          undo() {},
          isSolution: (path) => path.length === letters.length,
          getSolution: (path) => Object.fromEntries(letters.map((letter, index) => [letter, path[index]])),
          describeChoice: (digit, path) => ({ variable: letters[path.length], value: digit }),
        };
      },
    },
  },
} satisfies ProblemDefinition<string[], Digits>;
