import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatBaseline, readBaseline } from '../../../src/commands/benchmark/gate/baseline.ts';
import { readSuite } from '../../../src/commands/benchmark/suite.ts';
import { hashWorkload } from '../../../src/commands/benchmark/workload.ts';
import { sampleFile } from '../../../src/problems/sudoku/sampling.ts';
import { createTemporaryDirectory } from '../../support/command.ts';
import { countGridClues, createSolvedGrid, formatGrid, unpackGrids } from '../../support/puzzles.ts';

const writeTemporaryFile = (text, name = 'file.json') => join(createTemporaryDirectory({ [name]: text }), name);

describe('sampling', () => {
  const full = createSolvedGrid(1);
  /** Row r has the first 30, 31 or 32 cells of one grid. */
  const puzzles = Array.from({ length: 6000 }, (_, row) =>
    formatGrid(full.map((d, cell) => (cell < 30 + (row % 3) ? d : 0))),
  );
  const text = `puzzle,level\n${puzzles.map((puzzle, row) => `${puzzle},${row < 10 ? 'rare' : 'usual'}\n`).join('')}`;
  const drawSample = (options, content = text) =>
    sampleFile(writeTemporaryFile(content, 'a.csv'), { name: 'a.csv', sample: 600, seed: 1, ...options });

  test('a sample is seeded, spread over the whole file, and knows its lines', async () => {
    const [{ work, lines, population }] = await drawSample();
    expect([population, new Set(lines).size]).toEqual([6000, 600]);
    expect(unpackGrids(work.batch).map((grid) => formatGrid(grid))).toEqual(lines.map((line) => puzzles[line - 2]));
    // Even its first part, which is all that a slow strategy reaches.
    const early = lines.slice(0, 200).filter((line) => line < 3000).length;
    expect(Math.abs(early - 100)).toBeLessThan(30);
    expect((await drawSample())[0].lines).toEqual(lines);
    expect((await drawSample({ seed: 2 }))[0].lines).not.toEqual(lines);
  });

  test('a shuffle changes the work and keeps the clues', async () => {
    const [[plain], [shuffled]] = [await drawSample(), await drawSample({ shuffle: true })];
    expect(hashWorkload(shuffled.work)).not.toBe(hashWorkload(plain.work));
    expect(unpackGrids(shuffled.work.batch).map(countGridClues)).toEqual(
      unpackGrids(plain.work.batch).map(countGridClues),
    );
  });

  test('each group gets a sample of its own', async () => {
    const getGroupSizes = async (by) =>
      (await drawSample({ by })).map(({ name, lines, population }) => [name, lines.length, population]);
    expect(await getGroupSizes('clues')).toEqual([30, 31, 32].map((clues) => [`a.csv clues=${clues}`, 600, 2000]));
    expect(await getGroupSizes('level')).toEqual([
      ['a.csv level=rare', 10, 10],
      ['a.csv level=usual', 600, 5990],
    ]);
  });

  test('unreadable rows are left out, and said to be', async () => {
    const notices = [];
    const content = `${puzzles[0]}\n${puzzles[1].slice(1)}\n${puzzles[2]}\n`;
    const [{ lines }] = await drawSample({ onNotice: (notice) => notices.push(notice) }, content);
    expect(lines.toSorted()).toEqual([1, 3]);
    expect(notices).toEqual([expect.stringContaining('1 unreadable row, from line 2')]);
  });
});

describe('a suite', () => {
  test('names its files from its own directory, with or without a byte-order mark', async () => {
    const file = writeTemporaryFile(
      '\ufeff{"format":1,"workloads":[{"file":"a.csv"},{"queens":"4..6"},{"queens":9}]}\r\n',
    );
    const { workloads } = await readSuite(file);
    expect(resolve(workloads[0].file)).toBe(join(file, '../a.csv'));
    expect(workloads.map(({ queens }) => queens)).toEqual([undefined, [4, 5, 6], [9]]);
  });

  test.each([
    ['{"format":1,"workloads":[{"file":"a","sample":"9"}]}', /workloads\[0\]\.sample: .*expected number/],
    [
      '{"format":1,"workloads":[{"queens":8},{"queens":"9..4"}]}',
      /workloads\[1\]\.queens: the range 9..4 is descending/,
    ],
    ['{"format":1,"workloads":[{"file":"a","queens":8}]}', /workloads\[0\]: give either/],
    ['{"format":1,"workload":[]}', /Unrecognized key: "workload"/],
    ['{"workloads":[{"queens":8}]}', /format: .*expected 1/],
    ['{"format":2,"novelty":1}', /has format 2, and this version .* reads format 1/],
    ['{"format":1,\n}', /not UTF-8 JSON: .*line 2/],
  ])('%s is rejected by key', async (text, message) => {
    await expect(readSuite(writeTemporaryFile(text))).rejects.toThrow(message);
  });
});

describe('a baseline', () => {
  const entry = {
    workload: 'a',
    strategy: 'b',
    nodes: 9,
    guesses: 1,
    instances: 3,
    gaveUp: [2],
    question: 'unique',
    work: 'c',
  };

  test('has a line for each case, and reads back', async () => {
    const cases = [entry, { ...entry, strategy: 'd' }];
    expect(formatBaseline(cases).match(/^.*"nodes":9.*$/gm)).toHaveLength(2);
    expect(await readBaseline(writeTemporaryFile(formatBaseline(cases)))).toEqual(cases);
  });

  test.each([
    [formatBaseline([entry, entry]), /listed twice/],
    [formatBaseline([{ ...entry, nodes: -1 }]), /cases\[0\]\.nodes/],
    ['{"format":7}', /has format 7/],
  ])('is rejected when it is damaged or too new', async (text, message) => {
    await expect(readBaseline(writeTemporaryFile(text))).rejects.toThrow(message);
  });
});
