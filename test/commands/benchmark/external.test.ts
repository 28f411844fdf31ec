import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runExternal } from '../../../src/commands/benchmark/external/invocation.ts';
import { createExternalSolver } from '../../../src/commands/benchmark/external/solver.ts';
import { SolverTimeoutError } from '../../../src/commands/benchmark/solver.ts';
import { createTemporaryDirectory } from '../../support/command.ts';
import {
  createBatch,
  createConflictingPuzzle,
  createUniquePuzzle,
  createUnsolvablePuzzle,
  findReferenceSolutions,
  formatGrid,
} from '../../support/puzzles.ts';

const HAS_QQWING = !spawnSync('qqwing', ['--version']).error;
if (!HAS_QQWING) console.warn('qqwing is not installed, so the test of a real external solver is skipped');

const { signal } = new AbortController();
const puzzles = [1, 2, 3].map((seed) => createUniquePuzzle(seed).puzzle);
const solutions = puzzles.map((puzzle) => formatGrid(findReferenceSolutions(puzzle)[0]));
const createSudokuWork = (grids) => ({ problem: 'sudoku', question: 'first', batch: createBatch(grids) });
const queens = { problem: 'queens', question: 'count', n: 12 };
const LIMITS = { timeoutMs: 30_000, maxNodes: Infinity, budgetMs: Infinity, individuallyTimedCount: 0 };

async function getAnswers(command, work, directory = createTemporaryDirectory()) {
  return (await runExternal({ command, workingDirectory: directory }, work, 30_000, signal)).answers.map(
    ({ answer }) => answer,
  );
}

test.each(['cat > seen', 'cp {input} seen', 'cp "{input}" seen'])('%s gets one grid a line', async (command) => {
  const directory = createTemporaryDirectory({ out: solutions.join('\r\n') });
  expect(await getAnswers(`${command}; cat out`, createSudokuWork(puzzles), directory)).toEqual([
    'solved',
    'solved',
    'solved',
  ]);
  expect(readFileSync(join(directory, 'seen'), 'utf8')).toBe(
    puzzles.map((puzzle) => `${formatGrid(puzzle)}\n`).join(''),
  );
});

test("another puzzle's solution is an error, and anything else says that there is none", async () => {
  const directory = createTemporaryDirectory({ out: `${solutions[1]}\nno luck\n${formatGrid(puzzles[2])}\n` });
  expect(await getAnswers('cat out', createSudokuWork(puzzles), directory)).toEqual([
    'error',
    'unsolvable',
    'unsolvable',
  ]);
});

test('a solver that stops early is a failure that quotes it', async () => {
  await expect(getAnswers('echo none; echo out of memory >&2; exit 3', createSudokuWork(puzzles))).rejects.toThrow(
    'it ended with exit code 3 after writing 1 line for 3 puzzles: out of memory',
  );
});

test('a solver that does not exit is killed after its last answer, with its child processes', async () => {
  const directory = createTemporaryDirectory({ out: `${solutions[0]}\n` });
  await getAnswers('sleep 600 & echo $! > pid; cat out; wait', createSudokuWork([puzzles[0]]), directory);
  const pid = readFileSync(join(directory, 'pid'), 'utf8').trim();
  const getProcessState = () => spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim();
  await vi.waitFor(() => expect(getProcessState()).toMatch(/^Z?s?$/), 20_000);
});

test('a solver that never answers times out', async () => {
  await expect(
    runExternal({ command: 'sleep 600', workingDirectory: '.' }, createSudokuWork(puzzles), 20, signal),
  ).rejects.toThrow(SolverTimeoutError);
});

test('a solver that never flushes is charged a timeout for its whole batch', async () => {
  // It keeps its output until the end of its input, and hangs on any batch of several puzzles.
  const command = `if [ "$(wc -l)" -gt 1 ]; then sleep 600; fi; echo ${solutions[0]}`;
  const limits = { ...LIMITS, timeoutMs: 1000 };
  const { instanceResults } = await createExternalSolver('x', { command, workingDirectory: '.' }).runVerification(
    createSudokuWork(puzzles),
    limits,
    signal,
  );
  expect(instanceResults.slice(1).map(({ answer }) => answer)).toEqual(['gave-up', 'gave-up']);
});

test.each(['echo "n = {n}: 14200 solutions"', 'printf "{n} queens\\n14,200"'])('%s counts 14200', async (command) => {
  expect(await getAnswers(command, queens)).toEqual(['14200']);
});

test.each([
  ['true {n}', 'it printed no count'],
  ['echo {n}; exit 1', 'it ended with exit code 1'],
])('%s is no count', async (command, message) => {
  await expect(getAnswers(command, queens)).rejects.toThrow(message);
});

test.skipIf(!HAS_QQWING)('qqwing is checked and timed', async () => {
  const qqwing = createExternalSolver('qqwing', { command: 'qqwing --solve --one-line', workingDirectory: '.' });
  const work = createSudokuWork([...puzzles, createUnsolvablePuzzle(4), createConflictingPuzzle(5)]);
  const expected = ['solved', 'solved', 'solved', 'unsolvable', 'invalid'];
  const verification = await qqwing.runVerification(work, LIMITS, signal);
  expect(verification.instanceResults.map(({ answer }) => answer)).toEqual(expected);
  const replicate = await qqwing.runReplicate(work, { expectedMs: 1, subtractStartup: true }, signal);
  expect(replicate.answers).toEqual(expected);
  expect(Math.min(...replicate.ns)).toBeGreaterThan(0);
});
