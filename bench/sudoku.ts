// Times one strategy alone, on this thread, over every puzzle of each file. Build first.
//   node bench/sudoku.ts FILE... [--strategy simd] [--first] [--shuffle SEED] [--save FILE]
// `--save` writes the timed puzzles, one per line, so that another solver can be timed on the same input.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { decodeChunk } from '../src/io/readers/text/reader.ts';
import { openSource } from '../src/io/source.ts';
import { formatGrids } from '../src/io/writers/columns-kernel.ts';
import { BUILT_IN_STRATEGIES, resolveSudokuStrategy } from '../src/problems/strategy-registry.ts';
import { UNLIMITED } from '../src/search/limits.ts';
import { checkSolutions } from '../src/sudoku/checker.ts';
import type { Batch } from '../src/sudoku/strategy.ts';
import { DEFAULT_SYMBOLS } from '../src/sudoku/symbols.ts';
import { shuffleBatch } from '../src/sudoku/symmetry.ts';
import { Random } from '../src/util/random.ts';
import { printHeader, printRow } from './processes.ts';

const MIN_PASS_COUNT = 3;
const MIN_DURATION_MS = 1000;

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    strategy: { type: 'string', default: 'auto' },
    first: { type: 'boolean' },
    shuffle: { type: 'string' },
    save: { type: 'string' },
  },
});

async function readBatch(file: string): Promise<Batch> {
  const source = await openSource(file, {});
  const parts: Uint8Array[] = [];
  let count = 0;
  for await (const chunk of source.readChunks()) {
    const [{ batch, unreadable }, ...otherRuns] = decodeChunk(chunk, source.layout);
    assert.equal(otherRuns.length, 0, `${file} has several sizes or alphabets`);
    assert.equal(unreadable.size, 0, `${file} has unreadable rows`);
    parts.push(new Uint8Array(batch.cells));
    count += batch.count;
  }
  await source.close();
  const batch = { box: source.layout.box, count, cells: Buffer.concat(parts) };
  return options.shuffle === undefined ? batch : shuffleBatch(batch, new Random(Number(options.shuffle)));
}

printHeader(['File', 'Puzzles', 'Unique', 'Nodes', 'Guesses', 'µs per puzzle']);
for (const file of files) {
  const batch = await readBatch(file);
  const size = batch.box[0] * batch.box[1];
  if (options.save) {
    writeFileSync(
      options.save,
      formatGrids(batch.cells, `.${DEFAULT_SYMBOLS}`).replace(new RegExp(`.{${size * size}}`, 'g'), '$&\n'),
    );
  }
  const strategy = resolveSudokuStrategy(BUILT_IN_STRATEGIES, { strategy: options.strategy }, size);
  const limits = { ...UNLIMITED, solutions: options.first ? 1 : 2 };
  let minDurationMs = Infinity;
  for (
    let pass = 0, loopStart = performance.now();
    pass < MIN_PASS_COUNT || performance.now() - loopStart < MIN_DURATION_MS;
    pass++
  ) {
    const start = performance.now();
    strategy.solve(batch, limits);
    minDurationMs = Math.min(minDurationMs, performance.now() - start);
  }
  const { found, grids, nodes, guesses } = strategy.solve(batch, limits);
  assert.ok(
    checkSolutions(batch, grids).every((isValid, index) => isValid || found[index] === 0),
    'a solution is wrong',
  );
  const formatMean = (values: Float64Array): string =>
    (values.reduce((sum, value) => sum + value) / batch.count).toFixed(1);
  const unique = options.first ? '' : found.filter((count) => count === 1).length;
  printRow([
    basename(file),
    batch.count,
    unique,
    formatMean(nodes),
    formatMean(guesses),
    ((minDurationMs * 1000) / batch.count).toPrecision(3),
  ]);
}
