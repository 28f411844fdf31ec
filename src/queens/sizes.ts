import { UsageError } from '../util/errors.ts';
import { formatInteger } from '../util/format.ts';
import { MAX_SEARCH_SIZE } from './board.ts';

const MAX_SIZE_COUNT = 10_000;
const SIZE_OR_RANGE = /^(\d+)(?:\s*(?:\.\.|-|–)\s*(\d+))?$/;

/** As `parseSizeList`, but also rejects a size above `maxSize`. */
export function parseSizes(text: string, maxSize = MAX_SEARCH_SIZE): number[] {
  return parseSizeList(text).map((n) => validateBoardSize(n, maxSize));
}

export function validateBoardSize(n: number, maxSize = MAX_SEARCH_SIZE): number {
  if (n > maxSize) {
    const subject =
      maxSize === MAX_SEARCH_SIZE ? 'counting, listing and searching support' : 'finding one solution supports';
    throw new UsageError(`${subject} up to ${formatInteger(maxSize)} queens; received ${formatInteger(n)}`);
  }
  if (!Number.isInteger(n) || n < 1) throw new UsageError(`a board size must be a positive integer; received ${n}`);
  return n;
}

/** Parses `8`, `4..14`, `4-14` or `4,6,10..12`. Preserves the order and removes duplicates. */
export function parseSizeList(text: string): number[] {
  const sizes = new Set<number>();
  for (const part of text.split(',').map((item) => item.trim())) {
    const [, first, last = first] = SIZE_OR_RANGE.exec(part.replace(/(?<=\d)_(?=\d)/g, '')) ?? [];
    if (first === undefined) {
      throw new UsageError(`"${part}" is not a board size: expected positive integers, such as 8, 4..14 or 4,6,10..12`);
    }
    if (/^0\d/.test(first)) throw new UsageError(`a size cannot start with 0 (commas separate sizes): "${text}"`);
    const [from, to] = [Number(first), Number(last)];
    if (from < 1) throw new UsageError('a board size must be at least 1; received 0');
    if (to < from) throw new UsageError(`the range ${part} is descending; write ${last}..${first}`);
    for (let step = 0; step <= to - from; step++) {
      if (step >= MAX_SIZE_COUNT || sizes.add(from + step).size > MAX_SIZE_COUNT) {
        throw new UsageError('one run supports at most 10,000 sizes');
      }
    }
  }
  return [...sizes];
}
