// Benchmark inputs: generated puzzles, each copy permuted by a random sudoku symmetry.
import { closeSync, openSync, writeSync } from 'node:fs';
import { type GenerateOptions, generate } from '../src/index.ts';
import { formatGrids } from '../src/io/writers/columns-kernel.ts';
import { getDefaultBox } from '../src/sudoku/geometry.ts';
import { DEFAULT_SYMBOLS } from '../src/sudoku/symbols.ts';
import { shuffleBatch } from '../src/sudoku/symmetry.ts';
import { Random } from '../src/util/random.ts';

export interface PuzzleRow {
  puzzle: string;
  solution: string;
}

/** The text format of a puzzle file. */
export interface FileFormat {
  header?: string;
  footer?: string;
  formatRow(formatRow: PuzzleRow, index: number): string;
  encoding?: BufferEncoding;
}

const BATCH_ROW_COUNT = 10_000;
const zeroBlanks = (grid: string): string => grid.replaceAll('.', '0');

export const FILE_FORMATS = {
  kaggle: { header: 'quizzes,solutions\n', formatRow: ({ puzzle, solution }) => `${zeroBlanks(puzzle)},${solution}\n` },
  lines: { formatRow: ({ puzzle }) => `${puzzle}\n` },
  crlf: {
    header: 'quizzes,solutions\r\n',
    formatRow: ({ puzzle, solution }) => `${zeroBlanks(puzzle)},${solution}\r\n`,
  },
  semicolons: {
    header: 'quizzes;solutions\n',
    formatRow: ({ puzzle, solution }) => `${zeroBlanks(puzzle)};${solution}\n`,
  },
  quoted: {
    header: '"quizzes","solutions"\n',
    formatRow: ({ puzzle, solution }) => `"${zeroBlanks(puzzle)}","${solution}"\n`,
  },
  extra: {
    header: 'id,puzzle,solution,source,rating\n',
    formatRow: ({ puzzle, solution }, index) =>
      `${index},${puzzle},${solution},made ${index % 7},${(index % 90) / 10 - 1}\n`,
  },
  utf16: {
    header: '\ufeffpuzzle\tsolution\r\n',
    formatRow: (row) => `${row.puzzle}\t${row.solution}\r\n`,
    encoding: 'utf16le',
  },
  jsonl: { formatRow: (row) => `${JSON.stringify(row)}\n` },
  json: {
    header: '[',
    formatRow: (row, index) => `${index > 0 ? ',' : ''}\n${JSON.stringify(row, null, 2)}`,
    footer: '\n]\n',
  },
  stack: { formatRow: ({ puzzle }) => puzzle.replace(/.{9}/g, '$&\n') },
  cells: { formatRow: ({ puzzle }) => `${[...zeroBlanks(puzzle)].join(',')}\n` },
  drawn: { formatRow: ({ puzzle }, index) => `Grid ${index + 1}\n${zeroBlanks(puzzle).replace(/.{9}/g, '$&\n')}` },
} satisfies Record<string, FileFormat>;

export function generateBasePuzzles(options: GenerateOptions): Promise<PuzzleRow[]> {
  return Array.fromAsync(generate(options));
}

/** Writes `count` permuted puzzles to `path`, cycling through `rows`. */
export function writePuzzles(path: string, rows: PuzzleRow[], count: number, format: FileFormat, seed: number): string {
  const cellCount = rows[0].puzzle.length;
  const box = getDefaultBox(Math.sqrt(cellCount)) ?? [3, 3];
  const [puzzles, solutions] = (['puzzle', 'solution'] as const).map((key) => {
    const text = rows.map((row) => row[key]).join('');
    return Buffer.alloc(
      BATCH_ROW_COUNT * cellCount,
      Uint8Array.from(text, (symbol) => DEFAULT_SYMBOLS.indexOf(symbol) + 1),
    );
  });
  const file = openSync(path, 'w');
  writeSync(file, Buffer.from(format.header ?? '', format.encoding));
  for (let first = 0; first < count; first += BATCH_ROW_COUNT) {
    const length = Math.min(BATCH_ROW_COUNT, count - first);
    // The same seed applies the same permutation to a puzzle and its solution.
    const [puzzleText, solutionText] = [puzzles, solutions].map((cells) =>
      formatGrids(shuffleBatch({ box, count: length, cells }, new Random(seed, first)).cells, `.${DEFAULT_SYMBOLS}`),
    );
    const texts = Array.from({ length }, (_, index) => {
      const [puzzle, solution] = [puzzleText, solutionText].map((batchText) =>
        batchText.slice(index * cellCount, (index + 1) * cellCount),
      );
      return format.formatRow({ puzzle, solution }, first + index);
    });
    writeSync(file, Buffer.from(texts.join(''), format.encoding));
  }
  writeSync(file, Buffer.from(format.footer ?? '', format.encoding));
  closeSync(file);
  return path;
}
