// A source for a grid literal passed instead of a file path.
import { formatGrid } from '../../sudoku/symbols.ts';
import { UsageError } from '../../util/errors.ts';
import type { PuzzleSource, ReadOptions } from '../types.ts';
import { packGrids } from './grids.ts';
import { rejectColumnOptions } from './text/layout/options.ts';

export function createLiteralSource(text: string, options: ReadOptions): PuzzleSource {
  rejectColumnOptions(options, 'a grid given as an argument has none');
  const { rows, layout } = packGrids([text], options);
  const error = rows.unreadable.get(0);
  if (error) throw new UsageError(`the argument is neither a file nor a grid: ${error}`, { code: 'invalid-input' });
  const cells = formatGrid(rows.batch.cells, layout.symbols);
  const selection = { fieldIndices: [0], gridFieldCount: 1, puzzle: { index: 0, path: [] }, kept: [] };
  return {
    name: 'argument',
    layout: { ...layout, options: { symbols: layout.symbols }, format: { kind: 'json', keys: ['grid'], selection } },
    async *readChunks() {
      yield { bytes: new TextEncoder().encode(JSON.stringify({ grid: cells })), firstLine: 1, endLine: 2 };
    },
    getProgress: () => 1,
    getDigest: () => ({ bytes: text.length, sha256: process.getBuiltinModule('node:crypto').hash('sha256', text) }),
    close: async () => {},
  };
}
