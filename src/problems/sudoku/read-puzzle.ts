import { openSource } from '../../io/source.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import { describeConflict } from '../../sudoku/status.ts';
import type { Puzzle } from '../../sudoku/strategy.ts';
import { UsageError } from '../../util/errors.ts';
import type { TraceInputOptions } from '../definition.ts';

/** The input's first puzzle, or the one that starts on `line`. It reads no further than that. */
export async function readPuzzle(
  input: string,
  options: TraceInputOptions,
): Promise<{ puzzle: Puzzle; symbols: string }> {
  const { line, column, size, box, offset, onNotice, signal } = options;
  const source = await openSource(input, { column, size, box, offset, symbols: options.symbols });
  try {
    const isLiteral = source.name !== input;
    const name = isLiteral ? 'the grid' : input === '-' ? 'standard input' : input;
    for await (const chunk of source.readChunks()) {
      signal?.throwIfAborted();
      if (line !== undefined && chunk.firstLine > line) break;
      if (line !== undefined && chunk.endLine <= line) continue;
      const runs = source.decodeChunk(chunk);
      const rows = runs.find(({ lines }) => line === undefined || lines.includes(line));
      if (!rows) continue;
      const { batch, symbols, lines, unreadable } = rows;
      const row = line === undefined ? 0 : lines.indexOf(line);
      const geometry = getGeometry(batch.box);
      const cells = batch.cells.slice(row * geometry.cellCount, (row + 1) * geometry.cellCount);
      const errorMessage = unreadable.get(row) ?? describeConflict(geometry, cells, symbols);
      if (errorMessage)
        throw new UsageError(`cannot use ${name}${isLiteral ? '' : `, line ${lines[row]}`}: ${errorMessage}`, {
          code: 'invalid-input',
        });
      if (line === undefined && (batch.count > 1 || runs.length > 1)) {
        onNotice?.(`Tracing line ${lines[row]} of ${name}; the line option selects another puzzle.`);
      }
      return { puzzle: { ...geometry, cells }, symbols };
    }
    throw new UsageError(
      line === undefined ? `${name} holds no puzzles` : `no puzzle starts on line ${line} of ${name}`,
      { code: 'invalid-input' },
    );
  } finally {
    await source.close();
  }
}
