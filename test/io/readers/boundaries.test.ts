import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decompressGzip } from '../../../src/io/containers/gzip.ts';
import { PUZZLE_A, PUZZLE_B, PUZZLE_C, readPuzzles, readRows } from './support.ts';

describe('gzip members', () => {
  const members = [PUZZLE_A, PUZZLE_B, PUZZLE_C].map((puzzle) => gzipSync(`${puzzle}\n`));
  const padMembers = (byteCount) => Buffer.concat(members.flatMap((member) => [member, Buffer.alloc(byteCount)]));

  test.each([0, 1, 512, 3 << 20])('are all read with %i zero bytes after each', async (byteCount) => {
    expect(await readPuzzles(padMembers(byteCount))).toEqual([PUZZLE_A, PUZZLE_B, PUZZLE_C]);
  });

  test.each([1, 2, 7, members[0].length, members[0].length + 3])('are all read in %i-byte buffers', async (size) => {
    const input = padMembers(3);
    async function* splitInput() {
      for (let offset = 0; offset < input.length; offset += size) yield input.subarray(offset, offset + size);
    }
    const output = await Array.fromAsync(decompressGzip(splitInput(), 64, () => {}));
    expect(Buffer.concat(output).toString()).toBe(`${PUZZLE_A}\n${PUZZLE_B}\n${PUZZLE_C}\n`);
  });

  test.each(['x', 'garbage', '\0x', `\0\0${PUZZLE_B}\n`])('are rejected when followed by %j', async (garbage) => {
    for (const suffix of [[], [members[1]]]) {
      const input = Buffer.concat([members[0], Buffer.from(garbage), ...suffix]);
      await expect(readPuzzles(input)).rejects.toThrow(/the gzip data is (corrupt|truncated)/);
    }
  });
});

describe('record boundaries', () => {
  const characters = Array.from({ length: 0x10000 }, (_, codePoint) => String.fromCharCode(codePoint));

  test('ignore every Unicode whitespace character at the start of a field', async () => {
    const spaces = characters.filter((character) => /[^\S\r\n]/.test(character));
    const records = spaces.map(
      (space) => `${PUZZLE_A},${space}"a,\nb"\n${PUZZLE_B},${space} ${space}"c,d"\n${PUZZLE_C},${space}€\n`,
    );
    const rows = await readRows(`puzzle,note\n${records.join('')}`, { keep: ['note'] });
    expect(rows.map(({ puzzle, kept }) => [puzzle, ...kept])).toEqual(
      spaces.flatMap(() => [
        [PUZZLE_A, 'a,\nb'],
        [PUZZLE_B, 'c,d'],
        [PUZZLE_C, '€'],
      ]),
    );
  });

  test('respect a quoted line end in a row whose id starts with #, and not in a comment', async () => {
    const content = `id,puzzle,note\n#1,${PUZZLE_A},"a\nb"\n# 2,"c\n#todo,"d\n#x,${PUZZLE_B},"e\nf"\n3,${PUZZLE_C},g\n`;
    expect(await readRows(content, { keep: ['note'] })).toEqual([
      { line: 2, puzzle: PUZZLE_A, kept: ['a\nb'] },
      { line: 6, puzzle: PUZZLE_B, kept: ['e\nf'] },
      { line: 8, puzzle: PUZZLE_C, kept: ['g'] },
    ]);
  });
});
