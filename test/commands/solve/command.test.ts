import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTemporaryDirectory, parseCsvRows, runCli } from '../../support/command.ts';
import { countGridClues, findReferenceSolutions, formatGrid, isSolution, parseGrid } from '../../support/puzzles.ts';
import {
  CONFLICTING,
  createGridWithoutDigits,
  createPuzzleLines,
  EMPTY,
  joinLines,
  MULTIPLE,
  UNIQUE,
  UNSOLVABLE,
} from './samples.ts';

const [FIRST, SECOND, THIRD] = UNIQUE;

async function runSolve(text, ...words) {
  const run = await runCli(['solve', 'in.csv', ...words], { cwd: createTemporaryDirectory({ 'in.csv': text }) });
  return {
    ...run,
    get rows() {
      return parseCsvRows(run.stdout);
    },
  };
}

describe('rows', () => {
  const mixed = joinLines(
    '# a comment',
    FIRST.puzzle,
    MULTIPLE,
    UNSOLVABLE,
    CONFLICTING,
    SECOND.puzzle.slice(1),
    THIRD.puzzle,
  );

  test('each puzzle gets a row with its line and status, and a bad row costs only itself', async () => {
    const { code, stdout, stderr, rows } = await runSolve(mixed);
    expect(stdout.split('\n').slice(0, 2)).toEqual([
      'line,puzzle,solution,status,note',
      `2,${FIRST.puzzle},${FIRST.solution},unique,`,
    ]);
    expect(rows.map(({ line, status }) => `${line} ${status}`).join()).toBe(
      '2 unique,3 multiple,4 unsolvable,5 invalid,6 unreadable,7 unique',
    );
    expect(isSolution(parseGrid(MULTIPLE), parseGrid(rows[1].solution))).toBe(true);
    expect(rows.slice(2, 5).map(({ solution }) => solution)).toEqual(['', '', '']);
    expect(rows[3].note).toBe(`${CONFLICTING[0]} appears twice in row 1 (r1c1 and r1c2)`);
    expect(rows[4].note).toContain('80');
    expect(stderr).toContain('2 unique, 1 multiple, 1 unsolvable, 1 invalid, 1 unreadable');
    expect(code).toBe(3);
  });

  test('--first does not examine uniqueness', async () => {
    const { code, rows } = await runSolve(joinLines(FIRST.puzzle, MULTIPLE, UNSOLVABLE), '--first');
    expect([code, ...rows.map(({ status }) => status)]).toEqual([0, 'solved', 'solved', 'unsolvable']);
  });

  test('--count counts up to its limit, and says when it got there', async () => {
    const known = findReferenceSolutions(parseGrid(MULTIPLE), undefined, 100).length;
    const { rows } = await runSolve(joinLines(MULTIPLE, EMPTY, FIRST.puzzle, UNSOLVABLE), '--count', '100');
    expect(rows.map(({ solutions, note }) => [solutions, note])).toEqual([
      [String(known), ''],
      ['100', 'at least 100'],
      ['1', ''],
      ['0', ''],
    ]);
  });

  test.each([
    ['--max-nodes', '50'],
    ['--timeout', '20ms'],
  ])('%s gives gave-up, with no count', async (...limit) => {
    const { code, rows } = await runSolve(joinLines(EMPTY), '--count', '1e12', ...limit);
    expect([code, rows[0].status, rows[0].solutions]).toEqual([3, 'gave-up', '']);
  });

  test('JSON Lines has numbers and nulls, and the columns in their order', async () => {
    const { stdout } = await runSolve(
      joinLines(FIRST.puzzle, 'x'.repeat(79)),
      '--stats',
      '--blank',
      '0',
      '--format',
      'jsonl',
    );
    const [good, bad] = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(Object.keys(good).join()).toBe('line,puzzle,solution,status,clues,nodes,guesses,note');
    expect(good).toMatchObject({
      line: 1,
      puzzle: FIRST.puzzle.replaceAll('.', '0'),
      clues: countGridClues(parseGrid(FIRST.puzzle)),
      note: null,
    });
    expect(bad).toMatchObject({ line: 2, puzzle: null, solution: null, status: 'unreadable', nodes: null });
  });

  test('a grid as an argument is drawn, and records nothing', async () => {
    const cwd = createTemporaryDirectory();
    const { stdout } = await runCli(['solve', '12.434.221.343.1', '--format', 'grid'], { cwd });
    expect(stdout).toBe(
      joinLines('# line 1: unique', '1 2 | 3 4', '3 4 | 1 2', '----+----', '2 1 | 4 3', '4 3 | 2 1', ''),
    );
    expect(readdirSync(cwd)).toEqual([]);
  });

  test.each(['csv', 'jsonl', 'grid'])('%s output reads back as input', async (format) => {
    const { stdout } = await runSolve(createPuzzleLines(5), '--format', format, '--stats');
    const { code, stdout: again } = await runCli(['solve', '-'], { input: stdout });
    expect([code, ...parseCsvRows(again).map(({ solution }) => solution)]).toEqual([
      0,
      ...UNIQUE.slice(0, 5).map(({ solution }) => solution),
    ]);
  });

  test('output and counters are the same for any number of workers', async () => {
    const text = createPuzzleLines(20_000);
    const [one, three] = await Promise.all(['1', '3'].map((workers) => runSolve(text, '--stats', '-j', workers)));
    expect(one.stdout.split('\n').at(-2)).toContain(
      `20000,${UNIQUE[19_999 % 24].puzzle},${UNIQUE[19_999 % 24].solution}`,
    );
    expect(three.stdout === one.stdout).toBe(true);
  });

  test('several inputs share their columns', async () => {
    const cwd = createTemporaryDirectory({
      'a.csv': joinLines('id,puzzle,solution', `7,${FIRST.puzzle},${FIRST.solution}`),
      'b.csv': joinLines('puzzle,ID,level', `${SECOND.puzzle},8,hard`),
    });
    const { stdout } = await runCli(['solve', 'a.csv', 'b.csv', '--keep', 'all'], { cwd });
    expect(parseCsvRows(stdout)).toMatchObject([
      { file: 'a.csv', solution: FIRST.solution, verdict: 'correct', id: '7', level: '' },
      { file: 'b.csv', solution: SECOND.solution, verdict: '', id: '8', level: 'hard' },
    ]);
  });
});

describe('--all', () => {
  const puzzle = createGridWithoutDigits(4).fill(0, 0, 18);
  const known = findReferenceSolutions(puzzle, undefined, 1e6).map((grid) => formatGrid(grid));

  test.each(['simd', 'dlx'])('%s gives every solution once', async (strategy) => {
    expect(known.length).toBeGreaterThan(1024);
    const { rows, stderr } = await runSolve(
      joinLines(UNSOLVABLE, formatGrid(puzzle), FIRST.puzzle),
      '--all',
      '-s',
      strategy,
    );
    expect(
      rows
        .slice(1, -1)
        .map(({ solution }) => solution)
        .sort(),
    ).toEqual(known.toSorted());
    expect([rows[0].status, rows[1].status, rows.at(-1).status]).toEqual(['unsolvable', 'multiple', 'unique']);
    expect(stderr).toMatch(/^3 puzzles .*: 1 unique, 1 multiple, 1 unsolvable$/m);
  });

  test('a limit ends the list with a gave-up row, at the same place for any number of workers', async () => {
    const [one, two] = await Promise.all(
      ['1', '2'].map((workers) =>
        runSolve(joinLines(EMPTY, FIRST.puzzle), '--all', '--max-nodes', '600000', '-j', workers),
      ),
    );
    const statuses = one.rows.map(({ status }) => status);
    expect([one.code, statuses[0], ...statuses.slice(-2)]).toEqual([3, 'multiple', 'gave-up', 'unique']);
    expect(two.stdout === one.stdout).toBe(true);
  });
});

describe('supplied answers', () => {
  const [one, other] = findReferenceSolutions(parseGrid(MULTIPLE)).map((grid) => formatGrid(grid));
  const blank = SECOND.puzzle.indexOf('.');
  const oneCellWrong = [...SECOND.solution].with(blank, SECOND.solution[blank] === '1' ? '2' : '1').join('');
  const text = joinLines(
    'puzzle,guess',
    `${MULTIPLE},${one}`,
    `${MULTIPLE},${other}`,
    `${SECOND.puzzle},${oneCellWrong}`,
    `${SECOND.puzzle},123`,
    `${SECOND.puzzle},`,
  );

  test('any valid completion is correct, and the summary scores them all', async () => {
    const { code, rows, stderr } = await runSolve(text, '--answers', 'guess');
    expect([code, ...rows.map(({ verdict }) => verdict)]).toEqual([
      0,
      'correct',
      'correct',
      'wrong',
      'malformed',
      'missing',
    ]);
    const blanks = 81 - countGridClues(parseGrid(SECOND.puzzle));
    const share = Math.floor((10_000 * (36 + blanks - 1)) / (36 + 3 * blanks)) / 100;
    expect(stderr).toContain(`accuracy 40% (2 correct, 1 wrong, 1 malformed, 1 missing); cell accuracy ${share}%`);
  });

  test('--strict passes only unique puzzles with correct answers', async () => {
    const runs = [`${FIRST.puzzle},${FIRST.solution}`, `${FIRST.puzzle},${SECOND.solution}`, `${MULTIPLE},${one}`];
    const codes = await Promise.all(
      runs.map(async (row) => (await runSolve(joinLines('puzzle,solution', row), '--strict')).code),
    );
    expect(codes).toEqual([0, 1, 1]);
  });
});

describe('kept text', () => {
  const values = ['=1+1', '-1.5', '@x', 'a,"b"', 'é\u001b[2J', 'back\\slash', 'plain'];
  const text = joinLines(
    'status,puzzle',
    values.map((value) => `"${value.replaceAll('"', '""')}",${FIRST.puzzle}`),
  );

  test('is inert in a spreadsheet and a terminal', async () => {
    const { rows } = await runSolve(text, '--keep', 'status');
    expect(rows.map((row) => row.input_status)).toEqual([
      "'=1+1",
      '-1.5',
      "'@x",
      'a,"b"',
      'é\\u001b[2J',
      'back\\slash',
      'plain',
    ]);
    expect((await runSolve(text, '--keep', 'status', '--format', 'grid')).stdout).not.toContain('\u001b');
  });

  test('is unchanged in JSON Lines', async () => {
    const { stdout } = await runSolve(text, '--keep', 'status', '--format', 'jsonl');
    expect(stdout).not.toContain('\u001b');
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).input_status),
    ).toEqual(values);
  });
});

test('two runs at once each record their timings, counters and input hash', async () => {
  const cwd = createTemporaryDirectory({ 'in.csv': joinLines('1.3434.221.343.1') });
  await Promise.all([1, 2].map(() => runCli(['solve', 'in.csv', '-s', 'naive'], { cwd })));
  const files = readdirSync(join(cwd, 'results'));
  expect(files).toHaveLength(2);
  const [header, run, end] = readFileSync(join(cwd, 'results', files[0]), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(header).toMatchObject({ format: 1, verb: 'solve', machine: { node: process.versions.node } });
  expect(run).toMatchObject({
    workload: 'in.csv',
    work: hash('sha256', '1.3434.221.343.1\n'),
    strategy: 'naive',
    solved: 1,
    nodes: 4,
    guesses: 0,
  });
  expect(end.type).toBe('end');
});

test.each([
  [['missing.csv'], 'missing.csv'],
  [['in.csv', 'missing.csv'], 'missing.csv'],
  [['in.csv', '-s', 'quick'], 'unknown strategy "quick"'],
  [['in.csv', '-j', 'abc'], 'must be an integer'],
  [['in.csv', '--count', '1'], 'at least 2'],
  [['in.csv', '--first', '--all'], 'mutually exclusive'],
  [['in.csv', '--blank', '='], '--blank'],
  [['in.csv', '--timeout', '5'], 'unit'],
  [['1.3434.221.343.1', '-s', 'simd'], 'only 9x9'],
  [['-', '--resume'], '--resume is not possible'],
  [[], 'name a file'],
])('solve %j is refused in one line, and nothing is written', async (words, cause) => {
  const cwd = createTemporaryDirectory({ 'in.csv': createPuzzleLines(1) });
  const { code, stdout, stderr } = await runCli(['solve', ...words, '-o', 'out.csv'], {
    cwd,
    input: createPuzzleLines(1),
  });
  expect([code, stdout, stderr.trimEnd().split('\n').length]).toEqual([2, '', 1]);
  expect(stderr).toContain(cause);
  expect(readdirSync(cwd)).toEqual(['in.csv']);
});
