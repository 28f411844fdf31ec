import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exploreProblem } from '../../src/commands/explore.ts';

/** N-Queens with state outside the path, so that a missing undo is detected. */
function createQueensProblem(n) {
  const board = [];
  return {
    board,
    choices: () => Array(n).keys(),
    isValid: (column) => board.every((other, row) => ![0, board.length - row].includes(Math.abs(other - column))),
    apply: (column) => board.push(column),
    undo: (column) => expect(board.pop()).toBe(column),
    isSolution: () => board.length === n,
  };
}

function createStatelessProblem(overrides) {
  return { choices: () => [0, 1], isValid: () => true, apply() {}, undo() {}, isSolution: () => false, ...overrides };
}

/** Mocks `performance.now` with a value that the test sets. */
function createFakeClock() {
  const clock = { now: 0 };
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  onTestFinished(() => spy.mockRestore());
  return clock;
}

test('first, all and count match the manually derived 4-queens tree', () => {
  const search = exploreProblem(createQueensProblem(4));
  expect(search.first()).toEqual({ solution: [1, 3, 0, 2], solutions: 1, nodes: 8, guesses: 3, gaveUp: false });
  expect([...search.all()].map(String)).toEqual(['1,3,0,2', '2,0,3,1']);
  expect(search.count()).toEqual({ solutions: 2, nodes: 16, guesses: 5, gaveUp: false });
});

test('gaveUp distinguishes an exceeded limit from an unsolvable problem', () => {
  expect(exploreProblem(createQueensProblem(3)).first()).toMatchObject({ solution: undefined, gaveUp: false });
  expect(exploreProblem(createQueensProblem(4), { maxNodes: 7 }).first()).toMatchObject({
    solution: undefined,
    nodes: 7,
    gaveUp: true,
  });
  expect(exploreProblem(createQueensProblem(4), { maxNodes: 16 }).count()).toMatchObject({
    solutions: 2,
    gaveUp: false,
  });
});

test('the empty path can be the solution', () => {
  expect(exploreProblem(createQueensProblem(0)).first()).toMatchObject({ solution: [], nodes: 0 });
});

test('all() is lazy, and undoes its choices on break', () => {
  const problem = createQueensProblem(8);
  const solutions = exploreProblem(problem).all();
  expect(solutions.counters.nodes).toBe(0);
  for (const solution of solutions) {
    expect(problem.board).toEqual(solution);
    expect(solutions.counters).toMatchObject({ solutions: 1, nodes: 113 });
    break;
  }
  expect(problem.board).toEqual([]);
});

test('a limit or an exception restores the initial state', () => {
  const problem = createQueensProblem(8);
  exploreProblem(problem, { maxNodes: 50 }).count();
  expect(problem.board).toEqual([]);
  const isSolution = (path) => {
    if (path.length === 3) throw new Error('too deep');
    return false;
  };
  expect(() => exploreProblem({ ...problem, isSolution }).count()).toThrow('too deep');
  expect(problem.board).toEqual([]);
});

test('choices may be a collection that apply and undo change', () => {
  const unused = new Set('abcd');
  const problem = createStatelessProblem({
    choices: () => unused,
    apply: (letter) => unused.delete(letter),
    undo: (letter) => unused.add(letter),
    isSolution: () => unused.size === 0,
  });
  expect(exploreProblem(problem, { maxNodes: 1000 }).count()).toMatchObject({ solutions: 24, gaveUp: false });
});

test('depth is not limited by the call stack', () => {
  const { solution } = exploreProblem(
    createStatelessProblem({ isSolution: (path) => path.length === 300_000 }),
  ).first();
  expect(solution).toHaveLength(300_000);
});

test('the time limit ends a search that only rejects', () => {
  const clock = createFakeClock();
  const problem = createStatelessProblem({ choices: () => Array(1e6).keys(), isValid: () => ++clock.now < 0 });
  expect(exploreProblem(problem, { timeoutMs: 10 }).count()).toMatchObject({ nodes: 0, gaveUp: true });
  expect(clock.now).toBe(11);
});

test("the caller's time between solutions does not count toward timeoutMs", () => {
  const clock = createFakeClock();
  const solutions = exploreProblem(createQueensProblem(6), { timeoutMs: 10 }).all();
  for (const _ of solutions) clock.now += 1000;
  expect(solutions.counters).toMatchObject({ solutions: 4, gaveUp: false });
});

test('invalid limits are rejected', () => {
  expect(() => exploreProblem(createQueensProblem(4), { maxNodes: 0 })).toThrow('maxNodes must be an integer');
  expect(() => exploreProblem(createQueensProblem(4), { timeoutMs: Number.NaN })).toThrow(
    'timeoutMs must be greater than 0',
  );
});

test('subset-sum counts match brute force', () => {
  const numberLists = fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 8 });
  const property = fc.property(numberLists, fc.integer({ min: 0, max: 25 }), (numbers, target) => {
    const sumSelected = (selected) => numbers.reduce((sum, number, index) => sum + (selected[index] ?? 0) * number, 0);
    const subsets = Array.from({ length: 2 ** numbers.length }, (_, mask) =>
      numbers.map((_, bit) => (mask >> bit) & 1),
    );
    const problem = createStatelessProblem({
      choices: (path) => (path.length < numbers.length ? [0, 1] : []),
      isValid: (selected, path) => sumSelected([...path, selected]) <= target,
      isSolution: (path) => path.length === numbers.length && sumSelected(path) === target,
    });
    expect(exploreProblem(problem).count().solutions).toBe(
      subsets.filter((selected) => sumSelected(selected) === target).length,
    );
  });
  fc.assert(property, { seed: 7 });
});
