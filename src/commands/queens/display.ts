// The rows of `queens` for a reader: an aligned table, or drawn boards.
import type { RowOutput } from '../../io/row-output.ts';
import { formatIntegers } from '../../io/writers/text-values.ts';
import { formatDuration, formatInteger } from '../../util/format.ts';
import { convertToOneBased, type QueensWriter, writeColumnList } from './output.ts';

export const MAX_GRID_SIZE = 1000;

export function createTableWriter(output: RowOutput, maxSize: number, hasFundamental: boolean): QueensWriter {
  // Rows are written before later counts are known, so use an upper bound on the count width.
  const countWidth = Math.max('fundamental'.length, Math.ceil(1.4 * maxSize) - 11);
  const formatCountLine = (n: string, counts: string[], status: string, time: string): string => {
    const countCells = counts.slice(0, hasFundamental ? 2 : 1).map((count) => count.padStart(countWidth));
    return `${[n.padStart(2), ...countCells, status.padEnd(7), time.padStart(9)].join('  ')}\n`;
  };
  const formatSize = (n: number | string): string => `${String(n).padStart(String(maxSize).length)}  `;
  let hasHeader = false;
  const writeLines = (text: string, header = `${formatSize('n')}columns\n`): Promise<void> => {
    const prefix = hasHeader ? '' : header;
    hasHeader = true;
    return output.writeFragment(prefix + text);
  };
  return {
    writeCount({ n, solutions, fundamental, status, ms }) {
      const counts = [solutions, fundamental].map((count) => (count === undefined ? '' : formatInteger(count)));
      const header = formatCountLine('n', ['solutions', 'fundamental'], 'status', 'time');
      return writeLines(formatCountLine(String(n), counts, status, formatDuration(ms)), header);
    },
    writeBoards(n, boards) {
      const { bytes, spans } = formatIntegers(convertToOneBased(boards), n, ' ');
      const text = new TextDecoder().decode(bytes);
      const formatLine = (index: number): string =>
        `${formatSize(n)}${text.slice(spans[2 * index], spans[2 * index + 1])}\n`;
      return writeLines(Array.from({ length: boards.length / n }, (_, index) => formatLine(index)).join(''));
    },
    async writeBoard(n, readColumns, onChunk) {
      await writeLines(formatSize(n));
      await writeColumnList(output, n, readColumns, ' ', onChunk);
      await writeLines('\n');
    },
    writeMissingBoard: (n, reason) => writeLines(`${formatSize(n)}${reason}\n`),
  };
}

export function createGridWriter(output: RowOutput): Omit<QueensWriter, 'writeCount'> {
  return {
    writeBoards(n, boards, previousCount) {
      const drawings = Array.from({ length: boards.length / n }, (_, index) =>
        drawBoard(
          `${n}x${n}, solution ${formatInteger(previousCount + index + 1)}`,
          boards.subarray(index * n, (index + 1) * n),
        ),
      );
      return output.writeFragment(drawings.join(''));
    },
    writeBoard: (n, readColumns) => output.writeFragment(drawBoard(`${n}x${n}`, readColumns(0, n))),
    writeMissingBoard: (n, reason) => output.writeFragment(`${n}x${n}: ${reason}\n\n`),
  };
}

function drawBoard(title: string, columns: Uint8Array | Uint32Array): string {
  const n = columns.length;
  const width = String(n).length;
  const formatCell = (text: string | number): string => ` ${String(text).padStart(width)}`;
  const emptyCell = formatCell('.');
  const lines = Array.from(columns, (column, row) => {
    const cells = emptyCell.repeat(column) + formatCell('Q') + emptyCell.repeat(n - 1 - column);
    return String(row + 1).padStart(width) + cells;
  });
  const columnLabels = ' '.repeat(width) + Array.from(columns, (_, index) => formatCell(index + 1)).join('');
  return `${[title, columnLabels, ...lines].join('\n')}\n\n`;
}
