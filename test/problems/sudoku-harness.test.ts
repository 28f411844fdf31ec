import { expect, test, vi } from 'vitest';
import { sudokuHarness } from '../../src/problems/sudoku/harness.ts';
import { createPatternGrid } from '../../src/problems/sudoku/instances.ts';
import { createStrategyFromSearch } from '../../src/sudoku/adapter.ts';

test("a plugin's individual time excludes the start-up of its watchdog", ({ onTestFinished }) => {
  let clockMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => clockMs);
  onTestFinished(() => clock.mockRestore());
  const search = ({ cells }, meter) => {
    clockMs += 2;
    meter.solution(cells);
  };
  const watchdog = (task) => {
    clockMs += 5;
    task();
    return true;
  };
  const strategy = createStrategyFromSearch({ name: 'mine' }, search, watchdog);
  const solver = sudokuHarness.createSolver(strategy, {
    problem: 'sudoku',
    question: 'first',
    batch: createPatternGrid([3, 3]),
  });
  const limits = { timeoutMs: 1000, maxNodes: Infinity, individuallyTimedCount: 1 };
  expect(solver.runVerification(limits, 100)).toMatchObject([{ ms: 2 }]);
});
