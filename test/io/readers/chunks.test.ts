import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Chunker } from '../../../src/io/readers/text/chunker.ts';
import { decodeChunk } from '../../../src/io/readers/text/reader.ts';
import { RecordScanner } from '../../../src/io/readers/text/record-scanner.ts';
import { openSource } from '../../../src/io/source.ts';
import { createTemporaryDirectory } from '../../support/command.ts';
import {
  formatAsSpreadsheet,
  formatWithBorders,
  listRows,
  PUZZLE_A,
  PUZZLE_B,
  PUZZLE_C,
  readInput,
  SOLUTION_A,
  splitText,
  writeInputFile,
} from './support.ts';

const PROPERTY_OPTIONS = { seed: 7, numRuns: 300 };
const bufferSizes = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1, maxLength: 8 });
const lineEnd = fc.constantFrom('\n', '\r\n', '\r');

async function detectSampleLayout(sample, options = {}) {
  return (await readInput(writeInputFile(sample), options)).layout;
}

/** Reads the text as if it arrived in buffers of the given `sizes`. */
function readInBuffers(text, layout, sizes) {
  const bytes = Buffer.from(text);
  const scanner = new RecordScanner();
  const chunker = new Chunker('text', scanner, layout);
  const rows = [];
  for (let offset = 0, bufferIndex = 0; offset < bytes.length; bufferIndex++) {
    const end = offset + sizes[bufferIndex % sizes.length];
    scanner.appendBytes(bytes.subarray(offset, end));
    offset = end;
    for (const chunk of chunker.readChunks(offset >= bytes.length)) {
      const chunkRows = listRows(decodeChunk(chunk, layout), layout);
      expect(chunkRows.every(({ line }) => line >= chunk.firstLine && line < chunk.endLine)).toBe(true);
      rows.push(...chunkRows);
    }
  }
  return rows;
}

test.each([',', ';', '\t'])('rows delimited by %j match csv-parse for any chunk boundaries', async (delimiter) => {
  const header = ['a', 'puzzle', 'solution', 'b'].join(delimiter);
  const layout = await detectSampleLayout(`${header}\n${['1', PUZZLE_A, SOLUTION_A, '2'].join(delimiter)}`, {
    keep: ['a', 'b'],
  });
  const quoteField = (text) => `"${text.replaceAll('"', '""')}"`;
  const anyText = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '"', delimiter, '\n', '\r\n', '\r'), maxLength: 6 });
  const bareText = fc.constantFrom('', 'a', ' a ', '5" tall', '"a"b', '"a" ', ' "a"', '""a');
  const text = fc.oneof(anyText.map(quoteField), bareText);
  const createGridArbitrary = (...grids) => fc.constantFrom(...grids, ...grids.map(quoteField));
  const record = fc.tuple(
    text,
    createGridArbitrary(PUZZLE_A, PUZZLE_B, PUZZLE_A.slice(1), `z${PUZZLE_B.slice(1)}`),
    createGridArbitrary(SOLUTION_A, '', '12'),
    text,
    lineEnd,
  );
  const checkRows = (records, sizes) => {
    const lines = records.map((fields) => fields.slice(0, 4).join(delimiter) + fields[4]);
    const options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], ltrim: true, relax_quotes: true };
    const expected = parse(lines.join(''), options).map(([a, puzzle, answer, b], index) => ({
      line: lines
        .slice(0, index)
        .join('')
        .split(/\r\n|\r|\n/).length,
      ...([PUZZLE_A, PUZZLE_B].includes(puzzle) ? { puzzle } : { error: expect.any(String) }),
      answer: { '': 'missing', 12: 'malformed' }[answer] ?? answer,
      kept: [a, b],
    }));
    expect(readInBuffers(lines.join(''), layout, sizes)).toEqual(expected);
  };
  fc.assert(fc.property(fc.array(record, { maxLength: 8 }), bufferSizes, checkRows), PROPERTY_OPTIONS);
});

test('valid and malformed blocks decode identically for any chunk boundaries', async () => {
  const layouts = [
    await detectSampleLayout(formatAsSpreadsheet(PUZZLE_A)),
    await detectSampleLayout(formatWithBorders(PUZZLE_A).replace(/^-.*/gm, '')),
  ];
  const grids = [PUZZLE_A, PUZZLE_B, '.'.repeat(9) + PUZZLE_C.slice(9)].flatMap((grid) => [
    formatAsSpreadsheet(grid),
    formatWithBorders(grid),
  ]);
  const part = fc.constantFrom(
    ...grids,
    ...grids,
    '',
    '# a',
    'Grid 1',
    ',,,,,,,,',
    '=====',
    '12',
    [...splitText(PUZZLE_A)[0]].join(),
  );
  const checkRows = (layout, parts, end, sizes) => {
    const text = parts.join('\n').replaceAll('\n', end);
    const readOutcome = (bufferSizes) => {
      try {
        return readInBuffers(text, layout, bufferSizes);
      } catch (error) {
        if (error.code !== 'invalid-input') throw error;
        return error.message;
      }
    };
    expect(readOutcome(sizes)).toEqual(readOutcome([text.length]));
  };
  const parts = fc.array(part, { maxLength: 20, size: 'max' });
  fc.assert(fc.property(fc.constantFrom(...layouts), parts, lineEnd, bufferSizes, checkRows), PROPERTY_OPTIONS);
});

test.each([
  ['lines', (grid) => `${grid}\r\n`, 1],
  ['JSON Lines', (grid) => `{"puzzle":"${grid}"}\n`, 1],
  ['stacked blocks', (grid) => `${splitText(grid).join('\n')}\n`, 9],
])('%s keep their order and line numbers over many chunks', async (_, formatPuzzle, linesPerGrid) => {
  const grids = Array.from({ length: 15_000 }, (_, index) => [PUZZLE_A, PUZZLE_B, PUZZLE_C][index % 3]);
  const text = grids.map(formatPuzzle).join('');
  for (const content of [text, gzipSync(text)]) {
    const { rows, source } = await readInput(writeInputFile(content));
    expect(rows).toHaveLength(grids.length);
    expect(
      rows.find(({ line, puzzle }, index) => line !== 1 + index * linesPerGrid || puzzle !== grids[index]),
    ).toBeUndefined();
    expect(source.getDigest().sha256).toBe(createHash('sha256').update(content).digest('hex'));
    expect(source.getProgress(1 + grids.length * linesPerGrid)).toBe(1);
  }
});

test('a chunk owns its memory, and decoding it is idempotent', async () => {
  const source = await openSource(writeInputFile(`${PUZZLE_A},"a ""b"""\n${PUZZLE_B},c\n`), { keep: ['2'] });
  const [chunk] = await Array.fromAsync(source.readChunks());
  const readKeptValues = () => listRows(decodeChunk(chunk, source.layout), source.layout).map(({ kept }) => kept[0]);
  expect(chunk.bytes.buffer.byteLength).toBe(chunk.bytes.length);
  expect([readKeptValues(), readKeptValues()]).toEqual([
    ['a "b"', 'c'],
    ['a "b"', 'c'],
  ]);
});

test.skipIf(process.platform === 'win32')('an open pipe yields each row as soon as it is written', async () => {
  const path = join(createTemporaryDirectory(), 'pipe');
  execFileSync('mkfifo', [path]);
  const pendingSource = openSource(path, {});
  const writer = await open(path, 'w');
  await writer.write(`puzzle\n${PUZZLE_A}\n${PUZZLE_B.slice(0, 40)}`);
  const source = await pendingSource;
  const chunks = source.readChunks()[Symbol.asyncIterator]();
  const readNextRows = async () => listRows(decodeChunk((await chunks.next()).value, source.layout), source.layout);
  expect(await readNextRows()).toEqual([{ line: 2, puzzle: PUZZLE_A }]);
  await writer.write(`${PUZZLE_B.slice(40)}\n`);
  expect(await readNextRows()).toEqual([{ line: 3, puzzle: PUZZLE_B }]);
  await source.close();
  await writer.close();
});
