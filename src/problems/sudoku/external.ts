import { randomInt } from 'node:crypto';
import { getGeometry } from '../../sudoku/geometry.ts';
import { computeStatuses, STATUSES } from '../../sudoku/status.ts';
import type { Batch } from '../../sudoku/strategy.ts';
import { DEFAULT_SYMBOLS } from '../../sudoku/symbols.ts';
import { Random } from '../../util/random.ts';
import type { CacheProbe, ExternalAnswer, ExternalProtocol } from '../external.ts';
import { extractReportedValues, MIN_SPEEDUP, MIN_STARTUP_MULTIPLE } from '../external.ts';
import { createSearchLimits, ERROR } from '../harness.ts';
import type { SudokuInstances } from './instances.ts';
import { createAmbiguousGrid, createPatternGrid, getGrid, packBatch } from './instances.ts';

const PROBE_SETTINGS = {
  minMs: 40,
  confirmationCount: 4,
  copyCount: 16,
  maxGrowth: 16,
  maxPuzzleCount: 100_000,
};
/** A smaller speedup may be a cache that noise or JIT warm-up hides, so the probe restarts with a larger batch. */
const RETRY_SETTINGS = { minSpeedup: 1.5, growth: 3, maxCount: 2 };
const NEWLINE = 10;
const SYMBOL_BYTES = Buffer.from(`.${DEFAULT_SYMBOLS}`);
const DIGIT_BY_CHAR_CODE = Uint8Array.from({ length: 256 }, (_, code) =>
  Math.max(0, SYMBOL_BYTES.indexOf(String.fromCharCode(code).toUpperCase())),
);

export const sudokuProtocol: ExternalProtocol<SudokuInstances> = {
  createInvocation: (command, { batch }) => ({ command, input: formatPuzzleLines(batch) }),
  parseAnswers: (lines, work) => verifyOutputLines(work, lines),
  createTrivialInstance(work) {
    const batch = createPatternGrid(work.batch.box);
    batch.cells[0] = 0;
    return { ...work, batch };
  },
  async findDefect(work, answers, runCommand) {
    if (!answers.includes('unique')) return undefined;
    const [{ answer }] = (await runCommand({ ...work, batch: createAmbiguousGrid(work.batch.box) })).answers;
    return answer === 'unique' ? 'it reported solutions=1 for a grid with several solutions' : undefined;
  },
  minProbeTimeoutMs: 2000,
  hasCache,
};

function formatPuzzleLines({ box, count, cells }: Batch): Buffer {
  const { cellCount } = getGeometry(box);
  const text = Buffer.alloc(count * (cellCount + 1), NEWLINE);
  for (let cell = 0; cell < cells.length; cell++) text[cell + Math.floor(cell / cellCount)] = SYMBOL_BYTES[cells[cell]];
  return text;
}

function verifyOutputLines(work: SudokuInstances, lines: string[]): ExternalAnswer[] {
  const { batch, question } = work;
  const { count } = batch;
  const { cellCount } = getGeometry(batch.box);
  const grids = new Uint8Array(batch.cells.length);
  const outputs = lines.slice(0, count).map(extractReportedValues);
  const found = Float64Array.from(outputs, ({ text, values }, index) => {
    const gridText = text.trim();
    if (gridText.length !== cellCount) return 0;
    const grid = grids.subarray(index * cellCount, (index + 1) * cellCount);
    for (let cell = 0; cell < cellCount; cell++) grid[cell] = DIGIT_BY_CHAR_CODE[gridText.charCodeAt(cell)];
    if (grid.includes(0)) return 0;
    return question === 'first' ? 1 : values.solutions || 1;
  });
  const zeros = new Float64Array(count);
  const answers = { done: count, grids, found, gaveUp: new Uint8Array(count), nodes: zeros, guesses: zeros };
  const { codes, notes } = computeStatuses(batch, answers, createSearchLimits(work), DEFAULT_SYMBOLS);
  return outputs.map(({ values }, index) => {
    const hasGrid = found[index] > 0;
    if (hasGrid && (values.solutions === 0 || (values.solutions === undefined && question !== 'first'))) {
      return { ...values, answer: ERROR, note: 'it wrote a solution without solutions=N, where N is at least 1' };
    }
    const note = hasGrid ? notes.get(index) : `it wrote "${lines[index].trim().slice(0, cellCount + 60)}"`;
    return { ...values, answer: !hasGrid && values.solutions ? ERROR : STATUSES[codes[index]], note };
  });
}

async function hasCache(work: SudokuInstances, probe: CacheProbe<SudokuInstances>): Promise<boolean> {
  const { batch } = work;
  const minMs = Math.max(PROBE_SETTINGS.minMs, MIN_STARTUP_MULTIPLE * probe.startupMs);
  // Not seeded: a cache file from an earlier run must not contain these puzzles.
  const random = new Random(randomInt(2 ** 32));
  const measureGrids = async (grids: Uint8Array[]): Promise<number> =>
    (await probe.runCommand({ ...work, batch: packBatch(batch.box, grids) })).ms - probe.startupMs;
  let puzzleCount = 1;
  let evidenceCount = 0;
  let retryCount = 0;
  while (evidenceCount < PROBE_SETTINGS.confirmationCount) {
    if (evidenceCount + retryCount === 0 && performance.now() > probe.deadline) return false;
    const grids = Array.from({ length: puzzleCount }, () =>
      permuteDigits(batch, random.nextInteger(batch.count), random),
    );
    const newMs = await measureGrids(grids);
    if (newMs < minMs) {
      if (puzzleCount === PROBE_SETTINGS.maxPuzzleCount) return false;
      const growth = Math.min(PROBE_SETTINGS.maxGrowth, (1.5 * minMs) / Math.max(newMs, 1));
      puzzleCount = Math.min(PROBE_SETTINGS.maxPuzzleCount, Math.ceil(puzzleCount * growth));
      continue;
    }
    const speedup = await measureSpeedup(grids, newMs, measureGrids);
    if (speedup >= MIN_SPEEDUP) evidenceCount++;
    else {
      if (speedup < RETRY_SETTINGS.minSpeedup || retryCount++ === RETRY_SETTINGS.maxCount) return false;
      evidenceCount = 0;
      puzzleCount = Math.min(PROBE_SETTINGS.maxPuzzleCount, puzzleCount * RETRY_SETTINGS.growth);
    }
  }
  return true;
}

/** Costs are heavy-tailed, so every slice of `grids` is repeated in turn: without a cache their mean time is `newMs`. */
async function measureSpeedup(
  grids: Uint8Array[],
  newMs: number,
  measureGrids: (grids: Uint8Array[]) => Promise<number>,
): Promise<number> {
  const sliceLength = Math.ceil(grids.length / PROBE_SETTINGS.copyCount);
  let totalMs = 0;
  let speedup = Infinity;
  for (let index = 0; index * sliceLength < grids.length && speedup >= MIN_SPEEDUP; index++) {
    const slice = grids.slice(index * sliceLength, (index + 1) * sliceLength);
    totalMs += await measureGrids(grids.map((_, gridIndex) => slice[gridIndex % slice.length]));
    speedup = (newMs * (index + 1)) / Math.max(totalMs, 1);
  }
  return speedup;
}

/** An equivalent puzzle. Moving rows or columns too would change the cost of a search by orders of magnitude. */
function permuteDigits(batch: Batch, index: number, random: Random): Uint8Array {
  const digits = random.createPermutation(getGeometry(batch.box).size);
  return getGrid(batch, index).map((digit) => digit && digits[digit - 1] + 1);
}
