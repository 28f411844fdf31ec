import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { trace } from '../../../src/index.ts';
import { traceQueens } from '../../../src/queens/trace.ts';
import { createTemporaryDirectory, ROOT, runCli, spawnCli } from '../../support/command.ts';
import { createUniquePuzzle, formatGrid } from '../../support/puzzles.ts';

const PLUGIN_LIMITS = {
  solutions: Infinity,
  steps: 100_000,
  runWithTimeout(work) {
    work();
    return true;
  },
};
const traceAsPlugin = (search, n, limits = {}) =>
  traceQueens({ name: 'mine', search }, n, { ...PLUGIN_LIMITS, ...limits });
const omitRejections = (events) => events.filter(({ event }) => event !== 'reject');
const createPluginDirectory = (body, keys = '') =>
  createTemporaryDirectory({
    'mine.js': `export default { problem: 'queens', ${keys} search(board, meter) { ${body} } };`,
  });

/** A queens search that calls only the optional meter methods in `methods`. */
function createSearch({
  methods = [],
  byColumn = false,
  placesBeforeTest = false,
  descending = false,
  reportsGuesses = true,
}) {
  return ({ n }, meter) => {
    const fillLine = (queens, line) => {
      if (line === n) return meter.solution(queens.toSorted(([a], [b]) => a - b).map(([, column]) => column));
      const isSafe = ([row, column]) =>
        queens.every(([r, c]) => r !== row && c !== column && Math.abs(r - row) !== Math.abs(c - column));
      const squares = Array.from({ length: n }, (_, index) => (byColumn ? [index, line] : [line, index])).filter(
        (square) => placesBeforeTest || isSafe(square),
      );
      if (descending) squares.reverse();
      if (methods.includes('visit')) meter.visit(line);
      for (const square of squares) {
        if (!meter.place(...square, reportsGuesses && square !== squares.at(-1))) return false;
        if (isSafe(square) && !fillLine([...queens, square], line + 1)) return false;
        if (methods.includes('undo')) meter.undo(square[0]);
      }
      return true;
    };
    fillLine([], 0);
  };
}

test.each([
  [[]],
  [['visit']],
  [['undo']],
  [['visit', 'undo']],
])('a plugin that calls %j has the steps of naive', async (methods) => {
  const { events, nodes, guesses } = await trace({ queens: 6 }, { all: true });
  expect(traceAsPlugin(createSearch({ methods }), 6)).toMatchObject({
    events: methods.includes('visit') ? events : omitRejections(events),
    nodes,
    guesses,
    solutions: 4,
    end: 'exhausted',
  });
});

test.each([
  { byColumn: true },
  { byColumn: true, reportsGuesses: false },
  { placesBeforeTest: true },
  { placesBeforeTest: true, reportsGuesses: false },
  { descending: true },
])('the inferred undo steps equal the reported ones: %j', (options) => {
  for (const n of [4, 5, 6, 8]) {
    for (const solutions of [1, Infinity]) {
      const reported = traceAsPlugin(createSearch({ ...options, methods: ['undo'] }), n, { solutions });
      expect(traceAsPlugin(createSearch(options), n, { solutions })).toEqual(reported);
    }
  }
});

test('a truncated trace of a plugin is a prefix of the full trace', () => {
  const { events } = traceAsPlugin(createSearch({}), 4);
  for (let steps = 1; steps <= events.length; steps++) {
    expect(traceAsPlugin(createSearch({}), 4, { steps })).toMatchObject({
      events: events.slice(0, steps),
      end: steps < events.length ? 'cut' : 'exhausted',
    });
  }
});

test('a skipped value that violates no constraint is not a rejection', () => {
  const search = (_, meter) => {
    meter.visit(0);
    meter.place(0, 1, false);
  };
  expect(traceAsPlugin(search, 4).events).toEqual([
    { event: 'place', row: 1, column: 2 },
    { event: 'undo', row: 1, column: 2 },
  ]);
});

test.each([
  [(meter) => meter.place(4, 0, false), 'meter.place: slot must be an integer from 0 to 3; received 4'],
  [(meter) => meter.place(1, 'a', false), 'meter.place: value must be an integer from 0 to 3; received a'],
  [
    (meter) => meter.solution([0, 1, 2, 3]),
    'invalid solution: [0, 1, 2, 3] is not the 0-based columns of 4 non-attacking queens',
  ],
])('a misused meter ends the trace with an error (%#)', (callMeter, error) => {
  const search = (_, meter) => meter.place(0, 0, true) && callMeter(meter);
  expect(traceAsPlugin(search, 4)).toMatchObject({ events: [{ event: 'place' }], solutions: 0, end: 'error', error });
});

test('a search that ignores the meter is stopped at the step limit', () => {
  const search = (_, meter) => {
    for (;;) meter.place(0, 0, true);
  };
  expect(traceAsPlugin(search, 4, { steps: 9 })).toMatchObject({ nodes: 5, end: 'cut' });
});

test('the example sudoku plugin, which calls neither visit nor undo, has the steps of naive', async () => {
  const subject = { sudoku: formatGrid(createUniquePuzzle(3).puzzle) };
  const expected = await trace(subject, { all: true });
  const actual = await trace(subject, { all: true, plugins: [join(ROOT, 'examples/plugins/first-empty.ts')] });
  expect(actual).toEqual({ ...expected, strategy: 'first-empty', events: omitRejections(expected.events) });
});

test.each([
  ['throw new Error("bad\\x1bindex")', 1, /Failed after 1 step: .*bad\\u001bindex/],
  ['for (;;);', 3, /Timed out after 1 step/],
])('the steps before `%s` are written', async (statement, code, message) => {
  const cwd = createPluginDirectory(`console.log('log'); meter.place(0, 1, true); ${statement}`);
  const result = await runCli(
    ['trace', 'queens', '4', '--plugin', 'mine.js', '--timeout', '500ms', '--format', 'jsonl', '-q'],
    { cwd },
  );
  expect(result).toMatchObject({
    code,
    stdout: '{"event":"place","row":1,"column":2}\n',
    stderr: expect.stringMatching(message),
  });
});

test('SIGINT ends a plugin that hangs', async () => {
  const cwd = createPluginDirectory("process.getBuiltinModule('fs').writeSync(2, 'started'); for (;;);");
  const { child, output, done } = spawnCli(['trace', 'queens', '4', '--plugin', 'mine.js', '--timeout', 'none'], {
    cwd,
  });
  await vi.waitFor(() => expect(output.stderr).toContain('started'), 20_000);
  child.kill('SIGINT');
  expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining('interrupted') });
});

test('a plugin is rejected for another problem, with all if it is firstOnly, and as the output', async () => {
  const file = join(createPluginDirectory('', 'firstOnly: true,'), 'mine.js');
  const [plugins, source] = [[file], readFileSync(file, 'utf8')];
  await expect(trace({ sudoku: '1.3434.2214343.1' }, { plugins })).rejects.toThrow('no plugin for sudoku');
  await expect(trace({ queens: 4 }, { plugins, all: true })).rejects.toThrow('finds only a first solution');
  await expect(trace({ queens: 4 }, { plugins, output: file })).rejects.toThrow('it is also the input');
  expect(readFileSync(file, 'utf8')).toBe(source);
});
