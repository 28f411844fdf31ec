import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { solveFiles } from '../../../src/index.ts';
import { runCli } from '../../support/command.ts';
import { createMultiSolutionPuzzle, createPuzzleRows, createRandom, formatGrid } from '../../support/puzzles.ts';
import { createFiles, joinLines } from '../dataset/support.ts';

const ROWS = createPuzzleRows(4);
const PUZZLES = ROWS.map(({ puzzle }) => puzzle);
const [A, B, C, D] = ROWS.map(({ solution }) => solution);
const PUZZLE_FILE = joinLines(['puzzle,solution', ...ROWS.map(({ puzzle, solution }) => `${puzzle},${solution}`)]);
const countBlanks = (puzzle) => puzzle.split('.').length - 1;
const splitCells = (grid) => Array.from(grid, Number);
const joinJsonLines = (values) => joinLines(values.map((value) => JSON.stringify(value)));

/** The solution with its first blank cell changed. */
function createWrongAnswer({ puzzle, solution }) {
  const index = puzzle.indexOf('.');
  return `${solution.slice(0, index)}${(Number(solution[index]) % 9) + 1}${solution.slice(index + 1)}`;
}
const WRONG_C = createWrongAnswer(ROWS[2]);

async function scoreFile(content, options = {}, puzzleText = PUZZLE_FILE) {
  const { getPath, readRows } = createFiles({ 'in.csv': puzzleText, answers: content });
  const summary = await solveFiles([getPath('in.csv')], {
    answersFile: getPath('answers'),
    output: getPath('out.csv'),
    ...options,
  });
  return { summary, rows: readRows('out.csv'), verdicts: readRows('out.csv').map(({ verdict }) => verdict) };
}

describe('answersFile', () => {
  const ANSWERS = [A, 'I cannot solve this', WRONG_C, D];
  const drawGrid = (grid) => grid.replace(/.{9}/g, (row) => `${[...row].join(' ')}\n`);
  const cellNames = Array.from({ length: 81 }, (_, cell) => `c${cell}`);

  test.each([
    ['lines', joinLines(ANSWERS)],
    ['a header', joinLines(['prediction', ...ANSWERS])],
    ['a header that the option names', joinLines(['my run', ...ANSWERS]), { answers: 'my run' }],
    ['an empty line', joinLines([A, '', WRONG_C, D])],
    ['a comment', joinLines([A, '# timeout', WRONG_C, D])],
    ['CRLF, a byte-order mark and surplus empty lines', `\ufeff${ANSWERS.join('\r\n')}\r\n\r\n\r\n`],
    ['no final line end', ANSWERS.join('\n')],
    ['gzip', gzipSync(joinLines(ANSWERS))],
    ['prose', joinLines([`Sure, ${A}`, 'Sorry, no', `Well, ${WRONG_C}`, `${D}, as requested`])],
    ['ids without a header', joinLines(ANSWERS.map((answer, id) => `${id},${answer}`))],
    ['a pandas index', joinLines([',0', ...ANSWERS.map((answer, id) => `${id},${answer}`)])],
    ['puzzles without a header', joinLines(ANSWERS.map((answer, row) => `${PUZZLES[row]}\t${answer}`))],
    ['a solution column', joinLines(['solution,prediction', `${A},${A}`, B, `${C},${WRONG_C}`, `${D},${D}`])],
    ['a column number', joinLines(ANSWERS.map((answer) => `${answer};${A}`)), { answers: 1 }],
    ['quoted drawings', joinLines(['id,response', ...ANSWERS.map((answer, id) => `${id},"So:\n${drawGrid(answer)}"`)])],
    ['a cell in each field', joinLines([cellNames, splitCells(A), 'error', splitCells(WRONG_C), splitCells(D)])],
    ['a list on each line', joinJsonLines([splitCells(A), [1, 2], splitCells(WRONG_C), splitCells(D)])],
    [
      'nested JSON Lines',
      joinJsonLines(ANSWERS.map((text) => ({ model: 'm1', solution: A, result: { output: text } }))),
    ],
    ['truncated JSON', joinJsonLines(ANSWERS.map((answer) => ({ answer }))).replace('this"}', B)],
    ['a JSON list of strings', JSON.stringify(ANSWERS, null, 2)],
    ['a JSON list of arrays', JSON.stringify([splitCells(A), [1, 2], splitCells(WRONG_C), splitCells(D)])],
    ['a JSON list of objects', JSON.stringify(ANSWERS.map((prediction, id) => ({ id, prediction })))],
    ['a wrapped JSON list', JSON.stringify({ predictions: ANSWERS })],
  ])('pairs every record of a file with %s', async (_, content, options = {}) => {
    expect((await scoreFile(content, options)).verdicts).toEqual(['correct', 'malformed', 'wrong', 'correct']);
  });

  test.each(['No answer', 'no_solution', '', 'error'])('a first line "%s" is a record', async (line) => {
    const { verdicts } = await scoreFile(joinLines([line, B, C, D]));
    expect(verdicts).toEqual(['malformed', 'correct', 'correct', 'correct']);
  });

  test('scores a file that holds no grid, and never its solution column instead', async () => {
    expect((await scoreFile('no\n'.repeat(4))).summary.accuracy).toBe(0);
    const { summary, verdicts } = await scoreFile(`solution,response\n${A},no\n${B},no\n${C},\n${D},no\n`);
    expect([summary.answerColumn, ...verdicts]).toEqual(['response', 'malformed', 'malformed', 'missing', 'malformed']);
  });

  test('reads a Parquet file, with a record that holds no grid', async () => {
    const lines = ANSWERS.map((answer, row) => `${PUZZLES[row]},${answer}`);
    const { getPath } = createFiles({ 'in.csv': joinLines(['puzzle,prediction', ...lines]) });
    await solveFiles([getPath('in.csv')], { keep: ['prediction'], output: getPath('answers.parquet') });
    const { verdicts } = await scoreFile('', { answersFile: getPath('answers.parquet') });
    expect(verdicts).toEqual(['correct', 'malformed', 'wrong', 'correct']);
  });

  test('an unreadable puzzle consumes its answer, and each answer has the size of its puzzle', async () => {
    const [small] = createPuzzleRows(1, { box: [2, 3] });
    const puzzles = joinLines(['puzzle', PUZZLES[0], PUZZLES[1].slice(1), small.puzzle, PUZZLES[3]]);
    const { verdicts } = await scoreFile(joinLines([A, B, small.solution, D]), {}, puzzles);
    expect(verdicts).toEqual(['correct', '', 'correct', 'correct']);
  });

  test.each([
    ['', /has 0 records for 4 puzzles/],
    [joinLines([A, B, C]), /has 3 records for 4 puzzles/],
    [joinLines([A, '', B, C, D]), /has 5 records for 4 puzzles/],
    [joinLines(['run 7', A, B, C, D]), /if its first line is a header/],
    [joinLines([A, B, C, D].map((grid) => `${grid},${A}`)), /could be in any of 'column_1', 'column_2'/],
    [`id,prediction\n1,${A}\n2,"${B}\n`, /line 3: a quote is not closed/],
    [joinJsonLines([...Array(300).fill({ solution: A }), { prediction: A }]), /both 'solution' and 'prediction'/],
  ])('refuses file %# and writes nothing', async (content, message) => {
    const { directory, getPath } = createFiles({ 'in.csv': PUZZLE_FILE, answers: content });
    const options = { answersFile: getPath('answers'), output: getPath('out.csv'), summary: getPath('scores.json') };
    await expect(solveFiles([getPath('in.csv')], options)).rejects.toThrow(message);
    expect(readdirSync(directory).sort()).toEqual(['answers', 'in.csv']);
  });
});

test('pairs and groups across batches and inputs', async () => {
  const random = createRandom(1);
  const records = Array.from({ length: 12_000 }, () => {
    const row = ROWS[random(4)];
    const verdict = ['correct', 'wrong', 'malformed'][random(3)];
    const answer = { correct: row.solution, wrong: createWrongAnswer(row), malformed: 'no' }[verdict];
    return { ...row, verdict, answer, level: String(8 + random(3)) };
  });
  const { getPath, readRows } = createFiles({
    'a.csv': joinLines(['level,puzzle', ...records.slice(0, 11_000).map(({ level, puzzle }) => `${level},${puzzle}`)]),
    'b.jsonl': joinJsonLines(records.slice(11_000).map(({ level, puzzle }) => ({ puzzle, level: Number(level) }))),
    'answers.txt': joinLines(records.map(({ answer }) => answer)),
  });
  const options = { answersFile: getPath('answers.txt'), by: 'level', output: getPath('out.csv'), workers: 2 };
  const { groups } = await solveFiles([getPath('a.csv'), getPath('b.jsonl')], options);
  const rows = readRows('out.csv');
  expect(rows.map(({ verdict }) => verdict)).toEqual(records.map(({ verdict }) => verdict));
  expect(rows[0]).not.toHaveProperty('level');
  const expectedGroups = ['8', '9', '10'].map((value) => {
    const members = records.filter(({ level }) => level === value);
    const filterMembers = (expected) => members.filter(({ verdict }) => verdict === expected);
    const sumBlanks = (subset) => subset.reduce((sum, { puzzle }) => sum + countBlanks(puzzle), 0);
    const [correct, wrong] = [filterMembers('correct'), filterMembers('wrong')];
    const cellAccuracy = (sumBlanks([...correct, ...wrong]) - wrong.length) / sumBlanks(members);
    return { value, puzzles: members.length, accuracy: correct.length / members.length, cellAccuracy };
  });
  expect(groups).toMatchObject(expectedGroups);
});

describe('by', () => {
  const listGroups = ({ groups }) => groups.map(({ value, puzzles }) => [value, puzzles]);

  test.each([[['id']], [['difficulty', 'id']], ['all']])('prefers a difficulty column, with keep %j', async (keep) => {
    const lines = PUZZLES.map((puzzle, id) => `${id},${puzzle},${id === 1 ? 'easy' : 'hard'}`);
    const puzzles = joinLines(['id,puzzle,Difficulty', ...lines]);
    const { summary, rows } = await scoreFile(joinLines([A, B, C, D]), { by: 'difficulty', keep }, puzzles);
    expect(listGroups(summary).join(' ')).toBe('easy,1 hard,3');
    expect([rows[2].id, rows[2].Difficulty]).toEqual(['2', keep.length === 1 ? undefined : 'hard']);
  });

  test.each([{}, { first: true }, { all: true }])('computes the difficulty, with %j', async (options) => {
    const multiple = formatGrid(createMultiSolutionPuzzle(1));
    const puzzles = joinLines([`.${A.slice(1)}`, multiple, `..${B.slice(2)}`, PUZZLES[0].slice(1)]);
    const { summary, rows } = await scoreFile(joinLines([A, 'no', B, D]), { by: 'difficulty', ...options }, puzzles);
    expect(listGroups(summary).join(' ')).toBe('easy,2 unrated,1 unreadable,1');
    expect(summary.groups.map(({ accuracy }) => accuracy)).toEqual([1, 0, undefined]);
    expect(rows[0].solution).toBe(A);
  });

  test('refuses a column that the input lacks', async () => {
    await expect(scoreFile(A, { by: 'level' })).rejects.toThrow(/^by: .* has no column 'level'/);
    const drawing = PUZZLES[0].replace(/.{9}/g, '$&\n');
    await expect(scoreFile(A, { by: 'level' }, drawing)).rejects.toThrow(/^by names a column/);
  });
});

test.each([
  [{ summary: 'in.csv' }, 'invalid-output'],
  [{ summary: 'out.csv' }, 'invalid-output'],
  [{ summary: 'out.csv.checkpoint' }, 'invalid-output'],
  [{ summary: 'absent/scores.json' }, 'invalid-output'],
  [{ answersFile: 'answers', summary: 'answers' }, 'invalid-output'],
  [{ answersFile: 'answers', output: 'answers' }, 'invalid-output'],
  [{ answersFile: 'answers' }, 'conflicting-options', { resume: true }],
  [{}, 'conflicting-options', { by: 'clues', resume: true }],
])('refuses %j with %s, and changes no file', async (paths, code, options = {}) => {
  const files = { answers: joinLines([A, B, C, D]), 'in.csv': PUZZLE_FILE };
  const { directory, getPath, readText } = createFiles(files);
  const pathOptions = Object.entries({ output: 'out.csv', ...paths }).map(([key, name]) => [key, getPath(name)]);
  const run = solveFiles([getPath('in.csv')], { ...Object.fromEntries(pathOptions), ...options });
  await expect(run).rejects.toMatchObject({ code });
  expect(Object.fromEntries(readdirSync(directory).map((name) => [name, readText(name)]))).toEqual(files);
});

test('the command prints a table, writes the summary, and fails under --strict', async () => {
  const { directory, readText } = createFiles({ 'in.txt': joinLines([`.${A.slice(1)}`, `...${B.slice(3)}`]) });
  const flags = ['--answers-file', '-', '--by', 'clues', '--summary', 'scores.json', '--strict', '--no-record'];
  const { code, stderr } = await runCli(['solve', 'in.txt', ...flags], { cwd: directory, input: `${A}\nno\n` });
  expect(code).toBe(1);
  expect(stderr).toMatch(/clues +puzzles +correct +accuracy +cell accuracy\n78 +1 +0 +0% +0%\n80 +1 +1 +100% +100%\n/);
  expect(JSON.parse(readText('scores.json'))).toMatchObject({
    puzzles: 2,
    statuses: { unique: 2 },
    answerColumn: null,
    verdicts: { correct: 1, wrong: 0, malformed: 1, missing: 0 },
    accuracy: 0.5,
    cellAccuracy: 0.25,
    groups: [
      { value: '78', accuracy: 0 },
      { value: '80', accuracy: 1 },
    ],
  });
});
