// The input and output formats of `solve` that the benchmarks time.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { FILE_FORMATS, type FileFormat, type PuzzleRow, writePuzzles } from './puzzles.ts';

interface Layout {
  name: string;
  /** Writes the input file. Returns the shell command that solves it, and the arguments for csv-parse.ts. */
  prepareInput(
    directory: string,
    rows: PuzzleRow[],
    count: number,
    seed: number,
  ): { command: string; parserArgs: string };
}

function createLayout(name: string, format: FileFormat, solveArgs = 'in', parserArgs = 'in'): Layout {
  return {
    name,
    prepareInput(directory, rows, count, seed) {
      writePuzzles(join(directory, 'in'), rows, count, format, seed);
      if (solveArgs.includes('in.gz')) execFileSync('gzip', ['-1kf', 'in'], { cwd: directory });
      return { command: `backtrack solve ${solveArgs} -o out`, parserArgs };
    },
  };
}

export const LAYOUTS: Layout[] = [
  createLayout('`quizzes,solutions`', FILE_FORMATS.kaggle),
  createLayout('CRLF', FILE_FORMATS.crlf),
  createLayout('Semicolons', FILE_FORMATS.semicolons, 'in', "in ';'"),
  createLayout('Quoted fields', FILE_FORMATS.quoted),
  createLayout('Three more columns, kept', FILE_FORMATS.extra, 'in --keep all'),
  createLayout('Standard input, from a pipe', FILE_FORMATS.kaggle, '- < <(cat in)'),
  createLayout('gzip', FILE_FORMATS.kaggle, 'in.gz'),
  createLayout('UTF-16, with tabs', FILE_FORMATS.utf16, 'in', "in $'\\t'"),
  createLayout('Bare lines', FILE_FORMATS.lines),
  createLayout('One cell a field', FILE_FORMATS.cells),
  createLayout('Nine lines a grid', FILE_FORMATS.drawn),
  createLayout('Nine lines a grid, stacked', FILE_FORMATS.stack),
  createLayout('JSON document in', FILE_FORMATS.json, 'in', "in '|'"),
  createLayout('JSON Lines in', FILE_FORMATS.jsonl),
  createLayout('JSON Lines out', FILE_FORMATS.kaggle, 'in --format jsonl'),
  createLayout('Grids out', FILE_FORMATS.kaggle, 'in --format grid'),
];
