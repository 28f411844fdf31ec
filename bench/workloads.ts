import { join, resolve } from 'node:path';
import { getPublishedCounts } from '../src/queens/known.ts';
import type { CliFixture } from '../test/support/cli-fixture.ts';
import { FILE_FORMATS, generateBasePuzzles, writePuzzles } from './puzzles.ts';

/** CLI arguments without the output option, and the expected result. */
export interface CommandWorkload {
  args: string[];
  expected: string;
}

export function createQueensWorkload(n: string, strategy: string): CommandWorkload {
  return { args: ['queens', n, '-s', strategy], expected: String(getPublishedCounts(Number(n))?.total) };
}

/** `puzzles` is a path, or the number of permuted hard puzzles to generate. An uninterrupted run gives `expected`. */
export async function createSolveWorkload(
  stage: CliFixture,
  puzzles: string,
  strategy: string,
): Promise<CommandWorkload> {
  const isCount = /^\d+$/.test(puzzles);
  const file = isCount ? join(stage.directory, 'puzzles.txt') : resolve(puzzles);
  if (isCount)
    writePuzzles(
      file,
      await generateBasePuzzles({ count: 100, hard: true, seed: 3 }),
      Number(puzzles),
      FILE_FORMATS.lines,
      1,
    );
  const words = ['solve', file, '-s', strategy];
  return { args: words, expected: await stage.waitForOutput(stage.startDriver(words)) };
}
