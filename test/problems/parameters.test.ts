import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listPlaceholders, substituteParameters } from '../../src/commands/benchmark/external/placeholders.ts';
import { expandSweep, formatVariantName, matchesVariantName, parseSweep } from '../../src/problems/parameters.ts';

const DEFAULTS = { a: 0, b: 0, flag: false, text: '' };
const expand = (sweep) => expandSweep(parseSweep(sweep), DEFAULTS);

test('the cross product is named in alphabetical order, with values of the declared types', () => {
  expect(expand({ b: '1..2', a: '0.5, -1,0.50' }).map((values) => formatVariantName('mine', values))).toEqual([
    'mine[a=0.5;b=1]',
    'mine[a=0.5;b=2]',
    'mine[a=-1;b=1]',
    'mine[a=-1;b=2]',
  ]);
  expect(expand({ flag: 'true', text: '007,x\\,y' })).toEqual([
    { flag: true, text: '007' },
    { flag: true, text: 'x,y' },
  ]);
  expect(expand({ text: ['1..3'], undeclared: '1,2' })).toEqual([{ text: '1..3' }]);
});

test.each([
  [{ a: '1..17', b: '1..16' }, 'a x b has 272 combinations; the limit is 256'],
  [{ a: '1..1000000000' }, 'a has 1,000,000,000 combinations'],
  [{ a: '8..1' }, 'ascending integer range'],
  [{ text: '0.1..0.5' }, 'ascending integer range'],
  [{ a: '1,,2' }, 'empty value'],
  [{ a: [] }, 'no values'],
  [{ a: 'two' }, 'a must be a finite number'],
  [{ flag: 1 }, 'flag must be true or false'],
  [{ 'a b': 1 }, 'name "a b" must be'],
])('%j is rejected', (sweep, message) => {
  expect(() => expand(sweep)).toThrow(message);
});

test('distinct values have distinct names without commas, which their base name selects', () => {
  const text = fc.string({ unit: fc.constantFrom(...'b=;,%2C]') });
  const property = fc.property(text, text, text, text, (a, b, otherA, otherB) => {
    const name = formatVariantName('mine', { a, b });
    expect(name === formatVariantName('mine', { a: otherA, b: otherB })).toBe(a === otherA && b === otherB);
    expect(name).not.toContain(',');
    expect([matchesVariantName('mine', name), matchesVariantName('min', name)]).toEqual([true, false]);
  });
  fc.assert(property, { seed: 1 });
});

test('a value reaches the command as one word of text, inside any quotes', () => {
  const template = `printf '%s|' {x} "<{x}>" '<{x}>' "it's"{x} '\\'{x} \\"{x}`;
  const value = fc.string({ unit: fc.constantFrom(...' \n\'"\\*;a', '$(echo b)', '`echo b`', '$HOME', '{n}', '$&') });
  const property = fc.property(value, (x) => {
    const { command, environment } = substituteParameters(template, { x });
    const output = execFileSync('/bin/sh', ['-c', command], { env: environment, encoding: 'utf8' });
    expect(output).toBe(`${x}|<${x}>|<${x}>|it's${x}|\\${x}|"${x}|`);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('reserved placeholders and shell variables are not parameters', () => {
  expect(listPlaceholders(`solver {n} {input} $\{HOME} {depth}`)).toEqual(['depth']);
});
