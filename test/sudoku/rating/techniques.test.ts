// Each position is an empty grid without some candidates. "12@r15c3" means the digits 1 and 2 in r1c3 and r5c3.
import { expect, test } from 'vitest';
import { LEVELS } from '../../../src/sudoku/rating/levels.ts';
import { parseGrid } from '../../support/puzzles.ts';
import { kernel, loadPuzzle, MAX_LEVEL } from './support.ts';

const ALL_CANDIDATES = parseCandidates('123456789@r123456789c123456789');
const findLevel = (technique) => LEVELS.findIndex((level) => level.technique === technique);

function parseCandidates(text) {
  return [...text.matchAll(/(\d+)@r(\d+)c(\d+)/g)]
    .flatMap(([, digits, rows, columns]) =>
      [...digits].flatMap((digit) =>
        [...rows].flatMap((row) => [...columns].map((column) => `${digit}@r${row}c${column}`)),
      ),
    )
    .sort();
}

function getCellAndDigit(candidate) {
  return [9 * (candidate[3] - 1) + (candidate[5] - 1), candidate[0] - 1];
}

/** `only` lists all candidates of its cells, and `without` lists candidates to remove. */
function loadPosition({ givens = '', only = '', without = '' }) {
  loadPuzzle(parseGrid(givens.padEnd(81, '.')));
  const kept = parseCandidates(only);
  const excluded = ALL_CANDIDATES.filter(
    (candidate) => !kept.includes(candidate) && kept.some((other) => other.slice(1) === candidate.slice(1)),
  );
  for (const candidate of [...excluded, ...parseCandidates(without)])
    kernel.eliminateCandidate(...getCellAndDigit(candidate));
}

const getCandidates = () => ALL_CANDIDATES.filter((candidate) => kernel.isCandidate(...getCellAndDigit(candidate)));
const getPlacements = () => ALL_CANDIDATES.filter((candidate) => kernel.isPlaced(...getCellAndDigit(candidate)));

test.each([
  ['last-value', 1.0, { givens: '12345678' }, '9@r1c9'],
  ['hidden-single-box', 1.2, { without: '1@r1c23 1@r23c123' }, '1@r1c1'],
  ['hidden-single-line', 1.5, { without: '1@r1c23456789' }, '1@r1c1'],
  ['hidden-single-line', 1.5, { without: '9@r12345678c9' }, '9@r9c9'],
  ['direct-pointing', 1.7, { without: '1@r23c123 1@r2c56 1@r3c456' }, '1@r2c4'],
  ['direct-hidden-pair', 2.0, { without: '12@r1c2356789 3@r1c235689' }, '3@r1c7'],
  ['naked-single', 2.3, { only: '7@r5c5' }, '7@r5c5'],
  ['direct-hidden-triple', 2.5, { without: '123@r1c235689 4@r1c235679' }, '4@r1c8'],
])('%s (%d) is the easiest step in %j, and places %s', (technique, rating, position, expected) => {
  loadPosition(position);
  const givens = getPlacements();
  expect(LEVELS[kernel.applyEasiestStep(MAX_LEVEL)]).toMatchObject({ technique, rating });
  expect(getPlacements().filter((placement) => !givens.includes(placement))).toEqual([expected]);
});

test('direct-claiming places a digit that direct-pointing from the third box places first', () => {
  for (const technique of ['direct-claiming', 'direct-pointing']) {
    loadPosition({ without: '1@r1c456789 1@r2c56789' });
    expect(kernel.applyTechnique(findLevel(technique))).toBe(1);
    expect(getPlacements()).toEqual(['1@r2c4']);
  }
});

test('two pointing patterns do not combine into a direct-pointing step', () => {
  loadPosition({ without: '1@r23c123 1@r13c456 1@r3c89' });
  expect(kernel.applyTechnique(findLevel('direct-pointing'))).toBe(0);
});

function applyEliminationStep() {
  const candidates = getCandidates();
  const level = LEVELS[kernel.applyEasiestStep(MAX_LEVEL)];
  const remaining = new Set(getCandidates());
  return { ...level, eliminated: candidates.filter((candidate) => !remaining.has(candidate)) };
}

test.each([
  ['pointing', 2.6, { without: '1@r23c123' }, '1@r1c456789'],
  ['pointing', 2.6, { without: '9@r789c78' }, '9@r123456c9'],
  ['claiming', 2.8, { without: '1@r1c456789' }, '1@r23c123'],
  ['claiming', 2.8, { without: '9@r123456c9' }, '9@r789c78'],
  ['naked-pair', 3.0, { only: '12@r1c14' }, '12@r1c2356789'],
  ['x-wing', 3.2, { without: '1@r15c2346789' }, '1@r2346789c15'],
  ['x-wing', 3.2, { without: '9@r2345678c19' }, '9@r19c2345678'],
  ['hidden-pair', 3.4, { without: '19@r1c2345678' }, '2345678@r1c19'],
  ['naked-triple', 3.6, { only: '12@r1c1 23@r1c4 13@r1c7' }, '123@r1c235689'],
  ['swordfish', 3.8, { without: '1@r147c235689' }, '1@r235689c147'],
  ['hidden-triple', 4.0, { without: '123@r1c235689' }, '456789@r1c147'],
  ['xy-wing', 4.2, { only: '12@r1c1 13@r1c5 23@r5c1' }, '3@r5c5'],
  ['xyz-wing', 4.4, { only: '123@r1c1 13@r1c5 23@r2c2' }, '3@r1c23'],
])('%s (%d) is the easiest step in %j, and eliminates %s', (technique, rating, position, expected) => {
  loadPosition(position);
  expect(applyEliminationStep()).toMatchObject({ technique, rating, eliminated: parseCandidates(expected) });
});

test.each([
  ['type 1', 'unique-rectangle', 4.5, { only: '12@r12c1 12@r1c4' }, '12@r2c4'],
  ['type 2', 'unique-rectangle', 4.5, { only: '12@r12c1 123@r12c4' }, '3@r3456789c4 3@r123c56'],
  ['naked type 3', 'unique-rectangle', 4.6, { only: '12@r12c1 123@r1c4 124@r2c4 34@r5c4' }, '34@r346789c4'],
  ['hidden type 3', 'unique-rectangle', 4.5, { only: '12@r12c1', without: '12@r346789c4' }, '3456789@r5c4'],
  ['type 4', 'unique-rectangle', 4.5, { only: '12@r12c1', without: '1@r3456789c4' }, '2@r12c4'],
  ['six cells', 'unique-loop', 4.6, { only: '12@r12c1 12@r13c4 12@r2c7' }, '12@r3c7'],
  ['eight cells', 'unique-loop', 4.7, { only: '12@r1c14 12@r2c15 12@r4c47 12@r5c5' }, '12@r5c7'],
])('%s of %s (%d) is the easiest step once its naked pairs are applied', (_, technique, rating, position, expected) => {
  loadPosition(position);
  while (kernel.applyEasiestStep(findLevel('naked-pair')));
  expect(applyEliminationStep()).toMatchObject({ technique, rating, eliminated: parseCandidates(expected) });
});

test('a rectangle in four boxes is not a unique rectangle', () => {
  loadPosition({ only: '12@r14c1 12@r1c4' });
  while (kernel.applyEasiestStep(MAX_LEVEL));
  expect(getCandidates()).toEqual(expect.arrayContaining(parseCandidates('12@r4c4')));
});
